//! A game before it is played, and what it leaves.

use std::time::Duration;

use anyhow::Result;
use chrono::{DateTime, Utc};

use crate::{BotFault, Seat, TimeoutFlag};
use zmica_core::game::arena::ArenaSetup;
use zmica_core::game::{Board, Direction, Edges, Setup};
use zmica_core::playable::SeatResult;
use zmica_core::replay::{Remarks, Replay, Round};

/// Everything that decides a game apart from the moves.
#[derive(Clone, Debug)]
pub enum Contest {
    Solo(Setup),
    Arena(ArenaSetup),
}

impl Contest {
    pub fn is_solo(&self) -> bool {
        matches!(self, Contest::Solo(_))
    }

    pub fn board(&self) -> &Board {
        match self {
            Contest::Solo(setup) => setup.board(),
            Contest::Arena(setup) => setup.board(),
        }
    }

    pub fn seed(&self) -> u64 {
        match self {
            Contest::Solo(setup) => setup.seed(),
            Contest::Arena(setup) => setup.seed,
        }
    }

    pub(crate) fn with_seed(&self, seed: u64) -> Contest {
        match self {
            Contest::Solo(setup) => Contest::Solo(setup.with_seed(seed)),
            Contest::Arena(setup) => {
                let mut setup = setup.clone();
                setup.seed = seed;
                Contest::Arena(setup)
            }
        }
    }

    /// Such as `on Spiral (24x18) with wrapping edges, seeds 1 to 20`, for `games` from its seed.
    pub(crate) fn describe(&self, games: u64) -> String {
        let (board, first) = (self.board(), self.seed());
        let mut place = match board.level() {
            Some(level) => format!("{} ({})", level.name(), board.size()),
            None => board.size().to_string(),
        };
        if self.is_solo() && board.edges() == Edges::Wrap {
            place += " with wrapping edges";
        }
        if let Contest::Arena(setup) = self {
            place.extend(setup.way().map(|way| format!(", {way}")));
        }
        if let Contest::Solo(setup) = self {
            let mode = setup.mode().title();
            place.extend(setup.speed().map(|speed| format!(", {mode} at speed {speed}")));
            place += &setup.variant().suffix();
        }
        match games {
            0 | 1 => format!("on {place}, seed {first}"),
            _ => format!("on {place}, seeds {first} to {}", first + (games - 1)),
        }
    }
}

/// One game to play.
#[derive(Clone, Debug)]
pub struct Fixture {
    /// Its place among its schedule's games, whenever it is played.
    pub number: u64,
    pub contest: Contest,
    pub seats: Vec<Seat>,
    /// For each seat, the number by which the schedule knows its player.
    pub entrants: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Played {
    pub fixture: Fixture,
    pub turns: u64,
    /// Turn after turn, one for each seat, if the runner keeps them.
    pub moves: Vec<Direction>,
    /// One for each seat.
    pub sides: Vec<Side>,
    /// For an answer in the arena.
    pub timeout: Duration,
    /// What servers know a round by.
    pub round_id: u64,
}

impl Played {
    /// As a replay file.
    pub fn to_json(&self, now: DateTime<Utc>) -> Result<String> {
        let seats = &self.fixture.seats;
        Ok(match &self.fixture.contest {
            Contest::Solo(setup) => {
                Replay::of_bot(seats[0].name.clone(), setup.clone(), &self.moves, now)?.to_json()
            }
            Contest::Arena(setup) => self.round_on(setup, now).to_json(),
        })
    }

    /// `None` for a game of one snake.
    pub fn round(&self, now: DateTime<Utc>) -> Option<Round> {
        let Contest::Arena(setup) = &self.fixture.contest else { return None };
        Some(self.round_on(setup, now))
    }

    fn round_on(&self, setup: &ArenaSetup, now: DateTime<Utc>) -> Round {
        let seats = &self.fixture.seats;
        let mut round = Round::new(setup.clone(), seats.iter().map(Seat::on_record), now);
        round.timeout = self.timeout;
        self.moves.chunks(seats.len()).for_each(|turn| round.push(turn));
        for ((player, seat), side) in round.players.iter_mut().zip(seats).zip(&self.sides) {
            (player.looks, player.remarks) = (seat.view().looks, side.remarks.clone());
        }
        round.id = round.players.iter().any(|it| it.looks.is_some()).then_some(self.round_id);
        round
    }
}

/// One seat's part in a game.
#[derive(Clone, Debug, Default)]
pub struct Side {
    pub result: SeatResult,
    pub thinking: ThinkingTime,
    /// The answers that came too late, and those that failed in any other way.
    pub late: u64,
    pub bad: u64,
    /// The first of each of those kinds, with its turn counted from 1.
    pub misses: Vec<(u64, BotFault)>,
    pub forfeit: Option<BotFault>,
    /// The end of a program's standard error, safe to show.
    pub error_output: String,
    /// Of a bot in the arena, if the runner keeps the moves.
    pub remarks: Remarks,
}

impl Side {
    /// The whole story of its forfeit.
    pub fn reason(&self) -> Option<String> {
        Some(self.forfeit.as_ref()?.explained(TimeoutFlag::BotTimeout, &self.error_output))
    }
}

/// The time that a player took, and the number of answers that were timed.
#[derive(Clone, Copy, Debug, Default)]
pub struct ThinkingTime {
    pub time: Duration,
    pub answers: u64,
}

impl ThinkingTime {
    pub(crate) fn add(&mut self, more: ThinkingTime) {
        self.time += more.time;
        self.answers += more.answers;
    }

    pub(crate) fn seconds_a_move(self) -> Option<f64> {
        (self.answers > 0).then(|| self.time.as_secs_f64() / self.answers as f64)
    }
}
