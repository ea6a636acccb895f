//! The board, its panel, and the box of a paused game.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::{Phase, Play};
use crate::app::{Context, Role};
use crate::config::Action;
use crate::gameplay::verdict;
use crate::widgets::{Blank, BoardView, EndAnimation, GameLayout, Popup, Scene, Styles, Window};

impl Play {
    pub(super) fn draw_all(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let layout = GameLayout::new(area, self.run.game.board().size(), &styles.theme);
        self.board_cover = None;
        let board = self.board(&layout, context).banner(self.banner(styles));
        board.render_changes(layout.board, frame.buffer_mut(), &mut self.board_cover);
        frame.render_widget(self.panel(context), layout.panel);
        self.drawn_panel = self.panel_figures(context);
        match self.phase {
            Phase::Paused => self.draw_pause(frame, &layout, context),
            Phase::Over(ending) if ending.is_over() => self.draw_game_over(frame, &layout, context),
            _ => {}
        }
    }

    pub(super) fn draw_moving_parts(
        &mut self,
        frame: &mut Frame<'_>,
        area: Rect,
        context: &Context,
    ) -> Vec<Rect> {
        if self.phase != Phase::Running {
            return Vec::new();
        }
        let layout = GameLayout::new(area, self.run.game.board().size(), &context.styles.theme);
        let board = self.board(&layout, context);
        let mut drawn =
            board.render_changes(layout.board, frame.buffer_mut(), &mut self.board_cover);
        let figures = self.panel_figures(context);
        if figures != self.drawn_panel {
            self.drawn_panel = figures;
            frame.render_widget(Blank(&context.styles), layout.panel);
            frame.render_widget(self.panel(context), layout.panel);
            drawn.push(layout.panel);
        }
        drawn
    }

    fn board<'a>(&self, layout: &GameLayout, context: &'a Context) -> BoardView<'a> {
        let game = &self.run.game;
        let scene = Scene {
            // The head turns at the key, a moment before the step.
            facing: self.turns.peek().unwrap_or(game.snake().heading()),
            ending: if let Phase::Over(ending) = self.phase { ending } else { EndAnimation::STILL },
            glide: context.glide,
            ghost: self.ghost(context),
            ..Scene::of(game)
        };
        BoardView::new(scene, layout.scale, &context.styles)
    }

    fn banner(&self, styles: &Styles) -> Option<Span<'static>> {
        let words = match self.phase {
            Phase::Ready if self.run.game.steps() == 0 && self.is_a_try => {
                "One try: press an arrow key"
            }
            Phase::Ready if self.run.game.steps() == 0 => "Press an arrow key to start",
            Phase::Ready => "Press an arrow key to go on",
            Phase::Over(ending) if !ending.is_over() => return verdict(&self.run.game, styles),
            _ => return None,
        };
        Some(Span::styled(words, styles.accent))
    }

    fn draw_pause(&self, frame: &mut Frame<'_>, layout: &GameLayout, context: &Context) {
        let styles = &context.styles;
        let line = |(action, label): (Action, &'static str)| {
            let key = Span::styled(format!("{:>6}  ", context.key_of(action)), styles.accent);
            Line::from(vec![key, label.into()])
        };
        let keys = [
            (Action::Pause, "go on"),
            (Action::Restart, "restart"),
            (Action::Title, if self.run.role == Role::Guest { "leave" } else { "save and leave" }),
        ];
        let keys = keys.into_iter().filter(|key| key.0 != Action::Restart || !self.is_a_try);
        let mut text = Text::from_iter(keys.map(line));
        let warning = match (self.run.unranked_because(), self.run.pauses.left()) {
            (Some(_), _) if self.is_a_try => None,
            (Some(reason), _) => Some(format!("Not ranked: {reason}")),
            (None, left @ 1..=3) => Some(format!("Ranked pauses left: {left}")),
            (None, _) => None,
        };
        text.extend(warning.map(|words| Line::styled(words, styles.danger)));
        let size = Window::new(28, text.height() as u16 + Popup::FRAME.rows);
        let popup = Popup::new("Paused", styles.accent, styles).text(text);
        frame.render_widget(&popup, layout.clear_of(self.run.game.snake().head(), size));
    }
}
