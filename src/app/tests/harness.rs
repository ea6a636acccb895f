//! An app with a fixed clock, and the real services in a folder of their own with a small league.

use std::collections::VecDeque;
use std::fmt::Write;

use chrono::{DateTime, TimeDelta, Utc};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Style;
use tempfile::TempDir;
use tokio::sync::mpsc::unbounded_channel;

use crate::app::{App, Event, Mouse, Opening};
use crate::app::{Effect, PlayerJob, PlayerPlace, Reply, Report, Role, Start, Thoughts, Ticket};
use crate::config::{Capabilities, ColourDepth, ConfigPaths, Key, Settings, themes};
use crate::gameplay::GamePlan;
use crate::screens::{Phase, Play, Watch};
use crate::services::{Connection, Folders, Reporter, Services};
use crate::widgets::Window;
use zmica_core::game::{Board, Dice, Game, Mode, Size};
use zmica_core::league::{League, TableId};
use zmica_core::pilot::{Forfeit, PilotKind, View};
use zmica_store::{Database, KeyFingerprint, LeagueStore, Store};

pub(super) struct Harness {
    pub(super) app: App,
    /// While set, every effect fails.
    pub(super) is_failing: bool,
    pub(super) connection: Connection,
    pub(super) folder: TempDir,
    pub(super) now: DateTime<Utc>,
    /// Reports that the services have sent and the app has not been given.
    reports: VecDeque<Report>,
    is_holding_reports: bool,
    has_pilot_marks: bool,
    /// The latest round trip that the app has asked for.
    pub(super) echo: Option<Ticket>,
    pub(super) copied: Vec<String>,
}

/// Every screen that the title leads to, for [`Harness::open`].
pub(super) const TITLE_PATHS: &[&str] = &[
    "Play ",
    "Today's challenge",
    "Arena",
    "More games/Breakout",
    "More games/Mazes and twists",
    "Watch",
    "More games/Race two pilots",
    "Leaderboard",
    "Records/Replays",
    "Records/Statistics",
    "Records/Hall of fame",
    "Settings",
];

pub(super) fn plan(mode: Mode) -> GamePlan {
    GamePlan::new(mode, &Settings::default())
}

pub(super) fn services_in(folder: &TempDir) -> Services {
    let data = folder.path().to_owned();
    LeagueStore::new(&Database::Folder(data.clone())).replace(League::new(2000, 1)).unwrap();
    let config = ConfigPaths { settings: data.join("settings.toml") };
    Services::start(Folders { data, config }).unwrap()
}

pub(super) fn start(login: &str, theme: &str) -> Start {
    Start {
        settings: Settings::default(),
        theme: themes::find(theme, "no folder".as_ref()).unwrap().unwrap(),
        capabilities: Capabilities { colours: ColourDepth::Indexed, has_unicode: true },
        login: login.parse().unwrap(),
        role: Role::Owner,
        bot: None,
        entropy: seeded_entropy(1),
        calendar: Default::default(),
    }
}

pub(super) fn seeded_entropy(seed: u64) -> Box<dyn FnMut() -> u64 + Send> {
    let mut dice = Dice::new(seed);
    Box::new(move || dice.next_u64())
}

impl Harness {
    pub(super) fn new(opening: Opening) -> Harness {
        Harness::themed(opening, "default")
    }

    pub(super) fn playing(mode: Mode) -> Harness {
        Harness::new(Opening::Play(plan(mode)))
    }

    pub(super) fn themed(opening: Opening, theme: &str) -> Harness {
        let folder = TempDir::new().unwrap();
        let now = DateTime::from_timestamp(1_800_000_000, 0).unwrap();
        let mut harness = Harness {
            app: App::new(start("ana", theme), opening, Window::new(80, 24), now),
            is_failing: false,
            connection: services_in(&folder).connect(),
            folder,
            now,
            reports: VecDeque::new(),
            is_holding_reports: false,
            has_pilot_marks: false,
            echo: None,
            copied: Vec::new(),
        };
        harness.send(Event::Started);
        harness
    }

    /// On the title, as someone who has come over SSH with a key.
    pub(super) fn visiting() -> Harness {
        let mut harness = Harness::new(Opening::Title);
        let name = harness.app.context.player.name.clone();
        let account = harness.store().sign_up(&KeyFingerprint("key".into()), &name, harness.now);
        let role = Role::Member(account.unwrap().unwrap().id);
        let (data, settings) = (harness.folder.path(), harness.folder.path().join("settings.toml"));
        let folders = Folders { data: data.to_owned(), config: ConfigPaths { settings } };
        // So that the day's apples are the same in every run of a test.
        let file = rusqlite::Connection::open(data.join("scores.sqlite")).unwrap();
        file.execute("UPDATE league SET secret = zeroblob(32), secret_since = 0", ()).unwrap();
        let services = Services::serve(&Database::Folder(data.to_owned()), &folders, None).unwrap();
        harness.connection = services.connect_as(role, &name);
        let mut start = Start { role, calendar: services.calendar(), ..start("ana", "default") };
        start.settings.name = Some(name);
        harness.app = App::new(start, Opening::Title, Window::USUAL, harness.now);
        harness.send(Event::Started);
        harness
    }

