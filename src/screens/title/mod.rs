//! The title: the logo, who is playing, the menu, and the champion playing beside them.

mod challenge_news;
mod menu;
mod news;
mod progress;
mod today;

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Row, Wrap};

use super::name_prompt::NamePrompt;
use super::players::Players;
use super::{Play, Watch};
use crate::app::{Binding, Context, Crowd, Keys, Loaded, Nav, Reply, Screen};
use crate::config::Action;
use crate::gameplay::{BoardPlan, Demo, GamePlan, SavedGame};
use crate::widgets::{
    BoardView, Explanation, Popup, Scale, Scene, ScrollTable, Selection, Window, big_text, right,
};
use challenge_news::ChallengeNews;
use menu::{Destination, LadderNews, Menu, MenuEntry};
use news::News;
use progress::OwnPlaces;
use zmica_core::game::{Edges, Mode, Size};
use zmica_core::pilot::PilotKind;
use zmica_match::Steerer;

const STEP_TIME: Duration = Duration::from_millis(70);
/// How often a visitor's title looks at the tables and at who is online, beside its demo and without it.
const CROWD_PERIOD: TimeDelta = TimeDelta::seconds(1);
const QUIET_PERIOD: Duration = Duration::from_secs(5);
/// Of those who are online, so many are looked at.
const NAMED_ONLINE: usize = 50;
const MENU_COLUMNS: u16 = 40;
/// The most entries that a menu has. The room is always the same, so that nothing jumps.
const OWNERS_ENTRIES: u16 = 10;
const VISITORS_ENTRIES: u16 = 13;
/// The news stands beside the menu, in place of the demo, or else under it.
const NEWS_COLUMNS: u16 = 38;
const MOST_NEWS: usize = 5;
const PITCH_ROWS: u16 = 2;

#[derive(Default)]
pub(crate) struct Title {
    menu: Menu,
    entries: Vec<MenuEntry>,
    selection: Selection,
    saved: Loaded<Option<SavedGame>>,
    progress: Loaded<OwnPlaces>,
    streak: Loaded<u32>,
    news: News,
    challenges: ChallengeNews,
    ladder: Loaded<LadderNews>,
    crowd: Loaded<Crowd>,
    crowd_asked_at: DateTime<Utc>,
    is_visitor: bool,
    /// Where the player's name was drawn.
    player_line: Rect,
    /// It starts when the title first shows.
    demo: Option<Demo>,
}

impl Title {
    /// The selection stays on its entry, but goes to Continue when that appears.
    fn update_entries(&mut self, context: &Context) {
        let (selected, count) = (self.selected().map(|entry| entry.label), self.entries.len());
        let saved = self.saved.get().and_then(Option::as_ref);
        let (no_progress, nobody) = (OwnPlaces::default(), Crowd::default());
        let (progress, crowd) =
            (self.progress.get().unwrap_or(&no_progress), self.crowd.get().unwrap_or(&nobody));
        let to_play = self.challenges.to_play().count();
        let no_ladder = LadderNews::default();
        let ladder = self.ladder.get().unwrap_or(&no_ladder);
        self.entries = self.menu.entries(saved, progress, crowd, to_play, ladder, context);
        let index = self.entries.iter().position(|entry| Some(entry.label) == selected);
        self.selection.select(index.filter(|_| self.entries.len() <= count).unwrap_or(0));
    }

    fn load_progress(&mut self, context: &mut Context) {
        let (name, today) = (context.player.name.clone(), context.today());
        let mut tables =
            Mode::ALL.map(|mode| GamePlan::new(mode, &context.settings).table(context));
        if context.settings.lists_people_only(self.is_visitor) {
            tables = tables.map(|table| table.people_only());
        }
        self.progress
            .ask_rankings(context, move |rankings| OwnPlaces::of(&name, &tables, today, rankings));
    }

    fn load_crowd(&mut self, context: &mut Context) {
        if self.is_visitor {
            self.crowd_asked_at = context.now;
            self.crowd.ask_lobby(context, NAMED_ONLINE);
        }
    }

    fn selected(&self) -> Option<&MenuEntry> {
        self.entries.get(self.selection.index())
    }

    fn open_menu(&mut self, menu: Menu, context: &Context) {
        let left = std::mem::replace(&mut self.menu, menu);
        self.update_entries(context);
        let leads_there =
            |entry: &MenuEntry| matches!(entry.choice, Destination::Open(menu) if menu == left);
        self.selection.select(self.entries.iter().position(leads_there).unwrap_or(0));
    }

    fn scroll(&mut self, action: Action, _: &mut Context) {
        let last = self.entries.len() - 1;
        match action {
            Action::Up if self.selection.index() == 0 => self.selection.select(last),
            Action::Down if self.selection.index() == last => self.selection.select(0),
            _ => self.selection.scroll(action, self.entries.len()),
        }
    }

