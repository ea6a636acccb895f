//! What is typed, read on a thread so that the loop gets a burst as one batch.

#[cfg_attr(unix, path = "tty.rs")]
#[cfg_attr(not(unix), path = "console.rs")]
mod platform;

pub(super) use platform::report_mouse;

use std::io;
use std::thread;

use tokio::sync::mpsc::{Receiver, channel};

use crate::app::Event;
use crate::config::Key;
use crate::widgets::Window;

/// The inputs that may wait for the loop before reading does.
const BACKLOG: usize = 4096;
/// What a terminal that does not know its size is taken to have.
const USUAL_WINDOW: Window = Window::new(80, 24);

pub(super) enum Typed {
    Event(Event),
    Suspend,
    /// The window may have lost its contents, even if it is back at the size that it had.
    Repaint,
}

impl Typed {
    pub(super) fn key(key: Key) -> Vec<Typed> {
        vec![Typed::Event(Event::Key(key))]
    }

    /// What `letter` means with Ctrl held.
    pub(super) fn control(letter: char) -> Vec<Typed> {
        match letter.to_ascii_lowercase() {
            'c' => vec![Typed::Event(Event::Quit)],
            'z' => vec![Typed::Suspend],
            // It is a key too, for a screen that waits for any.
            'l' => vec![Typed::Repaint, Typed::Event(Event::Key(Key::Other))],
            'h' => Typed::key(Key::Backspace),
            'j' => Typed::key(Key::Enter),
            _ => Typed::key(Key::Other),
        }
    }
}

pub(super) fn window() -> io::Result<Window> {
    Ok(match crossterm::terminal::size()? {
        (0, _) | (_, 0) => USUAL_WINDOW,
        (columns, rows) => Window::new(columns, rows),
    })
}

/// The channel closes when the terminal has gone.
pub(super) fn start() -> Receiver<Typed> {
    let (deliver, inputs) = channel(BACKLOG);
    thread::spawn(move || {
        let mut keyboard = platform::Keyboard::default();
        while let Ok(batch) = keyboard.read() {
            if batch.into_iter().any(|typed| deliver.blocking_send(typed).is_err()) {
                return;
            }
        }
    });
    inputs
}
