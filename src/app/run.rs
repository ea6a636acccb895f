//! A game in progress with its record: the turns, who made them, and so how it is ranked.

use std::time::Duration;

use super::{FileJob, SavedGame, Shared};
use crate::game::{Direction, Game, Setup, Speed};
use crate::league::TableId;
use crate::ranking::Name;
use crate::replay::{Ending, GameId, MAX_STEPS, Replay, Steering, Timeline};

/// Who has steered so far.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Crew {
    Nobody,
    Person,
    Pilot(Name),
    /// Several pilots in turn. Such a game is nobody's.
    Pilots,
    /// A person and a pilot, or a person from the middle of a replay.
    Assisted,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) game: Game,
    pub(crate) table: TableId,
    pub(crate) speed: Speed,
    id: GameId,
    /// `None` once there are too many to keep.
    turns: Option<Vec<Direction>>,
    crew: Crew,
    has_fair_start: bool,
    duration: Duration,
    /// Whose game it is, if not whoever is playing now: a continued game keeps its name.
    owner: Option<Name>,
    /// What the person had scored alone when a pilot took over.
    solo: Option<Box<Replay>>,
}

impl Run {
    pub(super) fn new(setup: Setup, has_fair_start: bool, speed: Speed, cx: &mut Shared) -> Run {
        Run {
            table: TableId::of(&setup),
            game: Game::new(setup),
            speed,
            id: GameId(cx.random()),
            turns: Some(Vec::new()),
            crew: Crew::Nobody,
            has_fair_start,
            duration: Duration::ZERO,
            owner: None,
            solo: None,
        }
    }

    pub(super) fn continued(SavedGame { replay, game }: SavedGame) -> Run {
        Run {
            game,
            table: TableId::of(&replay.setup),
            speed: replay.speed,
            id: replay.id,
            turns: replay.turns,
            crew: if replay.steering == Steering::Person { Crew::Person } else { Crew::Assisted },
            has_fair_start: replay.ranked,
            duration: replay.duration,
            owner: Some(replay.name),
            solo: None,
        }
    }

    /// A new, unranked game that starts where `timeline` stands.
    pub(super) fn branching_from(timeline: &Timeline, cx: &mut Shared) -> Run {
        let replay = timeline.replay();
        Run {
            game: timeline.game().clone(),
            turns: replay.turns.as_ref().map(|turns| turns[..timeline.position()].to_vec()),
            crew: Crew::Assisted,
            ..Run::new(replay.setup.clone(), false, cx.settings.speed, cx)
        }
    }

    pub(super) fn id(&self) -> GameId {
        self.id
    }

    pub(crate) fn step_time(&self) -> Duration {
        self.game.fixed_step_time().unwrap_or(self.speed.step_time())
    }

    /// The person whose game it is, or would be.
    pub(crate) fn person<'a>(&'a self, cx: &'a Shared) -> &'a Name {
        self.owner.as_ref().unwrap_or(&cx.name)
    }

    pub(crate) fn solo(&self) -> Option<&Replay> {
        self.solo.as_deref()
    }

    pub(super) fn involves_a_person(&self) -> bool {
        matches!(self.crew, Crew::Person | Crew::Assisted)
    }

    /// Why the game is not ranked, in a word or two.
    pub(crate) fn unranked_because(&self) -> Option<&'static str> {
        match self.crew {
            Crew::Assisted => Some("assisted"),
            Crew::Pilots => Some("two pilots"),
            _ if self.has_fair_start => None,
            _ if self.game.setup().day().is_some() => Some("another day"),
            _ => Some("chosen seed"),
        }
    }

    /// Takes a step that `pilot` chose, or else the person.
    pub(super) fn step(&mut self, direction: Direction, pilot: Option<&Name>) {
        if self.game.outcome().is_some() {
            return;
        }
        self.crew = match (std::mem::replace(&mut self.crew, Crew::Nobody), pilot) {
            (Crew::Nobody | Crew::Person, None) => Crew::Person,
            (Crew::Nobody, Some(pilot)) => Crew::Pilot(pilot.clone()),
            (Crew::Pilot(first), Some(pilot)) if first.as_str() == pilot.as_str() => {
                Crew::Pilot(first)
            }
            (Crew::Pilot(_) | Crew::Pilots, Some(_)) => Crew::Pilots,
            _ => Crew::Assisted,
        };
        self.duration += self.step_time();
        self.game.step(direction);
        self.turns.take_if(|turns| turns.len() == MAX_STEPS);
        self.turns.iter_mut().for_each(|turns| turns.push(direction));
    }

    /// Ranks what the person has scored alone, before a pilot takes over.
    pub(super) fn hand_over(&mut self, cx: &mut Shared) {
        if self.crew == Crew::Person {
            self.record(cx);
            self.solo = self.replay(cx).map(Box::new);
            self.crew = Crew::Assisted;
        }
    }

    /// Moves the game to another name, with whatever was recorded of it.
    pub(super) fn rename(&mut self, name: Name, cx: &mut Shared) {
        if let Some(solo) = &mut self.solo {
            solo.name = name.clone();
            cx.ask(FileJob::Record(solo.clone()));
        }
        self.owner = Some(name);
        self.record(cx);
    }

    /// Records the game as far as it has come. A pilot's is worth the disk only if it is a best.
    pub(super) fn record(&self, cx: &mut Shared) {
        if let Crew::Pilot(pilot) = &self.crew {
            let best = cx.standings.ladder(&self.table).own_row(pilot).map(|row| row.score);
            if !self.has_fair_start || self.game.score() <= best.unwrap_or_default() {
                return;
            }
        }
        if let Some(replay) = self.replay(cx) {
            cx.ask(FileJob::Record(Box::new(replay)));
        }
    }

    /// Records a game that is left before its end, and saves it if a person may want it back.
    pub(super) fn shelve(&self, cx: &mut Shared) {
        match self.replay(cx).filter(|replay| self.involves_a_person() && replay.turns.is_some()) {
            Some(replay) => cx.ask(FileJob::Save(Box::new(replay))),
            None => self.record(cx),
        }
    }

    fn replay(&self, cx: &Shared) -> Option<Replay> {
        let (steering, name) = match &self.crew {
            Crew::Nobody | Crew::Pilots => return None,
            Crew::Person => (Steering::Person, self.person(cx)),
            Crew::Assisted => (Steering::Assisted, self.person(cx)),
            Crew::Pilot(pilot) => (Steering::Bot, pilot),
        };
        (self.game.steps() > 0).then(|| Replay {
            id: self.id,
            setup: self.game.setup().clone(),
            turns: self.turns.clone(),
            name: name.clone(),
            steering,
            ranked: self.unranked_because().is_none(),
            speed: if self.game.fixed_step_time().is_some() { Speed::DEFAULT } else { self.speed },
            played_at: cx.now,
            duration: self.duration,
            score: self.game.score(),
            apples: self.game.apples(),
            ending: Ending::of(&self.game),
        })
    }
}
