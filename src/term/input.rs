//! crossterm's events as the app's.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{Event as Raw, EventStream, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use futures_util::StreamExt;

use crate::app::{Event, Window};
use crate::config::Key;

/// How long after an Esc a `[` is taken for the rest of an arrow key that a slow link has split.
const SPLIT_SEQUENCE: Duration = Duration::from_millis(500);

pub(super) enum Input {
    Event(Event),
    Suspend,
    Repaint,
}

/// How much of an arrow key has come as separate keys.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Split {
    Nothing,
    Esc(Instant),
    Bracket,
}

pub(super) struct Keyboard {
    events: EventStream,
    split: Split,
}

pub(super) fn window() -> io::Result<Window> {
    crossterm::terminal::size().map(|(columns, rows)| Window::new(columns, rows))
}

impl Keyboard {
    pub(super) fn new() -> Keyboard {
        Keyboard { events: EventStream::new(), split: Split::Nothing }
    }

    pub(super) async fn next(&mut self) -> Input {
        loop {
            let event = match self.events.next().await {
                Some(Ok(Raw::Key(key))) if key.kind != KeyEventKind::Release => {
                    match self.translate(key) {
                        Some(input) => return input,
                        None => continue,
                    }
                }
                Some(Ok(Raw::Paste(text))) => Event::Paste(text),
                Some(Ok(Raw::Resize(columns, rows))) => Event::Resized(Window::new(columns, rows)),
                Some(Ok(Raw::FocusLost)) => Event::Distracted,
                Some(Ok(_)) => continue,
                Some(Err(_)) | None => Event::Quit,
            };
            return Input::Event(event);
        }
    }

    fn translate(&mut self, event: KeyEvent) -> Option<Input> {
        // Ctrl and Alt together are AltGr, which types text.
        let modifiers = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let key = match (event.code, std::mem::replace(&mut self.split, Split::Nothing)) {
            (KeyCode::Char(letter), _) if modifiers == KeyModifiers::CONTROL => {
                match letter.to_ascii_lowercase() {
                    'c' => return Some(Input::Event(Event::Quit)),
                    'z' => return Some(Input::Suspend),
                    'l' => return Some(Input::Repaint),
                    'h' => Key::Backspace,
                    'j' => Key::Enter,
                    _ => return None,
                }
            }
            (KeyCode::Char('['), Split::Esc(at)) if at.elapsed() < SPLIT_SEQUENCE => {
                self.split = Split::Bracket;
                return None;
            }
            (KeyCode::Char('A'), Split::Bracket) | (KeyCode::Up, _) => Key::Up,
            (KeyCode::Char('B'), Split::Bracket) | (KeyCode::Down, _) => Key::Down,
            (KeyCode::Char('C'), Split::Bracket) | (KeyCode::Right, _) => Key::Right,
            (KeyCode::Char('D'), Split::Bracket) | (KeyCode::Left, _) => Key::Left,
            (KeyCode::Esc, _) => {
                self.split = Split::Esc(Instant::now());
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
            _ => return None,
        };
        Some(Input::Event(Event::Key(key)))
    }
}
