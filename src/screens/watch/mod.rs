//! A pilot's games, one after the other.

mod panel;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Play, Viewer};
use crate::app::{Binding, Context, Keys, Reply, Screen, Show};
use crate::config::Action;
use crate::gameplay::{GamePlan, Pace, PilotGame, Run};
use crate::widgets::{BoardView, EndAnimation, GameLayout, Scene, Window};
use zmica_core::game::{Outcome, Score, Setup, Speed};

/// The games that this pilot has finished.
#[derive(Clone, Copy, Debug, Default)]
struct FinishedGames {
    games: u64,
    best: Score,
    total: u128,
}

pub(crate) struct Watch {
    game: PilotGame,
    /// `None` is the game's own speed, which in some modes changes as it goes.
    pace: Option<Pace>,
    is_paused: bool,
    /// Whether the post-mortem of its game is open, after which the next game starts.
    is_held: bool,
    shows_streets: bool,
    tally: FinishedGames,
    plan: GamePlan,
}

impl Watch {
    pub(crate) fn new(plan: GamePlan, context: &mut Context) -> Watch {
        let pace = Some(plan.speed.unwrap_or(Speed::FASTEST).into());
        let run = plan.start_for_pilot(GameLayout::filling(context.window), context);
        if plan.is_for_today() && *run.game.setup() != context.todays_challenge() {
            context.notify("No pilot plays a day before it is over, so this is yesterday's.");
        }
        Watch { pace, ..Watch::taking_over(run, plan, context) }
    }

    /// The pilot goes on at the person's speed, so that the game can be taken back.
    pub(super) fn taking_over(run: Run, plan: GamePlan, context: &mut Context) -> Watch {
        Watch {
            pace: None,
            game: PilotGame::new(run, context.player.pilot.clone(), context),
            is_paused: false,
            is_held: false,
            shows_streets: false,
            tally: FinishedGames::default(),
            plan,
        }
    }

    pub(crate) fn run(&self) -> &Run {
        &self.game.run
    }

    fn pace(&self) -> Pace {
        self.pace.unwrap_or_else(|| Pace::nearest(self.run().step_time()))
    }

    fn change_pace(&mut self, action: Action, _: &mut Context) {
        let pace = self.pace();
        self.pace.insert(pace).adjust(action);
    }

    /// Only while the game goes on.
    fn play(&mut self, steps: usize, context: &mut Context) {
        let is_pilots_own = !self.run().involves_a_person();
        if is_pilots_own {
            self.game.run.speed = self.pace().nearest_speed();
        }
        self.game.play(steps, context);
        if !self.game.has_ended() {
            return;
        }
        self.run().record(context);
        if is_pilots_own {
            let score = self.run().game.score();
            self.tally.games += 1;
            self.tally.best = self.tally.best.max(score);
            self.tally.total += u128::from(score.0);
        }
        // A forfeit comes with a message, which needs time to be read.
        self.is_paused |= self.game.forfeit.is_some();
    }

    fn next_game(&mut self, context: &mut Context) {
        self.pace = Some(self.pace());
        self.plan.next_seed();
        let run = self.plan.start_for_pilot(GameLayout::filling(context.window), context);
        self.game = PilotGame::new(run, context.player.pilot.clone(), context);
    }

    /// A person's game gets its card, a bot's death is held, and a pilot's is followed by another.
    fn after_ending(&mut self, context: &mut Context) {
        if self.run().involves_a_person() {
            let play = Play::ended(self.run().clone(), self.plan.clone(), context);
            return context.turn_into(play);
        }
        if self.game.is_a_bots_failure() {
            self.look_back(Action::StepBack, context);
        }
        if !self.is_held {
            self.next_game(context);
        }
    }

    fn look_back(&mut self, _: Action, context: &mut Context) {
        if let Some(viewer) = Viewer::looking_back(&self.game, context) {
            self.is_held = self.game.has_ended() && !self.run().involves_a_person();
            context.open(viewer);
        }
    }

    fn step(&mut self, _: Action, context: &mut Context) {
        match self.game.has_ended() {
            true => self.after_ending(context),
            false => self.play(1, context),
        }
    }

    fn restart(&mut self, _: Action, context: &mut Context) {
        if !self.game.has_ended() {
            self.run().record(context);
        }
        self.next_game(context);
        self.is_paused = false;
    }

