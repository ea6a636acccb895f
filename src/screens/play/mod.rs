//! A person's game, from the first key to the game-over card.

mod challenge;
mod draw;
mod game_over;
mod goal;
mod panel;
mod placing;
mod reprieve;
mod splits;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::name_prompt::NamePrompt;
use super::players::Players;
use super::{STEERING, Share, Viewer, Watch};
use crate::app::{
    Binding, Context, Effect, Keys, Loaded, Reply, Role, Screen, ScreenChange, Show, StoreJob,
};
use crate::config::{Action, Setting};
use crate::gameplay::{GamePlan, Pace, Run, SavedGame, TurnQueue};
use crate::widgets::{ClickTargets, EndAnimation, GameLayout, Window};
use panel::PanelFigures;
use placing::{Placing, Prospects};
use reprieve::Reprieve;
use zmica_core::game::{Direction, Game, Mode, SeedRule, Setup, SpeedRule, Split, Step};
use zmica_core::ranking::Name;
use zmica_core::replay::{Replay, Timeline};

/// A visitor's game is saved when it has been paused for so long, since their link may be gone.
const SAVE_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Waiting for a steering key.
    Ready,
    Running,
    Paused,
    /// The card shows once the animation is over.
    Over(EndAnimation),
}

pub(crate) struct Play {
    pub(crate) run: Run,
    pub(crate) phase: Phase,
    plan: GamePlan,
    turns: TurnQueue,
    prospects: Prospects,
    streak: Loaded<u32>,
    buttons: ClickTargets<Action>,
    best_of_day: Loaded<Option<Replay>>,
    ghost: Option<Timeline>,
    /// Whether it is the one try at a challenge, whose game is the ghost.
    is_a_try: bool,
    challengers_game: Loaded<Option<Replay>>,
    /// Of the person's best run before this one, in a timed mode.
    best_splits: Loaded<Vec<Split>>,
    /// Of a visitor's game that is over: whether the database has it.
    is_saved: Loaded<bool>,
    /// Of a daily run that is over: whether the store has unranked it, as somebody else's turns.
    is_a_copy: Loaded<bool>,
    reprieve: Option<Reprieve>,
    /// These two are of the last frame.
    drawn_panel: PanelFigures,
    board_cover: Option<Vec<Rect>>,
}

impl Play {
    pub(crate) fn new(plan: GamePlan, context: &mut Context) -> Play {
        Play::taking_over(plan.start(context), plan, context)
    }

    /// The apples that `ghost` was played on, with it beside the player.
    pub(super) fn against(ghost: Replay, context: &mut Context) -> Play {
        context.settings.ghost = true;
        Play::new(GamePlan::against(ghost), context)
    }

    pub(super) fn continued(saved: SavedGame, context: &mut Context) -> Play {
        let plan = GamePlan::like(&saved.replay.setup);
        let mut play = Play::taking_over(Run::continued(saved, context), plan, context);
        play.phase = Phase::Paused;
        play.run.check_fairness(context);
        play.look_for_a_challenge(context);
        play
    }

    pub(super) fn taking_over(run: Run, plan: GamePlan, context: &mut Context) -> Play {
        context.ask(Effect::Store(StoreJob::Refresh));
        let mut best_of_day = Loaded::default();
        let ghost = plan.ghost.as_deref().cloned().map(Timeline::new);
        if let Some(day) = run.game.setup().day().filter(|_| ghost.is_none()) {
            best_of_day.ask_store(context, move |store| store.best_of_day(day));
        }
        let is_over = run.game.outcome().is_some();
        Play {
            phase: if is_over { Phase::Over(EndAnimation::STILL) } else { Phase::Ready },
            plan,
            turns: TurnQueue::default(),
            prospects: Prospects::new(&run, context),
            streak: Loaded::default(),
            buttons: ClickTargets::default(),
            best_of_day,
            best_splits: splits::of_best(&run, context),
            ghost,
            is_a_try: false,
            challengers_game: Loaded::default(),
            is_saved: Loaded::default(),
            is_a_copy: Loaded::default(),
            reprieve: None,
            drawn_panel: PanelFigures::default(),
            board_cover: None,
            run,
        }
    }

