//! The board. A game becomes a picture of tiles, and the tiles become pixels with marks on them,
//! or letters.

mod arena_scene;
mod border;
mod canvas;
mod end_animation;
mod field_scene;
mod glide;
mod hazard;
mod letters;
mod marks;
mod miniature;
mod picture;
mod pixels;
mod scale;
mod scene;
#[cfg(test)]
mod tests;

pub(crate) use arena_scene::ArenaScene;
pub(crate) use end_animation::EndAnimation;
pub(crate) use field_scene::{DrawnScene, FieldScene};
pub(crate) use glide::Glide;
pub(crate) use miniature::Miniature;
pub(crate) use scale::Scale;
pub(crate) use scene::Scene;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};

use super::Styles;
use border::Border;
use marks::Marks;
use picture::{Picture, Subject};

/// A game's board. Its area is the size that [`Scale::framed`] gives, or [`Scale::bare`] without
/// the border. In a smaller one it shows its top left part.
pub(crate) struct BoardView<'a> {
    picture: Picture,
    scale: Scale,
    styles: &'a Styles,
    has_border: bool,
    banner: Option<Span<'a>>,
}

impl<'a> BoardView<'a> {
    pub(crate) fn new(game: impl Subject, scale: Scale, styles: &'a Styles) -> BoardView<'a> {
        let picture = game.picture(scale, styles);
        BoardView { picture, scale, styles, has_border: true, banner: None }
    }

    pub(crate) fn without_border(self) -> BoardView<'a> {
        BoardView { has_border: false, ..self }
    }

    /// A few words on the border, where they hide nothing.
    pub(crate) fn banner(self, banner: Option<Span<'a>>) -> BoardView<'a> {
        BoardView { banner, ..self }
    }

    /// Draws only where something lies now or `cover` has something, and tells where. `cover` then
    /// has what lies there now. With `None` it draws all, and its border too.
    pub(crate) fn render_changes(
        self,
        area: Rect,
        buffer: &mut Buffer,
        cover: &mut Option<Vec<Rect>>,
    ) -> Vec<Rect> {
        let inside = area.inner(Margin::new(self.has_border.into(), self.has_border.into()));
        let place_of = |(cell, _)| self.scale.place_of(cell, inside).intersection(inside);
        let covered = Vec::from_iter(self.picture.tiles().map(place_of));
        let Some(mut drawn) = cover.replace(covered) else {
            self.render(area, buffer);
            return vec![area];
        };
        self.render_cells(inside, &drawn, buffer);
        drawn.extend(cover.iter().flatten());
        drawn
    }

    fn render_cells(&self, area: Rect, floor: &[Rect], buffer: &mut Buffer) {
        let (picture, styles) = (&self.picture, self.styles);
        let Scale::Pixels(side) = self.scale else {
            return letters::paint(picture, self.scale, area, styles, buffer);
        };
        pixels::paint(picture, side, area, floor, styles, buffer);
        if side >= 2 {
            Marks { picture, side, area, styles, buffer }.draw();
        } else {
            marks::draw_in_halves(picture, area, buffer);
        }
    }

    /// It may be wider than a small board.
    fn render_banner(&self, banner: &Span<'_>, area: Rect, buffer: &mut Buffer) {
        let y = if self.picture.is_bottom_busy { area.y } else { area.bottom().saturating_sub(1) };
        let style = self.styles.text.patch(banner.style).bold().reversed();
        let text = Span::styled(format!(" {banner} "), style);
        let width = text.width() as u16;
        let x = (area.x + area.width / 2).saturating_sub(width / 2);
        let place = Rect::new(x, y, width, 1).clamp(buffer.area);
        Clear.render(place, buffer);
        text.render(place, buffer);
    }
}

impl Widget for BoardView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if !self.has_border {
            return self.render_cells(area, &[area], buffer);
        }
        self.render_cells(area.inner(Margin::new(1, 1)), &[area], buffer);
        Border { picture: &self.picture, scale: self.scale, styles: self.styles }
            .render(area, buffer);
        if let Some(banner) = &self.banner {
            self.render_banner(banner, area, buffer);
        }
    }
}
