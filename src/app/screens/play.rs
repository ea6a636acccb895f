//! A person's game, from the first key to the game-over card.

use std::time::Duration;

use super::{Behaviour, Nav, Watch};
use crate::app::turn_queue::TurnQueue;
use crate::app::{Command, FileJob, Finale, GamePlan, Run, SavedGame, Shared, TextField};
use crate::config::{Action, Key, Setting, Settings};
use crate::game::{Direction, Game, Mode, SeedRule, Step};
use crate::league::Row;
use crate::ranking::Name;
use crate::replay::{Replay, Timeline};

const STEER: Command =
    Command::new(&[Action::Up, Action::Left, Action::Down, Action::Right], "steer");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Waiting for a steering key.
    Ready,
    Running,
    Paused,
    /// The card shows once the finale is over.
    Over(Finale),
}

#[derive(Debug)]
pub(crate) struct Play {
    pub(crate) run: Run,
    pub(crate) phase: Phase,
    /// The person's row before this game was recorded.
    pub(crate) row_before: Option<Row>,
    pub(crate) name_field: Option<TextField>,
    plan: GamePlan,
    turns: TurnQueue,
    ghost: Option<Timeline>,
}

impl Play {
    pub(crate) fn new(plan: GamePlan, cx: &mut Shared) -> Play {
        Play::taking_over(plan.start(cx), plan, cx)
    }

    pub(super) fn continued(saved: SavedGame, cx: &mut Shared) -> Play {
        cx.ask(FileJob::TakeSaved(saved.replay.id));
        let plan = GamePlan::like(&saved.replay.setup);
        Play { phase: Phase::Paused, ..Play::taking_over(Run::continued(saved), plan, cx) }
    }

    pub(super) fn taking_over(run: Run, plan: GamePlan, cx: &mut Shared) -> Play {
        cx.ask(FileJob::Refresh);
        if let Some(day) = run.game.setup().day() {
            cx.ghost = None;
            cx.ask(FileJob::Ghost(day));
        }
        let phase =
            if run.game.outcome().is_some() { Phase::Over(Finale::STILL) } else { Phase::Ready };
        Play {
            run,
            phase,
            row_before: None,
            name_field: None,
            plan,
            turns: TurnQueue::default(),
            ghost: None,
        }
    }

    /// The card of a game that ended in a pilot's hands.
    pub(super) fn ended(run: Run, plan: GamePlan, cx: &mut Shared) -> Play {
        Play { phase: Phase::Over(Finale::STILL), ..Play::taking_over(run, plan, cx) }
    }

    /// Where the head points. It turns at the key, a moment before the step.
    pub(crate) fn facing(&self) -> Direction {
        self.turns.peek().unwrap_or(self.run.game.snake().heading())
    }

    fn can_change_speed(&self) -> bool {
        self.run.game.steps() == 0 && self.run.game.fixed_step_time().is_none()
    }

    fn steer(&mut self, turn: Direction, cx: &mut Shared) {
        let (game, heading) = (&self.run.game, self.run.game.snake().heading());
        let is_doomed = || !Direction::ALL.into_iter().any(|way| game.survives(way));
        match self.phase {
            Phase::Running => self.turns.push(turn, heading),
            Phase::Ready | Phase::Paused if game.survives(turn) || is_doomed() => {
                self.phase = Phase::Running;
                self.step(turn, cx);
            }
            _ => {}
        }
    }

    fn step(&mut self, direction: Direction, cx: &mut Shared) {
        self.run.step(direction, None);
        self.pace_ghost(cx);
        if self.run.game.outcome().is_some() {
            self.phase = Phase::Over(Finale::of(&self.run.game));
            self.row_before = self.row_of(self.run.person(cx), cx);
            self.run.record(cx);
        } else if self.run.game.last_step() == Step::NewRoom {
            self.phase = Phase::Ready;
        }
        if self.phase != Phase::Running {
            self.turns.clear();
        }
    }

    /// The best run of this game's day, at the step that this game is on.
    pub(crate) fn ghost(&self, cx: &Shared) -> Option<&Game> {
        self.ghost.as_ref().map(Timeline::game).filter(|_| cx.settings.ghost)
    }

    fn pace_ghost(&mut self, cx: &Shared) {
        if self.ghost.is_none() {
            let is_todays = |ghost: &&Replay| {
                ghost.setup == *self.run.game.setup() && ghost.id != self.run.id()
            };
            self.ghost = cx.ghost.as_ref().filter(is_todays).cloned().map(Timeline::new);
        }
        self.ghost.iter_mut().for_each(|ghost| ghost.seek(self.run.game.steps() as usize));
    }

    fn row_of(&self, name: &Name, cx: &Shared) -> Option<Row> {
        cx.standings.ladder(&self.run.table).own_row(name)
    }

