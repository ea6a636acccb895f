//! A line of text that is being typed.

use tui_input::{Input, InputRequest};

use crate::config::Key;
use crate::text::is_printable;

/// Far more than any name, and little enough to draw.
const MAX_CHARACTERS: usize = 40;

#[derive(Debug, Default)]
pub(crate) struct TextField {
    pub(crate) input: Input,
    /// Why the text was refused, until it is changed.
    pub(crate) problem: Option<String>,
}

/// What a key did to a field.
pub(super) enum Typed {
    Edit,
    Done,
    Cancel,
}

impl TextField {
    pub(super) fn new(text: &str) -> TextField {
        TextField { input: Input::new(text.to_owned()), problem: None }
    }

    pub(super) fn text(&self) -> &str {
        self.input.value()
    }

    pub(super) fn press(&mut self, key: Key) -> Typed {
        let has_room = self.text().chars().count() < MAX_CHARACTERS;
        let request = match key {
            Key::Enter => return Typed::Done,
            Key::Esc => return Typed::Cancel,
            Key::Char(character) if has_room && is_printable(character) => {
                InputRequest::InsertChar(character)
            }
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home => InputRequest::GoToStart,
            Key::End => InputRequest::GoToEnd,
            _ => return Typed::Edit,
        };
        self.input.handle(request);
        self.problem = None;
        Typed::Edit
    }

    pub(super) fn paste(&mut self, text: &str) {
        for character in text.trim().chars().take(MAX_CHARACTERS) {
            self.press(Key::Char(character));
        }
    }

    /// Types `key` into an open field. Enter closes it and gives what `parse` makes of the text, or
    /// keeps it open with the problem; Esc closes it and gives nothing.
    pub(super) fn edit<T>(
        field: &mut Option<TextField>,
        key: Key,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let open = field.as_mut()?;
        let value = match open.press(key) {
            Typed::Edit => return None,
            Typed::Cancel => None,
            Typed::Done => {
                Some(parse(open.text()).map_err(|problem| open.problem = Some(problem)).ok()?)
            }
        };
        *field = None;
        value
    }
}
