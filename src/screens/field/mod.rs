//! A snake in the field, or a watch over its leader. The world runs elsewhere, and never pauses.

mod card;
mod display;
mod layout;
mod personal_best;

use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::STEERING;
use crate::app::{
    Binding, Context, Effect, FieldJob, FieldNews, FieldView, Keys, Nav, Reply, Screen,
    ScreenChange, Show, Ticket,
};
use crate::config::Action;
use crate::widgets::{ClickTargets, Styles};
pub(super) use display::FieldDisplay;
use display::OwnFigures;
use personal_best::PersonalBest;
use zmica_core::field::{FIELD_STEP, FieldCatch, Life};
use zmica_core::game::Setup;

/// The player's own catch is the news for so many steps.
const STEPS_OF_GLORY: u8 = 30;
/// A crash is left uncovered for so many.
const STEPS_BEFORE_THE_CARD: u8 = 6;

pub(crate) struct FieldScreen {
    plays: bool,
    setup: Setup,
    view: Option<Arc<FieldView>>,
    best: PersonalBest,
    /// With the steps for which it is still shown.
    own_catch: Option<(FieldCatch, u8)>,
    steps_since_the_end: u8,
    /// The field is told with the next step.
    has_looked_away: bool,
    display: FieldDisplay,
    buttons: ClickTargets<Action>,
    pub(crate) ticket: Ticket,
    _employer: Arc<()>,
}

impl FieldScreen {
    /// Without `plays` it follows the leader.
    pub(crate) fn new(plays: bool, context: &mut Context) -> FieldScreen {
        let (ticket, held) = (context.new_ticket(), Arc::new(()));
        let (employer, player) =
            (Arc::downgrade(&held), plays.then(|| context.player.name.clone()));
        context.ask(Effect::Field(FieldJob::Enter { ticket, employer, player }));
        FieldScreen {
            plays,
            setup: Life::setup(),
            view: None,
            best: PersonalBest::default(),
            own_catch: None,
            steps_since_the_end: 0,
            has_looked_away: false,
            display: FieldDisplay::default(),
            buttons: ClickTargets::default(),
            ticket,
            _employer: held,
        }
    }

    /// The present one or the last, of someone who plays.
    fn life(&self) -> Option<&Life> {
        self.view.as_ref().filter(|_| self.plays)?.player.life.as_ref()
    }

    fn is_alive(&self) -> bool {
        self.life().is_some_and(|life| life.end.is_none())
    }

    fn is_out(&self) -> bool {
        self.life().is_some_and(|life| life.end.is_some())
    }

    /// Its effect shows with the next step.
    fn send(&mut self, job: FieldJob, context: &mut Context) {
        self.has_looked_away = false;
        context.ask(Effect::Field(job));
        context.changes_only(ScreenChange::Nothing);
    }

    fn steer(&mut self, action: Action, context: &mut Context) {
        if let Some(turn) = action.direction() {
            self.send(FieldJob::Steer(turn), context);
        }
    }

    fn change_sides(&mut self, _: Action, context: &mut Context) {
        let other = FieldScreen::new(!self.plays, context);
        context.turn_into(other);
    }

    fn take_step(&mut self, view: Arc<FieldView>, context: &mut Context) {
        let fading = self.own_catch.take().filter(|(_, steps)| *steps > 0);
        let new = view.catch.clone().map(|catch| (catch, STEPS_OF_GLORY));
        self.own_catch = new.or(fading.map(|(catch, steps)| (catch, steps - 1)));
        if let Some(life) = view.player.life.as_ref().filter(|_| self.plays) {
            self.best.follow(life, view.overview.step, context);
            self.steps_since_the_end =
                if life.end.is_some() { self.steps_since_the_end.saturating_add(1) } else { 0 };
        }
        let has_card_or_other_keys =
            |field: &FieldScreen| field.view.is_none() || field.plays && !field.is_alive();
        let was_plain = !has_card_or_other_keys(self);
        self.view = Some(view);
        if was_plain && !has_card_or_other_keys(self) {
            context.changes_only(ScreenChange::Step);
        }
        if std::mem::take(&mut self.has_looked_away) && self.is_alive() {
            context.ask(Effect::Field(FieldJob::Away));
        }
    }

