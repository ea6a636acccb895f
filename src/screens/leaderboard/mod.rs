//! The leaderboard: tabs, a table with a card or a podium, search and seasons.

mod areas;
mod card;
mod excerpt;
mod finder;
mod marks;
mod podium;
mod table;
mod words;

use std::time::Duration;

use anyhow::{Context as _, Result};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::{Play, SIDEWAYS, Viewer, cycled};
use crate::app::{
    Binding, Context, Effect, Keyboard, Keys, LeagueJob, Loaded, Reply, Screen, StoreJob,
};
use crate::config::{Action, Key, Setting};
use crate::gameplay::GamePlan;
use crate::widgets::{
    ClickTargets, GameLayout, LeftAndRight, Placeholder, Popup, Selection, TabRow, TextField,
};
use areas::Areas;
use excerpt::{Cursor, Excerpt, Filter, Reach, WantedRows};
use finder::Finder;
use podium::Podium;
use zmica_core::game::{Mode, Setup};
use zmica_core::league::{Division, Period, PlayerKind, Row, TableId};
use zmica_core::pilot::PilotMark;
use zmica_core::ranking::Name;
use zmica_core::replay::{Replay, Steering, Timeline};
use zmica_store::StoreReader;

/// How often to look for another window's changes.
const REFRESH_PERIOD: Duration = Duration::from_millis(500);
const HEADING_FROM_COLUMNS: u16 = 64;

enum Prompt {
    Nothing,
    /// `from` is the row that Esc goes back to.
    Find {
        field: TextField,
        from: usize,
    },
    Table(Finder),
    EndSeason,
}

pub(crate) struct Leaderboard {
    wanted: WantedRows,
    excerpt: Loaded<Excerpt>,
    selection: Selection,
    tabs: ClickTargets<usize>,
    steps: ClickTargets<usize>,
    prompt: Prompt,
    /// Whether the player has asked for their own row, and is to be told if there is none.
    is_looking_for_me: bool,
    opening: Loaded<Timeline>,
    ghost: Loaded<Replay>,
    /// The kind of game that `wanted.home` ranks.
    home_plan: GamePlan,
    /// On that board.
    marks: Loaded<Vec<PilotMark>>,
    /// A server keeps its tables up to date by itself, and only its owner ends a season.
    is_on_a_server: bool,
}

impl Leaderboard {
    pub(crate) fn new(came_from: Option<Setup>, context: &mut Context) -> Leaderboard {
        let usual = || GamePlan::new(Mode::default(), &context.settings);
        let own_board = came_from.as_ref().filter(|setup| !setup.mode().has_one_table());
        let home_plan = own_board.map_or_else(usual, GamePlan::like);
        let mut marks = Loaded::default();
        let setup = home_plan.setup(GameLayout::filling(context.window), 0, context);
        let (home, came_from) = (TableId::of(&setup), came_from.as_ref().map(TableId::of));
        marks.ask_pilots(context, setup);
        let is_on_a_server = context.player.role.is_visitor();
        let people_only = context.settings.lists_people_only(is_on_a_server);
        let mut leaderboard = Leaderboard {
            wanted: WantedRows {
                table: None,
                came_from,
                home,
                day: context.today(),
                filter: if people_only { Filter::People } else { Filter::Everyone },
                cursor: Cursor::Me,
            },
            excerpt: Loaded::default(),
            selection: Selection::default(),
            tabs: ClickTargets::default(),
            steps: ClickTargets::default(),
            prompt: Prompt::Nothing,
            is_looking_for_me: false,
            opening: Loaded::default(),
            ghost: Loaded::default(),
            home_plan,
            marks,
            is_on_a_server,
        };
        leaderboard.tick(context);
        leaderboard
    }

    pub(super) fn of_period(period: Period, context: &mut Context) -> Leaderboard {
        let mut leaderboard = Leaderboard::new(None, context);
        leaderboard.wanted.day = period.last().min(context.today());
        leaderboard.wanted.table = Some(TableId::period(period));
        leaderboard
    }

    fn selected(&self) -> Option<&Row> {
        Some(&self.excerpt.get()?.card.as_ref()?.player)
    }

    /// The tab that is open, or is about to be.
    fn tab(&self) -> Option<&TableId> {
        self.wanted.table.as_ref().or(self.excerpt.get().map(|excerpt| &excerpt.tab))
    }

    fn open_tab(&mut self, tab: Option<TableId>, context: &mut Context) {
        self.wanted.table = tab;
        self.selection = Selection::default();
        self.load(context);
    }

