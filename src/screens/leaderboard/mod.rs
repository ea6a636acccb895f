//! The leaderboard: tabs, a table, the selected player's card, search and seasons.

mod card;
mod excerpt;
mod table;

use std::time::Duration;

use anyhow::Context as _;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};

use super::{SIDEWAYS, Viewer, cycled};
use crate::config::{Action, Key};
use crate::framework::{
    Binding, Context, Effect, Keyboard, Keys, LeagueJob, Loaded, Reply, Screen, StoreJob,
};
use crate::game::Mode;
use crate::league::{PlayerKind, Row, TableId};
use crate::live::GamePlan;
use crate::ranking::Name;
use crate::replay::Timeline;
use crate::text::thousands;
use crate::widgets::{
    ClickTargets, LeftAndRight, Placeholder, Popup, Selection, TabRow, TextField, Window,
};
use card::Card;
use excerpt::{Cursor, Excerpt, Filter, Reach, Wanted};

/// How often to look for another window's changes.
const REFRESH_PERIOD: Duration = Duration::from_millis(500);
const TABLE_COLUMNS: u16 = 78;
const CARD_COLUMNS: u16 = 46;
/// From this size on the card stands beside the table, or else below it.
const CARD_BESIDE: Window = Window::new(120, 20);
const CARD_BELOW: Window = Window::new(64, 20);

enum Prompt {
    Nothing,
    /// `from` is the row that Esc goes back to.
    Find {
        field: TextField,
        from: usize,
    },
    EndSeason,
}

pub(crate) struct Leaderboard {
    wanted: Wanted,
    excerpt: Loaded<Excerpt>,
    selection: Selection,
    tabs: ClickTargets<usize>,
    prompt: Prompt,
    /// Whether the player has asked for their own row, and is to be told if there is none.
    is_looking_for_me: bool,
    opening: Loaded<Timeline>,
}

struct Areas {
    tabs: Rect,
    status: Rect,
    table: Rect,
    /// Empty in a small window.
    card: Rect,
}

impl Areas {
    fn of(window: Window) -> Areas {
        let is_wide = window.holds(CARD_BESIDE);
        let columns = TABLE_COLUMNS + if is_wide { CARD_COLUMNS + 2 } else { 0 };
        let body = Rect::new(0, 0, window.columns, window.rows.saturating_sub(1));
        let page = body.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Length(columns));
        let line = Constraint::Length(1);
        let [tabs, status, rest] = Layout::vertical([line, line, Constraint::Fill(1)]).areas(page);
        let split = if is_wide {
            Layout::horizontal([Constraint::Length(TABLE_COLUMNS), Constraint::Fill(1)]).spacing(2)
        } else {
            let rows = if window.holds(CARD_BELOW) { Card::ROWS + 3 } else { 0 };
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)])
        };
        let [table, card] = split.areas(rest);
        Areas { tabs, status, table, card }
    }
}

impl Leaderboard {
    pub(crate) fn new(came_from: Option<TableId>, context: &mut Context) -> Leaderboard {
        let usual = || GamePlan::new(Mode::default(), &context.settings).table(context);
        let home = came_from.clone().filter(|table| !table.mode.has_rivals()).unwrap_or_else(usual);
        let mut leaderboard = Leaderboard {
            wanted: Wanted {
                table: None,
                came_from,
                home,
                filter: Filter::Everyone,
                cursor: Cursor::Me,
            },
            excerpt: Loaded::default(),
            selection: Selection::default(),
            tabs: ClickTargets::default(),
            prompt: Prompt::Nothing,
            is_looking_for_me: false,
            opening: Loaded::default(),
        };
        leaderboard.tick(context);
        leaderboard
    }

    fn selected(&self) -> Option<&Row> {
        Some(&self.excerpt.get()?.card.as_ref()?.player)
    }

    fn go_to(&mut self, cursor: Cursor, context: &mut Context) {
        self.wanted.cursor = cursor;
        self.load(context);
    }

    fn scroll(&mut self, action: Action, context: &mut Context) {
        self.selection.scroll(action, self.excerpt.get().map_or(0, |excerpt| excerpt.count));
        self.go_to(Cursor::Index(self.selection.index()), context);
    }

    fn switch_table(&mut self, action: Action, context: &mut Context) {
        let (Some(excerpt), Some(table)) = (self.excerpt.get(), &self.wanted.table) else { return };
        self.wanted.table = cycled(&excerpt.tabs, table, action).cloned();
        self.selection = Selection::default();
        self.load(context);
    }

    fn switch_filter(&mut self, _: Action, context: &mut Context) {
        self.wanted.filter = match self.wanted.filter {
            Filter::Everyone => Filter::People,
            Filter::People => Filter::Everyone,
        };
        self.selection = Selection::default();
        self.load(context);
    }

