//! A thread for each pilot, which plays its own copy of the game a few moves ahead of the screen.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::Reporter;
use crate::app::{PilotJob, Report, Thought, Ticket};
use crate::game::Game;
use crate::pilot::PilotChoice;
use crate::pilot::{Forfeit, KillSwitch, View, Watchable};

/// A slow pilot hands in what it has this often, so that the screen need not wait for a whole batch.
const HAND_IN_PERIOD: Duration = Duration::from_millis(8);

pub(super) struct Cockpits {
    reporter: Reporter,
    orders: HashMap<Ticket, Sender<Order>>,
    /// Made on the pilots' threads, since starting a program takes time.
    switches: HashMap<Ticket, Receiver<KillSwitch>>,
}

/// The number of further steps to think about.
type Order = usize;

impl Cockpits {
    pub(super) fn new(reporter: Reporter) -> Cockpits {
        Cockpits { reporter, orders: HashMap::new(), switches: HashMap::new() }
    }

    pub(super) fn run(&mut self, job: PilotJob) {
        match job {
            PilotJob::Hire { ticket, driver, game } => self.hire(ticket, driver, game),
            PilotJob::Think { ticket, steps } => {
                _ = self.orders.get(&ticket).map(|orders| orders.send(steps))
            }
            PilotJob::Dismiss(ticket) => {
                self.orders.remove(&ticket);
                // A bot may be in the middle of a long silence.
                if let Some(switch) = self.switches.remove(&ticket) {
                    thread::spawn(move || switch.recv().map(|switch| switch.pull()));
                }
            }
        }
    }

    fn hire(&mut self, ticket: Ticket, driver: PilotChoice, game: Box<Game>) {
        let ((order, orders), (hand_over, switch)) = (mpsc::channel(), mpsc::channel());
        self.orders.insert(ticket, order);
        if matches!(driver, PilotChoice::Bot(_)) {
            self.switches.insert(ticket, switch);
        }
        let reporter = self.reporter.clone();
        thread::spawn(move || {
            let pilot = match driver.start() {
                Ok(pilot) => pilot,
                Err(forfeit) => {
                    return reporter
                        .send(Report::Thoughts { ticket, thoughts: vec![Err(forfeit)] });
                }
            };
            if let Some(switch) = pilot.kill_switch() {
                _ = hand_over.send(switch);
            }
            fly(pilot, *game, &orders, |thoughts| {
                reporter.send(Report::Thoughts { ticket, thoughts })
            });
        });
    }
}

type Thoughts = Vec<Result<Thought, Forfeit>>;

/// Returns when the game is over or forfeited, or the pilot is dismissed.
fn fly(
    mut pilot: Box<dyn Watchable>,
    mut game: Game,
    orders: &Receiver<Order>,
    hand_in: impl Fn(Thoughts),
) {
    let mut owed = 0;
    loop {
        match if owed == 0 { orders.recv().map_err(Into::into) } else { orders.try_recv() } {
            Ok(steps) => owed += steps,
            Err(mpsc::TryRecvError::Empty) => {}
            Err(mpsc::TryRecvError::Disconnected) => return,
        }
        let (began, mut thoughts) = (Instant::now(), Vec::new());
        while owed > 0 && began.elapsed() < HAND_IN_PERIOD {
            let Some(view) = View::of(&game) else { return hand_in(thoughts) };
            match thoughts.push_mut(
                pilot.steer(&view).map(|direction| Thought { direction, mind: pilot.mind() }),
            ) {
                Ok(thought) => game.step(thought.direction),
                Err(_) => return hand_in(thoughts),
            }
            owed -= 1;
        }
        hand_in(thoughts);
    }
}