    fn go_to(&mut self, cursor: Cursor, context: &mut Context) {
        // Once the player moves in a table, scores that arrive late do not take it away.
        self.wanted.table = self.tab().cloned();
        self.wanted.cursor = cursor;
        self.load(context);
    }

    fn scroll(&mut self, action: Action, context: &mut Context) {
        self.selection.scroll(action, self.excerpt.get().map_or(0, |excerpt| excerpt.count));
        self.go_to(Cursor::Index(self.selection.index()), context);
    }

    fn switch_table(&mut self, action: Action, context: &mut Context) {
        let (Some(excerpt), Some(table)) = (self.excerpt.get(), self.tab()) else { return };
        self.open_tab(cycled(&excerpt.tabs, table, action).cloned(), context);
    }

    /// Goes to another day, week or month, whichever is open. Passes over those that have no run.
    fn switch_day(&mut self, action: Action, context: &mut Context) {
        let (Some(excerpt), Some(open)) = (self.excerpt.get(), self.tab()) else { return };
        let table_of = |day| match open.week_or_month() {
            None => TableId::day(day),
            Some(period) if period.is_week() => TableId::period(Period::week_of(day)),
            Some(_) => TableId::period(Period::month_of(day)),
        };
        let days = excerpt.days.iter().copied().chain([context.today()]);
        let days = days.filter(|&day| table_of(day) != *open);
        let next = match action {
            Action::StepBack => days.filter(|&day| day < self.wanted.day).max(),
            _ => days.filter(|&day| day > self.wanted.day).min(),
        };
        match next.map(|day| (day, table_of(day))) {
            Some((day, table)) => {
                // Back in this week or month, the day is today again.
                self.wanted.day =
                    if table == table_of(context.today()) { context.today() } else { day };
                self.open_tab(Some(table), context);
            }
            None if action == Action::StepBack => {
                let span = open.week_or_month().map_or("day", Period::word);
                context.notify(format!("No earlier {span} has a run."));
            }
            None => {}
        }
    }

    fn switch_filter(&mut self, _: Action, context: &mut Context) {
        self.wanted.filter = match self.wanted.filter {
            Filter::Everyone | Filter::Offline => Filter::People,
            Filter::People => Filter::Everyone,
        };
        context.change(Setting::PeopleOnly(self.wanted.filter == Filter::People));
        self.open_tab(self.tab().cloned(), context);
    }

    fn switch_offline(&mut self, _: Action, context: &mut Context) {
        self.wanted.filter = match self.wanted.filter {
            Filter::Offline if context.settings.lists_people_only(self.is_on_a_server) => {
                Filter::People
            }
            Filter::Offline => Filter::Everyone,
            Filter::Everyone | Filter::People => Filter::Offline,
        };
        self.open_tab(self.tab().cloned(), context);
    }

    fn find_me(&mut self, _: Action, context: &mut Context) {
        self.go_to(Cursor::Me, context);
        self.is_looking_for_me = true;
    }

    fn begin_search(&mut self, _: Action, _: &mut Context) {
        self.prompt = Prompt::Find { field: TextField::default(), from: self.selection.index() };
    }

    fn list_tables(&mut self, _: Action, _: &mut Context) {
        if let Some(excerpt) = self.excerpt.get() {
            self.prompt = Prompt::Table(Finder::new(excerpt.tabs.clone(), &excerpt.tab));
        }
    }

    fn close_prompt(&mut self, action: Action, context: &mut Context) {
        match (std::mem::replace(&mut self.prompt, Prompt::Nothing), action) {
            (Prompt::Find { from, .. }, Action::Back) => self.go_to(Cursor::Index(from), context),
            (Prompt::Table(finder), Action::Confirm) if let Some(table) = finder.chosen() => {
                self.open_tab(Some(table), context);
            }
            (Prompt::EndSeason, Action::Confirm) => {
                context.ask(Effect::League(LeagueJob::EndSeason(context.now)));
            }
            _ => {}
        }
    }

    fn open_replay(&mut self, _: Action, context: &mut Context) {
        if let Some(fetch) = self.selected_game() {
            self.opening.ask_store(context, |store| fetch(store).map(Timeline::new));
        }
    }

    fn race_ghost(&mut self, _: Action, context: &mut Context) {
        if let Some(fetch) = self.selected_game() {
            self.ghost.ask_store(context, fetch);
        }
    }

    /// A game for the empty table that is open.
    fn play(&mut self, _: Action, context: &mut Context) {
        let plan = match self.is_at_home() {
            true => self.home_plan.clone(),
            false => GamePlan::new(Mode::DAILY, &context.settings),
        };
        let play = Play::new(plan, context);
        context.start(play);
    }

