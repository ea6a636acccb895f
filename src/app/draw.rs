//! A frame: the screens that show, and the footer and the notice around them.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Text};

use super::{App, Keyboard, ScreenChange};
use crate::config::Action;
use crate::widgets::{AsciiOnly, Blank, Footer, Hint, Notice, Placeholder, Window};

impl App {
    /// Draws what has changed since it was last called, and tells where. It sets every cell there.
    pub(crate) fn draw_changes(&mut self, frame: &mut Frame<'_>) -> Vec<Rect> {
        let parts = match std::mem::replace(&mut self.change, ScreenChange::Nothing) {
            ScreenChange::Nothing => return Vec::new(),
            ScreenChange::Step => {
                let [body, _] = self.body_and_footer(frame.area());
                self.stack.top_mut().draw_step(frame, body, &self.context)
            }
            ScreenChange::Anything => Vec::new(),
        };
        if parts.is_empty() {
            self.draw(frame);
            return vec![frame.area()];
        }
        parts.iter().for_each(|&part| self.keep_to_glyphs(frame, part));
        parts
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame<'_>) {
        let window = frame.area();
        frame.render_widget(Blank(&self.context.styles), window);
        self.footer.clear();
        match self.lacking_room() {
            Some(needs) => frame.render_widget(self.too_small(needs), window),
            None => self.draw_screens(frame, window),
        }
        self.keep_to_glyphs(frame, window);
    }

    fn keep_to_glyphs(&self, frame: &mut Frame<'_>, area: Rect) {
        if self.context.styles.theme.is_ascii {
            let keeps_letters = self.context.capabilities.has_unicode;
            frame.render_widget(AsciiOnly { keeps_letters }, area);
        }
    }

    fn body_and_footer(&self, window: Rect) -> [Rect; 2] {
        let footer_rows = Constraint::Length(self.stack.top().has_footer().into());
        Layout::vertical([Constraint::Fill(1), footer_rows]).areas(window)
    }

    fn draw_screens(&mut self, frame: &mut Frame<'_>, window: Rect) {
        let [body, footer] = self.body_and_footer(window);
        for screen in self.stack.visible() {
            screen.draw(frame, body, &self.context);
        }
        if !footer.is_empty() {
            self.draw_footer(frame, footer);
        }
        if !self.notices.is_empty() {
            let message = &self.notices.join("\n");
            frame.render_widget(Notice { message, styles: &self.context.styles }, body);
        }
    }

    /// Help and quit always show. Under a game, which has many keys and stands still, the footer
    /// takes a second row if that is empty.
    fn draw_footer(&mut self, frame: &mut Frame<'_>, row: Rect) {
        let (top, styles) = (self.stack.top(), &self.context.styles);
        let common = match top.keyboard() {
            Keyboard::Actions | Keyboard::TwoPeople => self.stack.common_hints(),
            Keyboard::Text | Keyboard::AnyKey => Vec::new(),
        };
        let is_pinned = |hint: &Hint| matches!(hint.actions, [Action::Help | Action::Quit]);
        let (pinned, further): (Vec<Hint>, Vec<Hint>) = common.into_iter().partition(is_pinned);
        let hints = &[top.hints(), further].concat();

        let above = Rect { y: row.y.saturating_sub(1), ..row };
        let buffer = frame.buffer_mut();
        let is_blank = above.positions().all(|position| {
            buffer[position].symbol() == " " && Some(buffer[position].bg) == styles.text.bg
        });
        let area = if is_blank && top.setup().is_some() { row.union(above) } else { row };
        let keys = &self.context.settings.keys;
        let footer = Footer { hints, pinned: &pinned, keys, styles };
        frame.render_stateful_widget(footer, area, &mut self.footer);
    }

    fn too_small(&self, needs: Window) -> Placeholder<'static> {
        let (styles, quit) = (&self.context.styles, self.context.key_of(Action::Quit));
        Placeholder(Text::from(vec![
            Line::styled(format!("Needs {needs}"), styles.accent),
            Line::from(format!("The window is too small: it is {}.", self.context.window)),
            Line::styled(format!("Enlarge it, or press {quit} to quit."), styles.dim),
        ]))
    }
}