    /// Handles `event`, and then all that follows from it.
    pub(super) fn send(&mut self, event: Event) -> &mut Harness {
        // A running game minds steps that come late, so there only its ticks take time.
        let is_running = self.app.top::<Play>().is_some_and(|play| play.phase == Phase::Running);
        match self.app.tick_period().filter(|_| is_running) {
            Some(period) if matches!(event, Event::Tick) => self.now += period,
            Some(_) => {}
            None => self.now += TimeDelta::milliseconds(100),
        }
        self.update(event);
        while !self.is_holding_reports {
            if let Some(report) = self.reports.pop_front() {
                self.update(Event::Report(report));
            } else if self.connection.changes.borrow_and_update().has_changed() {
                self.update(Event::RankingsChanged);
            } else {
                break;
            }
        }
        self
    }

    /// Returns when the services have done all that `event` led to.
    fn update(&mut self, event: Event) {
        let mut effects = self.app.update(event, self.now);
        for effect in &effects {
            match effect {
                Effect::Echo(ticket) => self.echo = Some(*ticket),
                Effect::Copy(text) => self.copied.push(text.clone()),
                _ => {}
            }
        }
        effects.retain(|effect| self.has_pilot_marks || !matches!(effect, Effect::PilotMarks(..)));
        if self.is_failing {
            let is_hiring = |effect: &mut Effect| {
                matches!(
                    effect,
                    Effect::Player(_, PlayerJob::Hire { place: PlayerPlace::Alone(_), .. })
                )
            };
            self.reports.extend(effects.extract_if(.., |effect| !is_hiring(effect)).map(failure));
        }
        let (reporter, mut reports) = unbounded_channel();
        self.connection.run(effects, &Reporter(reporter));
        // The channel closes when the last job lets go of its reporter.
        while let Some(report) = reports.blocking_recv() {
            self.reports.push_back(report);
        }
    }

    /// They take three whole games, which most tests do without.
    pub(super) fn with_pilot_marks(&mut self) -> &mut Harness {
        self.has_pilot_marks = true;
        self
    }

    /// From now on the app hears nothing from the services, as if they were slow.
    pub(super) fn hold_reports(&mut self) -> &mut Harness {
        self.is_holding_reports = true;
        self
    }

    pub(super) fn release_reports(&mut self) -> &mut Harness {
        self.is_holding_reports = false;
        self.send(Event::RankingsChanged)
    }

    /// Presses keys, written as in the settings file with spaces between them.
    pub(super) fn press(&mut self, keys: &str) -> &mut Harness {
        for word in keys.split_whitespace() {
            let key = word.parse().map_or_else(|_| word.parse().unwrap(), Key::Char);
            self.send(Event::Key(key));
        }
        self
    }

    /// Clicks on the first place where the screen shows `text`.
    #[track_caller]
    pub(super) fn click(&mut self, text: &str) -> &mut Harness {
        let screen = self.shows(text).screen();
        let (y, before) = (0..)
            .zip(screen.lines())
            .find_map(|(y, line)| Some((y, line.split_once(text)?.0)))
            .unwrap();
        self.send(Event::Mouse(Mouse::Click((before.chars().count() as u16, y).into())))
    }

    /// Goes to the title, and from there through the entries of `path`, such as `Records/Replays`.
    #[track_caller]
    pub(super) fn open(&mut self, path: &str) -> &mut Harness {
        self.press("t t");
        for entry in path.split('/') {
            self.click(entry);
        }
        self
    }

    /// Lets up to `ticks` pass, for as long as the app asks for them.
    pub(super) fn wait(&mut self, ticks: usize) -> &mut Harness {
        for _ in 0..ticks {
            if self.app.tick_period().is_some() {
                self.send(Event::Tick);
            }
        }
        self
    }

    pub(super) fn resize(&mut self, columns: u16, rows: u16) -> &mut Harness {
        self.send(Event::Resized(Window::new(columns, rows)))
    }

    /// Steers with the arrow keys, as the cautious pilot would, until the snake has eaten `apples`.
    pub(super) fn eat(&mut self, apples: u32) -> &mut Harness {
        let mut pilot = PilotKind::CAUTIOUS.make();
        while self.game().apples() < apples {
            let direction = pilot.steer(&View::of(self.game()).unwrap()).unwrap();
            let steps = self.game().steps();
            self.press(&format!("{direction:?}"));
            self.wait((self.game().steps() == steps).into());
        }
        self
    }