    fn is_at_home(&self) -> bool {
        self.tab() == Some(&self.wanted.home)
    }

    /// For this once, so the choice of people or everyone stays as it is stored.
    fn show_league(&mut self, _: Action, context: &mut Context) {
        self.wanted.filter = Filter::Everyone;
        self.open_tab(Some(TableId::league(Mode::DAILY)), context);
    }

    /// The question to the store that fetches the game of the selected row.
    fn selected_game(&self) -> Option<impl FnOnce(&StoreReader) -> Result<Replay> + Send + use<>> {
        let row = self.selected()?;
        let name: Name = row.name.parse().ok()?;
        let table = self.excerpt.get()?.table.clone();
        let steering = if row.kind == PlayerKind::Bot { Steering::Bot } else { Steering::Person };
        Some(move |store: &StoreReader| {
            store
                .best_replay_by(&table, &name, steering)?
                .context("That game is no longer kept.")?
                .verified()
        })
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
        if !excerpt.is_stopgap {
            self.wanted.table = Some(excerpt.tab.clone());
        }
        self.wanted.filter = excerpt.filter;
        if let (Some(card), Cursor::Index(_) | Cursor::Search(_)) =
            (&excerpt.card, &self.wanted.cursor)
        {
            self.wanted.cursor = Cursor::Player(card.player.name.clone(), card.player.kind);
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
        let facts = words::facts(excerpt, Areas::of(context.window).status.width, context);
        LeftAndRight::new(Line::styled(facts, styles.dim), "")
    }
}

fn draw_with_card(
    frame: &mut Frame<'_>,
    excerpt: &Excerpt,
    selection: &mut Selection,
    context: &Context,
) {
    let areas = Areas::of(context.window);
    let Some(card) = &excerpt.card else {
        return frame
            .render_widget(Placeholder(words::how_to_get_in(excerpt, context)), areas.body);
    };
    let parts = areas.with_card();
    table::draw(frame, parts.table, excerpt, selection, context);
    card.draw(frame, parts.card, &context.styles);
}

fn draw_with_podium(
    frame: &mut Frame<'_>,
    excerpt: &Excerpt,
    selection: &mut Selection,
    steps: &mut ClickTargets<usize>,
    marks: &[PilotMark],
    context: &Context,
) {
    let areas = Areas::of(context.window);
    let words = Paragraph::new(words::under_podium(excerpt, marks, context))
        .centered()
        .wrap(Wrap { trim: true });
    let parts = areas.with_podium(excerpt.count, words.line_count(areas.narrow_columns()) as u16);
    let podium =
        Podium { leaders: &excerpt.leaders, table: &excerpt.table, styles: &context.styles };
    frame.render_stateful_widget(podium, parts.podium, steps);
    table::draw(frame, parts.table, excerpt, selection, context);
    frame.render_widget(words, parts.words);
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
            Prompt::Table(_) => return answers("open"),
            Prompt::EndSeason => return answers("end the season"),
            Prompt::Nothing => {}
        }
        let filter = if self.wanted.filter == Filter::People { "everyone" } else { "people" };
        let is_a_day = self.tab().is_some_and(|tab| tab.date().is_some());
        let period = self.tab().and_then(TableId::week_or_month);
        let is_dated = is_a_day || period.is_some();
        let is_empty = self.selected().is_none();
        let is_offline = self.wanted.filter == Filter::Offline;
        let is_found = self.excerpt.get().is_some_and(|excerpt| excerpt.is_found);
        let is_on_me = is_found && self.wanted.cursor == Cursor::Me;
        vec![
            Binding::back().also(&[Action::Leaderboard]),
            Binding::new(SIDEWAYS, "table", Leaderboard::switch_table),
            Binding::new(&[Action::Confirm], "play", Leaderboard::play)
                .when(is_empty && (is_dated || self.is_at_home())),
            Binding::new(&[Action::Confirm], "replay", Leaderboard::open_replay)
                .when(period.is_none())
                .when(self.selected().is_some_and(|row| row.kind != PlayerKind::Simulated)),
            Binding::new(&[Action::Ghost], "race it", Leaderboard::race_ghost)
                .when(is_a_day && !is_empty),
            Binding::new(
                &[Action::StepBack, Action::Step],
                period.map_or("day", Period::word),
                Leaderboard::switch_day,
            )
            .when(is_dated),
            Binding::new(
                &[Action::Offline],
                if is_offline { "played here" } else { "offline" },
                Leaderboard::switch_offline,
            )
            .when(is_offline || self.excerpt.get().is_some_and(|excerpt| excerpt.has_offline)),
            Binding::new(&[Action::People], filter, Leaderboard::switch_filter).when(!is_dated),
            Binding::new(&[Action::Champions], "league", Leaderboard::show_league)
                .when(self.excerpt.get().is_some_and(|excerpt| !excerpt.table.has_rivals())),
            Binding::new(&[Action::Find], "find", Leaderboard::begin_search),
            Binding::new(&[Action::Me], "me", Leaderboard::find_me).when(!is_on_me),
            Binding::new(&[Action::Autopilot], "all tables", Leaderboard::list_tables),
            Binding::new(&[Action::Season], "season", |board: &mut Leaderboard, _, _| {
                board.prompt = Prompt::EndSeason;
            })
            .when(!self.is_on_a_server)
            .when(self.excerpt.get().is_some_and(|excerpt| !excerpt.is_league_busy)),
            Binding::scrolling("scroll", Leaderboard::scroll)
                .when(self.excerpt.get().is_none_or(|excerpt| excerpt.count > 1)),
        ]
    }
}

