//! A bot's game move by move: what it was sent, what it wrote, and what it answered.

use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Scrollbar, ScrollbarOrientation, ScrollbarState, Wrap};

use super::SIDEWAYS;
use crate::app::{Binding, Context, Keys, Loaded, Nav, Reply, SavedFile, Screen};
use crate::config::Action;
use crate::gameplay::{LiveMatch, Notebook, PilotGame};
use crate::widgets::{ArenaScene, BoardView, Scale, Scene, Styles, Window};
use zmica_core::game::{Direction, Size};
use zmica_core::pilot::arena::ArenaView;
use zmica_core::pilot::{Forfeit, View};
use zmica_core::playable::ArenaGame;
use zmica_core::replay::{Replay, Timeline};
use zmica_core::text::{clip, file_name, printable_lines, thousands};
use zmica_match::{Seat, Sight, Steerer};

const NARROWEST_TEXT: u16 = 16;
const USUAL_TEXT: u16 = 28;
const WIDEST_TEXT: u16 = 70;
const FEWEST_TEXT_ROWS: u16 = 20;
/// The page keys go so many moves.
const FAR: isize = 25;
/// A longer line is cut on the screen, and still saved whole.
const SHOWN_COLUMNS: usize = 20_000;

pub(crate) struct PostMortem {
    bot: Seat,
    game: ExaminedGame,
    /// The position of the last move. After a forfeit that is the one which got no answer.
    last: usize,
    notebook: Notebook,
    /// What was wrong with each answer that it missed.
    misses: Notebook,
    /// How the game ended, if it has.
    verdict: Option<Span<'static>>,
    /// The rows of text that have been scrolled past. Drawing stops it at the last.
    scrolled: u16,
    /// The file that the line of this move was saved to.
    saved: Loaded<SavedFile>,
}

/// Its timeline stands before the move that is shown.
enum ExaminedGame {
    Solo(Box<Timeline>),
    /// With the bot's seat, and one of the views that it was shown.
    Round(Box<Timeline<ArenaGame>>, usize, Arc<ArenaView>),
}

impl PostMortem {
    /// Opens on the latest move. `None` before the first, and for a game too long to be kept.
    pub(crate) fn new(game: &PilotGame, context: &Context) -> Option<PostMortem> {
        let (bot, turns) = (Seat::from(game.pilot().clone()), game.run.turns()?);
        let last = if game.forfeit.is_some() { turns.len() } else { turns.len().checked_sub(1)? };
        let setup = game.run.game.setup().clone();
        let replay = Replay::of_bot(bot.name.clone(), setup, turns, context.now).ok()?;
        let mut timeline = Box::new(Timeline::new(replay));
        timeline.seek(last);
        let mut misses = Notebook::default();
        if let Some(Forfeit(reason)) = &game.forfeit {
            misses.add(last as u64, &printable_lines(reason));
        }
        Some(PostMortem {
            bot,
            game: ExaminedGame::Solo(timeline),
            last,
            notebook: game.notebook.clone(),
            misses,
            verdict: game.verdict(&context.styles),
            scrolled: 0,
            saved: Loaded::default(),
        })
    }

    /// Of a round that is over. It opens on the last move of the bot that did worst.
    pub(crate) fn of_round(live: &LiveMatch, context: &Context) -> Option<PostMortem> {
        let ((seat, rival), end) = (live.worst_bot()?, live.position());
        let last = rival.asked.position.turn as usize;
        let mut timeline = Box::new(Timeline::new(live.record.clone()));
        timeline.seek(last);
        let verdict = match end.snakes[seat].out {
            Some(_) => {
                Span::styled(format!("{} is out", Styles::seat_letter(seat)), context.styles.danger)
            }
            None => Span::styled(live.record.outcome(end), context.styles.good),
        };
        Some(PostMortem {
            bot: Seat {
                name: live.record.players[seat].name.clone(),
                steerer: rival.steerer.clone(),
            },
            game: ExaminedGame::Round(timeline, seat, Arc::clone(&rival.asked)),
            last,
            notebook: rival.notebook.clone(),
            misses: rival.misses.clone(),
            verdict: Some(verdict),
            scrolled: 0,
            saved: Loaded::default(),
        })
    }

