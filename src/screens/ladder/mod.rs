//! The ladder of members' bots.

mod profile;
mod sparring;

pub(crate) use profile::BotScreen;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::app::{Binding, Context, Keys, Loaded, Reply, Screen};
use crate::config::Action;
use crate::widgets::{Explanation, Page, ScrollTable, Selection, Window, right};
use sparring::Sparring;
use zmica_core::text::thousands;
use zmica_store::{LadderBot, StoreReader};

const REFRESH_PERIOD: Duration = Duration::from_secs(3);
/// Of rank, name, rating, its error, games and state. What is left shows the ratings on one scale.
const COLUMNS: [u16; 6] = [4, 22, 6, 5, 7, 11];
const ABOUT: &str = "Members' bots play each other day and night, in duels and games of four. The \
    pilots' ratings are fixed, and a lead of 400 is odds of ten to one. The truth lies within a \
    rating's ± two times in three. Your games against a bot change nothing here.";

#[derive(Default)]
pub(super) struct LadderScreen {
    bots: Loaded<Vec<LadderBot>>,
    selection: Selection,
    sparring: Sparring,
}

impl LadderScreen {
    fn bots(&self) -> &[LadderBot] {
        self.bots.get().map_or(&[], Vec::as_slice)
    }

    fn selected(&self) -> Option<&LadderBot> {
        self.bots().get(self.selection.index())
    }

    fn open(&mut self, _: Action, context: &mut Context) {
        if let Some(bot) = self.selected() {
            context.open(BotScreen::of(bot.name.clone()));
        }
    }

    fn play(&mut self, _: Action, context: &mut Context) {
        if let Some(bot) = self.selected().cloned() {
            self.sparring.begin(&bot, context);
        }
    }

    /// What the visitor most needs to know.
    fn advice(&self, context: &Context) -> (String, Style) {
        let (own, styles) = (self.bots().iter().find(|bot| is_own(bot, context)), &context.styles);
        let (words, style) = match own {
            _ if self.sparring.is_waiting() => (Sparring::WAITING, styles.accent),
            Some(bot) if bot.is_resting(context.now) => (RESTING, styles.danger),
            Some(_) => {
                ("Hand in a new version with: ssh HOST bot submit bot.py < bot.py", styles.dim)
            }
            None => ("Enter a bot of your own. To begin: ssh HOST bot new > bot.py", styles.dim),
        };
        (words.to_owned(), style)
    }
}

pub(super) const RESTING: &str =
    "Your bot kept failing, and is resting. To see why: ssh HOST bot log";

fn is_own(bot: &LadderBot, context: &Context) -> bool {
    context.player.role.member() == Some(bot.player)
}

/// A dot for the rating, on a line as long as its error, among ratings from `low` to `high`.
fn on_the_scale(bot: &LadderBot, (low, high): (i64, i64), columns: u16) -> String {
    let last = i64::from(columns.saturating_sub(1));
    let column = |rating: i64| ((rating - low) * last / (high - low).max(1)).clamp(0, last);
    let [from, dot, to] = [-1, 0, 1].map(|errors| column(bot.rating + errors * bot.rating_error));
    let symbol = |at| {
        if at == dot {
            '●'
        } else if at >= from {
            '─'
        } else {
            ' '
        }
    };
    (0..=to).map(symbol).collect()
}

impl Keys for LadderScreen {
    fn bindings(&self) -> Vec<Binding<LadderScreen>> {
        let has_rows = !self.bots().is_empty();
        vec![
            Binding::scrolling("choose", |screen: &mut LadderScreen, action, _| {
                screen.selection.scroll(action, screen.bots().len());
            })
            .when(has_rows),
            Binding::new(&[Action::Confirm], "its games", LadderScreen::open).when(has_rows),
            Binding::new(&[Action::Challenge], "play it", LadderScreen::play).when(has_rows),
            Binding::back(),
        ]
    }
}

impl Screen for LadderScreen {
    fn load(&mut self, context: &mut Context) {
        self.bots.ask_store(context, StoreReader::ladder);
    }

    /// The selection begins on the member's own bot, and stays on its bot as that moves.
    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        let selected = self.selected().map(|bot| bot.player).or(context.player.role.member());
        if self.bots.receive(reply) {
            let index = self.bots().iter().position(|bot| Some(bot.player) == selected);
            self.selection.select(index.unwrap_or(0));
        }
        self.sparring.receive(reply, context);
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        Some(REFRESH_PERIOD)
    }

    fn tick(&mut self, context: &mut Context) {
        self.load(context);
    }

    fn pause(&mut self) {
        self.sparring = Sparring::default();
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        self.selection.click(position).then_some(Action::Confirm)
    }

    fn about(&self) -> Vec<String> {
        vec![ABOUT.to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let page = Page::new("Ladder", Window::new(110, 54), styles);
        frame.render_widget(&page, area);
        let body = page.body(area);
        let advice_rows = Constraint::Length(if body.width < 70 { 2 } else { 1 });
        let [list, advice] = Layout::vertical([Constraint::Fill(1), advice_rows]).areas(body);
        let (words, style) = self.advice(context);
        frame.render_widget(Explanation(words, style), advice);
        let Some(bots) = self.bots.get() else { return };

        let ratings = || bots.iter().map(|bot| bot.rating);
        let scale = (ratings().min().unwrap_or(0), ratings().max().unwrap_or(0));
        // The mark of the selection, the gaps and the scrollbar take the rest.
        let room = list.width.saturating_sub(COLUMNS.iter().sum::<u16>() + 9);
        let row = |index: usize| {
            let bot = &bots[index];
            let ink = match bot.is_pilot {
                true => styles.dim,
                false if is_own(bot, context) => styles.good.bold(),
                false => styles.strong,
            };
            let kind = Span::styled(format!(" ({})", bot.kind()), styles.dim);
            let state = if bot.is_resting(context.now) { styles.danger } else { styles.dim };
            Row::new([
                right(thousands(index + 1)),
                Line::from(vec![Span::styled(bot.name.as_str(), ink), kind]).into(),
                right(Span::styled(bot.rating.to_string(), ink)),
                Span::styled(bot.error_words(), styles.dim).into(),
                right(thousands(bot.games)),
                Span::styled(bot.state(context.now), state).into(),
                Span::styled(on_the_scale(bot, scale, room), ink).into(),
            ])
        };
        let widths = Constraint::from_lengths(COLUMNS.into_iter().chain([room]));
        let widths = match list.width {
            72.. => &widths[..],
            64.. => &widths[..6],
            52.. => &widths[..5],
            _ => &[Constraint::Length(3), Constraint::Fill(1), Constraint::Length(6)],
        };
        let header = [right("#"), "name".into(), right("rating"), "".into(), right("games")];
        let table =
            ScrollTable { header: Some(Row::new(header)), widths, count: bots.len(), row, styles };
        frame.render_stateful_widget(table, list, &mut self.selection);
    }
}
