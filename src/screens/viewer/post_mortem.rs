//! One snake's move, beside the board: what it was sent, what it wrote, and what it answered.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Scrollbar, ScrollbarOrientation, ScrollbarState, Wrap};

use super::Viewable;
use crate::app::{Context, Loaded, SavedFile};
use crate::gameplay::Notebook;
use crate::widgets::Styles;
use zmica_core::replay::Timeline;
use zmica_core::text::{clip, file_name, thousands};
use zmica_match::{Seat, Steerer};

/// A longer line is cut on the screen, and still saved whole.
const SHOWN_COLUMNS: usize = 20_000;

/// A user's own bot, and what it has left of a game beside its moves.
pub(super) struct ExaminedBot {
    pub(super) seat: Seat,
    pub(super) notebook: Notebook,
    /// What was wrong with each answer that it missed.
    pub(super) misses: Notebook,
}

pub(super) struct PostMortem<G: Viewable> {
    seat: usize,
    bot: ExaminedBot,
    /// It stands before the move that is shown, and so stays behind once the snake is out.
    asked: Timeline<G>,
    /// The rows of text that have been scrolled past. Drawing stops it at the last.
    pub(super) scrolled: u16,
    pub(super) saved: Loaded<SavedFile>,
}

impl<G: Viewable> PostMortem<G> {
    pub(super) fn new(shown: &Timeline<G>, seat: usize, bot: ExaminedBot) -> PostMortem<G> {
        PostMortem { seat, bot, asked: shown.clone(), scrolled: 0, saved: Loaded::default() }
    }

    pub(super) fn follow(&mut self, shown: &Timeline<G>) {
        self.asked.seek(G::latest_question(shown, self.seat));
        (self.scrolled, self.saved) = (0, Loaded::default());
    }

    fn line_sent(&self) -> Vec<u8> {
        let sight = self.asked.game().sight(self.seat);
        sight.map(|sight| self.bot.seat.steerer.question(sight)).unwrap_or_default()
    }

    /// The checksum in the file's name keeps one test case from replacing another.
    pub(super) fn save(&mut self, context: &mut Context) {
        let (line, number) = (self.line_sent(), self.asked.position() + 1);
        let title =
            format!("{}-move-{number}-{:04x}", self.bot.seat.name, crc32fast::hash(&line) >> 16);
        self.scrolled = 0;
        self.saved.ask_to_save(context, file_name(&title) + ".json", line);
    }

    fn text(&self, styles: &Styles) -> Text<'static> {
        let (ExaminedBot { seat, notebook, misses }, index) = (&self.bot, self.asked.position());
        let (number, moves) = (index + 1, self.asked.len().max(index + 1));
        let mut text = Text::from(Line::styled(seat.name.to_string(), styles.accent));
        text.push_line(format!("Move {} of {}", thousands(number), thousands(moves)));
        if let Some(SavedFile(file)) = self.saved.get() {
            text.push_line(Line::styled(format!("Saved as {file}"), styles.good));
        }
        let mut section = |heading: &'static str, body: Text<'static>| {
            text.extend([Line::default(), Line::styled(heading, styles.dim)]);
            text.extend(body);
        };
        let answer = G::next_move(&self.asked, self.seat);
        match (answer, misses.at(index as u64).filter(|it| !it.is_empty())) {
            (None, Some(reason)) => section("It forfeited", reason.to_owned().into()),
            (None, None) => {}
            (Some(way), Some(reason)) => section(
                "It missed the move",
                format!("{reason}\nSo it went {} again.", way.letter()).into(),
            ),
            (Some(way), None) => {
                section("It answered", Line::styled(way.letter().to_string(), styles.strong).into())
            }
        }
        if answer.is_some() && matches!(seat.steerer, Steerer::Program(_)) {
            let notes = match notebook.at(index as u64) {
                None => Line::styled("(no longer kept)", styles.dim).into(),
                Some("") => Line::styled("(nothing)", styles.dim).into(),
                Some(notes) => notes.to_owned().into(),
            };
            section("On standard error", notes);
        }
        let line = clip(String::from_utf8_lossy(&self.line_sent()).trim_end(), SHOWN_COLUMNS);
        section("It was sent", line.into());
        text
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, styles: &Styles) {
        let room = area.inner(Margin::new(1, 0));
        let text = Paragraph::new(self.text(styles)).wrap(Wrap { trim: false });
        let hidden = (text.line_count(room.width) as u16).saturating_sub(room.height);
        self.scrolled = self.scrolled.min(hidden);
        frame.render_widget(text.scroll((self.scrolled, 0)), room);
        if hidden > 0 {
            let mut state =
                ScrollbarState::new(usize::from(hidden) + 1).position(self.scrolled.into());
            let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight).track_symbol(Some("│"));
            frame.render_stateful_widget(bar.style(styles.dim), area, &mut state);
        }
    }
}