    fn choose(&mut self, action: Action, context: &mut Context) {
        let nav = match self.entries[self.selection.index()].choice {
            Destination::Open(menu) => return self.open_menu(menu, context),
            Destination::Continue => match self.saved.take().flatten() {
                Some(saved) => Nav::Start(Box::new(Play::continued(saved, context))),
                None => return,
            },
            Destination::Play(mode) => {
                let plan = GamePlan::new(mode, &context.settings);
                match action {
                    Action::Autopilot => Nav::Start(Box::new(Watch::new(plan, context))),
                    _ => Nav::Start(Box::new(Play::new(plan, context))),
                }
            }
            Destination::Go(go) => go(context),
        };
        // Whoever comes back from a game finds the main menu, where Continue is.
        if matches!(nav, Nav::Start(_)) {
            self.open_menu(Menu::Main, context);
            self.news.dismiss();
            self.challenges.dismiss();
            // On a server its thread is better not kept waiting.
            self.demo.take_if(|_| self.is_visitor);
        }
        context.go(nav);
    }

    /// Such as `ana · Gold · 3 days in a row`.
    fn who<'a>(&self, context: &'a Context) -> Line<'a> {
        let styles = &context.styles;
        let mut line = Line::from(Span::styled(context.player.name.as_str(), styles.strong));
        let division = self
            .progress
            .get()
            .and_then(|places| places.division)
            .map(|division| division.title().to_owned());
        let streak =
            self.streak.get().filter(|&&days| days > 1).map(|days| format!("{days} days in a row"));
        for words in [division, streak].into_iter().flatten() {
            if line.width() + words.len() + 3 <= usize::from(MENU_COLUMNS - 4) {
                line.extend([Span::styled(" · ", styles.dim), Span::styled(words, styles.good)]);
            }
        }
        if line.spans.len() == 1 {
            line.spans.insert(0, Span::styled("Playing as ", styles.dim));
        }
        line
    }

    fn draw_menu(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let menu_rows = if self.is_visitor { VISITORS_ENTRIES } else { OWNERS_ENTRIES };
        let mut logo = big_text::logo(styles);
        let rows = logo.len() as u16 + 1 + menu_rows + PITCH_ROWS;
        let is_roomy = area.height >= rows + 3;
        if is_roomy && !styles.theme.is_ascii {
            // Its blank row goes above it, where it keeps the logo off the window's edge.
            logo.rotate_right(1);
        } else if area.height < rows {
            logo = vec![Line::styled("ZMICA", styles.good.bold())];
        }
        let [heading, who, entries, pitch] = Layout::vertical([
            Constraint::Length(logo.len() as u16),
            Constraint::Length(1 + u16::from(!is_roomy && area.height > rows)),
            Constraint::Max(menu_rows),
            Constraint::Length(PITCH_ROWS),
        ])
        .spacing(u16::from(is_roomy))
        .flex(Flex::Center)
        .areas(area);
        let [heading, who, pitch] = [heading, who, pitch].map(|part| part.inner(Margin::new(2, 0)));
        frame.render_widget(Text::from(logo), heading);
        frame.render_widget(self.who(context), who);
        self.player_line = who;
        if let Some(entry) = self.selected() {
            let words = Explanation(entry.pitch.clone(), styles.dim);
            frame.render_widget(words, Rect { width: pitch.width + 1, ..pitch });
        }
        let row = |index: usize| {
            let MenuEntry { label, detail, .. } = &self.entries[index];
            Row::new([(*label).into(), right(Span::styled(format!("{detail} "), styles.dim))])
        };
        let widths = &[Constraint::Length(17), Constraint::Fill(1)];
        let table = ScrollTable { header: None, widths, count: self.entries.len(), row, styles };
        frame.render_stateful_widget(table, entries, &mut self.selection);
    }
}

impl Keys for Title {
    fn bindings(&self) -> Vec<Binding<Title>> {
        let choice = self.selected().map(|entry| entry.choice);
        let enters: &[Action] =
            if matches!(choice, Some(Destination::Open(_))) { &[Action::Right] } else { &[] };
        vec![
            Binding::new(&[Action::Confirm], "choose", Title::choose).also(enters),
            Binding::new(&[Action::Back], "back", |title: &mut Title, _, context| {
                title.open_menu(Menu::Main, context)
            })
            .also(&[Action::Left, Action::Title])
            .when(self.menu != Menu::Main),
            Binding::new(&[Action::Autopilot], "watch it", Title::choose)
                .when(matches!(choice, Some(Destination::Play(_)))),
            Binding::new(&[Action::Player], "player", |_, _, context| {
                context.open(Players::new(None))
            })
            .when(!self.is_visitor),
            Binding::scrolling("move", Title::scroll).in_help_only(),
            Binding::new(&[Action::Rename], "rename", |_, _, context| {
                context.open(NamePrompt::renaming(context))
            })
            .when(!self.is_visitor)
            .in_help_only(),
        ]
    }
}

