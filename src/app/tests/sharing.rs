//! Sessions side by side in one process, each in the real loop on a host of its own.

use std::num::NonZero;
use std::time::Duration;

use chrono::Utc;
use tempfile::TempDir;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;

use super::harness::{plan, seeded_entropy, services_in, start};
use crate::app::Start;
use crate::app::event_loop::{self, Host, Input};
use crate::app::{App, Event, Opening};
use crate::config::Key;
use crate::gameplay::GamePlan;
use crate::services::Services;
use crate::widgets::Window;
use zmica_core::game::{Mode, Speed};

const PATIENCE: Duration = Duration::from_secs(30);
const PANIC: Key = Key::Function(13);

struct ChannelHost {
    keys: UnboundedReceiver<Key>,
    frames: UnboundedSender<Vec<u8>>,
}

impl Host for ChannelHost {
    type Encoder = crate::hosts::AnsiEncoder;

    async fn next(&mut self) -> Input {
        match self.keys.recv().await {
            Some(PANIC) => panic!("on purpose"),
            key => Input::Event(key.map_or(Event::Quit, Event::Key)),
        }
    }

    fn is_ready(&mut self) -> bool {
        true
    }

    fn show(&mut self, frame: Vec<u8>) {
        _ = self.frames.send(frame);
    }
}

/// The far end of a [`ChannelHost`].
struct SessionUnderTest {
    keys: UnboundedSender<Key>,
    frames: UnboundedReceiver<Vec<u8>>,
    screen: vt100::Parser,
    session: JoinHandle<()>,
}

impl SessionUnderTest {
    fn join(
        services: &Services,
        start: Start,
        opening: Opening,
        window: Window,
    ) -> SessionUnderTest {
        let (keys, typed) = unbounded_channel();
        let (drawn, frames) = unbounded_channel();
        let app = App::new(start, opening, window, Utc::now());
        let mut host = ChannelHost { keys: typed, frames: drawn };
        let services = services.clone();
        let session = tokio::spawn(async move { event_loop::run(app, &mut host, &services).await });
        let [rows, columns] = [window.rows, window.columns].map(|side| NonZero::new(side).unwrap());
        SessionUnderTest { keys, frames, screen: vt100::Parser::new(rows, columns, 0), session }
    }

    fn press(&mut self, keys: &str) -> &mut SessionUnderTest {
        for key in keys.split(' ') {
            self.keys.send(key.parse().unwrap()).unwrap();
        }
        self
    }

    async fn sees(&mut self, text: &str) -> &mut SessionUnderTest {
        let read = async {
            while !self.screen.screen().contents().contains(text) {
                self.screen.process(&self.frames.recv().await.unwrap());
            }
        };
        let seen = tokio::time::timeout(PATIENCE, read).await;
        assert!(seen.is_ok(), "no {text:?} in:\n{}", self.screen.screen().contents());
        self
    }
}

#[tokio::test]
async fn two_sessions_share_the_tables_and_a_panic_ends_only_its_own() {
    let folder = TempDir::new().unwrap();
    let services = services_in(&folder);
    let join = |name: &str, seed: u64, window: Window| {
        let mut start = Start { entropy: seeded_entropy(seed), ..start(name, "default") };
        start.settings.name = name.parse().ok();
        let quick = GamePlan { speed: Some(Speed::FASTEST), ..plan(Mode::CLASSIC) };
        SessionUnderTest::join(&services, start, Opening::Play(quick), window)
    };
    let mut ana = join("ana", 1, Window::new(80, 24));
    let mut bob = join("bob", 2, Window::new(140, 45));

    ana.press("Down").sees("Game over").await.press("b").sees("1 player").await;
    bob.press("Down").sees("Game over").await.press("b").sees("2 players").await.sees("ana").await;
    ana.sees("2 players").await.sees("bob").await;

    bob.press("Esc r").sees("Press an arrow key").await.press("Right");
    ana.keys.send(PANIC).unwrap();
    assert!(ana.session.await.unwrap_err().is_panic());
    bob.sees("Game over").await.press("b Right e y").sees("season 2").await.press("q");
    bob.session.await.unwrap();
    services.finish().unwrap();
}

#[cfg(unix)]
#[tokio::test]
async fn a_session_that_ends_takes_its_own_bot_with_it_and_no_other() {
    use std::io::Read;

    use zmica_match::{BotCommand, Steerer};

    let folder = TempDir::new().unwrap();
    let services = services_in(&folder);
    // Each bot holds a named pipe open, whose reader is told when the bot is gone.
    let join = async |name: &str, script: &str| {
        let pipe = folder.path().join(name);
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let line = shell_words::join([
            "sh",
            "-c",
            &format!("exec 3>$0; {script}"),
            pipe.to_str().unwrap(),
        ]);
        let bot = Some(Steerer::Program(BotCommand::new(&line, PATIENCE * 10).unwrap()));
        let opening = Opening::Watch(plan(Mode::CLASSIC));
        let mut visitor = SessionUnderTest::join(
            &services,
            Start { bot, ..start(name, "default") },
            opening,
            Window::new(80, 24),
        );
        visitor.press("Space").sees("Paused").await;
        (visitor, std::fs::File::open(pipe).unwrap())
    };
    let (mut ana, mut anas_bot) = join("ana", "exec sleep 60").await;
    let (mut bob, _pipe) = join("bob", "while read line; do echo R; done").await;

    let began = std::time::Instant::now();
    ana.press("q");
    ana.session.await.unwrap();
    assert_eq!(anas_bot.read(&mut [0]).unwrap(), 0);
    assert!(began.elapsed() < PATIENCE, "it was ended, and did not run out");
    bob.press("Space").sees("Hit the wall").await;
}