    /// The card of a game that ended in a pilot's hands.
    pub(super) fn ended(run: Run, plan: GamePlan, context: &mut Context) -> Play {
        Play { phase: Phase::Over(EndAnimation::STILL), ..Play::taking_over(run, plan, context) }
    }

    /// Swaps a challenge that has waited for its first key into another day for that day's, and
    /// tells whether it did.
    fn catch_up_with_the_day(&mut self, context: &mut Context) -> bool {
        let is_stale = self.run.game.steps() == 0
            && self.plan.has_moved_on_from(self.run.game.setup(), context);
        if is_stale {
            *self = Play::new(self.plan.clone(), context);
            self.load(context);
        }
        is_stale
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    fn steer(&mut self, action: Action, context: &mut Context) {
        let Some(turn) = action.direction() else { return };
        if self.catch_up_with_the_day(context) {
            return;
        }
        let game = &self.run.game;
        if self.phase == Phase::Running {
            self.turns.push(turn, game.snake().heading());
            if self.reprieve.is_some() && self.turns.peek().is_some() {
                return self.step_on(context);
            }
            return context.changes_only(ScreenChange::Step);
        }
        let is_doomed = !Direction::ALL.into_iter().any(|way| game.survives(way));
        if !game.survives(turn) && !is_doomed {
            return;
        }
        self.phase = Phase::Running;
        self.run.check_fairness(context);
        match self.run.is_step_due(context.now) {
            true => self.step(turn, context),
            false => self.turns.push(turn, self.run.game.snake().heading()),
        }
    }

    fn step_on(&mut self, context: &mut Context) {
        let direction = self.turns.pop().unwrap_or(self.run.game.snake().heading());
        self.step(direction, context);
        // Keys that were pressed in vain must not steer once the snake is sober.
        if self.run.game.forced().is_some() {
            self.turns.clear();
        }
    }

    /// A visitor's snake does not crash while the key that saves it may be on its way.
    fn step_in_time(&mut self, context: &mut Context) {
        let game = &self.run.game;
        let is_heading_for_a_crash =
            self.turns.peek().is_none() && !game.survives(game.snake().heading());
        match self.reprieve {
            Some(reprieve) if reprieve.has_run_out(context.now) => self.pause(),
            Some(_) => {}
            None if is_heading_for_a_crash && context.player.role.is_visitor() => {
                self.reprieve = Some(Reprieve::ask(context));
            }
            None => self.step_on(context),
        }
    }

    fn step(&mut self, direction: Direction, context: &mut Context) {
        self.reprieve = None;
        self.run.step_by_person(direction, context);
        self.pace_ghost();
        if self.run.game.last_step() != Step::Plain {
            self.load(context);
        }
        if self.run.game.outcome().is_some() {
            self.phase = Phase::Over(EndAnimation::of(&self.run.game));
            self.run.record(context);
            self.load(context);
        } else if self.run.game.last_step() == Step::NewRoom {
            self.phase = Phase::Ready;
            self.run.pauses.rest();
        }
        if self.phase != Phase::Running {
            self.turns.clear();
        }
    }

    /// The best run of this game's day, at the step that this game is on.
    fn ghost(&self, context: &Context) -> Option<&Game> {
        // With pauses to spare, a ghost's moves could be written down one by one.
        let is_withheld = self.run.is_secret && self.run.pauses.left() == 0;
        self.ghost.as_ref().map(Timeline::game).filter(|_| context.settings.ghost && !is_withheld)
    }

    fn ghost_name(&self) -> Option<&Name> {
        Some(&self.ghost.as_ref()?.replay().name)
    }

    fn pace_ghost(&mut self) {
        if let Some(ghost) = &mut self.ghost {
            ghost.seek(self.run.game.steps() as usize);
        }
    }

    fn toggle_pause(&mut self, _: Action, context: &mut Context) {
        let was_paused = self.phase == Phase::Paused;
        self.pause();
        self.phase = if was_paused { Phase::Ready } else { Phase::Paused };
        self.run.check_fairness(context);
    }

    fn change_speed(&mut self, action: Action, context: &mut Context) {
        self.run.speed = self.run.speed.shifted(if action == Action::Faster { 1 } else { -1 });
        self.plan.speed = Some(self.run.speed);
        // Another speed is another table.
        if self.plan.mode.is_timed() {
            self.restart(action, context);
        }
    }

    fn hand_over(&mut self, _: Action, context: &mut Context) {
        self.run.hand_over(context);
        let watch = Watch::taking_over(self.run.clone(), self.plan.clone(), context);
        context.turn_into(watch);
    }

    fn restart(&mut self, _: Action, context: &mut Context) {
        if !self.is_over() {
            self.run.record(context);
        }
        self.run.take_from_shelf(context);
        let play = Play::new(self.plan.clone(), context);
        context.turn_into(play);
    }

    fn play_daily(&mut self, _: Action, context: &mut Context) {
        let play = Play::new(GamePlan::new(Mode::DAILY, &context.settings), context);
        context.turn_into(play);
    }

    fn open_replay(&mut self, _: Action, context: &mut Context) {
        if let Some(replay) = self.run.replay(context) {
            context.open(Viewer::new(<Timeline>::new(replay)));
        }
    }
}

impl Keys for Play {
    fn bindings(&self) -> Vec<Binding<Play>> {
        let (mode, is_owner) = (self.plan.mode, self.run.role == Role::Owner);
        if let Phase::Over(ending) = self.phase {
            // Keys that are still held from the game must not start the next.
            let enter: &[Action] = if ending.is_over() { &[Action::Confirm] } else { &[] };
            return vec![
                Binding::new(&[Action::Restart], "again", Play::restart).also(enter),
                Binding::new(&[Action::Challenge], "challenge", Play::send_as_challenge)
                    .when(ending.is_over() && self.can_be_sent()),
                Binding::new(&[Action::Replay], "replay", Play::open_replay).in_help_only(),
                Binding::new(&[Action::Champions], "today's challenge", Play::play_daily)
                    .when(ending.is_over() && mode != Mode::DAILY),
                Binding::new(&[Action::Share], "share", |_, _, context| {
                    context.open(Share::default())
                })
                .when(mode == Mode::DAILY && self.run.unranked_because().is_none()),
                Binding::new(&[Action::Player], "switch player", |play: &mut Play, _, context| {
                    context.open(Players::new(Some(play.plan.clone())));
                })
                .when(is_owner)
                .in_help_only(),
                Binding::new(&[Action::Rename], "rename", |_, _, context| {
                    context.open(NamePrompt::renaming(context));
                })
                .when(is_owner)
                .in_help_only(),
            ];
        }
        let is_paused = self.phase == Phase::Paused;
        vec![
            Binding::new(STEERING, "steer", Play::steer),
            Binding::new(Pace::KEYS, "speed", Play::change_speed).when(
                self.run.game.steps() == 0 && mode.speed() == SpeedRule::Chosen && !self.is_a_try,
            ),
            Binding::pause(is_paused, Play::toggle_pause),
            Binding::new(&[Action::Restart], "restart", Play::restart)
                .when(is_paused && !self.is_a_try),
            Binding::new(&[Action::Autopilot], "autopilot", Play::hand_over)
                .when(!self.run.is_secret && !self.is_a_try),
            Binding::new(&[Action::Ghost], "ghost", |_, _, context| {
                context.change(Setting::Ghost(!context.settings.ghost));
            })
            .when(mode.seed() == SeedRule::Daily || self.ghost.is_some()),
        ]
    }
}

impl Screen for Play {
    fn load(&mut self, context: &mut Context) {
        self.catch_up_with_the_day(context);
        self.prospects.load(&self.run, context);
        if self.is_over() {
            let (name, today) = (context.player.name.clone(), context.today());
            self.streak.ask_store(context, move |store| store.streak(&name, today));
        }
        if self.is_over() && self.plan.mode == Mode::DAILY && self.run.unranked_because().is_none()
        {
            let (id, steps) = (self.run.id(), self.run.game.steps());
            self.is_a_copy.ask_store(context, move |store| {
                Ok(store.stored_game(id, steps)?.is_some_and(|game| !game.ranked))
            });
        }
        if self.follows_rankings() {
            let (id, steps) = (self.run.id(), self.run.game.steps());
            self.is_saved.ask_store(context, move |store| store.has_game(id, steps));
        }
    }

