//! A game as its setup and its turns. A replay, a saved game and a score's proof are all this.

mod envelope;
mod file;
mod fingerprint;
mod listed_round;
mod remarks;
mod round;
mod round_file;
#[cfg(test)]
mod tests;
mod timeline;
mod turns;

pub use envelope::{AnyReplay, MAX_FILE_BYTES};
pub use fingerprint::Fingerprint;
pub use listed_round::RoundListing;
pub use remarks::Remarks;
pub use round::{Round, RoundResult};
pub use timeline::Timeline;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chrono::{DateTime, Utc};

use crate::game::{Direction, Game, Obstacle, Outcome, Score, Setup, Speed};
use crate::ranking::Name;
use crate::text::thousands;

/// The longest game whose turns are kept.
pub const MAX_STEPS: usize = 10_000_000;

/// Tells one game that is played here from every other. A continued game keeps it, and so counts
/// once. The ID in a file is only a claim: see [`Fingerprint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub u64);

/// Who made the turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    Person,
    /// One pilot, from start to end.
    Bot,
    /// A person with a pilot's help, or from the middle of a replay. Never ranked.
    Assisted,
}

/// How a game ended, or that it had not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ending {
    Wall,
    Body,
    TimeUp,
    Won,
    Unfinished,
    /// By another snake, in the field.
    Caught,
}

impl Ending {
    /// Those of a game of one snake.
    pub const ALL: [Ending; 5] =
        [Ending::Wall, Ending::Body, Ending::TimeUp, Ending::Won, Ending::Unfinished];

    /// As files, the database and JSON have it.
    pub fn word(self) -> &'static str {
        match self {
            Ending::Wall => "wall",
            Ending::Body => "body",
            Ending::TimeUp => "time_up",
            Ending::Won => "won",
            Ending::Unfinished => "unfinished",
            Ending::Caught => "caught",
        }
    }

    /// A few words for people.
    pub fn phrase(self) -> &'static str {
        match self {
            Ending::Wall => "hit a wall",
            Ending::Body => "bit itself",
            Ending::TimeUp => "time ran out",
            Ending::Won => "won",
            Ending::Caught => "was caught",
            Ending::Unfinished => "unfinished",
        }
    }

    pub fn of(game: &Game) -> Ending {
        match game.outcome() {
            Some(Outcome::Died(crash)) if crash.obstacle == Obstacle::Wall => Ending::Wall,
            Some(Outcome::Died(_)) => Ending::Body,
            Some(Outcome::TimeUp) => Ending::TimeUp,
            Some(Outcome::Won) => Ending::Won,
            None => Ending::Unfinished,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub id: GameId,
    pub setup: Setup,
    /// One for each step. `None` for a game longer than [`MAX_STEPS`], which is ranked all the
    /// same but cannot be played again.
    pub turns: Option<Vec<Direction>>,
    pub name: Name,
    pub steering: Steering,
    /// False for an assisted game, a chosen seed and another day's Champions League.
    pub ranked: bool,
    pub speed: Speed,
    /// When the last turn was made.
    pub played_at: DateTime<Utc>,
    /// The time that the snake was moving.
    pub duration: Duration,
    /// How often the person had stopped the game, so that continuing it wins no pauses back.
    pub pauses: u8,
    /// The version of the rules that it was played under.
    pub rules: u32,
    /// This and the fields below follow from the setup, the turns and the rules. Tables rank a game
    /// by [`Replay::merit`].
    pub score: Score,
    pub apples: u32,
    pub ending: Ending,
}

impl Replay {
    /// A game that a bot has played on a chosen seed, without a screen.
    pub fn of_bot(
        name: Name,
        setup: Setup,
        turns: &[Direction],
        played_at: DateTime<Utc>,
    ) -> Result<Replay> {
        let unplayed = Replay {
            id: Fingerprint::new(&setup, turns).id(),
            turns: (turns.len() <= MAX_STEPS).then(|| turns.to_vec()),
            name,
            steering: Steering::Bot,
            ranked: false,
            speed: setup.speed().unwrap_or(Speed::FASTEST),
            played_at,
            duration: Speed::FASTEST.step_time() * turns.len() as u32,
            pauses: 0,
            rules: setup.mode().rules(),
            score: Score(0),
            apples: 0,
            ending: Ending::Unfinished,
            setup,
        };
        unplayed.verified()
    }

    /// Whether the game goes into a table. A file may claim so of any game.
    pub fn is_ranked(&self) -> bool {
        self.ranked
            && self.steering != Steering::Assisted
            && self.setup.variant().unranked_by().is_none()
            && (!self.setup.mode().is_timed() || self.ending == Ending::Won)
    }

    /// The game after its last turn.
    pub fn play_out(&self) -> Game {
        let mut game = Game::new(self.setup.clone());
        self.steps().iter().for_each(|&turn| game.step(turn));
        game
    }

    /// This replay with the score, apples, ending and any time that its turns really lead to.
    pub fn verified(&self) -> Result<Replay> {
        let mode = self.setup.mode();
        ensure!(mode.has_replays(), "a game of {} cannot be played again", mode.title());
        let turns = self.turns.as_ref().with_context(|| {
            format!("the turns of a game of over {} steps are not kept", thousands(MAX_STEPS))
        })?;
        let game = self.play_out();
        ensure!(
            game.steps() == turns.len() as u64,
            "the game ends on step {}, but the turns go on to step {}",
            thousands(game.steps()),
            thousands(turns.len())
        );
        let (apples, ending) = (game.apples(), Ending::of(&game));
        let score = match self.setup.mode().rescoring_after(self.rules) {
            Some(change) => (change.before)(apples),
            None => game.score(),
        };
        let duration = game.time().unwrap_or(self.duration);
        Ok(Replay { score, apples, ending, duration, ..self.clone() })
    }

    /// What its table ranks it by.
    pub fn merit(&self) -> Score {
        match self.setup.mode().is_timed() && self.ending == Ending::Won {
            true => Score::of_time(self.duration),
            false => self.score_today(),
        }
    }

    /// What the game is worth under the latest rules.
    pub fn score_today(&self) -> Score {
        match self.setup.mode().rescoring_after(self.rules) {
            Some(change) => (change.since)(self.apples),
            None => self.score,
        }
    }

    /// The same turns, as if they had been made under the latest rules.
    pub fn under_todays_rules(self) -> Replay {
        Replay { score: self.score_today(), rules: self.setup.mode().rules(), ..self }
    }

    /// The turns that were kept.
    pub fn steps(&self) -> &[Direction] {
        self.turns.as_deref().unwrap_or_default()
    }
}
