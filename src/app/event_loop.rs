//! One person's visit: the async loop, over any input and output. Events come in, effects go out
//! to the services, and a frame follows each batch.

use std::time::{Duration, Instant};

use chrono::Utc;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::ticker::Ticker;
use crate::app::{App, Effect, Event, Report, ScreenChange, Ticket};
use crate::hosts::{CellEncoder, Frames};
use crate::services::{Connection, Reporter, Services};

/// The events that are handled between two frames at most, so that a flood cannot freeze the screen.
const BATCH: usize = 4096;
const LONGEST_BATCH: Duration = Duration::from_millis(4);

/// A terminal that a session runs on: this process's own, or one at the far end of a connection.
pub(crate) trait Host {
    type Encoder: CellEncoder;

    /// Waits for the next input. The session drops this future whenever something else happens
    /// first, so it must lose nothing by that.
    fn next(&mut self) -> impl Future<Output = Input> + Send;

    /// Whether the terminal has taken the last frame. One that is behind gets a single frame with
    /// all that it missed, after [`Input::CaughtUp`].
    fn is_ready(&mut self) -> bool;

    /// Starts to send a frame, and does not wait for it.
    fn show(&mut self, frame: Vec<u8>);

    /// Comes before each frame, for a host that shows more of the app than its cells.
    fn follow(&mut self, _app: &App) {}

    /// Starts an [`Effect::Echo`]. Only a visitor's screens ask for one.
    fn echo(&mut self, _ticket: Ticket) {}
}

pub(crate) enum Input {
    Event(Event),
    /// The terminal is ready for another frame.
    CaughtUp,
}

/// Runs `app` until it is left. A panic in here unwinds through nothing that other sessions use.
pub(crate) async fn run(app: App, host: &mut impl Host, services: &Services) {
    let frames = Frames::new(app.context.window);
    let (reporter, reports) = unbounded_channel();
    let connection = services.connect_as(app.context.player.role, &app.context.player.name);
    let mut session = Session {
        app,
        host,
        frames,
        ticker: Ticker::default(),
        connection,
        worked: Duration::ZERO,
        reporter: Reporter(reporter),
        reports,
    };
    session.draw();
    session.update(Event::Started);
    while !session.app.has_quit() {
        session.connection.wait_for_disk().await;
        session.draw();
        session.rest().await;
        session.handle_batch().await;
    }
}

struct Session<'a, H: Host> {
    app: App,
    host: &'a mut H,
    frames: Frames<H::Encoder>,
    ticker: Ticker,
    connection: Connection,
    /// The time spent on events and frames since the last rest.
    worked: Duration,
    reporter: Reporter,
    reports: UnboundedReceiver<Report>,
}

impl<H: Host> Session<'_, H> {
    /// A visitor who takes more than their share waits for it, so that nobody else has to.
    async fn rest(&mut self) {
        let rest = self.connection.rest_after(std::mem::take(&mut self.worked));
        if !rest.is_zero() {
            tokio::time::sleep(rest).await;
        }
    }

    /// Waits for one input, and then handles whatever else has come already.
    async fn handle_batch(&mut self) {
        let input = self.next_input().await;
        let is_a_key = matches!(input, Input::Event(Event::Key(_)));
        self.handle(input);
        // Nearly every frame is for a plain step, which nothing follows.
        if self.app.change == ScreenChange::Step && !is_a_key {
            return;
        }
        for _ in 1..BATCH {
            if self.app.has_quit() || self.worked > LONGEST_BATCH {
                return;
            }
            tokio::select! {
                biased;
                input = self.next_input() => self.handle(input),
                () = std::future::ready(()) => return,
            }
        }
    }

    /// Reports come first, so that a key finds the screen as the key before it left it. Keys come
    /// before the tick, so that a turn that has been typed is never a step late.
    async fn next_input(&mut self) -> Input {
        tokio::select! {
            biased;
            Some(report) = self.reports.recv() => Input::Event(Event::Report(report)),
            input = self.host.next() => input,
            event = self.ticker.next(self.app.glides()) => Input::Event(event),
            event = self.connection.next_event(self.app.follows_rankings()) => Input::Event(event),
        }
    }

    fn handle(&mut self, input: Input) {
        let Input::Event(event) = input else { return };
        // The window may have lost its contents, even if it is back at the size that it had.
        if let Event::Resized(window) = event {
            self.frames = Frames::new(window);
        }
        if let Event::Quit = event {
            self.connection.field.cut();
        }
        if let Event::Renamed(name) = &event {
            self.connection.rename(name);
        }
        self.update(event);
    }

    fn update(&mut self, event: Event) {
        let began = Instant::now();
        self.app.context.is_crowded = self.connection.is_crowded();
        let moves_the_game = !matches!(event, Event::Glided(_));
        let effects = self.app.update(event, Utc::now());
        for effect in &effects {
            match effect {
                Effect::Echo(ticket) => self.host.echo(*ticket),
                Effect::Copy(text) => self.frames.copy(text),
                _ => {}
            }
        }
        self.connection.run(effects, &self.reporter);
        if moves_the_game {
            self.connection.publish(self.app.change < ScreenChange::Anything, || self.app.show());
        }
        self.ticker.set_period(self.app.tick_period());
        self.worked += began.elapsed();
    }

    fn draw(&mut self) {
        if self.app.change == ScreenChange::Nothing || !self.host.is_ready() {
            return;
        }
        let began = Instant::now();
        let frame = self.frames.next(|frame| self.app.draw_changes(frame));
        if !frame.is_empty() {
            self.host.follow(&self.app);
            self.host.show(frame);
        }
        self.worked += began.elapsed();
    }
}