    fn find_me(&mut self, _: Action, context: &mut Context) {
        self.go_to(Cursor::Me, context);
        self.is_looking_for_me = true;
    }

    fn begin_search(&mut self, _: Action, _: &mut Context) {
        self.prompt = Prompt::Find { field: TextField::default(), from: self.selection.index() };
    }

    fn close_prompt(&mut self, action: Action, context: &mut Context) {
        match (std::mem::replace(&mut self.prompt, Prompt::Nothing), action) {
            (Prompt::Find { from, .. }, Action::Back) => self.go_to(Cursor::Index(from), context),
            (Prompt::EndSeason, Action::Confirm) => {
                context.ask(Effect::League(LeagueJob::EndSeason(context.now)));
            }
            _ => {}
        }
    }

    fn open_replay(&mut self, _: Action, context: &mut Context) {
        let (Some(row), Some(table)) = (self.selected(), self.wanted.table.clone()) else { return };
        let (Ok(name), false) = (row.name.parse::<Name>(), row.kind == PlayerKind::Simulated)
        else {
            return context
                .notify(format!("{} is simulated, so there is no game to watch.", row.name));
        };
        self.opening.ask_store(context, move |store| {
            let replay =
                store.best_replay(&table, &name)?.context("That game is no longer kept.")?;
            Ok(Timeline::new(replay.verified()?))
        });
    }

    /// Takes on what the latest excerpt has settled: the table, the filter and the selected player.
    fn settle(&mut self, context: &mut Context) {
        let Some(excerpt) = self.excerpt.get() else { return };
        if std::mem::take(&mut self.is_looking_for_me) && !excerpt.is_found {
            let (name, table) = (&context.player.name, excerpt.table.title());
            context.notify(format!("{name} has no score in {table} yet."));
        }
        if let Prompt::Find { field, .. } = &mut self.prompt
            && !excerpt.is_found
            && matches!(self.wanted.cursor, Cursor::Search(_))
        {
            field.problem = Some("nobody's name starts so".to_owned());
        }
        self.selection.select(excerpt.selected);
        self.wanted.table = Some(excerpt.table.clone());
        self.wanted.filter = excerpt.filter;
        if let (Some(card), Cursor::Index(_) | Cursor::Search(_)) =
            (&excerpt.card, &self.wanted.cursor)
        {
            self.wanted.cursor = Cursor::Player(card.player.name.clone());
        }
    }

    fn status(&self, excerpt: &Excerpt, context: &Context) -> LeftAndRight<'static> {
        let styles = &context.styles;
        if let Prompt::Find { field, .. } = &self.prompt {
            let mut line = Line::from(Span::styled("Find a name or #rank: ", styles.accent));
            line.extend(field.line(20, styles));
            let problem = Span::styled(field.problem.clone().unwrap_or_default(), styles.danger);
            return LeftAndRight::new(line, problem);
        }
        let players = if excerpt.players == 1 { "player" } else { "players" };
        let mut facts = vec![format!("{} {players}", thousands(excerpt.players))];
        if excerpt.table.mode.has_rivals() {
            facts.push(match excerpt.season {
                _ if excerpt.is_league_busy => "the rivals are playing...".to_owned(),
                Some(season) => format!(
                    "season {} ({} ends it) · sim: simulated rival",
                    thousands(season),
                    context.key_of(Action::Season)
                ),
                None => "the rivals could not be loaded".to_owned(),
            });
        }
        if excerpt.filter == Filter::People {
            facts.push("people only".to_owned());
        }
        LeftAndRight::new(Line::styled(facts.join(" · "), styles.dim), "")
    }
}

fn how_to_get_in(excerpt: &Excerpt, context: &Context) -> String {
    if excerpt.table.mode.has_rivals() && excerpt.is_league_busy {
        return "The rivals are on their way...".to_owned();
    }
    format!(
        "{} has a score in {} yet.\nPlay a game of it to be the first: {} goes to the title.",
        if excerpt.filter == Filter::People { "No person" } else { "Nobody" },
        excerpt.table.title(),
        context.key_of(Action::Title)
    )
}

