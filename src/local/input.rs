//! crossterm's events as the app's.

use std::io;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tokio::sync::mpsc::{Receiver, channel};

use crate::app::Event;
use crate::config::Key;
use crate::widgets::Window;

/// How long after an Esc a `[` is taken for the rest of an arrow key that a slow link has split.
const SPLIT_SEQUENCE: Duration = Duration::from_millis(500);

/// The inputs that may wait for the loop before reading does.
const BACKLOG: usize = 4096;

pub(super) enum Typed {
    Event(Event),
    Suspend,
    /// The window may have lost its contents, even if it is back at the size that it had.
    Repaint,
}

/// How much of an arrow key has come as separate keys.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Split {
    Nothing,
    Esc(Instant),
    Bracket,
}

pub(super) fn window() -> io::Result<Window> {
    crossterm::terminal::size().map(|(columns, rows)| Window::new(columns, rows))
}

/// Reads the terminal on a thread. crossterm's `EventStream` would hand over one key at a time,
/// with a frame between any two, and take minutes over a megabyte.
pub(super) fn start(first_window: Window) -> Receiver<Typed> {
    let (deliver, inputs) = channel(BACKLOG);
    thread::spawn(move || {
        // crossterm hears of resizes only from its first poll on, which is after the first frame.
        let _is_listening = crossterm::event::poll(Duration::ZERO);
        if window().is_ok_and(|window| window != first_window) {
            _ = deliver.blocking_send(Typed::Repaint);
        }
        let mut split = Split::Nothing;
        while let Ok(raw) = crossterm::event::read() {
            let input = match raw {
                Raw::Key(key) if key.kind != KeyEventKind::Release => split.translate(key),
                Raw::Paste(text) => Some(Typed::Event(Event::Paste(text))),
                Raw::Resize(..) => Some(Typed::Repaint),
                Raw::FocusLost => Some(Typed::Event(Event::Distracted)),
                _ => None,
            };
            if input.is_some_and(|input| deliver.blocking_send(input).is_err()) {
                return;
            }
        }
    });
    inputs
}

impl Split {
    fn translate(&mut self, event: KeyEvent) -> Option<Typed> {
        // Ctrl and Alt together are AltGr, which types text.
        let modifiers = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let key = match (event.code, std::mem::replace(self, Split::Nothing)) {
            (KeyCode::Char(letter), _) if modifiers == KeyModifiers::CONTROL => {
                match letter.to_ascii_lowercase() {
                    'c' => return Some(Typed::Event(Event::Quit)),
                    'z' => return Some(Typed::Suspend),
                    'l' => return Some(Typed::Repaint),
                    'h' => Key::Backspace,
                    'j' => Key::Enter,
                    _ => Key::Other,
                }
            }
            (KeyCode::Char('['), Split::Esc(at)) if at.elapsed() < SPLIT_SEQUENCE => {
                *self = Split::Bracket;
                return None;
            }
            (KeyCode::Char('A'), Split::Bracket) | (KeyCode::Up, _) => Key::Up,
            (KeyCode::Char('B'), Split::Bracket) | (KeyCode::Down, _) => Key::Down,
            (KeyCode::Char('C'), Split::Bracket) | (KeyCode::Right, _) => Key::Right,
            (KeyCode::Char('D'), Split::Bracket) | (KeyCode::Left, _) => Key::Left,
            (KeyCode::Esc, _) => {
                *self = Split::Esc(Instant::now());
                Key::Esc
            }
            (KeyCode::Char(character), _) => Key::Char(character),
            (KeyCode::Enter, _) => Key::Enter,
            (KeyCode::Tab, _) => Key::Tab,
            (KeyCode::Backspace, _) => Key::Backspace,
            (KeyCode::Delete, _) => Key::Delete,
            (KeyCode::Home, _) => Key::Home,
            (KeyCode::End, _) => Key::End,
            (KeyCode::PageUp, _) => Key::PageUp,
            (KeyCode::PageDown, _) => Key::PageDown,
            (KeyCode::F(number), _) => Key::Function(number),
            _ => Key::Other,
        };
        Some(Typed::Event(Event::Key(key)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(codes: &[KeyCode]) -> Vec<Key> {
        let mut split = Split::Nothing;
        let key = |&code: &KeyCode| match split.translate(code.into())? {
            Typed::Event(Event::Key(key)) => Some(key),
            _ => None,
        };
        codes.iter().filter_map(key).collect()
    }

    #[test]
    fn an_arrow_that_arrives_in_pieces_is_still_an_arrow() {
        let [bracket, b] = ['[', 'B'].map(KeyCode::Char);
        assert_eq!(keys(&[KeyCode::Esc, bracket, b, b]), [Key::Esc, Key::Down, Key::Char('B')]);
        assert_eq!(keys(&[bracket, b]), [Key::Char('['), Key::Char('B')]);
    }
}
