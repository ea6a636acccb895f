//! The thread that owns the world.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::controls::{Attention, FieldControls};
use crate::app::Role;
use zmica_core::field::{FIELD_STEP, FieldPicture, FieldSteering, OpenField, SnakeId};
use zmica_core::ranking::Name;

/// About the time that one visitor's frame takes. Told all at once, a crowd would wait as long for
/// its frames, and each for another time on every step.
const BETWEEN_VISITORS: Duration = Duration::from_micros(90);
const LONGEST_TELLING: Duration = Duration::from_millis(90);
const SHORTEST_SLEEP: Duration = Duration::from_millis(1);

pub(super) struct FieldArrival {
    /// `None` for someone who watches.
    pub(super) player: Option<Name>,
    pub(super) role: Role,
    pub(super) controls: FieldControls,
    pub(super) steps: watch::Sender<Option<Stepped>>,
}

#[derive(Clone)]
pub(super) struct Stepped {
    pub(super) picture: Arc<FieldPicture>,
    pub(super) own: Option<SnakeId>,
}

/// There is a world only while somebody is in it. It ends when the services do.
pub(super) fn run(arrivals: &Receiver<FieldArrival>, mut entropy: impl FnMut() -> u64) {
    while let Ok(first) = arrivals.recv() {
        let mut stepper = FieldStepper::new(OpenField::new([entropy(), entropy()]));
        stepper.admit(first);
        let mut due = Instant::now();
        while !stepper.is_empty() {
            arrivals.try_iter().for_each(|arrival| stepper.admit(arrival));
            stepper.step();
            // A little lateness is made up for. After a stall everybody gets a whole step again.
            let now = Instant::now();
            let began = if now < due + FIELD_STEP / 2 { due } else { now };
            stepper.tell_everybody(|delay| sleep_until(began + delay));
            due = began + FIELD_STEP;
            sleep_until(due);
        }
    }
}

fn sleep_until(then: Instant) {
    let wait = then.saturating_duration_since(Instant::now());
    if wait >= SHORTEST_SLEEP {
        thread::sleep(wait);
    }
}

pub(super) struct FieldStepper {
    field: OpenField,
    players: BTreeMap<SnakeId, FieldArrival>,
    watchers: Vec<FieldArrival>,
}

impl FieldStepper {
    pub(super) fn new(field: OpenField) -> FieldStepper {
        FieldStepper { field, players: BTreeMap::new(), watchers: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty() && self.watchers.is_empty()
    }

    /// A member has one snake. If it is here already they take it over.
    pub(super) fn admit(&mut self, arrival: FieldArrival) {
        let Some(name) = &arrival.player else { return self.watchers.push(arrival) };
        let is_theirs = |known: &FieldArrival| {
            matches!(known.role, Role::Member(_)) && known.role == arrival.role && !has_left(known)
        };
        let known = self.players.iter().find(|(_, known)| is_theirs(known)).map(|(&id, _)| id);
        // It stays curled up until they have seen where it is, and steer.
        if known.and_then(|id| self.field.picture().player(id)?.snake).is_some() {
            arrival.controls.attend(Attention::Away);
        }
        self.players.insert(known.unwrap_or_else(|| self.field.join(name)), arrival);
    }

    pub(super) fn step(&mut self) {
        let before = Arc::clone(self.field.picture());
        let snake = |id: SnakeId| before.player(id).and_then(|player| player.snake);
        self.watchers.retain(|watcher| !watcher.steps.is_closed());
        self.players.retain(|&id, player| {
            if let Some(name) = player.controls.take_new_name() {
                self.field.rename(id, &name);
            }
            let is_gone = has_left(player) || player.steps.is_closed() && snake(id).is_none();
            if is_gone {
                self.field.leave(id);
            }
            !is_gone
        });
        self.field.step(|id| match self.players.get(&id) {
            Some(player) => player.controls.take_steering(snake(id)),
            None => FieldSteering::Away,
        });
    }

    /// Always in the same order, so that each has their turn at the same part of a step. `wait` is
    /// told how long after the step the next one's turn is.
    pub(super) fn tell_everybody(&self, wait: impl Fn(Duration)) {
        let crowd = (self.players.len() + self.watchers.len()).max(1) as u32;
        let gap = BETWEEN_VISITORS.min(LONGEST_TELLING / crowd);
        let players = self.players.iter().map(|(&id, player)| (Some(id), player));
        let visitors = players.chain(self.watchers.iter().map(|watcher| (None, watcher)));
        for (turn, (own, visitor)) in (0..).zip(visitors) {
            wait(gap * turn);
            let picture = Arc::clone(self.field.picture());
            visitor.steps.send_replace(Some(Stepped { picture, own }));
        }
    }
}

fn has_left(player: &FieldArrival) -> bool {
    player.steps.is_closed() && !player.controls.is_cut_off()
}