    /// Goes straight on until the game-over card shows.
    pub(super) fn crash(&mut self) -> &mut Harness {
        for _ in 0..100 {
            // A visitor's snake waits at the wall for the keys that are on their way.
            if let Some(ticket) = self.wait(1).echo.take() {
                self.send(Event::Report(Report::Reply(Reply::new(ticket, ()))));
            }
        }
        self
    }

    pub(super) fn game(&self) -> &Game {
        let played = self.app.top::<Play>().map(|play| &play.run);
        &played.or(self.app.top::<Watch>().map(Watch::run)).expect("a game is on top").game
    }

    pub(super) fn phase(&self) -> Phase {
        self.app.top::<Play>().expect("somebody is playing").phase
    }

    /// The database, as another window would open it.
    pub(super) fn store(&self) -> Store {
        Store::open(self.folder.path()).unwrap()
    }

    /// The names and scores in `table`, best first.
    pub(super) fn rows_of(&self, table: &TableId) -> Vec<(String, u32)> {
        let rankings = self.connection.changes.borrow();
        let view = rankings.standings.view(table);
        (1..).map_while(|rank| view.row(rank)).map(|row| (row.label(), row.score.0)).collect()
    }

    pub(super) fn classic_table(&self) -> Vec<(String, u32)> {
        self.rows_of(&TableId::new(Mode::CLASSIC, &Board::open(Size::DEFAULT)))
    }

    pub(super) fn buffer(&mut self) -> Buffer {
        let Window { columns, rows } = self.app.context.window;
        let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer.clone()
    }

    /// Draws as a session does, in a buffer that others have used, and brings `shown` up to date.
    /// Tells whether that took less than the whole screen.
    pub(super) fn draw_changes(&mut self, shown: &mut Buffer) -> bool {
        let mut terminal =
            Terminal::new(TestBackend::new(shown.area.width, shown.area.height)).unwrap();
        for cell in &mut terminal.current_buffer_mut().content {
            cell.set_char('?').set_style(Style::new().red().on_blue().italic());
        }
        let parts = self.app.draw_changes(&mut terminal.get_frame());
        for position in parts.iter().flat_map(|part| part.positions()) {
            shown[position] = terminal.current_buffer_mut()[position].clone();
        }
        parts != [shown.area]
    }

    pub(super) fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let mut text = String::new();
        for row in buffer.area.rows() {
            let line: String = row.positions().map(|position| buffer[position].symbol()).collect();
            _ = writeln!(text, "{}", line.trim_end());
        }
        text
    }

    /// The screen, then a map of it with a letter for each style, and then what the letters mean.
    pub(super) fn styled_screen(&mut self) -> String {
        let buffer = self.buffer();
        let mut text = self.screen();
        let letters: Vec<char> = ['.'].into_iter().chain('a'..='z').chain('A'..='Z').collect();
        let mut styles: Vec<Style> = vec![Style::reset().patch(self.app.context.styles.text)];
        let is_same = |one: &Style, other: Style| {
            (one.fg, one.bg, one.add_modifier) == (other.fg, other.bg, other.add_modifier)
        };
        for row in buffer.area.rows() {
            for style in row.positions().map(|position| buffer[position].style()) {
                let known = styles.iter().position(|known| is_same(known, style));
                text.push(letters[known.unwrap_or(styles.len())]);
                styles.extend(known.is_none().then_some(style));
            }
            text.push('\n');
        }
        for (letter, Style { fg, bg, add_modifier, .. }) in letters.iter().zip(styles) {
            let [fg, bg] = [fg, bg].map(Option::unwrap_or_default);
            _ = writeln!(text, "{letter} {fg} on {bg}, {add_modifier:?}");
        }
        text
    }

    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) -> &mut Harness {
        let screen = self.screen();
        assert!(screen.contains(text), "expected {text:?} in:\n{screen}");
        self
    }

    #[track_caller]
    pub(super) fn hides(&mut self, text: &str) -> &mut Harness {
        let screen = self.screen();
        assert!(!screen.contains(text), "did not expect {text:?} in:\n{screen}");
        self
    }
}

fn failure(effect: Effect) -> Report {
    match effect {
        Effect::Player(ticket, PlayerJob::Think(_)) => {
            let thoughts: Thoughts = vec![Err(Forfeit("crashed\nbadly".to_owned()))];
            Report::Reply(Reply::new(ticket, thoughts))
        }
        _ => Report::Failed("the disk is \x1b[2J full".to_owned()),
    }
}