    /// The moves that were made before the one that is shown.
    fn position(&self) -> usize {
        match &self.game {
            ExaminedGame::Solo(timeline) => timeline.position(),
            ExaminedGame::Round(timeline, ..) => timeline.position(),
        }
    }

    fn size(&self) -> Size {
        match &self.game {
            ExaminedGame::Solo(timeline) => timeline.game().board().size(),
            ExaminedGame::Round(_, _, view) => view.position.board.size(),
        }
    }

    fn answer(&self) -> Option<Direction> {
        match &self.game {
            ExaminedGame::Solo(timeline) => timeline.replay().steps().get(self.position()).copied(),
            ExaminedGame::Round(timeline, seat, _) => {
                timeline.replay().moves_at(self.position()).get(*seat).copied()
            }
        }
    }

    fn line_sent(&self) -> Vec<u8> {
        let ask = |sight: Sight<'_>| self.bot.steerer.question(sight);
        match &self.game {
            ExaminedGame::Solo(timeline) => {
                View::of(timeline.game()).map(Sight::Solo).map(ask).unwrap_or_default()
            }
            ExaminedGame::Round(timeline, seat, view) => {
                let position = timeline.game().position().clone();
                ask(Sight::Arena(&ArenaView { position, ..ArenaView::clone(view) }, *seat))
            }
        }
    }

    fn seek(&mut self, action: Action, _: &mut Context) {
        let moves = match action {
            Action::Left | Action::StepBack => -1,
            Action::Right | Action::Step => 1,
            Action::PageUp => -FAR,
            Action::PageDown => FAR,
            Action::First => isize::MIN,
            _ => isize::MAX,
        };
        let target = self.position().saturating_add_signed(moves).min(self.last);
        match &mut self.game {
            ExaminedGame::Solo(timeline) => timeline.seek(target),
            ExaminedGame::Round(timeline, ..) => timeline.seek(target),
        }
        (self.scrolled, self.saved) = (0, Loaded::default());
    }

    fn scroll(&mut self, action: Action, _: &mut Context) {
        self.scrolled =
            self.scrolled.saturating_add_signed(if action == Action::Up { -2 } else { 2 });
    }

    /// The checksum in the file's name keeps one test case from replacing another.
    fn save(&mut self, _: Action, context: &mut Context) {
        let (line, number) = (self.line_sent(), self.position() + 1);
        let title = format!("{}-move-{number}-{:04x}", self.bot.name, crc32fast::hash(&line) >> 16);
        self.scrolled = 0;
        self.saved.ask_to_save(context, file_name(&title) + ".json", line);
    }

