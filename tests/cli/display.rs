//! What a terminal shows of the bytes that it is sent.

use std::num::NonZero;

use vt100::{Callbacks, Parser, Screen};

const SYNCHRONIZED_UPDATE: &[u16] = &[2026];

/// While a frame is arriving, the screen from before it. No test should judge half a frame.
#[derive(Default)]
struct HeldScreen(Option<Screen>);

impl Callbacks for HeldScreen {
    fn unhandled_csi(
        &mut self,
        screen: &mut Screen,
        _: Option<u8>,
        _: Option<u8>,
        parameters: &[&[u16]],
        action: char,
    ) {
        if parameters == [SYNCHRONIZED_UPDATE] {
            self.0 = (action == 'h').then(|| screen.clone());
        }
    }
}

pub struct Display {
    parser: Parser<HeldScreen>,
    /// Whether keys have been sent since the last wait.
    pub awaits_answer: bool,
}

fn side(characters: u16) -> NonZero<u16> {
    NonZero::new(characters).unwrap()
}

impl Display {
    pub fn new(columns: u16, rows: u16) -> Display {
        let parser = Parser::new_with_callbacks(side(rows), side(columns), 0, HeldScreen(None));
        Display { parser, awaits_answer: false }
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        self.parser.process(bytes);
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.set_size(side(rows), side(columns));
    }

    pub fn screen(&self) -> &Screen {
        self.parser.callbacks().0.as_ref().unwrap_or(self.parser.screen())
    }

    pub fn text(&self) -> String {
        self.screen().contents()
    }

    /// Refuses a wait after keys for something that was there before them. It would end at once,
    /// and the next keys would race with these: Esc and then `r` can arrive as Alt-r.
    #[track_caller]
    pub fn begin_wait(&mut self, what: &str, is_shown: impl Fn(&str) -> bool) {
        let is_stale = std::mem::take(&mut self.awaits_answer) && is_shown(&self.text());
        assert!(!is_stale, "{what:?} was there before the keys, in:\n{}", self.text());
    }
}