impl Screen for Leaderboard {
    fn load(&mut self, context: &mut Context) {
        let areas = Areas::of(context.window);
        let chart_columns = areas.with_card().card.width.into();
        let reach = Reach { rows: areas.body.height.into(), chart_columns };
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
        self.marks.receive(reply);
        self.opening.receive(reply);
        if let Some(timeline) = self.opening.take() {
            Viewer::open(timeline, context);
        }
        self.ghost.receive(reply);
        if let Some(ghost) = self.ghost.take() {
            let play = Play::against(ghost, context);
            context.start(play);
        }
    }

    fn keyboard(&self) -> Keyboard {
        match self.prompt {
            Prompt::Nothing => Keyboard::Actions,
            Prompt::Find { .. } | Prompt::Table(_) => Keyboard::Text,
            Prompt::EndSeason => Keyboard::AnyKey,
        }
    }

    fn type_key(&mut self, key: Key, context: &mut Context) {
        if let Prompt::Table(finder) = &mut self.prompt {
            return finder.type_key(key, context);
        }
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
        (!self.is_on_a_server).then_some(REFRESH_PERIOD)
    }

    fn follows_rankings(&self) -> bool {
        true
    }

    fn tick(&mut self, context: &mut Context) {
        context.ask(Effect::Store(StoreJob::Refresh));
        context.ask(Effect::League(LeagueJob::Refresh));
    }

    fn click(&mut self, position: Position, context: &mut Context) -> Option<Action> {
        if let Prompt::Table(finder) = &mut self.prompt {
            return finder.click(position);
        }
        if let Some(tab) = self.tabs.at(position) {
            self.open_tab(self.excerpt.get()?.tabs.get(tab).cloned(), context);
        } else if let Some(index) = self.steps.at(position) {
            if index == self.selection.index() {
                return Some(Action::Confirm);
            }
            self.go_to(Cursor::Index(index), context);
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
        let divisions = Division::ALL
            .map(|division| format!("{} {}%", division.title(), division.top_percent()));
        vec![
            words.to_owned(),
            format!("The divisions, by top %: {}.", divisions.join(", ")),
            "Today ranks each person's best run of one day's challenge. Its places add up to a week's table and a month's.".to_owned(),
        ]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let areas = Areas::of(context.window);
        // A narrow window needs the whole row for its tabs.
        let heading = if areas.tabs.width >= HEADING_FROM_COLUMNS { "Leaderboard " } else { "" };
        let heading = Span::styled(heading, styles.accent);
        let widths = [Constraint::Length(heading.width() as u16), Constraint::Fill(1)];
        let [title, tabs] = Layout::horizontal(widths).areas(areas.tabs);
        frame.render_widget(heading, title);
        let Some(excerpt) = self.excerpt.get() else { return };
        let today = context.today();
        let titles = excerpt.tabs.iter().map(|tab| words::tab_title(tab, today)).collect();
        let open = excerpt.tabs.iter().position(|tab| *tab == excerpt.tab).unwrap_or(0);
        frame.render_stateful_widget(TabRow { titles, open, styles }, tabs, &mut self.tabs);
        frame.render_widget(self.status(excerpt, context), areas.status);
        self.steps.clear();
        if excerpt.table.has_rivals() {
            draw_with_card(frame, excerpt, &mut self.selection, context);
        } else {
            let marks = self.marks.get().filter(|_| excerpt.tab == self.wanted.home);
            let marks = marks.map_or(&[][..], Vec::as_slice);
            draw_with_podium(frame, excerpt, &mut self.selection, &mut self.steps, marks, context);
        }
        if let Prompt::Table(finder) = &mut self.prompt {
            finder.draw(frame, area, context);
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
