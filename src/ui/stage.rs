//! The layout that playing, watching and replays share: a board with a panel or a status line.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::Canvas;
use super::board::{self, Scene};
use super::parts::{centred, span, spread, window_of};
use crate::app::Window;
use crate::app::fit::{PANEL_COLUMNS, Stage};
use crate::game::{Game, Obstacle, Outcome};
use crate::league::TableId;
use crate::text::{clip, thousands};

/// The panel's text, without the gap before it.
pub(super) const PANEL_TEXT: u16 = PANEL_COLUMNS - 3;
const PANEL_ROWS: u16 = 20;

/// A labelled value. It takes a row of the panel, or a piece of the status line.
pub(super) struct Fact {
    label: &'static str,
    value: String,
    style: Option<Style>,
}

impl Fact {
    pub(super) fn new(label: &'static str, value: impl ToString) -> Fact {
        Fact { label, value: value.to_string(), style: None }
    }

    pub(super) fn styled(self, style: Style) -> Fact {
        Fact { style: Some(style), ..self }
    }

    /// The score, and what the game's mode shows beside it.
    pub(super) fn of_game(game: &Game) -> Vec<Fact> {
        let readings = game.readings().into_iter().map(|gauge| Fact::new(gauge.label, gauge.value));
        [Fact::new("Score", thousands(game.score()))].into_iter().chain(readings).collect()
    }
}

/// Where the parts of a game's screen are.
pub(super) struct Staged {
    /// With its border.
    pub(super) board: Rect,
    head: Rect,
    /// What is left of the panel. `None` if there is a status line.
    pub(super) panel: Option<Rect>,
    status: Line<'static>,
    status_area: Rect,
}

/// Draws the board and the heading. The caller adds its facts.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    scene: &Scene<'_>,
    table: &TableId,
) -> Staged {
    let size = scene.game.board().size();
    let Stage { scale, has_panel } =
        Stage::new(size, window_of(area).plus(0, 1), canvas.look.theme);
    let framed = scale.framed(size);
    let mut board = centred(area, if has_panel { framed } else { framed.plus(0, 1) });
    let mut panel = None;
    if has_panel {
        // The board has the very middle if the panel still fits beside it.
        board.x = board.x.min(area.right() - PANEL_COLUMNS - framed.columns);
        let rows = centred(area, framed.plus(0, PANEL_ROWS.saturating_sub(framed.rows)));
        panel = Some(Rect { x: board.right() + 2, width: PANEL_TEXT, ..rows });
    } else {
        (board.y, board.height) = (board.y + 1, framed.rows);
    }
    board::framed(canvas, board, scene, scale);
    let head = board::place_of(scene.game.snake().head(), board.inner(Margin::new(1, 1)), scale);
    let status_area = Rect { y: board.y.saturating_sub(1), height: 1, ..area };
    let mut staged = Staged { board, head, panel, status: Line::default(), status_area };
    staged
        .lines(canvas, [Line::styled(clip(&table.title(), PANEL_TEXT.into()), canvas.look.accent)]);
    staged
}

impl Staged {
    /// Adds rows to the panel, if there is one.
    pub(super) fn lines(
        &mut self,
        canvas: &mut Canvas<'_>,
        lines: impl IntoIterator<Item = Line<'static>>,
    ) {
        let Some(panel) = &mut self.panel else { return };
        for line in lines {
            canvas.put(*panel, line);
            (panel.y, panel.height) = (panel.y + 1, panel.height.saturating_sub(1));
        }
    }

    /// Adds a group of facts to the panel, or to the status line while they fit.
    pub(super) fn facts(&mut self, canvas: &mut Canvas<'_>, facts: impl IntoIterator<Item = Fact>) {
        let look = canvas.look;
        for Fact { label, value, style } in facts {
            let (label, value) = (span(label, look.dim), span(value, style.unwrap_or(look.strong)));
            if self.panel.is_some() {
                self.lines(canvas, [spread(label, value, PANEL_TEXT)]);
            } else if self.status.width() + label.width() + value.width() + 3
                <= self.status_area.width.into()
            {
                self.status.extend([" ".into(), label, " ".into(), value, " ".into()]);
            }
        }
        self.lines(canvas, [Line::default()]);
        if self.panel.is_none() {
            canvas.put(self.status_area, Line::raw(" ".repeat(self.status_area.width.into())));
            canvas.put(self.status_area, self.status.clone().centered());
        }
    }

    /// A place for a box of `size`: over the middle of the board, unless that would hide the head.
    pub(super) fn clear_of_head(&self, area: Rect, size: Window) -> Rect {
        let board = self.board;
        let middle = Rect {
            x: (board.x + board.width / 2).saturating_sub(size.columns / 2),
            y: (board.y + board.height / 2).saturating_sub(size.rows / 2),
            ..centred(area, size)
        };
        let near_head = self.head.outer(Margin::new(4, 2));
        let places = [
            middle,
            Rect { y: near_head.bottom(), ..middle },
            Rect { y: near_head.y.saturating_sub(size.rows), ..middle },
            Rect { x: near_head.right(), ..middle },
            Rect { x: near_head.x.saturating_sub(size.columns), ..middle },
        ];
        let hidden = |place: &Rect| place.intersection(near_head).area();
        places.map(|place| place.clamp(area)).into_iter().min_by_key(hidden).unwrap_or(middle)
    }

    /// A few words on the board's lower border, where they hide nothing but a crash into it.
    pub(super) fn banner(&self, canvas: &mut Canvas<'_>, text: &str, style: Style) {
        let is_low = self.head.bottom() + 1 >= self.board.bottom();
        banner(
            canvas,
            self.board,
            if is_low { self.board.y } else { self.board.bottom() - 1 },
            text,
            style,
        );
    }
}

pub(super) fn banner(canvas: &mut Canvas<'_>, board: Rect, y: u16, text: &str, style: Style) {
    let line = Line::from(span(format!(" {text} "), style.bold().reversed()));
    let width = line.width() as u16;
    let x = (board.x + board.width / 2).saturating_sub(width / 2);
    canvas.put(Rect::new(x, y, width, 1), line);
}

/// How a game ended, and whether that is good news.
pub(super) fn verdict(game: &Game) -> Option<(String, bool)> {
    Some(match game.outcome()? {
        Outcome::Won => (game.setup().mode().victory(game.steps()), true),
        Outcome::TimeUp => ("Time is up".to_owned(), true),
        Outcome::Died(crash) if crash.obstacle == Obstacle::Wall => {
            ("Hit the wall".to_owned(), false)
        }
        Outcome::Died(_) => ("Bit its own body".to_owned(), false),
    })
}