    fn follows_rankings(&self) -> bool {
        self.is_over()
            && matches!(self.run.role, Role::Member(_))
            && self.is_saved.get() != Some(&true)
    }

    fn show(&self) -> Option<Show> {
        let facing = self.turns.peek().unwrap_or(self.run.game.snake().heading());
        Some(self.run.show(facing, None, self.phase == Phase::Paused))
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        self.prospects.receive(reply, &self.run, context);
        self.streak.receive(reply);
        self.best_splits.receive(reply);
        self.is_a_copy.receive(reply);
        self.receive_challenge(reply, context);
        if self.best_of_day.receive(reply) {
            let is_rival =
                |best: &Replay| best.id != self.run.id() && best.setup == *self.run.game.setup();
            let other = self.best_of_day.take().flatten().filter(is_rival);
            self.ghost = other.map(Timeline::new);
            self.pace_ghost();
        }
        // By now the game is in the tables, and a visitor's card no longer follows them.
        if self.is_saved.receive(reply) && !self.follows_rankings() {
            self.load(context);
        }
        if self.reprieve.is_some_and(|reprieve| reprieve.is_ended_by(reply)) {
            self.step_on(context);
        }
        self.run.receive(reply, context);
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        self.buttons.at(position)
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        match self.phase {
            Phase::Running => Some(self.run.step_time()),
            Phase::Over(ending) if !ending.is_over() => Some(EndAnimation::PERIOD),
            Phase::Paused if self.run.role.is_visitor() && self.run.can_be_shelved() => {
                Some(SAVE_AFTER)
            }
            _ => None,
        }
    }

