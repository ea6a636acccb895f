//! A visitor's screen as the host of a session. What a slow or silent link means for a game is
//! decided here, for both doors.

use std::collections::VecDeque;
use std::future::pending;
use std::pin::Pin;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, Sleep, sleep, timeout};

use super::Limits;
use crate::app::event_loop::{Host, Input};
use crate::app::{App, Event, Reply, Report, Ticket};
use crate::hosts::{CellEncoder, Typed};
use crate::widgets::Window;
use zmica_core::ranking::Name;

/// A game pauses when a frame or a ping has waited so long.
const STALL_NOTICED: Duration = Duration::from_secs(1);
/// Buffers take minutes of a game's small frames, so only a ping shows that nobody reads them. One
/// follows the last after so long while the screen changes, and while it stands still.
const PING_AFTER_FRAMES: Duration = Duration::from_secs(1);
const PING_WHEN_QUIET: Duration = Duration::from_secs(15);
/// A larger window shows the arcade in its top left corner.
const LARGEST_WINDOW: Window = Window::new(250, 80);

/// The window of a client that claims this size. One that does not know its size says 0.
pub(crate) fn remote_window(columns: u32, rows: u32) -> Window {
    let side = |asked: u32, usual: u16, most: u16| {
        if asked == 0 { usual } else { asked.min(most.into()) as u16 }
    };
    Window::new(
        side(columns, Window::USUAL.columns, LARGEST_WINDOW.columns),
        side(rows, Window::USUAL.rows, LARGEST_WINDOW.rows),
    )
}

/// The way to a visitor's screen and back.
pub(crate) trait Transport: Send {
    type Encoder: CellEncoder;

    fn window(&self) -> Window;

    /// Waits for the next thing to happen, and meanwhile sends what waits. It loses nothing if it
    /// is dropped half way.
    fn receive(&mut self) -> impl Future<Output = Received> + Send;

    /// Starts to send a frame. [`Received::Sent`] follows.
    fn send(&mut self, frame: Vec<u8>);

    /// Starts a round trip. Its [`Received::Pong`] follows every key that was pressed before.
    fn ping(&mut self);

    /// Gives up a link that is silent, and tells whether another may take its place.
    fn hang_up(&mut self) -> bool {
        false
    }

    /// See [`Host::follow`].
    fn follow(&mut self, _app: &App) {}
}

pub(crate) enum Received {
    Typed(Vec<Typed>),
    /// The window has a new size.
    Resized,
    Sent,
    Pong,
    /// The link has dropped, and [`Received::Back`] may follow.
    Lost,
    /// A new link has taken the place of the last, and its screen is empty.
    Back,
    Closed,
}

/// What the server does to a running session.
pub(super) enum SessionOrder {
    Rename(Name),
    Leave(Leaving),
}

/// Why a session ends, other than by its own Quit key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaving {
    Interrupted,
    Closed,
    /// The client has stopped reading or answering.
    Silent,
    Idle,
    Banned,
    Removed,
    /// Its person has removed the key or browser that it came by.
    KeyRemoved,
    /// Idle or closing, while games can be put neither on the disk nor in the database.
    Unsaved,
    ServerClosing,
}

impl Leaving {
    pub(crate) const BANNED: &str = "you have been banned from this server";

    /// What the visitor is told.
    pub(crate) fn farewell(self) -> Option<String> {
        let saved = "A game that you were playing is under Continue, unless you were a guest.";
        match self {
            Leaving::Interrupted | Leaving::Closed | Leaving::Silent => None,
            Leaving::Idle => Some(format!("You were idle for too long. {saved}")),
            Leaving::ServerClosing => Some(format!("The server is shutting down. {saved}")),
            Leaving::Banned => Some(Leaving::BANNED.to_owned()),
            Leaving::Removed => Some("The server's owner has removed your account.".to_owned()),
            Leaving::KeyRemoved => {
                Some("This key or browser has been removed from its account.".to_owned())
            }
            Leaving::Unsaved => Some(
                "The server has ended this visit, and cannot save: your latest games may be lost."
                    .to_owned(),
            ),
        }
    }
}

pub(super) struct RemoteHost<'a, T> {
    transport: &'a mut T,
    orders: mpsc::UnboundedReceiver<SessionOrder>,
    limits: Limits,
    /// Nobody types at a wall.
    pub(super) is_never_idle: bool,
    pub(super) leaving: Option<Leaving>,
    events: VecDeque<Event>,
    typed_at: Instant,
    /// Of the one frame that may wait for the client.
    sending_since: Option<Instant>,
    /// Whether the session has another.
    holds_frame_up: bool,
    /// Those that are unanswered, the oldest first, each with the echo that it is for.
    pings: VecDeque<(Instant, Option<Ticket>)>,
    pinged_at: Instant,
    has_shown_since_ping: bool,
    /// The start of the silence that has paused the game.
    noticed: Option<Instant>,
    lost_at: Option<Instant>,
    /// It may ring early, which is cheaper than setting it for every frame.
    timer: Pin<Box<Sleep>>,
}

