//! The limits that take too long, or too much, to reach with the real binary.

#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../../../tests/cli/ssh.rs"]
mod client;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../../../tests/cli/display.rs"]
mod display;

use std::thread::{self, JoinHandle};

use tempfile::TempDir;
use tokio::io::{AsyncReadExt, copy_bidirectional};
use tokio::sync::oneshot;

use super::*;
use crate::app::Opening;
use crate::config::BoardChoice;
use crate::gameplay::GamePlan;
use client::{Link, PATIENCE, Screen};
use zmica_core::game::{Edges, Mode, Speed};
use zmica_core::league::League;
use zmica_core::pilot::PilotKind;
use zmica_match::Steerer;
use zmica_store::LeagueStore;

const SHORT: Duration = Duration::from_millis(300);
const DOWN: &str = "\x1b[B";

struct Running {
    address: SocketAddr,
    end: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    _folder: TempDir,
}

fn interpret(command: &str) -> Result<VisitorCommand> {
    let command = command.to_owned();
    Ok(VisitorCommand::Arcade(Box::new(move |start| {
        start.settings.speed = Speed::FASTEST;
        match command.as_str() {
            "" => return Ok(Opening::Title),
            "wall" => return Ok(Opening::Wall),
            "slow" => start.settings.speed = Speed::new(1)?,
            "wrapping" => start.settings.edges = Edges::Wrap,
            "race" => {
                start.settings.board = BoardChoice::Fit;
                let plan = GamePlan::new(Mode::CLASSIC, &start.settings);
                let pilots = [PilotKind::CHAMPION; 2].map(Steerer::SoloPilot);
                return Ok(Opening::Race(plan, Box::new(pilots)));
            }
            // The first game takes two numbers, and the next panics.
            "faulty" => {
                let mut numbers = 1..=2;
                start.entropy = Box::new(move || numbers.next().unwrap());
            }
            _ => {}
        }
        Ok(Opening::Play(GamePlan::new(Mode::CLASSIC, &start.settings)))
    })))
}

impl Running {
    fn start(limits: Limits) -> Running {
        let folder = TempDir::new().unwrap();
        let (data, (opened, address)) = (folder.path().to_owned(), std::sync::mpsc::channel());
        let (end, ended) = oneshot::channel();
        let server = thread::spawn(move || {
            let database = Database::for_test(&data);
            LeagueStore::new(&database).replace(League::new(100, 1)).unwrap();
            let server = Server::open(Options {
                listen: ([127, 0, 0, 1], 0).into(),
                web: None,
                database,
                data: data.to_owned(),
                config: ConfigPaths { settings: data.join("settings.toml") },
                host_key: HostKey::load(&data.join("key")).unwrap(),
                authorized_keys: None,
                time_zone: None,
                webhook: None,
                ladder: None,
                limits,
                interpreter: Arc::new(interpret),
            });
            let server = server.unwrap();
            opened.send(server.address().unwrap()).unwrap();
            server.run(async { _ = ended.await }).unwrap();
        });
        Running { address: address.recv().unwrap(), end: Some((end, server)), _folder: folder }
    }

    /// The link stays open for as long as the result is kept, and carries nothing.
    async fn start_a_game_and_go_silent(&self, command: &str) -> impl Sized + use<> {
        let relay = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (near, far, (freeze, frozen)) =
            (relay.local_addr().unwrap(), self.address, oneshot::channel::<()>());
        let relaying = tokio::spawn(async move {
            let mut ends =
                (relay.accept().await.unwrap().0, TcpStream::connect(far).await.unwrap());
            tokio::select! {
                _ = copy_bidirectional(&mut ends.0, &mut ends.1) => {}
                _ = frozen => {}
            }
            ends
        });
        let mut ana = Link::open(near, "ana", Some(1)).await.unwrap().enter(command).await;
        ana.shows("Press an arrow key").await.type_in(DOWN).await;
        ana.until("a step", |screen| !screen.contains("Press an arrow key")).await;
        freeze.send(()).unwrap();
        (relaying.await.unwrap(), ana)
    }

