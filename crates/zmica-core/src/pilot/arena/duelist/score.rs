//! How good a position is for the duelist.

use multiversion::multiversion;

use super::by_rule;
use super::cell_bits::CellBits;
use super::features::{FEATURES, Leaf, OF_DUEL};
use super::hunger::worry;
use super::network::{FITTED_WORDS, Network, NetworkKind, Networks};
use super::simulator::{MOST_TURNS, SimulatedState, Simulator};
use super::territory::divide;
use crate::game::arena::Position;

/// The points by which the odds to win grow 2.7 times. 0 is an even chance.
pub(super) const POINTS: i32 = 1000;
/// Less one for each turn until then, so that sooner is better for a win and later for a loss.
pub(super) const WIN: i32 = 100_000_000;
/// A score beyond this, either way, is a win or a loss.
pub(super) const DECIDED: i32 = WIN - MOST_TURNS as i32 - 1;

/// The share of the points that each of a crowd's last two is sure of. The duelist wins most of its
/// duels, so it gains more by lasting until one than by the lead that it takes into it.
pub const FOR_SECOND_PLACE: f32 = 0.25;
/// The share that their duel decides.
pub const FOR_LAST_DUEL: f32 = 1.0 - 2.0 * FOR_SECOND_PLACE;

/// Where the round goes on after the duelist's last rival is out.
const OUTLIVED_RIVALS: i32 = 20 * POINTS;

pub(super) struct Scorer<const WORDS: usize> {
    /// For two snakes.
    duel: NetworkKind,
    /// Whether the round goes on when the duelist is alone.
    plays_on: bool,
    draw: i32,
    first_turn: u32,
    first_length: i32,
    shrink_every: u32,
    /// For [`divide`], which would else allocate each time.
    unreached: Vec<CellBits<WORDS>>,
}

/// Less than an even chance, as the duelist expects to outplay its rival. It is more where snakes
/// are always as long as each other, or it would give way wherever the heads come near.
/// Scores of rounds that go on are even numbers, and a draw has an odd one that tells its turn.
pub(super) fn draw_score(position: &Position) -> i32 {
    if position.rules.always_grows() { -701 } else { -1501 }
}

impl<const WORDS: usize> Scorer<WORDS> {
    pub(super) fn new(
        position: &Position,
        simulator: &Simulator<WORDS>,
        state: &SimulatedState<WORDS>,
    ) -> Self {
        let duel = if simulator.always_grows {
            NetworkKind::Constrictor
        } else if position.shrinks() || simulator.leaves_trails || simulator.hazards.count > 0 {
            NetworkKind::Hazards
        } else if simulator.grid.wraps {
            NetworkKind::Wrapped
        } else {
            NetworkKind::Standard
        };
        Scorer {
            duel,
            unreached: Vec::new(),
            plays_on: position.survivors() == 0,
            draw: draw_score(position),
            first_turn: position.turn,
            first_length: state.me().length,
            shrink_every: if position.shrinks() { position.hazard_rule.shrink_every } else { 0 },
        }
    }

    /// The score of a round that is over for the duelist.
    pub(super) fn ending(&self, state: &SimulatedState<WORDS>) -> Option<i32> {
        let turns = i32::from(state.turns);
        let is_last = state.rivals().next().is_none();
        match state.me().is_alive() {
            true => (is_last && !self.plays_on).then_some(WIN - turns),
            false if is_last && state.snakes().len() > 1 => Some(self.draw + 2 * turns),
            false => Some(turns - WIN),
        }
    }

    /// The score of a round that goes on.
    #[inline(never)]
    pub(super) fn estimate(
        &mut self,
        networks: &Networks,
        simulator: &Simulator<WORDS>,
        state: &SimulatedState<WORDS>,
    ) -> i32 {
        let score = self.look(simulator, state, |kind, leaf| {
            let score = match WORDS <= FITTED_WORDS {
                true => by_network(&networks[kind as usize], leaf, stake(kind, state)),
                false => by_rule::on_large_board(leaf),
            };
            score + worry(simulator, state, &leaf.territories[0])
        });
        let score = score.unwrap_or_else(|| self.estimate_alone(simulator, state));
        score.clamp(-WIN / 2, WIN / 2) & !1
    }

    /// Shows `viewer` the position as a network sees it, unless the duelist is alone.
    #[inline(always)]
    pub(super) fn look<T>(
        &mut self,
        simulator: &Simulator<WORDS>,
        state: &SimulatedState<WORDS>,
        viewer: impl FnOnce(NetworkKind, &Leaf<WORDS>) -> T,
    ) -> Option<T> {
        let me = state.me();
        let rival =
            state.rivals().min_by_key(|rival| simulator.grid.distance(me.head, rival.head))?;
        let territories = &divide(simulator, state, &mut self.unreached);
        let turn = self.first_turn.wrapping_add(state.turns.into());
        let shrinking = turn
            .checked_rem(self.shrink_every)
            .map_or(0.0, |since| since as f32 / self.shrink_every as f32);
        let is_crowd = state.is_crowd() && !simulator.always_grows;
        let kind = if is_crowd { NetworkKind::Crowd } else { self.duel };
        Some(viewer(kind, &Leaf { simulator, state, rival, territories, shrinking }))
    }

    #[inline(never)]
    fn estimate_alone(
        &mut self,
        simulator: &Simulator<WORDS>,
        state: &SimulatedState<WORDS>,
    ) -> i32 {
        let [own, _] = divide(simulator, state, &mut self.unreached);
        by_rule::alone(simulator, state, &own, state.me().length - self.first_length)
            + OUTLIVED_RIVALS * i32::from(state.snakes().len() > 1)
            + worry(simulator, state, &own)
    }
}

/// The duel that a crowd ends in decides only some of the points, and must be scored to match.
fn stake<const WORDS: usize>(kind: NetworkKind, state: &SimulatedState<WORDS>) -> f32 {
    let is_duel = !matches!(kind, NetworkKind::Crowd | NetworkKind::Constrictor);
    if is_duel && state.began_as_crowd() { FOR_LAST_DUEL } else { 1.0 }
}

/// Much of the search's time goes here, so there is a copy for processors that can count bits and
/// multiply eight numbers at once. Both give the same result.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn by_network<const WORDS: usize>(network: &Network, leaf: &Leaf<WORDS>, stake: f32) -> i32 {
    let count = if leaf.state.is_crowd() { FEATURES } else { OF_DUEL };
    (network.log_odds(&leaf.features()[..count]).0 * POINTS as f32 * stake) as i32
}

/// A curve near the logistic one, from 0 to 1, that needs no `exp`, which differs between platforms.
pub(super) fn chance(score: i32) -> f32 {
    let step = 1.0 + (score.abs().min(20 * POINTS) as f32 / (64 * POINTS) as f32);
    let odds = (0..6).fold(step, |power, _| power * power);
    if score >= 0 { odds / (1.0 + odds) } else { 1.0 / (1.0 + odds) }
}