impl Keys for Leaderboard {
    fn bindings(&self) -> Vec<Binding<Leaderboard>> {
        let answers = |confirm: &'static str| {
            vec![
                Binding::new(&[Action::Confirm], confirm, Leaderboard::close_prompt),
                Binding::new(&[Action::Back], "cancel", Leaderboard::close_prompt),
            ]
        };
        match self.prompt {
            Prompt::Find { .. } => return answers("done"),
            Prompt::EndSeason => return answers("end the season"),
            Prompt::Nothing => {}
        }
        let filter = if self.wanted.filter == Filter::People { "everyone" } else { "people" };
        vec![
            Binding::back().also(&[Action::Leaderboard]),
            Binding::new(SIDEWAYS, "table", Leaderboard::switch_table),
            Binding::new(&[Action::Confirm], "replay", Leaderboard::open_replay),
            Binding::new(&[Action::Find], "find", Leaderboard::begin_search),
            Binding::new(&[Action::Me], "me", Leaderboard::find_me),
            Binding::new(&[Action::People], filter, Leaderboard::switch_filter),
            Binding::new(&[Action::Season], "season", |board: &mut Leaderboard, _, _| {
                board.prompt = Prompt::EndSeason;
            })
            .when(self.excerpt.get().is_some_and(|excerpt| !excerpt.is_league_busy)),
            Binding::scrolling("scroll", Leaderboard::scroll),
        ]
    }
}

impl Screen for Leaderboard {
    fn load(&mut self, context: &mut Context) {
        let areas = Areas::of(context.window);
        let reach =
            Reach { rows: areas.table.height.into(), chart_columns: areas.card.width.into() };
        let (wanted, fallback) = (self.wanted.clone(), self.selection.index());
        let me = context.player.name.clone();
        self.excerpt.ask_rankings(context, move |rankings| {
            Excerpt::of(wanted, fallback, &me, reach, rankings)
        });
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        if self.excerpt.receive(reply) {
            self.settle(context);
        }
        self.opening.receive(reply);
        if let Some(timeline) = self.opening.take() {
            context.open(Viewer::new(timeline));
        }
    }

    fn keyboard(&self) -> Keyboard {
        match self.prompt {
            Prompt::Nothing => Keyboard::Actions,
            Prompt::Find { .. } => Keyboard::Text,
            Prompt::EndSeason => Keyboard::AnyKey,
        }
    }

    fn type_key(&mut self, key: Key, context: &mut Context) {
        let Prompt::Find { field, from } = &mut self.prompt else {
            let answer =
                if key.folded() == Key::Char('y') { Action::Confirm } else { Action::Back };
            return self.close_prompt(answer, context);
        };
        field.type_key(key);
        let cursor = match field.text().trim() {
            "" | "#" => Cursor::Index(*from),
            text => Cursor::Search(text.to_owned()),
        };
        self.go_to(cursor, context);
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        Some(REFRESH_PERIOD)
    }

    fn tick(&mut self, context: &mut Context) {
        context.ask(Effect::Store(StoreJob::Refresh));
        context.ask(Effect::League(LeagueJob::Refresh));
    }

    fn click(&mut self, position: Position, context: &mut Context) -> Option<Action> {
        if let Some(tab) = self.tabs.at(position) {
            self.wanted.table = self.excerpt.get()?.tabs.get(tab).cloned();
            self.selection = Selection::default();
            self.load(context);
        } else if self.selection.click(position) {
            return Some(Action::Confirm);
        } else {
            self.go_to(Cursor::Index(self.selection.index()), context);
        }
        None
    }

    fn about(&self) -> Vec<String> {
        let words = "Each player keeps their best, and on equal scores the earlier ranks higher. In \
                     a season every simulated rival plays once more.";
        vec![words.to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let areas = Areas::of(context.window);
        let heading = Span::styled("Leaderboard ", styles.accent);
        let widths = [Constraint::Length(heading.width() as u16), Constraint::Fill(1)];
        let [title, tabs] = Layout::horizontal(widths).areas(areas.tabs);
        frame.render_widget(heading, title);
        let Some(excerpt) = self.excerpt.get() else { return };
        let titles = excerpt.tabs.iter().map(TableId::title).collect();
        let open = excerpt.tabs.iter().position(|tab| *tab == excerpt.table).unwrap_or(0);
        frame.render_stateful_widget(TabRow { titles, open, styles }, tabs, &mut self.tabs);
        frame.render_widget(self.status(excerpt, context), areas.status);
        match &excerpt.card {
            Some(card) => {
                table::draw(frame, areas.table, excerpt, &mut self.selection, context);
                card.draw(frame, areas.card, styles);
            }
            None => {
                let words = Text::styled(how_to_get_in(excerpt, context), styles.dim);
                frame.render_widget(Placeholder(words), areas.table.union(areas.card));
            }
        }
        if let Prompt::EndSeason = self.prompt {
            let words = "Every simulated rival plays once more and keeps their best, so people can \
                         only fall. This cannot be undone.\n\nEnter or y ends the season. Any other \
                         key keeps it.";
            let title = format!("End season {}?", excerpt.season.unwrap_or(1));
            let popup = Popup::new(&title, styles.danger, styles).text(words);
            frame.render_widget(&popup, popup.place_in(area, 56));
        }
    }
}