impl Screen for Title {
    fn load(&mut self, context: &mut Context) {
        let (name, today) = (context.player.name.clone(), context.today());
        let saver = name.clone();
        self.saved.ask_store(context, move |store| {
            Ok(store.saved_by(&saver)?.map(|replay| SavedGame { game: replay.play_out(), replay }))
        });
        self.streak.ask_store(context, move |store| store.streak(&name, today));
        let member = context.player.role.member();
        self.ladder.ask_store(context, move |store| {
            let own = member.map(|member| store.bot_of(member)).transpose()?.flatten();
            Ok(LadderNews { exists: store.has_ladder()?, own })
        });
        self.is_visitor = context.player.role.is_visitor();
        self.load_progress(context);
        self.load_crowd(context);
        self.news.load(context);
        self.challenges.load(context);
        let fitting = context.window.minus(MENU_COLUMNS + 4, 5).cells().even_within(Size::DEFAULT);
        match &mut self.demo {
            Some(demo) => demo.refit(fitting, context),
            None if context.is_crowded => {}
            None => {
                let plan = GamePlan::on(Mode::default(), BoardPlan::Fit(Edges::Solid));
                let champion = Steerer::SoloPilot(PilotKind::CHAMPION);
                self.demo = Some(Demo::new(plan, fitting, champion, context));
            }
        }
        self.update_entries(context);
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        let is_resting = |title: &Title, now| {
            title
                .ladder
                .get()
                .and_then(|news| news.own.as_ref())
                .is_some_and(|bot| bot.is_resting(now))
        };
        let was_resting = is_resting(self, context.now);
        if self.saved.receive(reply)
            || self.ladder.receive(reply)
            || self.progress.receive(reply)
            || self.crowd.receive(reply)
            || self.challenges.receive(reply)
        {
            self.update_entries(context);
        }
        if is_resting(self, context.now) && !was_resting {
            context.notify(super::ladder::RESTING);
        }
        // A visitor's title does not follow the tables, but by now they have the game just left.
        if self.streak.receive(reply) && self.is_visitor {
            self.load_progress(context);
        }
        self.news.receive(reply, context);
        if let Some(demo) = &mut self.demo {
            demo.game.receive(reply);
        }
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        if self.player_line.contains(position) {
            return Some(Action::Player);
        }
        self.selection.select(self.selection.row_at(position)?);
        Some(Action::Confirm)
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        let demo = self.demo.as_ref().map(|demo| demo.tick_period(STEP_TIME));
        demo.or(self.is_visitor.then_some(QUIET_PERIOD))
    }

    fn tick(&mut self, context: &mut Context) {
        if self.is_visitor && context.now - self.crowd_asked_at >= CROWD_PERIOD {
            self.load_crowd(context);
            self.load_progress(context);
            self.challenges.tick(context);
        }
        self.demo.take_if(|_| context.is_crowded);
        if let Some(demo) = &mut self.demo {
            demo.tick(context);
        }
    }

    fn glides(&self) -> bool {
        self.demo.is_some()
    }

    fn about(&self) -> Vec<String> {
        let words = "Steer the snake to the apples with the arrow keys, and keep off the walls and \
                     its own body.";
        vec![words.to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let leader = self.progress.get().and_then(|places| places.todays_leader.as_ref());
        let today = today::line(leader, self.crowd.get().unwrap_or(&Crowd::default()), context);
        let mut news = self.challenges.lines(self.news.since.unwrap_or(context.now), context);
        news.extend(self.news.lines(context));
        news.truncate(MOST_NEWS);
        let is_narrow = area.width < MENU_COLUMNS + NEWS_COLUMNS;
        let today = match is_narrow && !news.is_empty() {
            true => std::mem::take(&mut news).swap_remove(0).centered(),
            false => today,
        };
        let today = Paragraph::new(today).wrap(Wrap { trim: true });
        let today_rows = Constraint::Length(today.line_count(area.width).max(1) as u16);
        let [area, bottom] = Layout::vertical([Constraint::Fill(1), today_rows]).areas(area);
        frame.render_widget(today, bottom);

        let room = Window::from(area).minus(MENU_COLUMNS, 0);
        let board = self.demo.as_ref().and_then(|demo| {
            let size = demo.game.run.game.board().size();
            let scale = Scale::largest(size, room, &styles.theme).filter(|_| size.width() >= 8)?;
            let scene = Scene { mind: None, ..demo.game.scene(context) };
            Some((BoardView::new(scene, scale, styles), scale.framed(size)))
        });
        let framed = board.as_ref().map_or(Window::new(0, 0), |&(_, framed)| framed);
        let beside = framed.columns.max(if news.is_empty() { 0 } else { NEWS_COLUMNS });
        let [menu, beside] =
            Layout::horizontal([MENU_COLUMNS, beside]).flex(Flex::Center).areas(area);
        if !news.is_empty() {
            let spaced = news.into_iter().flat_map(|line| [Line::default(), line]);
            let text = Text::from_iter(spaced) + Line::default();
            let popup = Popup::new("Since your last visit", styles.accent, styles).text(text);
            frame.render_widget(&popup, popup.place_in(beside, NEWS_COLUMNS));
        } else if let Some((board, _)) = board {
            frame.render_widget(board, framed.centred_in(beside));
        }
        self.draw_menu(frame, menu, context);
    }
}