    fn text(&self, styles: &Styles) -> Text<'static> {
        let (number, moves) = (self.position() + 1, self.last + 1);
        let mut text = Text::from(Line::styled(self.bot.name.to_string(), styles.accent));
        text.push_line(format!("Move {} of {}", thousands(number), thousands(moves)));
        if let Some(SavedFile(file)) = self.saved.get() {
            text.push_line(Line::styled(format!("Saved as {file}"), styles.good));
        }
        let mut section = |heading: &'static str, body: Text<'static>| {
            text.extend([Line::default(), Line::styled(heading, styles.dim)]);
            text.extend(body);
        };
        let (answer, miss) =
            (self.answer(), self.misses.at(self.position() as u64).filter(|it| !it.is_empty()));
        match (answer, miss) {
            (None, reason) => section("It forfeited", reason.unwrap_or_default().to_owned().into()),
            (Some(way), Some(reason)) => section(
                "It missed the move",
                format!("{reason}\nSo it went {} again.", way.letter()).into(),
            ),
            (Some(way), None) => {
                section("It answered", Line::styled(way.letter().to_string(), styles.strong).into())
            }
        }
        if answer.is_some() && matches!(self.bot.steerer, Steerer::Program(_)) {
            section("On standard error", self.notes(styles));
        }
        let line = clip(String::from_utf8_lossy(&self.line_sent()).trim_end(), SHOWN_COLUMNS);
        section("It was sent", line.into());
        text
    }

    fn notes(&self, styles: &Styles) -> Text<'static> {
        match self.notebook.at(self.position() as u64) {
            None => Line::styled("(no longer kept)", styles.dim).into(),
            Some("") => Line::styled("(nothing)", styles.dim).into(),
            Some(notes) => notes.to_owned().into(),
        }
    }

    /// The last move of a game that is over is drawn with what it led to.
    fn board<'a>(&self, scale: Scale, styles: &'a Styles) -> BoardView<'a> {
        let verdict = self.verdict.clone().filter(|_| self.position() == self.last);
        let view = match &self.game {
            ExaminedGame::Solo(timeline) => {
                let mut game = timeline.game().clone();
                let facing = self.answer().unwrap_or(game.snake().heading());
                if verdict.is_some() && self.answer().is_some() {
                    game.step(facing);
                }
                BoardView::new(Scene { facing, ..Scene::of(&game) }, scale, styles)
            }
            ExaminedGame::Round(timeline, ..) => {
                let mut position = timeline.game().position().clone();
                let facings = timeline.replay().moves_at(self.position());
                if verdict.is_some() {
                    position.resolve(&facings);
                }
                BoardView::new(
                    ArenaScene { position: &position, facings, glide: None },
                    scale,
                    styles,
                )
            }
        };
        view.banner(verdict)
    }

    fn draw_text(&mut self, frame: &mut Frame<'_>, area: Rect, styles: &Styles) {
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

impl Keys for PostMortem {
    fn bindings(&self) -> Vec<Binding<PostMortem>> {
        let leave = |_: &mut PostMortem, _, context: &mut Context| context.go(Nav::Back);
        vec![
            Binding::new(SIDEWAYS, "step", PostMortem::seek)
                .also(&[Action::StepBack, Action::Step]),
            Binding::new(&[Action::Confirm], "save the line", PostMortem::save),
            Binding::new(&[Action::Pause], "go on", leave).also(&[Action::Back, Action::Restart]),
            Binding::new(&[Action::Up, Action::Down], "scroll", PostMortem::scroll),
            Binding::new(&[Action::PageUp, Action::PageDown], "25 moves", PostMortem::seek),
            Binding::new(&[Action::First, Action::Last], "start, end", PostMortem::seek),
        ]
    }
}

impl Screen for PostMortem {
    fn receive(&mut self, reply: &mut Reply, _: &mut Context) {
        self.saved.receive(reply);
    }

    fn needs(&self, context: &Context) -> Window {
        let size = self.size();
        let board = Scale::smallest(&context.styles.theme).framed(size);
        board.plus(NARROWEST_TEXT, 1).at_least(Window::SMALLEST)
    }

    fn about(&self) -> Vec<String> {
        vec![
            "The board is as the bot was told it, and the head looks the way of its answer. Notes \
             that it wrote after an answer may show with the next move."
                .to_owned(),
            "A saved line goes to the folder that Zmica was started in. Give it to your bot again \
             with `python3 my_bot.py < FILE`."
                .to_owned(),
        ]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let (styles, size) = (&context.styles, self.size());
        let scale = Scale::best(size, Window::from(area).minus(USUAL_TEXT, 0), &styles.theme);
        let framed = scale.framed(size);
        let widths = [Constraint::Length(framed.columns), Constraint::Max(WIDEST_TEXT)];
        let rows = area.centered_vertically(Constraint::Length(framed.rows.max(FEWEST_TEXT_ROWS)));
        let [board, text] = Layout::horizontal(widths).flex(Flex::Center).areas(rows);
        frame.render_widget(self.board(scale, styles), framed.centred_in(board));
        self.draw_text(frame, text, styles);
    }
}
