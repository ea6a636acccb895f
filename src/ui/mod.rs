//! Drawing. Everything here is a function of `&App`.

mod ascii;
mod bars;
mod big_text;
mod board;
mod chrome;
mod look;
mod parts;
mod screens;
mod stage;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::screens::Screen;
use crate::app::{App, Shared};
use look::{Look, color};

/// What every drawing function needs: where to draw, in what styles, and what the screens share.
struct Canvas<'a> {
    buffer: &'a mut Buffer,
    look: &'a Look<'a>,
    cx: &'a Shared,
}

pub(crate) fn draw(app: &App, frame: &mut Frame<'_>) {
    let (window, look) = (frame.area(), Look::of(&app.shared.theme));
    let canvas = &mut Canvas { buffer: frame.buffer_mut(), look: &look, cx: &app.shared };
    let (ink, paper) = (color(look.palette.text), color(look.palette.background));
    canvas.buffer.content.iter_mut().for_each(|cell| (cell.fg, cell.bg) = (ink, paper));
    let footer_rows = u16::from(!matches!(app.top(), Screen::Screensaver(_)));
    let body = Rect { height: window.height.saturating_sub(footer_rows), ..window };
    let footer = Rect { y: body.bottom(), height: footer_rows, ..window };
    match app.lacking_room() {
        Some(needs) => chrome::too_small(canvas, window, needs),
        None => {
            screens::draw(canvas, body, app.backdrop());
            if let Screen::Help(_) = app.top() {
                screens::help(canvas, body, app.backdrop());
            }
            chrome::footer(canvas, footer, app.top());
            chrome::notice(canvas, body);
        }
    }
    if app.shared.theme.is_ascii {
        ascii::transliterate(canvas.buffer);
    }
}