    fn rename(&mut self, name: Name, cx: &mut Shared) {
        if name != *self.run.person(cx) {
            self.row_before = self.row_of(&name, cx);
        }
        // A name in the settings would otherwise come back at the next start.
        if cx.is_name_saved {
            cx.change(Setting::Name(name.clone()));
        }
        cx.name = name.clone();
        self.run.rename(name, cx);
    }

    fn act_after_game(&mut self, action: Action, finale: Finale, cx: &mut Shared) {
        match action {
            Action::Restart => *self = Play::new(self.plan.clone(), cx),
            Action::Confirm if finale.is_over() => *self = Play::new(self.plan.clone(), cx),
            Action::Champions if finale.is_over() => {
                *self = Play::new(GamePlan::new(Mode::DAILY, &cx.settings), cx);
            }
            Action::Rename => {
                self.phase = Phase::Over(Finale::STILL);
                self.name_field = Some(TextField::new(self.run.person(cx).as_str()));
            }
            _ => {}
        }
    }
}

impl Behaviour for Play {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        let autopilot = Command::new(&[Action::Autopilot], "autopilot");
        let mut commands = match self.phase {
            _ if self.name_field.is_some() => return Command::TEXT_FIELD.to_vec(),
            Phase::Ready if self.can_change_speed() => vec![STEER, Command::PACE, autopilot],
            Phase::Ready | Phase::Running => vec![STEER, Command::pause(false), autopilot],
            Phase::Paused => vec![
                Command::pause(true),
                Command::new(&[Action::Restart], "restart"),
                autopilot,
                STEER,
            ],
            Phase::Over(_) => vec![
                Command::new(&[Action::Restart], "play again"),
                Command::new(&[Action::Rename], "name"),
            ],
        };
        commands.extend([Command::LEADERBOARD, Command::TITLE]);
        match (self.plan.mode.seed(), self.phase) {
            (_, Phase::Over(_)) if !self.plan.mode.has_rivals() => {
                commands.push(Command::new(&[Action::Champions], "Champions League"))
            }
            (SeedRule::Daily, Phase::Ready | Phase::Running | Phase::Paused) => {
                commands.push(Command::new(&[Action::Ghost], "ghost"));
            }
            _ => {}
        }
        commands
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        match (action, self.phase) {
            (_, Phase::Over(finale)) => self.act_after_game(action, finale, cx),
            (Action::Pause, Phase::Paused) => self.phase = Phase::Ready,
            (Action::Pause | Action::Back, _) => {
                self.phase = Phase::Paused;
                self.turns.clear();
            }
            (Action::Restart, Phase::Paused) => {
                self.run.record(cx);
                *self = Play::new(self.plan.clone(), cx);
            }
            (Action::Autopilot, _) => {
                self.run.hand_over(cx);
                return Nav::turn_into(Watch::taking_over(self.run.clone(), self.plan.clone(), cx));
            }
            (Action::Slower | Action::Faster, _) if self.can_change_speed() => {
                self.run.speed =
                    self.run.speed.shifted(if action == Action::Faster { 1 } else { -1 });
                self.plan.speed = Some(self.run.speed);
            }
            (Action::Ghost, _) if self.plan.mode.seed() == SeedRule::Daily => {
                cx.change(Setting::Ghost(!cx.settings.ghost))
            }
            _ => action.direction().into_iter().for_each(|turn| self.steer(turn, cx)),
        }
        Nav::Stay
    }

    fn is_capturing(&self) -> bool {
        self.name_field.is_some()
    }

    fn capture(&mut self, key: Key, cx: &mut Shared) -> Nav {
        if let Some(name) = TextField::edit(&mut self.name_field, key, Settings::person_name) {
            self.rename(name, cx);
        }
        Nav::Stay
    }

    fn paste(&mut self, text: &str, _cx: &mut Shared) {
        self.name_field.iter_mut().for_each(|field| field.paste(text));
    }

    fn tick_period(&self, _cx: &Shared) -> Option<Duration> {
        match self.phase {
            Phase::Running => Some(self.run.step_time()),
            Phase::Over(finale) if !finale.is_over() => Some(Finale::PERIOD),
            _ => None,
        }
    }

    fn tick(&mut self, cx: &mut Shared) -> Nav {
        match &mut self.phase {
            Phase::Running => {
                let direction = self.turns.pop().unwrap_or(self.run.game.snake().heading());
                self.step(direction, cx);
            }
            Phase::Over(finale) => _ = finale.advance(1),
            Phase::Ready | Phase::Paused => {}
        }
        Nav::Stay
    }

    fn pause(&mut self) {
        if self.phase == Phase::Running {
            self.phase = Phase::Paused;
            self.turns.clear();
        }
    }

    fn lose_attention(&mut self) {
        self.pause();
    }

    fn refresh(&mut self, cx: &Shared) {
        self.pace_ghost(cx);
    }

    fn leave(&mut self, cx: &mut Shared) {
        if !matches!(self.phase, Phase::Over(_)) {
            self.run.shelve(cx);
        }
    }

    fn run(&self) -> Option<&Run> {
        Some(&self.run)
    }
}
