//! The one trait for a game. The runner plays through it, and a replay's timeline steps through it.

use std::fmt::Debug;
use std::time::Duration;

use crate::game::arena::{Arena, ArenaSetup, Cause, Position};
use crate::game::{Direction, Game, Outcome, Score, Size};
use crate::pilot::arena::{ArenaView, PlayerView};
use crate::pilot::{View, has_stalled};
use crate::replay::{Replay, Round, RoundResult};

/// A game of one snake, or a round of the arena.
pub trait Playable: Clone + Debug + Send + 'static {
    /// Its setup and its turns, from which it can be played again.
    type Record: Clone + Debug + Send;

    fn start(record: &Self::Record) -> Self;

    fn turns_in(record: &Self::Record) -> usize;

    /// Plays the turn at `index`, before which it stands.
    fn replay_turn(&mut self, record: &Self::Record, index: usize);

    fn size(&self) -> Size;

    fn is_over(&self) -> bool;

    /// Whether the seat has a snake to steer.
    fn is_in(&self, seat: usize) -> bool;

    /// `None` if there is nothing to see any more.
    fn sight(&self, seat: usize) -> Option<Sight<'_>>;

    /// What a seat does that gives no move, unless that forfeits the game.
    fn usual_move(&self, seat: usize) -> Option<Direction>;

    /// What the other players may learn of an answer.
    fn overhear(&mut self, _seat: usize, _latency: Duration, _shout: String) {}

    /// With a move for each seat.
    fn play_turn(&mut self, moves: &[Direction]);

    /// A snake that is still in has won, should the others have forfeited.
    fn result(&self, seat: usize) -> SeatResult;

    fn picture(&self) -> LiveBoard;
}

/// What a player is shown before a move.
#[derive(Clone, Copy, Debug)]
pub enum Sight<'a> {
    Solo(View<'a>),
    /// With its own seat.
    Arena(&'a ArenaView, usize),
}

impl Sight<'_> {
    /// The arena tells all its players one limit. Alone, a bot has its `own`.
    pub fn timeout(self, own: Duration) -> Duration {
        if let Sight::Arena(view, _) = self { view.timeout } else { own }
    }
}

#[derive(Debug)]
pub enum LiveBoard {
    Solo(Box<Game>),
    Arena(Position),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SeatResult {
    /// Alone, a game is won by filling the board.
    pub verdict: RoundResult,
    pub ending: SeatEnding,
    /// In the arena, the apples that it ate.
    pub score: Score,
    /// From 1. Snakes that went out in the same turn share one.
    pub place: usize,
    pub length: usize,
    /// Of a timed game that was won.
    pub time: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SeatEnding {
    Won,
    /// Alone.
    #[default]
    Died,
    Stalled,
    Forfeit,
    /// In the arena.
    Out(Cause),
}

impl SeatEnding {
    /// In JSON.
    pub fn word(self) -> &'static str {
        match self {
            SeatEnding::Won => "won",
            SeatEnding::Died => "died",
            SeatEnding::Stalled => "stalled",
            SeatEnding::Forfeit => "forfeit",
            SeatEnding::Out(cause) => cause.word(),
        }
    }
}

impl Playable for Game {
    type Record = Replay;

    fn start(replay: &Replay) -> Game {
        Game::new(replay.setup.clone())
    }

    fn turns_in(replay: &Replay) -> usize {
        replay.steps().len()
    }

    #[inline]
    fn replay_turn(&mut self, replay: &Replay, index: usize) {
        self.step(replay.steps()[index]);
    }

    fn size(&self) -> Size {
        self.board().size()
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.outcome().is_some() || has_stalled(self)
    }

    #[inline]
    fn is_in(&self, _: usize) -> bool {
        self.outcome().is_none()
    }

    #[inline]
    fn sight(&self, _: usize) -> Option<Sight<'_>> {
        View::of(self).map(Sight::Solo)
    }

    fn usual_move(&self, _: usize) -> Option<Direction> {
        None
    }

    #[inline]
    fn play_turn(&mut self, moves: &[Direction]) {
        self.step(moves[0]);
    }

    fn result(&self, _: usize) -> SeatResult {
        let (verdict, ending) = match self.outcome() {
            Some(Outcome::Won) => (RoundResult::Won, SeatEnding::Won),
            Some(_) => (RoundResult::Lost, SeatEnding::Died),
            None => (RoundResult::Lost, SeatEnding::Stalled),
        };
        let (length, time) =
            (self.snake().length(), self.time().filter(|_| verdict == RoundResult::Won));
        SeatResult { verdict, ending, score: self.score(), place: 1, length, time }
    }

    fn picture(&self) -> LiveBoard {
        LiveBoard::Solo(Box::new(self.clone()))
    }
}

/// A round, and what its players are shown of it.
#[derive(Clone, Debug)]
pub struct ArenaGame {
    arena: Arena,
    view: ArenaView,
    first_length: usize,
}

impl ArenaGame {
    pub fn new(setup: &ArenaSetup, players: Vec<PlayerView>, timeout: Duration, id: u64) -> Self {
        let arena = Arena::new(setup);
        let position = arena.position().clone();
        let view = ArenaView { position, players, food: setup.food, timeout, round_id: id };
        ArenaGame { first_length: view.position.snakes[0].length(), arena, view }
    }

    pub fn position(&self) -> &Position {
        &self.view.position
    }
}

impl Playable for ArenaGame {
    type Record = Round;

    fn start(round: &Round) -> ArenaGame {
        let arena = round.start();
        let view = round.view(arena.position());
        ArenaGame { first_length: view.position.snakes[0].length(), arena, view }
    }

    fn turns_in(round: &Round) -> usize {
        round.step_count()
    }

    fn replay_turn(&mut self, round: &Round, index: usize) {
        round.play_step(index, &mut self.arena);
        self.view = round.view(self.arena.position());
    }

    fn size(&self) -> Size {
        self.view.position.board.size()
    }

    fn is_over(&self) -> bool {
        self.view.position.is_over()
    }

    fn is_in(&self, seat: usize) -> bool {
        self.view.position.snakes[seat].is_alive()
    }

    fn sight(&self, seat: usize) -> Option<Sight<'_>> {
        Some(Sight::Arena(&self.view, seat))
    }

    fn usual_move(&self, seat: usize) -> Option<Direction> {
        Some(self.view.position.snakes[seat].heading)
    }

    fn overhear(&mut self, seat: usize, latency: Duration, shout: String) {
        let player = &mut self.view.players[seat];
        (player.latency, player.shout) = (latency, shout);
    }

    fn play_turn(&mut self, moves: &[Direction]) {
        self.arena.play_turn(moves);
        self.view.position = self.arena.position().clone();
    }

    fn result(&self, seat: usize) -> SeatResult {
        let (snake, place) = (&self.view.position.snakes[seat], self.view.position.place(seat));
        let (verdict, ending) = match snake.out {
            None if self.is_over() && self.view.position.winner().is_none() => {
                (RoundResult::Drawn, SeatEnding::Stalled)
            }
            None => (RoundResult::Won, SeatEnding::Won),
            Some(out) if place == 1 && self.view.players.len() > 1 => {
                (RoundResult::Drawn, SeatEnding::Out(out.cause))
            }
            Some(out) => (RoundResult::Lost, SeatEnding::Out(out.cause)),
        };
        let length = snake.length();
        let score = Score(length.saturating_sub(self.first_length) as u32);
        SeatResult { verdict, ending, score, place, length, time: None }
    }

    fn picture(&self) -> LiveBoard {
        LiveBoard::Arena(self.view.position.clone())
    }
}