    async fn enter(&self, name: &str, key: u32, command: &str) -> Screen {
        Link::open(self.address, name, Some(key)).await.unwrap().enter(command).await
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((end, server)) = self.end.take().filter(|_| !thread::panicking()) {
            end.send(()).unwrap();
            server.join().unwrap();
        }
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn whoever_does_not_log_in_or_start_anything_is_hung_up_on() {
    let server = Running::start(Limits { login: 3 * SHORT, ..Limits::USUAL });
    let mut silent = TcpStream::connect(server.address).await.unwrap();
    timeout(PATIENCE, silent.read_to_end(&mut Vec::new())).await.unwrap().unwrap();
    let log_in_and_wait =
        async { Link::open(server.address, "ana", Some(1)).await?.0.await.context("ended") };
    let _hung_up_before_or_after_the_login = timeout(PATIENCE, log_in_and_wait).await.unwrap();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn an_idle_visitor_is_told_and_finds_their_game_again() {
    let server = Running::start(Limits { idle: 5 * SHORT, ..Limits::USUAL });
    let mut ana = server.enter("ana", 1, "slow").await;
    assert_eq!(ana.type_in("s ").await.ends().await, Some(0));
    ana.shows("idle for too long").await;
    server.enter("ana", 1, "").await.shows("Continue").await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_panic_ends_its_own_session_and_gives_the_terminal_back() {
    let server = Running::start(Limits::USUAL);
    let (mut ana, mut bob) =
        (server.enter("ana", 1, "faulty").await, server.enter("bob", 2, "play").await);
    bob.shows("Press an arrow key").await;
    assert_eq!(ana.shows("Press an arrow key").await.type_in(" r").await.ends().await, Some(1));
    ana.shows("has a fault").await;
    bob.type_in(DOWN).await.shows("Saved.").await.type_in("t").await.shows("only you").await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_client_that_stops_reading_is_dropped_and_a_flood_stops_nobody_else() {
    let server = Running::start(Limits { stall: 5 * SHORT, ..Limits::USUAL });
    let enter_large = async |name: &str, key: u32| {
        let link = Link::open(server.address, name, Some(key)).await.unwrap();
        link.enter_on("xterm-256color", [u32::MAX; 2], &[], "race").await
    };
    let (mut deaf, mut loud) = (enter_large("deaf", 1).await, enter_large("loud", 2).await);
    deaf.shows("champion").await.type_in(&"+".repeat(20)).await;
    // Pilots give way on a busy machine, so it takes repaints to be sure of filling its link.
    let repaint = async {
        let mut beat = tokio::time::interval(Duration::from_millis(10));
        while deaf.channel.data_bytes("\x0c").await.is_ok() {
            beat.tick().await;
        }
        std::future::pending().await
    };
    let flood = async {
        loop {
            loud.type_in(&"\x0c+\x1b[200~".repeat(100)).await.read().await;
        }
    };
    let mut ana = server.enter("ana", 3, "play").await;
    let play = async {
        ana.type_in(DOWN).await.shows("Saved.").await.type_in("t").await;
        ana.until("deaf to be gone", |screen| screen.contains("loud") && !screen.contains("deaf"))
            .await;
    };
    tokio::select! {
        () = play => {}
        () = repaint => {}
        _ = flood => {}
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_link_that_goes_silent_pauses_the_game_before_the_wall_and_saves_it() {
    let server = Running::start(Limits::USUAL);
    let _still_open = server.start_a_game_and_go_silent("slow").await;
    let mut again = server.enter("ana", 1, "").await;
    // The title looks for a saved game whenever it is come back to.
    while !again.shows("Today's challenge").await.text().contains("Continue") {
        again.type_in("b").await.shows("Esc back").await.type_in("t").await;
    }
    again.click("Continue").await.shows("Paused").await.type_in("a").await.shows("Game over").await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_silent_link_is_dropped_where_there_is_no_wall_too() {
    let server = Running::start(Limits { stall: 10 * SHORT, ..Limits::USUAL });
    let mut bob = server.enter("bob", 2, "").await;
    bob.click("Online").await.shows("Esc back").await;
    let _still_open = server.start_a_game_and_go_silent("wrapping").await;
    bob.shows("ana").await;
    bob.until("ana to be gone", |screen| !screen.contains("ana")).await;
    server.enter("ana", 1, "").await.shows("Continue").await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn after_too_many_wrong_codes_or_sign_ups_there_is_only_playing_as_a_guest() {
    let server = Running::start(Limits { codes_an_hour: 2, sign_ups_an_hour: 1, ..Limits::USUAL });
    let mut ana = server.enter("ana", 1, "").await;
    ana.click("Records").await.click("Link another key").await.shows("-").await;
    let text = ana.until("a code", |screen| screen.split_whitespace().any(is_code)).await.text();
    let code = text.split_whitespace().find(|word| is_code(word)).unwrap();

    let mut bob = server.enter("bob", 2, "").await;
    bob.shows("too many have signed up").await;
    bob.type_in("2222-2222-2222\r").await.shows("that code is wrong").await;
    bob.type_in("\x7f").await.type_in("bob\r").await.shows("too many have signed up").await;
    bob.type_in("3333-3333-3333\r").await.shows("that code is wrong").await;
    bob.type_in(&format!("{code}\r")).await.shows("too many wrong codes").await;
    bob.type_in("\x1b").await.shows("Playing as guest-").await;
}

fn is_code(word: &str) -> bool {
    zmica_store::LinkCode::parse(word).is_some()
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_wall_outlasts_a_visitor_who_came_later_and_was_idle() {
    let server = Running::start(Limits { idle: 5 * SHORT, ..Limits::USUAL });
    let mut wall = server.enter("tv", 2, "wall").await;
    wall.shows("Nobody yet").await;
    server.enter("ana", 1, "").await.shows("idle for too long").await;
    assert_eq!(wall.type_in("q").await.ends().await, Some(0));
    assert!(!wall.text().contains("idle"));
}
