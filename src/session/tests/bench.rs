//! A test bench for the app, with a fixed clock, a small league and a store in memory.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use tempfile::TempDir;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::app::screens::{Behaviour, Phase, Screen};
use crate::app::{
    App, Effect, Event, GamePlan, LeagueJob, Opening, PilotJob, Report, Start, Thought, Ticket,
    Window,
};
use crate::config::{ConfigPaths, Key, Settings, themes};
use crate::game::{Board, Game, Mode, Size};
use crate::league::{League, TableId};
use crate::pilot::PilotChoice;
use crate::pilot::{Forfeit, PilotKind, View, Watchable};
use crate::services::Reporter;
use crate::services::files::Clerk;
use crate::store::Store;
use crate::ui;

pub(super) struct Bench {
    pub(super) app: App,
    /// While set, every effect fails.
    pub(super) is_failing: bool,
    pub(super) pilots: HashMap<Ticket, (Box<dyn Watchable>, Game)>,
    pub(super) folder: TempDir,
    now: DateTime<Utc>,
    league: League,
    clerk: Clerk,
    reports: UnboundedReceiver<Report>,
}

pub(super) fn plan(mode: Mode) -> GamePlan {
    GamePlan::new(mode, &Settings::default())
}

impl Bench {
    pub(super) fn new(opening: Opening) -> Bench {
        Bench::themed(opening, "default")
    }

    pub(super) fn playing(mode: Mode) -> Bench {
        Bench::new(Opening::Play(plan(mode)))
    }

    pub(super) fn themed(opening: Opening, theme: &str) -> Bench {
        let (folder, now) =
            (TempDir::new().unwrap(), DateTime::from_timestamp(1_800_000_000, 0).unwrap());
        let config = ConfigPaths { settings: folder.path().join("settings.toml") };
        let start = Start {
            settings: Settings::default(),
            theme: themes::find(theme, &config.themes()).unwrap().unwrap(),
            login: "ana".parse().unwrap(),
            is_name_saved: false,
            bot: None,
            entropy: 1,
        };
        let (report, reports) = unbounded_channel();
        let mut bench = Bench {
            app: App::new(start, opening, Window::new(80, 24), now),
            is_failing: false,
            pilots: HashMap::new(),
            league: League::new(2000, 1),
            clerk: Clerk::new(Store::in_memory().unwrap(), config, Reporter(report)),
            folder,
            now,
            reports,
        };
        bench.send(Event::Started);
        bench
    }

    pub(super) fn send(&mut self, event: Event) -> &mut Bench {
        self.now += TimeDelta::milliseconds(100);
        let effects = self.app.update(event, self.now);
        let reports: Vec<Report> =
            effects.into_iter().filter_map(|effect| self.run(effect)).collect();
        for report in reports {
            self.send(Event::Report(report));
        }
        while let Ok(report) = self.reports.try_recv() {
            self.send(Event::Report(report));
        }
        self
    }

    fn run(&mut self, effect: Effect) -> Option<Report> {
        match effect {
            Effect::File(_) if self.is_failing => {
                return Some(Report::Failed("the disk is \x1b[2J full".to_owned()));
            }
            Effect::File(job) => self.clerk.run(job),
            Effect::League(LeagueJob::Refresh) => {}
            Effect::League(_) if self.is_failing => {
                return Some(Report::LeagueFailed("no league".to_owned()));
            }
            Effect::League(job) => {
                if job == LeagueJob::PlaySeason {
                    self.league.play_seasons(1, self.now);
                }
                return Some(Report::League(Box::new(self.league.clone())));
            }
            Effect::Pilot(PilotJob::Hire { ticket, driver, game }) => {
                let PilotChoice::BuiltIn(kind) = driver else {
                    unreachable!("the bench has no bot")
                };
                self.pilots.insert(ticket, (kind.make(), *game));
            }
            Effect::Pilot(PilotJob::Dismiss(ticket)) => _ = self.pilots.remove(&ticket).unwrap(),
            Effect::Pilot(PilotJob::Think { ticket, .. }) if self.is_failing => {
                return Some(Report::Thoughts {
                    ticket,
                    thoughts: vec![Err(Forfeit("crashed\nbadly".to_owned()))],
                });
            }
            Effect::Pilot(PilotJob::Think { ticket, steps }) => {
                let (pilot, game) = self.pilots.get_mut(&ticket).unwrap();
                let think = |_| {
                    let direction = pilot.steer(&View::of(game)?).unwrap();
                    game.step(direction);
                    Some(Ok(Thought { direction, mind: pilot.mind() }))
                };
                return Some(Report::Thoughts {
                    ticket,
                    thoughts: (0..steps).map_while(think).collect(),
                });
            }
        }
        None
    }

    /// Presses keys, written as in the settings file with spaces between them.
    pub(super) fn press(&mut self, keys: &str) -> &mut Bench {
        for word in keys.split_whitespace() {
            let key = word.parse().map_or_else(|_| word.parse().unwrap(), Key::Char);
            self.send(Event::Key(key));
        }
        self
    }

    /// Lets up to `ticks` pass, for as long as the app asks for them.
    pub(super) fn wait(&mut self, ticks: usize) -> &mut Bench {
        for _ in 0..ticks {
            if self.app.tick_period().is_some() {
                self.send(Event::Tick);
            }
        }
        self
    }

    pub(super) fn resize(&mut self, columns: u16, rows: u16) -> &mut Bench {
        self.send(Event::Resized(Window::new(columns, rows)))
    }

    /// Steers with the arrow keys, as the cautious pilot would, until the snake has eaten `apples`.
    pub(super) fn eat(&mut self, apples: u32) -> &mut Bench {
        let mut pilot = PilotKind::CAUTIOUS.make();
        while self.game().apples() < apples {
            let direction = pilot.steer(&View::of(self.game()).unwrap()).unwrap();
            let was_running = self.phase() == Phase::Running;
            self.press(&format!("{direction:?}")).wait(was_running.into());
        }
        self
    }

    /// Goes straight on until the game-over card shows.
    pub(super) fn crash(&mut self) -> &mut Bench {
        self.wait(100)
    }

    pub(super) fn game(&self) -> &Game {
        &self.app.top().run().unwrap().game
    }

    pub(super) fn phase(&self) -> Phase {
        let Screen::Play(play) = self.app.top() else {
            panic!("nobody is playing:\n{}", self.screen())
        };
        play.phase
    }

    /// The names and scores in Classic 24x18, best first.
    pub(super) fn classic_table(&self) -> Vec<(String, u32)> {
        let table = TableId::new(Mode::CLASSIC, &Board::open(Size::DEFAULT));
        let ladder = self.app.shared.standings.ladder(&table);
        (1..).map_while(|rank| ladder.row(rank)).map(|row| (row.label(), row.score.0)).collect()
    }

    pub(super) fn screen(&self) -> String {
        let Window { columns, rows } = self.app.shared.window;
        let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
        let frame = terminal.draw(|frame| ui::draw(&self.app, frame)).unwrap();
        let lines = frame.buffer.content.chunks(usize::from(columns).max(1));
        lines
            .map(|cells| {
                cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
                    + "\n"
            })
            .collect()
    }

    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) -> &mut Bench {
        assert!(self.screen().contains(text), "expected {text:?} in:\n{}", self.screen());
        self
    }
}
