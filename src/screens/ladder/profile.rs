//! One bot of the ladder: its rating over time, its games to watch, and its record.

use anyhow::Context as _;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Row;

use super::super::{SIDEWAYS, viewer_of};
use super::{ABOUT, Sparring};
use crate::app::{Binding, Context, Keys, Loaded, Nav, Reply, Screen};
use crate::config::Action;
use crate::widgets::{
    ClickTargets, Fact, LeftAndRight, Page, Placeholder, ScrollTable, Selection, Styles, TabRow,
    Window, charts, right,
};
use zmica_core::ranking::Name;
use zmica_core::replay::{AnyReplay, Round, RoundResult};
use zmica_core::text::{shortened, thousands};
use zmica_store::{BotProfile, RatingPoint};

const TABS: [&str; 2] = ["Games", "Against the others"];

pub(crate) struct BotScreen {
    name: Name,
    profile: Loaded<Option<BotProfile>>,
    shows_records: bool,
    selection: Selection,
    tabs: ClickTargets<usize>,
    opening: Loaded<Round>,
    sparring: Sparring,
    /// Whether a match begins as soon as the bot is known.
    is_to_be_played: bool,
}

impl BotScreen {
    pub(super) fn of(name: Name) -> BotScreen {
        BotScreen {
            name,
            profile: Loaded::default(),
            shows_records: false,
            selection: Selection::default(),
            tabs: ClickTargets::default(),
            opening: Loaded::default(),
            sparring: Sparring::default(),
            is_to_be_played: false,
        }
    }

    pub(crate) fn to_play(name: Name) -> BotScreen {
        BotScreen { is_to_be_played: true, ..BotScreen::of(name) }
    }

    fn profile(&self) -> Option<&BotProfile> {
        self.profile.get()?.as_ref()
    }

    fn count(&self) -> usize {
        let count =
            |it: &BotProfile| if self.shows_records { it.records.len() } else { it.games.len() };
        self.profile().map_or(0, count)
    }

    fn refresh(&mut self, _: Action, context: &mut Context) {
        let (name, now) = (self.name.clone(), context.now);
        self.selection = Selection::default();
        self.profile.ask_store(context, move |store| store.bot_profile(&name, now));
    }

    fn watch(&mut self, _: Action, context: &mut Context) {
        if let Some(game) = self.profile().and_then(|it| it.games.get(self.selection.index())) {
            let number = game.own.game;
            self.opening.ask_store(context, move |store| {
                Ok(store.ladder_game(number)?.context("That game is no longer kept.")?.0)
            });
        }
    }

    fn play(&mut self, _: Action, context: &mut Context) {
        if let Some(bot) = self.profile().map(|profile| profile.bot.clone()) {
            self.sparring.begin(&bot, context);
        }
    }

    fn switch_tab(&mut self, _: Action, _: &mut Context) {
        (self.shows_records, self.selection) = (!self.shows_records, Selection::default());
    }
}

fn facts(BotProfile { bot, rank, of, .. }: &BotProfile, context: &Context) -> Vec<Fact> {
    let mut facts = vec![
        Fact::new("Rating", bot.rating_words()).styled(context.styles.good.bold()),
        Fact::new("Rank", format!("{} of {}", thousands(rank), thousands(of))),
        Fact::new("Games", thousands(bot.games)),
    ];
    facts.extend((!bot.is_pilot).then(|| Fact::new("Version", bot.edition)));
    facts.push(Fact::new("", bot.state(context.now)).styled(context.styles.accent));
    facts
}

/// Each version has another colour than the one before it.
fn draw_history(frame: &mut Frame<'_>, area: Rect, history: &[RatingPoint], styles: &Styles) {
    let [chart, dates] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let [axis, chart] =
        Layout::horizontal([Constraint::Length(5), Constraint::Fill(1)]).areas(chart);
    let ratings = || history.iter().map(|point| point.rating);
    let (low, high) = (ratings().min().unwrap_or(0), ratings().max().unwrap_or(0));
    let floor = low - ((high - low) / 4).max(20);
    let columns = usize::from(chart.width);
    let point_in = |column: usize| &history[((column + 1) * history.len()).div_ceil(columns) - 1];
    let heights =
        Vec::from_iter((0..columns).map(|column| (point_in(column).rating - floor) as f64));
    let latest = history.last().map_or(0, |point| point.edition);
    let style = |column| match point_in(column).edition % 2 == latest % 2 {
        true => styles.good,
        false => styles.dim,
    };
    frame.render_widget(charts::columns(&heights, chart.height, style), chart);
    let label = |rating: i64| Line::styled(rating.to_string(), styles.dim);
    frame.render_widget(label(high), axis);
    frame.render_widget(label(floor), Rect { y: axis.bottom() - 1, height: 1, ..axis });
    let words = |point: &RatingPoint, time: String| {
        Span::styled(format!("version {}, {time}", point.edition), styles.dim)
    };
    if let [first, .., last] = history {
        let since = words(first, first.rated_at.format("%Y-%m-%d").to_string());
        let ends = LeftAndRight::new(since, words(last, "now".to_owned()));
        frame.render_widget(ends, Rect { x: chart.x, width: chart.width, ..dates });
    }
}

