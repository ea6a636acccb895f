//! A round from elsewhere, of which only the positions are known. Its moves are worked out from
//! them, and each turn is checked against the rules.

use std::cmp::Reverse;

use anyhow::{Context, Result, bail, ensure};
use chrono::DateTime;

use super::{Round, Steering};
use crate::game::arena::{ArenaSetup, ArenaSnake, Cause, Elimination, Position};
use crate::game::{Cell, Direction};
use crate::pilot::arena::{ArenaView, PlayerView};
use crate::ranking::Name;

/// The most sets of last moves that are tried in one turn. It takes seven snakes to need more.
const MOST_TRIES: usize = 4096;

/// Takes in a round's turns one after the other.
pub struct RoundListing {
    round: Round,
    positions: Vec<Position>,
    /// What is wrong with the first turn that cannot be.
    flaw: Option<anyhow::Error>,
}

impl RoundListing {
    /// From the view of turn 0.
    pub fn new(first: ArenaView) -> RoundListing {
        let ArenaView { position, players, food, timeout, .. } = first;
        let names = players.iter().map(|player| (player.name.clone(), Steering::Bot));
        let mut round = Round::new(ArenaSetup::of(&position, food), names, DateTime::UNIX_EPOCH);
        round.timeout = timeout;
        for (player, seen) in round.players.iter_mut().zip(players) {
            player.looks = seen.looks;
        }
        let flaw = position.check_start(&round.names()).context("turn 0 cannot be").err();
        RoundListing { round, positions: vec![position], flaw }
    }

    pub fn latest(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }

    /// `view` has only the living, and `seats` says who they are. `last_moves` has those that are
    /// known of snakes that go out. It fails on a turn that cannot even be shown.
    pub fn push(
        &mut self,
        view: ArenaView,
        seats: &[usize],
        last_moves: &[Option<Direction>],
    ) -> Result<()> {
        let (before, listed) = (self.latest(), &view.position);
        let game = |it: &Position| (it.rules, it.map.clone(), it.hazard_rule, it.board.size());
        ensure!(
            game(before) == game(listed) && view.food == self.round.setup.food,
            "its rules or its board are not those of turn 0"
        );
        let mut turn = ListedTurn { before, listed, seen: vec![None; before.snakes.len()] };
        for (&seat, snake) in seats.iter().zip(&listed.snakes) {
            turn.seen[seat] = Some(snake);
        }
        let (moves, guessed) = turn.moves(last_moves);
        let played = turn.played(&moves);
        let checked = turn.check(&played, &self.round.names(), &self.round.setup);
        let after = turn.as_listed(played);
        let checked = checked.with_context(|| format!("turn {} cannot be", after.turn));
        self.flaw = self.flaw.take().or(checked.err());
        self.round.push(&moves);
        for (&seat, PlayerView { latency, shout, .. }) in seats.iter().zip(&view.players) {
            self.round.players[seat].remarks.push(Some(*latency), shout);
        }
        guessed.into_iter().for_each(|seat| self.round.players[seat].is_last_move_guessed = true);
        self.positions.push(after);
        Ok(())
    }

    /// The round as it is listed, and whether the rules allow all of it.
    pub fn finish(self) -> (Round, Result<()>) {
        let round = Round { listed: Some(self.positions.into()), ..self.round };
        (round, self.flaw.map_or(Ok(()), Err))
    }
}

struct ListedTurn<'a> {
    before: &'a Position,
    listed: &'a Position,
    /// For each seat, its snake after the turn if it lives.
    seen: Vec<Option<&'a ArenaSnake>>,
}