    fn own_figures(&self, view: &FieldView, styles: &Styles) -> Option<OwnFigures> {
        self.plays
            .then(|| OwnFigures { best: self.best.length(), message: self.message(view, styles) })
    }

    /// What the player must know now. It takes the place of the news.
    fn message(&self, view: &FieldView, styles: &Styles) -> Option<Line<'static>> {
        if let Some(steps) = view.player.grace {
            let seconds = (FIELD_STEP * steps).as_secs() + 1;
            let words = format!("Steer within {seconds} s to keep your snake");
            return Some(Line::styled(words, styles.danger));
        }
        if view.player.snake.is_some_and(|snake| snake.is_safe()) {
            let words = "You are safe for a moment. Eat, and grow!";
            return Some(Line::styled(words, styles.accent));
        }
        let (FieldCatch { caught, length, .. }, _) = self.own_catch.as_ref()?;
        Some(Line::styled(format!("You caught {caught}, {length} long!"), styles.good.bold()))
    }
}

impl Keys for FieldScreen {
    fn bindings(&self) -> Vec<Binding<FieldScreen>> {
        if self.is_alive() {
            // A slow link splits an arrow key into Esc and more, so Esc must not leave.
            return vec![
                Binding::new(STEERING, "steer", FieldScreen::steer),
                Binding::new(&[Action::Pause], "boost", |field: &mut FieldScreen, _, context| {
                    field.send(FieldJob::Boost, context);
                }),
            ];
        }
        vec![
            Binding::new(&[Action::Confirm], "again", |field: &mut FieldScreen, _, context| {
                field.send(FieldJob::Appear, context);
            })
            .also(&[Action::Restart])
            .when(self.is_out()),
            Binding::new(&[Action::Autopilot], "watch", FieldScreen::change_sides)
                .when(self.is_out()),
            Binding::new(&[Action::Confirm], "join in", FieldScreen::change_sides)
                .also(&[Action::Autopilot])
                .when(!self.plays),
            Binding::back()
                .when(!self.is_out() || self.steps_since_the_end > STEPS_BEFORE_THE_CARD),
        ]
    }
}

impl Screen for FieldScreen {
    fn load(&mut self, context: &mut Context) {
        self.best.load(context);
    }

    fn follows_rankings(&self) -> bool {
        self.is_out() && self.best.is_being_ranked()
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        self.best.receive(reply);
        match reply.take(self.ticket) {
            Some(FieldNews::Stepped(view)) => self.take_step(view, context),
            Some(FieldNews::TakenOver) => {
                context.notify("You have entered the field in another window.");
                context.go(Nav::Back);
            }
            None => {}
        }
    }

    fn show(&self) -> Option<Show> {
        self.view.clone().filter(|_| self.plays).map(Show::Field)
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        self.buttons.at(position)
    }

    fn pause(&mut self) {
        self.lose_attention();
    }

    fn lose_attention(&mut self) {
        self.has_looked_away = true;
    }

    fn leave(&mut self, context: &mut Context) {
        if let Some(life) = self.life().cloned() {
            self.best.record(&life, context);
        }
    }

    fn setup(&self) -> Option<&Setup> {
        Some(&self.setup)
    }

    fn about(&self) -> Vec<String> {
        let rules = [
            "A head that meets another snake is out, and its body becomes food. You may cross \
             yourself. A boost doubles your speed for half a second, and costs 2 of your length.",
            "The longer you are, the more you must eat to stay so. Your score is the greatest \
             length that you reach in one life.",
            "The field goes on while you read this. Your snake curls up, and waits 10 seconds.",
        ];
        rules.map(str::to_owned).into()
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        self.buttons.clear();
        let Some(view) = &self.view else { return };
        let own = self.own_figures(view, &context.styles);
        let field = self.display.draw(view, own, area, frame.buffer_mut(), &context.styles);
        if self.steps_since_the_end > STEPS_BEFORE_THE_CARD {
            self.draw_card(frame, field, context);
        }
    }

    fn draw_step(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) -> Vec<Rect> {
        let Some(view) = &self.view else { return Vec::new() };
        let own = self.own_figures(view, &context.styles);
        self.display.draw_step(view, own, area, frame.buffer_mut(), &context.styles)
    }
}
