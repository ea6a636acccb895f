//! A round of the arena as its setup and everyone's moves.

use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};

use super::{Remarks, Steering};
use crate::game::arena::{Arena, ArenaMap, ArenaSetup, ArenaSnake, Position};
use crate::game::{Direction, Speed};
use crate::pilot::arena::{ArenaView, Looks, PlayerView};
use crate::ranking::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub setup: ArenaSetup,
    /// One for each snake.
    pub players: Vec<RoundPlayer>,
    pub played_at: DateTime<Utc>,
    pub speed: Speed,
    /// For a bot's answer.
    pub timeout: Duration,
    /// What Battlesnake servers knew it by, if any played.
    pub id: Option<u64>,
    /// What is wrong with the file that lists it.
    pub caveat: Option<String>,
    /// Of a game from elsewhere, which has no seed: each of its positions.
    pub(super) listed: Option<Arc<[Position]>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundPlayer {
    pub name: Name,
    /// This, and not the name, tells a bot from a person.
    pub steering: Steering,
    /// Whether a duel ended with this round, and in this player's favour.
    pub has_won_duel: bool,
    /// Of a Battlesnake server.
    pub looks: Option<Arc<Looks>>,
    /// Of a program or a server.
    pub remarks: Remarks,
    /// In a listed round, whether several moves could have put it out.
    pub is_last_move_guessed: bool,
    /// One for each turn of the round, also after the snake is out.
    pub(super) moves: Vec<Direction>,
}

/// How a round or a challenge went for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoundResult {
    #[default]
    Lost,
    Drawn,
    Won,
}

/// For one whose score compares so with the other's.
impl From<Ordering> for RoundResult {
    fn from(ordering: Ordering) -> RoundResult {
        match ordering {
            Ordering::Greater => RoundResult::Won,
            Ordering::Equal => RoundResult::Drawn,
            Ordering::Less => RoundResult::Lost,
        }
    }
}

impl RoundResult {
    /// In JSON.
    pub fn word(self) -> &'static str {
        match self {
            RoundResult::Won => "won",
            RoundResult::Drawn => "drawn",
            RoundResult::Lost => "lost",
        }
    }

    /// `None` while the snake is still in a round that goes on.
    pub fn of(seat: usize, position: &Position) -> Option<RoundResult> {
        match position.place(seat) {
            2.. => Some(RoundResult::Lost),
            _ if !position.is_over() => None,
            _ if position.winner().is_some() => Some(RoundResult::Won),
            _ => Some(RoundResult::Drawn),
        }
    }
}

impl Round {
    pub fn new(
        setup: ArenaSetup,
        players: impl IntoIterator<Item = (Name, Steering)>,
        played_at: DateTime<Utc>,
    ) -> Round {
        let player = |(name, steering)| RoundPlayer {
            name,
            steering,
            has_won_duel: false,
            looks: None,
            remarks: Remarks::default(),
            is_last_move_guessed: false,
            moves: Vec::new(),
        };
        Round {
            setup,
            players: players.into_iter().map(player).collect(),
            played_at,
            speed: Speed::DEFAULT,
            timeout: ArenaView::USUAL_TIMEOUT,
            id: None,
            caveat: None,
            listed: None,
        }
    }

    /// Whether it comes from a list of positions, and so has neither seed nor date.
    pub fn is_listed(&self) -> bool {
        self.listed.is_some()
    }

    /// What the players were shown at `position`, which is one of this round's.
    pub fn view(&self, position: &Position) -> ArenaView {
        let answered = (position.turn as usize).checked_sub(1);
        let player = |RoundPlayer { name, looks, remarks, .. }: &RoundPlayer| PlayerView {
            name: name.clone(),
            latency: answered.and_then(|turn| remarks.latency(turn)).unwrap_or_default(),
            shout: answered.map_or("", |turn| remarks.shout(turn)).to_owned(),
            looks: looks.clone(),
        };
        ArenaView {
            position: position.clone(),
            players: self.players.iter().map(player).collect(),
            food: self.setup.food,
            timeout: self.timeout,
            round_id: self.id.unwrap_or(self.setup.seed),
        }
    }

    /// One turn, with a move for each snake.
    pub fn push(&mut self, moves: &[Direction]) {
        for (player, &way) in self.players.iter_mut().zip(moves) {
            player.moves.push(way);
        }
    }

    /// The moves of the turn at `index`. Empty past the end.
    pub fn moves_at(&self, index: usize) -> Vec<Direction> {
        self.players.iter().filter_map(|player| player.moves.get(index).copied()).collect()
    }

    pub fn names(&self) -> Vec<Name> {
        self.players.iter().map(|player| player.name.clone()).collect()
    }

    pub fn duel_winner(&self) -> Option<usize> {
        self.players.iter().position(|player| player.has_won_duel)
    }

    /// The position after the last turn.
    pub fn play_out(&self) -> Position {
        let mut arena = self.start();
        for index in 0..self.step_count() {
            self.play_step(index, &mut arena);
        }
        arena.position().clone()
    }

    /// Whether the same players saw the same turns, under the same rules. Either may be listed.
    pub fn is_same_game(&self, other: &Round) -> bool {
        let seen = |round: &Round, arena: &Arena| {
            let mut position = arena.position().clone();
            position.snakes.retain(ArenaSnake::is_alive);
            position.food.sort_unstable();
            position.map = ArenaMap::named(position.map.name());
            (position, round.setup.food)
        };
        let (mut ours, mut theirs) = (self.start(), other.start());
        (self.names(), self.step_count()) == (other.names(), other.step_count())
            && (0..self.step_count()).all(|index| {
                self.play_step(index, &mut ours);
                other.play_step(index, &mut theirs);
                seen(self, &ours) == seen(other, &theirs)
            })
    }

    /// Such as `ana won`, for the `position` that it has come to.
    pub fn outcome(&self, position: &Position) -> String {
        match position.winner() {
            Some(seat) => format!("{} won", self.players[seat].name),
            None if position.is_over() && self.players.len() == 1 => "played out".to_owned(),
            None if position.is_over() => "a draw".to_owned(),
            None => "unfinished".to_owned(),
        }
    }

    pub fn start(&self) -> Arena {
        match &self.listed {
            Some(positions) => Arena::at(&self.setup, positions[0].clone()),
            None => Arena::new(&self.setup),
        }
    }

    pub fn step_count(&self) -> usize {
        self.players[0].moves.len()
    }

    pub fn play_step(&self, index: usize, arena: &mut Arena) {
        match &self.listed {
            Some(positions) => *arena = Arena::at(&self.setup, positions[index + 1].clone()),
            None => arena.play_turn(&self.moves_at(index)),
        }
    }
}