impl ListedTurn<'_> {
    fn played(&self, moves: &[Direction]) -> Position {
        let mut after = self.before.clone();
        after.resolve(moves);
        after
    }

    /// A move for each seat, and the seats that could have gone out by another.
    fn moves(&self, known: &[Option<Direction>]) -> (Vec<Direction>, Vec<usize>) {
        let step = |(snake, seen): (&ArenaSnake, &Option<&ArenaSnake>)| {
            let way = seen.and_then(|seen| self.before.board.direction(snake.head(), seen.head()));
            way.unwrap_or(snake.heading)
        };
        let seen_moves = Vec::from_iter(self.before.snakes.iter().zip(&self.seen).map(step));
        let living = self.before.living().map(|(seat, _)| seat);
        let ending = Vec::from_iter(living.filter(|&seat| self.seen[seat].is_none()));
        if ending.is_empty() {
            return (seen_moves, ending);
        }
        let mut tries = vec![seen_moves.clone()];
        for &seat in &ending {
            let mut ways = self.last_moves(seat, &seen_moves, &ending);
            if let Some(way) = known[seat].filter(|way| ways.contains(way)) {
                ways = vec![way];
            }
            let with =
                |moves: &Vec<Direction>, way| [&moves[..seat], &[way], &moves[seat + 1..]].concat();
            let longer = tries.iter().flat_map(|moves| ways.iter().map(|&way| with(moves, way)));
            tries = longer.take(MOST_TRIES).collect();
        }
        // Food that has gone was eaten, so the moves that leave least of it unexplained are best.
        let unexplained = |moves: &Vec<Direction>| {
            let after = self.played(moves);
            let is_as_seen =
                |(snake, seen): (&ArenaSnake, &Option<_>)| snake.is_alive() == seen.is_some();
            let is_gone = |food: &&Cell| !self.listed.food.contains(food);
            let left = after.food.iter().filter(is_gone).count();
            let is_back = |food: &&Cell| !after.food.contains(food) && !is_gone(food);
            let back = self.before.food.iter().filter(is_back).count();
            after.snakes.iter().zip(&self.seen).all(is_as_seen).then_some((left, back))
        };
        let mut fitting =
            Vec::from_iter(tries.iter().filter_map(|it| Some((unexplained(it)?, it))));
        let least = fitting.iter().map(|&(doubt, _)| doubt).min();
        fitting.retain(|&(doubt, _)| Some(doubt) == least);
        let Some(&(_, best)) = fitting.first() else { return (seen_moves, ending) };
        let varies = |seat: &usize| fitting.iter().any(|(_, other)| other[*seat] != best[*seat]);
        (best.clone(), ending.into_iter().filter(varies).collect())
    }

    /// The moves that could put `seat` out and leave the living alive, the likeliest first: a bot
    /// seldom turns into what it can see, and one that is late goes straight on.
    fn last_moves(&self, seat: usize, moves: &[Direction], ending: &[usize]) -> Vec<Direction> {
        let (board, snake) = (&self.before.board, &self.before.snakes[seat]);
        let others = || ending.iter().filter(|&&other| other != seat);
        let mut alone = self.before.clone();
        for &other in others() {
            alone.snakes[other].out = Some(Elimination { cause: Cause::Wall, by: None, turn: 0 });
        }
        let likelihood = |way: Direction| {
            let (mut after, mut moves) = (alone.clone(), moves.to_vec());
            moves[seat] = way;
            after.resolve(&moves);
            let head = after.snakes[seat].head();
            let mut others = others().map(|&other| &self.before.snakes[other]);
            let cause = match after.snakes[seat].out {
                Some(out) => out.cause,
                None if others.clone().any(|other| other.body.contains(&head)) => Cause::OtherBody,
                None if others.any(|other| board.distance(other.head(), head) == 1) => {
                    Cause::HeadOn
                }
                None => return None,
            };
            let is_unseen = matches!(cause, Cause::HeadOn | Cause::Starved | Cause::Hazard)
                && board.neighbour(snake.head(), way).is_some_and(|to| !snake.body.contains(&to));
            let is_back = snake.body.get(1) == Some(&head);
            Some((is_unseen, cause == Cause::HeadOn, way == snake.heading, !is_back))
        };
        let mut ways = Vec::from_iter(
            Direction::ALL.into_iter().filter_map(|way| Some((likelihood(way)?, way))),
        );
        ways.sort_by_key(|&(likelihood, _)| Reverse(likelihood));
        ways.into_iter().map(|(_, way)| way).collect()
    }

    /// `played` is what the rules make of the turn.
    fn check(&self, played: &Position, names: &[Name], setup: &ArenaSetup) -> Result<()> {
        ensure!(!self.before.is_over(), "the game was over before it");
        for (seat, (snake, name)) in played.snakes.iter().zip(names).enumerate() {
            let Some(seen) = self.seen[seat] else { continue };
            let was = &self.before.snakes[seat];
            ensure!(was.is_alive(), "{name} is back, after it was out");
            let steps = played.board.distance(was.head(), seen.head());
            ensure!(steps == 1, "the head of {name} has moved {steps} cells");
            let (length, health) = (snake.length(), snake.health);
            ensure!(
                seen.length() == length,
                "{name} is {} long, and should be {length}",
                seen.length()
            );
            ensure!(seen.body == snake.body, "the body of {name} does not follow its head");
            ensure!(
                seen.health == health,
                "{name} has health {}, and should have {health}",
                seen.health
            );
        }
        for ((snake, seen), name) in played.snakes.iter().zip(&self.seen).zip(names) {
            match (snake.out, seen) {
                (Some(out), Some(_)) => {
                    bail!("{name} lives, and should be out by {}", out.cause.word())
                }
                (None, None) => bail!("{name} is gone, and no move would have put it out"),
                _ => {}
            }
        }
        self.listed.check_chance(played, setup)
    }

    /// What the file shows, with the snakes that are out as the rules leave them.
    fn as_listed(&self, played: Position) -> Position {
        let Position { turn, mut snakes, .. } = played;
        for (snake, seen) in snakes.iter_mut().zip(&self.seen) {
            match (seen, snake.out) {
                (Some(seen), _) => {
                    *snake = ArenaSnake { heading: snake.heading, ..(*seen).clone() }
                }
                // In a turn that cannot be. Turning back would have done it.
                (None, None) => {
                    snake.out = Some(Elimination { cause: Cause::OwnBody, by: None, turn })
                }
                (None, Some(out)) if out.turn == turn => {}
                // Nothing shows it any more, and every position would hold a copy.
                (None, Some(_)) => snake.body = [snake.head()].into(),
            }
        }
        Position { turn, snakes, ..self.listed.clone() }
    }
}
