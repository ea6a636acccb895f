//! The board alone.

use ratatui::layout::Rect;

use crate::app::fit::Scale;
use crate::app::screens::Screensaver;
use crate::ui::Canvas;
use crate::ui::board::{self, Scene};
use crate::ui::parts::{centred, window_of};

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, screensaver: &Screensaver) {
    let (theme, scene) = (canvas.look.theme, Scene::of_flight(&screensaver.demo.flight, canvas.cx));
    let size = scene.game.board().size();
    let scale =
        Scale::largest(size, window_of(area).plus(2, 2), theme).unwrap_or(Scale::smallest(theme));
    board::bare(canvas, centred(area, scale.bare(size)), &scene, scale);
}
