//! The title: the logo, the menu, and the champion playing beside them.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Row as TableRow;

use super::mazes::Mazes;
use super::replays::Replays;
use super::settings::SettingsScreen;
use super::statistics::Statistics;
use super::{Leaderboard, Play, Race, Watch};
use crate::config::Action;
use crate::framework::{Binding, Context, Keys, Loaded, Nav, Reply, Screen};
use crate::game::{Edges, Mode, Size};
use crate::league::{Row, TableId};
use crate::live::{BoardPlan, Demo, GamePlan, SavedGame};
use crate::pilot::{PilotChoice, PilotKind};
use crate::text::{ordinal, thousands};
use crate::widgets::{BoardView, Scale, ScrollTable, Selection, Window, big_text, right};

const STEP_TIME: Duration = Duration::from_millis(40);
const MENU_COLUMNS: u16 = 40;
const CHAMPION: PilotChoice = PilotChoice::BuiltIn(PilotKind::CHAMPION);

/// A line of the menu.
struct Entry {
    label: &'static str,
    /// A short fact at the end of the line.
    detail: String,
    pitch: String,
    choice: Choice,
}

enum Choice {
    Continue,
    Play(Mode),
    Go(fn(&mut Context) -> Nav),
}

impl Entry {
    fn new(label: &'static str, pitch: &str, go: fn(&mut Context) -> Nav) -> Entry {
        Entry { label, detail: String::new(), pitch: pitch.to_owned(), choice: Choice::Go(go) }
    }

    fn detail(self, detail: impl ToString) -> Entry {
        Entry { detail: detail.to_string(), ..self }
    }
}

/// The screens that the menu leads to, after its games.
fn screens(context: &Context) -> Vec<Entry> {
    vec![
        Entry::new("Mazes", "Classic between walls, with solid or wrapping edges.", |context| {
            Nav::Open(Box::new(Mazes::new(context)))
        }),
        Entry::new(
            "Watch",
            "From the artificial idiot up to a pilot that never loses.",
            |context| {
                let plan = GamePlan::new(Mode::default(), &context.settings);
                Nav::Start(Box::new(Watch::new(plan, context)))
            },
        )
        .detail(context.player.pilot.title()),
        Entry::new("Race", "Two pilots side by side, on the same seed.", race),
        Entry::new(
            "Leaderboard",
            "Where you stand among the league's simulated rivals.",
            |context| Nav::Open(Box::new(Leaderboard::new(None, context))),
        ),
        Entry::new("Replays", "Watch a recent game again, or take it over.", |_| {
            Nav::Open(Box::new(Replays::default()))
        }),
        Entry::new("Statistics", "Your games, your bests, and how you die.", |context| {
            Nav::Open(Box::new(Statistics::new(context)))
        }),
        Entry::new("Settings", "Name, board, speed, theme and keys.", |context| {
            Nav::Open(Box::new(SettingsScreen::new(context)))
        })
        .detail(&context.player.name),
        Entry::new("Quit", "Back to the shell.", |_| Nav::Quit),
    ]
}

fn race(context: &mut Context) -> Nav {
    let plan = GamePlan::on(Mode::default(), BoardPlan::Fit(context.settings.edges));
    let challenger = match context.player.pilot.clone() {
        pilot if pilot == CHAMPION => PilotChoice::BuiltIn(PilotKind::CAUTIOUS),
        pilot => pilot,
    };
    Nav::Start(Box::new(Race::new(plan, [challenger, CHAMPION], context)))
}

#[derive(Default)]
pub(crate) struct Title {
    menu: Vec<Entry>,
    selection: Selection,
    saved: Loaded<Option<SavedGame>>,
    /// The player's row in each of [`Mode::ALL`].
    own_rows: Loaded<Vec<Option<Row>>>,
    /// It starts when the title first shows.
    demo: Option<Demo>,
}

impl Title {
    /// The selection stays on its entry when Continue comes or goes.
    fn update_menu(&mut self, context: &Context) {
        let selected = self.selected().map(|entry| entry.label);
        let saved = self.saved.get().and_then(Option::as_ref).map(|saved| Entry {
            label: "Continue",
            detail: format!("score {}", thousands(saved.replay.score)),
            pitch: format!(
                "Go on with {}'s game of {}.",
                saved.replay.name,
                TableId::of(&saved.replay.setup).title()
            ),
            choice: Choice::Continue,
        });
        let own_row = |index: usize| self.own_rows.get()?.get(index)?.as_ref();
        let games = Mode::ALL.into_iter().enumerate().map(|(index, mode)| Entry {
            label: if mode == Mode::default() { "Play" } else { mode.title() },
            detail: match (own_row(index), mode.has_rivals()) {
                (Some(row), true) => ordinal(row.rank),
                (Some(row), false) => {
                    format!("best {}, {}", thousands(row.score), ordinal(row.rank))
                }
                (None, true) => "no rank yet".to_owned(),
                (None, false) => format!("{} {}", mode.title(), context.settings.board),
            },
            pitch: mode.pitch().to_owned(),
            choice: Choice::Play(mode),
        });
        self.menu = saved.into_iter().chain(games).chain(screens(context)).collect();
        let index = self.menu.iter().position(|entry| Some(entry.label) == selected);
        self.selection.select(index.unwrap_or(0));
    }

