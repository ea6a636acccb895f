//! All that the runner knows of a game.

use std::time::Duration;

use super::{LiveBoard, SeatEnding, SeatResult, Verdict};
use crate::battlesnake::new_round_id;
use crate::{Seat, Sight};
use zmica_core::game::arena::{Arena, ArenaSetup};
use zmica_core::game::{Direction, Game, Outcome, Score};
use zmica_core::pilot::arena::ArenaView;
use zmica_core::pilot::{View, has_stalled};

pub(super) trait Playable {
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

impl Playable for Game {
    fn is_over(&self) -> bool {
        self.outcome().is_some() || has_stalled(self)
    }

    fn is_in(&self, _: usize) -> bool {
        self.outcome().is_none()
    }

    fn sight(&self, _: usize) -> Option<Sight<'_>> {
        View::of(self).map(Sight::Solo)
    }

    fn usual_move(&self, _: usize) -> Option<Direction> {
        None
    }

    fn play_turn(&mut self, moves: &[Direction]) {
        self.step(moves[0]);
    }

    fn result(&self, _: usize) -> SeatResult {
        let (verdict, ending) = match self.outcome() {
            Some(Outcome::Won) => (Verdict::Won, SeatEnding::Won),
            Some(_) => (Verdict::Lost, SeatEnding::Died),
            None => (Verdict::Lost, SeatEnding::Stalled),
        };
        let (length, time) =
            (self.snake().length(), self.time().filter(|_| verdict == Verdict::Won));
        SeatResult { verdict, ending, score: self.score(), place: 1, length, time }
    }

    fn picture(&self) -> LiveBoard {
        LiveBoard::Solo(Box::new(self.clone()))
    }
}

/// A round, and what its players are shown of it.
pub(super) struct ArenaGame {
    arena: Arena,
    view: ArenaView,
    first_length: usize,
}

impl ArenaGame {
    pub(super) fn new(setup: &ArenaSetup, seats: &[Seat], timeout: Duration) -> ArenaGame {
        let arena = Arena::new(setup);
        let (position, players) =
            (arena.position().clone(), seats.iter().map(Seat::view).collect());
        let first_length = position.snakes[0].length();
        let view =
            ArenaView { position, players, food: setup.food, timeout, round_id: new_round_id() };
        ArenaGame { arena, view, first_length }
    }
}

impl Playable for ArenaGame {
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
                (Verdict::Drawn, SeatEnding::Stalled)
            }
            None => (Verdict::Won, SeatEnding::Won),
            Some(out) if place == 1 => (Verdict::Drawn, SeatEnding::Out(out.cause)),
            Some(out) => (Verdict::Lost, SeatEnding::Out(out.cause)),
        };
        let length = snake.length();
        let score = Score(length.saturating_sub(self.first_length) as u32);
        SeatResult { verdict, ending, score, place, length, time: None }
    }

    fn picture(&self) -> LiveBoard {
        LiveBoard::Arena(self.view.position.clone())
    }
}
