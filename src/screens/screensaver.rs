//! The board alone, for ever.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;

use crate::config::Key;
use crate::framework::{Binding, Context, Keyboard, Keys, Nav, Reply, Screen};
use crate::game::{Size, Speed};
use crate::live::{BoardPlan, Demo, GamePlan};
use crate::widgets::{BoardView, Scale, Window};

pub(crate) struct Screensaver {
    demo: Demo,
    speed: Speed,
    fills_window: bool,
}

impl Screensaver {
    pub(crate) fn new(plan: GamePlan, context: &mut Context) -> Screensaver {
        Screensaver {
            speed: plan.speed.unwrap_or(Speed::FASTEST),
            fills_window: matches!(plan.board, BoardPlan::Fit(_)),
            demo: Demo::new(plan, context.window.cells(), context.player.pilot.clone(), context),
        }
    }

    fn size(&self) -> Size {
        self.demo.game.run.game.board().size()
    }
}

impl Keys for Screensaver {
    fn bindings(&self) -> Vec<Binding<Screensaver>> {
        Vec::new()
    }
}

impl Screen for Screensaver {
    fn load(&mut self, context: &mut Context) {
        if self.fills_window {
            self.demo.refit(context.window.cells(), context);
        }
    }

    fn receive(&mut self, reply: &mut Reply, _: &mut Context) {
        self.demo.game.receive(reply);
    }

    fn keyboard(&self) -> Keyboard {
        Keyboard::AnyKey
    }

    fn type_key(&mut self, _: Key, context: &mut Context) {
        context.go(Nav::Quit);
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        Some(self.demo.tick_period(self.speed.step_time()))
    }

    fn tick(&mut self, context: &mut Context) {
        self.demo.tick(context);
    }

    fn needs(&self, context: &Context) -> Window {
        Scale::smallest(&context.styles.theme).bare(self.size())
    }

    fn has_footer(&self) -> bool {
        false
    }

    fn glides(&self) -> bool {
        true
    }

    fn about(&self) -> Vec<String> {
        Vec::new()
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        // The border would lie just outside the window.
        let room = Window::from(area).plus(2, 2);
        let scale = Scale::best(self.size(), room, &context.styles.theme);
        let board = BoardView::new(self.demo.game.scene(context), scale, &context.styles);
        frame.render_widget(board.without_border(), scale.bare(self.size()).centred_in(area));
    }
}