impl<'a, T: Transport> RemoteHost<'a, T> {
    pub(super) fn new(
        transport: &'a mut T,
        orders: mpsc::UnboundedReceiver<SessionOrder>,
        limits: Limits,
    ) -> RemoteHost<'a, T> {
        RemoteHost {
            transport,
            orders,
            limits,
            is_never_idle: false,
            leaving: None,
            events: VecDeque::new(),
            typed_at: Instant::now(),
            sending_since: None,
            pings: VecDeque::new(),
            pinged_at: Instant::now(),
            has_shown_since_ping: false,
            noticed: None,
            lost_at: None,
            holds_frame_up: false,
            timer: Box::pin(sleep(Duration::ZERO)),
        }
    }

    pub(super) fn window(&self) -> Window {
        self.transport.window()
    }

    /// Lets the last frame go out whole, so that what follows is not taken for part of it. No
    /// echo is left to reach the next session.
    pub(super) async fn flush(&mut self) {
        let sent = async {
            while self.sending_since.is_some() {
                let received = self.transport.receive().await;
                self.handle(received);
            }
        };
        let _sent_or_stalled = timeout(STALL_NOTICED, sent).await;
        self.events.retain(|event| !matches!(event, Event::Report(_)));
        self.pings.iter_mut().for_each(|(_, echo)| *echo = None);
    }

    fn leave(&mut self, why: Leaving) {
        self.leaving.get_or_insert(why);
        self.events.push_back(Event::Quit);
    }

    fn handle(&mut self, received: Received) {
        match received {
            Received::Typed(typed) => {
                self.typed_at = Instant::now();
                typed.into_iter().for_each(|typed| self.queue(typed));
            }
            Received::Resized => self.queue(Typed::Repaint),
            Received::Sent => self.sending_since = None,
            Received::Pong => {
                let echo = self.pings.pop_front().and_then(|(_, echo)| echo);
                let reply = |ticket| Event::Report(Report::Reply(Reply::new(ticket, ())));
                self.events.extend(echo.map(reply));
            }
            Received::Lost => self.replace_link(Some(Instant::now())),
            Received::Back => {
                self.queue(Typed::Repaint);
                self.replace_link(None);
            }
            Received::Closed => {
                self.sending_since = None;
                self.leave(Leaving::Closed);
            }
        }
    }

    fn replace_link(&mut self, lost_at: Option<Instant>) {
        (self.lost_at, self.sending_since) = (lost_at, None);
        self.pings.clear();
        self.events.push_back(Event::Distracted);
    }

    fn queue(&mut self, typed: Typed) {
        match typed {
            Typed::Event(Event::Quit) => self.leave(Leaving::Interrupted),
            Typed::Event(event) => self.events.push_back(event),
            Typed::Suspend => self.events.push_back(Event::Suspended),
            Typed::Repaint => self.events.push_back(Event::Resized(self.window())),
        }
    }

    fn ping(&mut self, echo: Option<Ticket>) {
        (self.pinged_at, self.has_shown_since_ping) = (Instant::now(), false);
        self.pings.push_back((self.pinged_at, echo));
        self.transport.ping();
    }

    /// What is due next if nothing else happens, and when.
    fn alarm(&self) -> (Instant, Alarm) {
        if let Some(lost_at) = self.lost_at {
            return (lost_at + self.limits.resume, Alarm::Leave(Leaving::Closed));
        }
        let oldest_ping = self.pings.front().map(|&(sent, _)| sent);
        let link = match oldest_ping.into_iter().chain(self.sending_since).min() {
            Some(since) if self.noticed == Some(since) => {
                (since + self.limits.stall, Alarm::Leave(Leaving::Silent))
            }
            Some(since) => (since + STALL_NOTICED, Alarm::Pause(since)),
            None if self.has_shown_since_ping => (self.pinged_at + PING_AFTER_FRAMES, Alarm::Ping),
            None => (self.pinged_at + PING_WHEN_QUIET, Alarm::Ping),
        };
        let idle = (self.typed_at + self.limits.idle, Alarm::Leave(Leaving::Idle));
        if idle.0 < link.0 && !self.is_never_idle { idle } else { link }
    }
}

enum Alarm {
    Ping,
    /// For a silence that began then.
    Pause(Instant),
    Leave(Leaving),
}

impl<T: Transport> Host for RemoteHost<'_, T> {
    type Encoder = T::Encoder;

    async fn next(&mut self) -> Input {
        loop {
            if let Some(event) = self.events.pop_front() {
                return Input::Event(event);
            }
            let (due, alarm) = self.alarm();
            if due < self.timer.deadline() {
                self.timer.as_mut().reset(due);
            }
            tokio::select! {
                biased;
                Some(order) = self.orders.recv() => match order {
                    SessionOrder::Rename(name) => self.events.push_back(Event::Renamed(name)),
                    SessionOrder::Leave(why) => self.leave(why),
                },
                received = self.transport.receive() => {
                    let has_caught_up = matches!(received, Received::Sent) && self.holds_frame_up;
                    self.handle(received);
                    if has_caught_up {
                        return Input::CaughtUp;
                    }
                }
                () = &mut self.timer => match alarm {
                    _ if due > self.timer.deadline() => self.timer.as_mut().reset(due),
                    Alarm::Ping => self.ping(None),
                    Alarm::Pause(since) => {
                        self.noticed = Some(since);
                        self.events.push_back(Event::Distracted);
                    }
                    Alarm::Leave(Leaving::Silent) if self.transport.hang_up() => {
                        self.handle(Received::Lost);
                    }
                    Alarm::Leave(why) => self.leave(why),
                },
            }
        }
    }

    fn is_ready(&mut self) -> bool {
        self.holds_frame_up = self.sending_since.is_some() || self.lost_at.is_some();
        !self.holds_frame_up
    }

    fn follow(&mut self, app: &App) {
        self.transport.follow(app);
    }

    fn show(&mut self, frame: Vec<u8>) {
        (self.sending_since, self.has_shown_since_ping) = (Some(Instant::now()), true);
        self.transport.send(frame);
    }

    fn echo(&mut self, ticket: Ticket) {
        self.ping(Some(ticket));
    }
}

/// Waits for `future`, or for ever if there is none.
pub(crate) async fn or_never<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
