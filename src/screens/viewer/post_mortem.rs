//! One snake's move, beside the board: what it was sent, what it wrote, and what it answered.

use std::collections::BTreeMap;

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Scrollbar, ScrollbarOrientation, ScrollbarState, Wrap};

use super::Viewable;
use super::inquiry::{AskedMove, Inquiry, key_line, snake_line};
use crate::app::{Context, Loaded, SavedFile};
use crate::config::Action;
use crate::gameplay::Notebook;
use crate::widgets::Styles;
use zmica_core::replay::Timeline;
use zmica_core::text::{clip, file_name, thousands};
use zmica_match::{PositionTest, Seat, Sight, Steerer};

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
    pub(super) seat: usize,
    /// By their seats, those that have just played the game. A file names none.
    pub(super) bots: BTreeMap<usize, ExaminedBot>,
    /// The bot that the user has named, to be asked in the place of any snake.
    pub(super) stand_in: Option<Seat>,
    /// Of a round.
    pub(super) inquiry: Option<Inquiry>,
    /// It stands before the move that is shown, and so stays behind once the snake is out.
    asked: Timeline<G>,
    /// The rows of text that have been scrolled past. Drawing stops it at the last.
    pub(super) scrolled: u16,
    pub(super) saved: Loaded<SavedFile>,
    /// What the saved test accepts, in words.
    accepted: String,
}

impl<G: Viewable> PostMortem<G> {
    pub(super) fn new(shown: &Timeline<G>, seat: usize, inquiry: Option<Inquiry>) -> PostMortem<G> {
        PostMortem {
            seat,
            bots: BTreeMap::new(),
            stand_in: None,
            inquiry,
            asked: shown.clone(),
            scrolled: 0,
            saved: Loaded::default(),
            accepted: String::new(),
        }
    }

    pub(super) fn follow(&mut self, shown: &Timeline<G>) {
        self.asked.seek(G::latest_question(shown, self.seat));
        (self.scrolled, self.saved) = (0, Loaded::default());
        if let Some(inquiry) = &mut self.inquiry {
            inquiry.asked_again = None;
        }
    }

    pub(super) fn think(&mut self, context: &mut Context) {
        if let Some((inquiry, asked)) =
            self.inquiry.as_mut().zip(asked_move(&self.asked, self.seat))
        {
            inquiry.think(asked, context);
        }
    }

    pub(super) fn bot_to_ask(&self) -> Option<&Seat> {
        self.inquiry.as_ref()?;
        self.bots.get(&self.seat).map(|bot| &bot.seat).or(self.stand_in.as_ref())
    }

    pub(super) fn ask_again(&mut self, context: &mut Context) {
        let question = self.bot_to_ask().cloned().zip(asked_move(&self.asked, self.seat));
        if let Some((inquiry, (bot, asked))) = self.inquiry.as_mut().zip(question) {
            inquiry.ask_again(&bot, asked, context);
        }
    }

    fn line_sent(&self) -> Option<Vec<u8>> {
        Some(self.bots.get(&self.seat)?.seat.steerer.question(self.asked.game().sight(self.seat)?))
    }

    /// A round's position as a test, or else the line that the bot was sent. `None` if the duelist
    /// has yet to say what a test should accept.
    pub(super) fn save(&mut self, context: &mut Context) -> Option<()> {
        let (title, content) = match self.inquiry.as_ref().zip(asked_move(&self.asked, self.seat)) {
            Some((inquiry, asked @ AskedMove { view, seat, .. })) => {
                let accept = inquiry.moves_to_accept(asked)?;
                let words = Vec::from_iter(accept.iter().map(|way| way.word()));
                self.accepted = format!(", which accepts {}", words.join(" or "));
                let title = format!("{}-turn-{}", view.players[seat].name, view.position.turn);
                (title, PositionTest::write(view, seat, &accept))
            }
            None => {
                let name = &self.bots.get(&self.seat)?.seat.name;
                (format!("{name}-move-{}", self.asked.position() + 1), self.line_sent()?)
            }
        };
        // The checksum keeps one test case from replacing another.
        let name = format!("{}-{:04x}.json", file_name(&title), crc32fast::hash(&content) >> 16);
        self.scrolled = 0;
        self.saved.ask_to_save(context, name, content);
        Some(())
    }

    fn text(&self, styles: &Styles, context: &Context) -> Text<'static> {
        let (bot, step) = (self.bots.get(&self.seat), self.asked.position());
        let miss = bot.and_then(|bot| bot.misses.at(step as u64)).filter(|it| !it.is_empty());
        let saved = self.saved.get().map(|SavedFile(file)| {
            Line::styled(format!("Saved as {file}{}", self.accepted), styles.good)
        });
        let (mut text, answer) = (Text::default(), G::next_move(&self.asked, self.seat));
        let section = |text: &mut Text<'static>, heading: &'static str, body: Text<'static>| {
            text.extend([Line::default(), Line::styled(heading, styles.dim)]);
            text.extend(body);
        };
        if let Some((inquiry, asked)) =
            self.inquiry.as_ref().zip(asked_move(&self.asked, self.seat))
        {
            text.extend(inquiry.about_move(asked, miss, styles));
            text.extend(inquiry.about_keys(self.seat, self.bot_to_ask(), context));
            let offer = key_line(Action::Confirm, "save as a test".to_owned(), context);
            text.extend(saved.or((!context.player.role.is_visitor()).then_some(offer)));
            text.push_line("");
            let others = (0..asked.view.players.len()).filter(|&other| other != self.seat);
            text.extend(others.map(|other| snake_line(asked.view, other, styles)));
        } else if let Some(bot) = bot {
            let moves = self.asked.len().max(step + 1);
            text.push_line(Line::styled(bot.seat.name.to_string(), styles.accent));
            text.push_line(format!("Move {} of {}", thousands(step + 1), thousands(moves)));
            text.extend(saved);
            if let Some(reason) = miss {
                section(&mut text, "It forfeited", reason.to_owned().into());
            } else if let Some(way) = answer {
                let letter = Line::styled(way.letter().to_string(), styles.strong);
                section(&mut text, "It answered", letter.into());
            }
        }
        if let Some(bot) = bot.filter(|bot| matches!(bot.seat.steerer, Steerer::Program(_)))
            && answer.is_some()
        {
            let notes = match bot.notebook.at(step as u64) {
                None => Line::styled("(no longer kept)", styles.dim).into(),
                Some("") => Line::styled("(nothing)", styles.dim).into(),
                Some(notes) => notes.to_owned().into(),
            };
            section(&mut text, "On standard error", notes);
        }
        if let Some(line) = self.line_sent() {
            let line = clip(String::from_utf8_lossy(&line).trim_end(), SHOWN_COLUMNS);
            section(&mut text, "It was sent", line.into());
        }
        text
    }

    /// `styles` has the snakes' own colours.
    pub(super) fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        area: Rect,
        styles: &Styles,
        context: &Context,
    ) {
        let room = area.inner(Margin::new(1, 0));
        let text = Paragraph::new(self.text(styles, context)).wrap(Wrap { trim: false });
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

fn asked_move<G: Viewable>(asked: &Timeline<G>, seat: usize) -> Option<AskedMove<'_>> {
    let Sight::Arena(view, seat) = asked.game().sight(seat)? else { return None };
    Some(AskedMove { view, seat, step: asked.position() })
}