    fn change_pilot(&mut self, _: Action, context: &mut Context) {
        context.player.pilot = context.player.pilot_after(&context.player.pilot);
        self.tally = FinishedGames::default();
        match self.game.has_ended() {
            true => self.next_game(context),
            false => self.game.change_pilot(context.player.pilot.clone(), context),
        }
    }

    fn take_over(&mut self, _: Action, context: &mut Context) {
        let (mut run, plan) = (self.run().clone(), self.plan.clone());
        let play = match (run.game.outcome(), run.involves_a_person()) {
            (None, true) => Play::taking_over(run, plan, context),
            (None, false) => {
                run.speed = plan.speed.unwrap_or(context.settings.speed);
                Play::taking_over(run, plan, context)
            }
            (Some(_), true) => Play::ended(run, plan, context),
            (Some(_), false) => Play::new(plan, context),
        };
        context.turn_into(play);
    }
}

impl Keys for Watch {
    fn bindings(&self) -> Vec<Binding<Watch>> {
        let has_streets = self.game.thought().is_some_and(|thought| thought.mind.streets.is_some());
        vec![
            Binding::pause(self.is_paused, |watch, _, _| watch.is_paused = !watch.is_paused),
            Binding::new(&[Action::Step], "step", Watch::step).when(self.is_paused),
            Binding::new(&[Action::StepBack], "look back", Watch::look_back)
                .when(self.game.is_a_bots() && (self.is_paused || self.game.has_ended())),
            Binding::new(&[Action::Restart], "restart", Watch::restart)
                .when(self.is_paused || self.game.has_ended()),
            Binding::new(&[Action::Autopilot], "take over", Watch::take_over),
            Binding::new(Pace::KEYS, "speed", Watch::change_pace),
            Binding::new(&[Action::Pilot], "pilot", Watch::change_pilot),
            Binding::new(&[Action::Streets], "streets", |watch: &mut Watch, _, _| {
                watch.shows_streets = !watch.shows_streets;
            })
            .when(has_streets),
        ]
    }
}

impl Screen for Watch {
    fn load(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_held) {
            self.restart(Action::Restart, context);
        }
        self.is_paused |= !context.window.holds(self.needs(context));
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        self.game.receive(reply);
        self.game.run.receive(reply, context);
    }

    fn show(&self) -> Option<Show> {
        let (facing, pilot) = (self.run().game.snake().heading(), self.game.pilot().name());
        Some(self.run().show(facing, Some(pilot), self.is_paused))
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        match self.game.has_ended() {
            _ if self.is_paused => None,
            true => Some(EndAnimation::PERIOD),
            false => Some(self.pace.map_or(self.run().step_time(), |pace| {
                self.run().game.twisted_time(pace.period())
            })),
        }
    }

    fn tick(&mut self, context: &mut Context) {
        let steps = self.pace().steps_a_tick();
        let has_won = self.run().game.outcome() == Some(Outcome::Won);
        let Some(ending) = &mut self.game.ending else { return self.play(steps, context) };
        // Whoever watches at many steps a frame wants the next game, unless this one was won.
        ending.advance(if has_won { 1 } else { steps.min(6) as u16 });
        if ending.is_over() {
            self.after_ending(context);
        }
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }

    fn leave(&mut self, context: &mut Context) {
        if !self.game.has_ended() {
            self.game.run.shelve(context);
        }
    }

    fn needs(&self, context: &Context) -> Window {
        GameLayout::needs(self.run().game.board().size(), &context.styles.theme)
    }

    fn setup(&self) -> Option<&Setup> {
        Some(self.run().game.setup())
    }

    fn glides(&self) -> bool {
        true
    }

    fn about(&self) -> Vec<String> {
        let words = "A game that one pilot steers from its start is ranked under the pilot's name. \
                     The line ahead of the head is its plan.";
        self.plan.described().into_iter().chain([words.to_owned()]).collect()
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let layout = GameLayout::new(area, self.run().game.board().size(), &styles.theme);
        let paused = self.is_paused.then(|| Span::styled("Paused", styles.accent));
        let scene = Scene { shows_streets: self.shows_streets, ..self.game.scene(context) };
        let board = BoardView::new(scene, layout.scale, styles);
        frame.render_widget(board.banner(self.game.verdict(styles).or(paused)), layout.board);
        frame.render_widget(self.panel(styles), layout.panel);
        if let Some(popup) = self.game.forfeit_popup(styles).filter(|_| self.is_paused) {
            frame.render_widget(&popup, popup.place_in(area, 76));
        }
    }
}