    fn selected(&self) -> Option<&Entry> {
        self.menu.get(self.selection.index())
    }

    fn scroll(&mut self, action: Action, _: &mut Context) {
        let last = self.menu.len() - 1;
        match action {
            Action::Up if self.selection.index() == 0 => self.selection.select(last),
            Action::Down if self.selection.index() == last => self.selection.select(0),
            _ => self.selection.scroll(action, self.menu.len()),
        }
    }

    fn start(&mut self, action: Action, context: &mut Context) {
        let nav = match self.menu[self.selection.index()].choice {
            Choice::Continue => match self.saved.take().flatten() {
                Some(saved) => Nav::Start(Box::new(Play::continued(saved, context))),
                None => return,
            },
            Choice::Play(mode) => {
                let plan = GamePlan::new(mode, &context.settings);
                match action {
                    Action::Autopilot => Nav::Start(Box::new(Watch::new(plan, context))),
                    _ => Nav::Start(Box::new(Play::new(plan, context))),
                }
            }
            Choice::Go(go) => go(context),
        };
        context.go(nav);
    }

    fn draw_menu(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let mut heading = big_text::logo(styles);
        if area.height > 18 {
            heading.extend([Line::styled("the little snake arcade", styles.dim), Line::default()]);
        }
        let heights =
            [Constraint::Length(heading.len() as u16), Constraint::Max(self.menu.len() as u16)];
        let [logo, entries] = Layout::vertical(heights).flex(Flex::Center).areas(area);
        frame.render_widget(Text::from(heading), logo.inner(Margin::new(2, 0)));
        let row = |index: usize| {
            let Entry { label, detail, .. } = &self.menu[index];
            TableRow::new([(*label).into(), right(Span::styled(format!("{detail} "), styles.dim))])
        };
        let widths = &[Constraint::Length(16), Constraint::Fill(1)];
        let table = ScrollTable { header: None, widths, count: self.menu.len(), row, styles };
        frame.render_stateful_widget(table, entries, &mut self.selection);
    }
}

impl Keys for Title {
    fn bindings(&self) -> Vec<Binding<Title>> {
        let is_game = self.selected().is_some_and(|entry| matches!(entry.choice, Choice::Play(_)));
        vec![
            Binding::scrolling("choose", Title::scroll),
            Binding::new(&[Action::Confirm], "start", Title::start),
            Binding::new(&[Action::Autopilot], "watch it", Title::start).when(is_game),
        ]
    }
}

impl Screen for Title {
    fn load(&mut self, context: &mut Context) {
        self.saved.ask_store(context, |store| {
            Ok(store.saved()?.map(|replay| SavedGame { game: replay.play_out(), replay }))
        });
        let tables = Mode::ALL.map(|mode| GamePlan::new(mode, &context.settings).table(context));
        let name = context.player.name.clone();
        self.own_rows.ask_rankings(context, move |rankings| {
            tables.iter().map(|table| rankings.standings.view(table).own_row(&name)).collect()
        });
        let fitting = context.window.minus(MENU_COLUMNS + 4, 6).cells().even_within(Size::DEFAULT);
        match &mut self.demo {
            Some(demo) => demo.refit(fitting, context),
            None => {
                let plan = GamePlan::on(Mode::default(), BoardPlan::Fit(Edges::Solid));
                self.demo = Some(Demo::new(plan, fitting, CHAMPION, context));
            }
        }
        self.update_menu(context);
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        if self.saved.receive(reply) || self.own_rows.receive(reply) {
            self.update_menu(context);
        }
        if let Some(demo) = &mut self.demo {
            demo.game.receive(reply);
        }
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        Some(self.demo.as_ref()?.tick_period(STEP_TIME))
    }

    fn tick(&mut self, context: &mut Context) {
        if let Some(demo) = &mut self.demo {
            demo.tick(context);
        }
    }

    fn glides(&self) -> bool {
        true
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        self.selection.select(self.selection.row_at(position)?);
        Some(Action::Confirm)
    }

    fn about(&self) -> Vec<String> {
        let words = "Steer the snake to the apples with the arrow keys, and keep off the walls and \
                     its own body.";
        vec![words.to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let room = Window::from(area).minus(MENU_COLUMNS, 3);
        let board = self.demo.as_ref().and_then(|demo| {
            let size = demo.game.run.game.board().size();
            let scale = Scale::largest(size, room, &styles.theme).filter(|_| size.width() >= 8)?;
            Some((BoardView::new(demo.game.scene(context), scale, styles), scale.framed(size)))
        });
        let framed = board.as_ref().map_or(Window::new(0, 0), |&(_, framed)| framed);
        let heights = [Constraint::Max(framed.rows.max(19) + 1), Constraint::Length(1)];
        let [upper, pitch] = Layout::vertical(heights).flex(Flex::Center).areas(area);
        let [menu, beside] =
            Layout::horizontal([MENU_COLUMNS, framed.columns]).flex(Flex::Center).areas(upper);
        if let Some((board, _)) = board {
            frame.render_widget(board, framed.centred_in(beside));
        }
        self.draw_menu(frame, menu, context);
        if let Some(entry) = self.selected() {
            frame.render_widget(Line::raw(&entry.pitch).centered(), pitch);
        }
    }
}
