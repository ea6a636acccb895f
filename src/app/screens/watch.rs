//! A pilot's games, one after the other.

use std::time::Duration;

use super::{Behaviour, Nav, Play};
use crate::app::pace::Pace;
use crate::app::{Autopilot, Command, Finale, Flight, GamePlan, Run, Shared};
use crate::config::Action;
use crate::game::{Outcome, Score, Speed};

/// The games that this pilot has finished.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) games: u64,
    pub(crate) best: Score,
    total: u128,
}

impl Tally {
    pub(crate) fn mean(&self) -> f64 {
        self.total as f64 / self.games.max(1) as f64
    }
}

#[derive(Debug)]
pub(crate) struct Watch {
    pub(crate) flight: Flight,
    pub(crate) pace: Pace,
    pub(crate) is_paused: bool,
    pub(crate) tally: Tally,
    plan: GamePlan,
}

impl Watch {
    pub(crate) fn new(plan: GamePlan, cx: &mut Shared) -> Watch {
        let pace = plan.speed.unwrap_or(Speed::FASTEST).into();
        Watch { pace, ..Watch::taking_over(plan.start(cx), plan, cx) }
    }

    /// The pilot goes on at the person's speed, so that the game can be taken back.
    pub(super) fn taking_over(run: Run, plan: GamePlan, cx: &mut Shared) -> Watch {
        let pace = run.speed.into();
        let flight = Flight::new(run, cx.driver.clone(), cx);
        Watch { flight, pace, is_paused: false, tally: Tally::default(), plan }
    }

    fn fly(&mut self, steps: usize, cx: &mut Shared) {
        if !self.flight.run.involves_a_person() {
            self.flight.run.speed = self.pace.nearest_speed();
        }
        if self.flight.fly(steps) {
            let run = &self.flight.run;
            run.record(cx);
            if !run.involves_a_person() {
                let Tally { games, best, total } = self.tally;
                let score = run.game.score();
                self.tally = Tally {
                    games: games + 1,
                    best: best.max(score),
                    total: total + u128::from(score.0),
                };
            }
            // A forfeit comes with a message, which needs time to be read.
            self.is_paused |= self.flight.forfeit.is_some();
        }
    }

    fn next_game(&mut self, cx: &mut Shared) {
        self.plan.next_seed();
        self.flight = Flight::new(self.plan.start(cx), cx.driver.clone(), cx);
    }

    fn after_finale(&mut self, cx: &mut Shared) -> Nav {
        if self.flight.run.involves_a_person() {
            return Nav::turn_into(Play::ended(self.flight.run.clone(), self.plan.clone(), cx));
        }
        self.next_game(cx);
        Nav::Stay
    }

    fn change_pilot(&mut self, cx: &mut Shared) {
        cx.driver = cx.driver_after(&cx.driver);
        self.tally = Tally::default();
        match self.flight.finale {
            None => {
                self.flight.pilot = Autopilot::new(cx.driver.clone(), &self.flight.run.game, cx)
            }
            Some(_) => self.next_game(cx),
        }
    }
}

impl Behaviour for Watch {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        let mut commands = vec![Command::pause(self.is_paused)];
        if self.is_paused {
            commands.extend([
                Command::new(&[Action::Step], "step"),
                Command::new(&[Action::Restart], "restart"),
            ]);
        }
        commands.extend([
            Command::new(&[Action::Autopilot], "take over"),
            Command::PACE,
            Command::new(&[Action::Pilot], "pilot"),
        ]);
        if self.flight.thought().is_some_and(|thought| thought.mind.streets.is_some()) {
            commands.push(Command::new(&[Action::Streets], "streets"));
        }
        commands.extend([Command::LEADERBOARD, Command::TITLE]);
        commands
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        let has_ended = self.flight.finale.is_some();
        match action {
            Action::Pause => self.is_paused = !self.is_paused,
            Action::Back => self.is_paused = true,
            Action::Step if self.is_paused && has_ended => return self.after_finale(cx),
            Action::Step if self.is_paused => self.fly(1, cx),
            Action::Restart if self.is_paused || has_ended => {
                if !has_ended {
                    self.flight.run.record(cx);
                }
                self.next_game(cx);
                self.is_paused = false;
            }
            Action::Pilot => self.change_pilot(cx),
            Action::Streets => cx.shows_streets = !cx.shows_streets,
            Action::Autopilot if self.flight.run.game.outcome().is_none() => {
                let mut run = self.flight.run.clone();
                if !run.involves_a_person() {
                    run.speed = self.plan.speed.unwrap_or(cx.settings.speed);
                }
                return Nav::turn_into(Play::taking_over(run, self.plan.clone(), cx));
            }
            Action::Autopilot if self.flight.run.involves_a_person() => {
                return self.after_finale(cx);
            }
            Action::Autopilot => return Nav::turn_into(Play::new(self.plan.clone(), cx)),
            _ => self.pace.adjust(action),
        }
        Nav::Stay
    }

    fn tick_period(&self, _cx: &Shared) -> Option<Duration> {
        (!self.is_paused).then(|| self.flight.finale.map_or(self.pace.period(), |_| Finale::PERIOD))
    }

    fn tick(&mut self, cx: &mut Shared) -> Nav {
        let steps = self.pace.steps_a_tick();
        // Whoever watches at many steps a frame wants the next game, unless this one was won.
        let has_won = self.flight.run.game.outcome() == Some(Outcome::Won);
        let frames = if has_won { 1 } else { steps.min(6) as u16 };
        match self.flight.finale.as_mut().map(|finale| finale.advance(frames)) {
            None => self.fly(steps, cx),
            Some(true) => return self.after_finale(cx),
            Some(false) => {}
        }
        Nav::Stay
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }

    fn resize(&mut self, cx: &mut Shared) {
        self.is_paused |= !cx.window.holds(self.needs(cx));
    }

    fn leave(&mut self, cx: &mut Shared) {
        if self.flight.finale.is_none() {
            self.flight.run.shelve(cx);
        }
    }

    fn autopilots(&mut self) -> Vec<&mut Autopilot> {
        vec![&mut self.flight.pilot]
    }

    fn run(&self) -> Option<&Run> {
        Some(&self.flight.run)
    }
}