    fn tick(&mut self, context: &mut Context) {
        match &mut self.phase {
            Phase::Running => {
                self.step_in_time(context);
                // The footer changes with the first step.
                let is_plain =
                    self.run.game.last_step() == Step::Plain && self.run.game.steps() > 1;
                if is_plain && self.phase == Phase::Running {
                    context.changes_only(ScreenChange::Step);
                }
            }
            Phase::Over(ending) => ending.advance(1),
            Phase::Paused => self.run.shelve(context),
            Phase::Ready => {}
        }
    }

    fn glides(&self) -> bool {
        self.phase == Phase::Running && self.reprieve.is_none()
    }

    fn pause(&mut self) {
        if let Phase::Over(ending) = &mut self.phase {
            *ending = EndAnimation::STILL;
        }
        self.lose_attention();
    }

    /// Every stop of a running game comes through here, whatever has caused it.
    fn lose_attention(&mut self) {
        if self.phase == Phase::Running {
            self.run.pauses.stop();
            self.phase = Phase::Paused;
            self.turns.clear();
            self.reprieve = None;
        }
    }

    fn leave(&mut self, context: &mut Context) {
        self.lose_attention();
        if !self.is_over() {
            self.run.shelve(context);
        }
    }

    fn needs(&self, context: &Context) -> Window {
        GameLayout::needs(self.run.game.board().size(), &context.styles.theme)
    }

    fn setup(&self) -> Option<&Setup> {
        Some(self.run.game.setup())
    }

    fn about(&self) -> Vec<String> {
        let words = match self.run.is_secret {
            _ if self.is_a_try => {
                "This is your one try at a challenge. It can be left and continued."
            }
            true => {
                "Until the day is over no pilot plays it, and others see your run only as a ghost."
            }
            false => {
                "The autopilot can take over at any time. What you scored alone is ranked \
                      first; the rest of that game is not."
            }
        };
        self.plan.described().into_iter().chain([words.to_owned()]).collect()
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        self.draw_all(frame, area, context);
    }

    fn draw_step(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) -> Vec<Rect> {
        self.draw_moving_parts(frame, area, context)
    }
}