fn draw_games(
    frame: &mut Frame<'_>,
    area: Rect,
    profile: &BotProfile,
    selection: &mut Selection,
    styles: &Styles,
) {
    let lengths: &[u16] = if area.width >= 70 { &[7, 8, 5, 15] } else { &[7, 8] };
    let room = area.width.saturating_sub(lengths.iter().map(|length| length + 1).sum::<u16>() + 3);
    let row = |index: usize| {
        let game = &profile.games[index];
        let ink = match game.own.result {
            RoundResult::Won => styles.good,
            RoundResult::Drawn => styles.text,
            RoundResult::Lost => styles.danger.not_bold(),
        };
        let cells = [
            right(Span::styled(game.own.game.to_string(), styles.dim)),
            Span::styled(game.result_words(), ink).into(),
            right(thousands(game.own.turns)),
            game.ending_words().into(),
        ];
        let against = shortened(&game.opponents(), room.into());
        Row::new(cells.into_iter().take(lengths.len()).chain([against.into()]))
    };
    let header = [right("game"), "".into(), right("turns"), "ending".into()];
    let header = Some(Row::new(header.into_iter().take(lengths.len()).chain(["against".into()])));
    let widths = &Constraint::from_lengths(lengths.iter().copied().chain([room]));
    let table = ScrollTable { header, widths, count: profile.games.len(), row, styles };
    frame.render_stateful_widget(table, area, selection);
}

fn draw_records(
    frame: &mut Frame<'_>,
    area: Rect,
    profile: &BotProfile,
    selection: &mut Selection,
    styles: &Styles,
) {
    let row = |index: usize| {
        let (other, counts) = &profile.records[index];
        let ink = if counts.won >= counts.lost { styles.good } else { styles.danger.not_bold() };
        Row::new([
            other.described().into(),
            right(Span::styled(
                format!("{} : {}", thousands(counts.won), thousands(counts.lost)),
                ink,
            )),
            right(thousands(counts.drawn)),
            right(other.rating.to_string()),
        ])
    };
    let header =
        Some(Row::new(["against".into(), right("won : lost"), right("drawn"), right("rating")]));
    let widths =
        [Constraint::Max(22), Constraint::Length(15), Constraint::Length(7), Constraint::Length(7)];
    let widths = &widths[..if area.width >= 58 { 4 } else { 2 }];
    let table = ScrollTable { header, widths, count: profile.records.len(), row, styles };
    frame.render_stateful_widget(table, area, selection);
}

impl Keys for BotScreen {
    fn bindings(&self) -> Vec<Binding<BotScreen>> {
        let is_known = self.profile().is_some();
        vec![
            Binding::new(&[Action::Confirm], "watch", BotScreen::watch)
                .when(!self.shows_records && self.count() > 0),
            Binding::new(&[Action::Challenge], "play it", BotScreen::play).when(is_known),
            Binding::new(SIDEWAYS, "tab", BotScreen::switch_tab).when(is_known),
            Binding::back(),
            Binding::new(&[Action::Restart], "refresh", BotScreen::refresh),
            Binding::scrolling("choose", |screen: &mut BotScreen, action, _| {
                screen.selection.scroll(action, screen.count());
            })
            .when(self.count() > 1),
        ]
    }
}

impl Screen for BotScreen {
    /// Only once, so that the list keeps still for someone who watches one game after another.
    fn load(&mut self, context: &mut Context) {
        if self.profile.get().is_none() {
            self.refresh(Action::Restart, context);
        }
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        if self.profile.receive(reply) && std::mem::take(&mut self.is_to_be_played) {
            self.play(Action::Challenge, context);
        }
        self.sparring.receive(reply, context);
        self.opening.receive(reply);
        if let Some(round) = self.opening.take() {
            context.go(Nav::Open(viewer_of(AnyReplay::Round(round))));
        }
    }

    fn pause(&mut self) {
        self.sparring = Sparring::default();
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        match self.tabs.at(position) {
            Some(tab) => (tab != usize::from(self.shows_records)).then_some(Action::Right),
            None => self.selection.click(position).then_some(Action::Confirm),
        }
    }

    fn about(&self) -> Vec<String> {
        let words = "Its latest losses come first. In a game of four it has won against each snake \
                     that it outlasted. To keep a game: ssh HOST ladder --export GAME";
        [words, ABOUT].map(str::to_owned).to_vec()
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let heading = self.profile().map_or("Ladder".to_owned(), |profile| profile.bot.described());
        let page = Page::new(&heading, Window::new(110, 54), styles);
        let body = page.body(area);
        frame.render_widget(&page, area);
        let Some(found) = self.profile.get() else { return };
        let Some(profile) = found else {
            let words = format!("No bot on the ladder is called {}.", self.name);
            return frame.render_widget(Placeholder(Text::styled(words, styles.dim)), body);
        };
        let has_chart = profile.history.len() > 1 && body.height >= 16;
        let chart_rows = if has_chart { (body.height / 3).min(12) } else { 0 };
        let rows = [1, chart_rows, 1].map(Constraint::Length);
        let [top, chart, tabs, list] =
            Layout::vertical(rows.into_iter().chain([Constraint::Fill(1)])).areas(body);
        let facts = facts(profile, context);
        let line = match self.sparring.is_waiting() {
            true => Line::styled(Sparring::WAITING, styles.accent),
            false => Fact::in_a_line(&facts, top.width, styles).left_aligned(),
        };
        frame.render_widget(line, top);
        if has_chart {
            draw_history(frame, chart, &profile.history, styles);
        }
        let (titles, open) = (TABS.map(str::to_owned).to_vec(), self.shows_records.into());
        frame.render_stateful_widget(TabRow { titles, open, styles }, tabs, &mut self.tabs);
        match self.shows_records {
            true => draw_records(frame, list, profile, &mut self.selection, styles),
            false => draw_games(frame, list, profile, &mut self.selection, styles),
        }
    }
}
