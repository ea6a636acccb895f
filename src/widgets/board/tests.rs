use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::widgets::Widget;

use super::*;
use crate::config::{Capabilities, Colour, ColourDepth, Glyphs, Theme, themes};
use crate::widgets::styles::color;
use zmica_core::game::arena::{ArenaSnake, Position};
use zmica_core::game::{Board, Cell, Direction, Game, Size, Snake};
use zmica_core::pilot::arena::Looks;

fn all_themes() -> impl Iterator<Item = Theme> {
    themes::list("no folder".as_ref()).into_iter().map(|listed| listed.item.unwrap())
}

/// A snake that heads left along the second row of a 6x4 board, under its own tail.
fn hairpin() -> Game {
    let cells = [(2, 1), (3, 1), (4, 1), (4, 0), (3, 0)].map(|(x, y)| Cell::new(x, y));
    Game::with_snake(Board::open(Size::clamped(6, 4)), Snake::new(cells, Direction::Left))
}

fn drawn(scene: Scene<'_>, scale: Scale, styles: &Styles) -> Buffer {
    let size = scale.bare(scene.game.board().size());
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.columns, size.rows));
    BoardView::new(scene, scale, styles).without_border().render(buffer.area, &mut buffer);
    buffer
}

fn characters(buffer: &Buffer, scale: Scale, cell: Cell) -> Vec<ratatui::buffer::Cell> {
    scale.place_of(cell, buffer.area).positions().map(|position| buffer[position].clone()).collect()
}

#[test]
fn every_theme_has_a_chequer_eyes_and_lines_between_coils_at_every_size() {
    let game = hairpin();
    for theme in all_themes().filter(|theme| !theme.is_ascii) {
        let sides: &[u16] = if theme.palette.is_some() { &[2, 3, 4] } else { &[2, 4] };
        let styles = Styles::of(theme, true);
        for &side in sides {
            let (scale, what) = (Scale::Pixels(side), format!("{} at {side}", styles.theme.id));
            let buffer = drawn(Scene::of(&game), scale, &styles);
            let at = |x: u32, y: u32| characters(&buffer, scale, Cell::new(x, y));
            let has_line = |x: u32, y: u32| {
                at(x, y).iter().any(|drawn| {
                    drawn.modifier.contains(Modifier::UNDERLINED) || drawn.symbol() == "─"
                })
            };
            assert_ne!(at(0, 2), at(1, 2), "{what}");
            assert!(at(2, 1).iter().any(|drawn| ":•●".contains(drawn.symbol())), "{what}");
            // In an odd size two colours in one character need no line between them.
            assert!(has_line(3, 0) || side == 3 && at(3, 0)[3].symbol() == "▄", "{what}");
            assert!(!has_line(4, 0), "{what}: joined parts have none");
        }
    }
}

#[test]
fn a_gliding_head_reaches_into_the_next_cell_and_its_eyes_stay_in_its_own() {
    let styles = Styles::of(all_themes().next().unwrap(), true);
    let (game, head) = (hairpin(), color(styles.palette.head));
    for (facing, ahead) in [(Direction::Left, Cell::new(1, 1)), (Direction::Down, Cell::new(2, 2))]
    {
        for scale in [2, 4].map(Scale::Pixels) {
            let [before, halfway] = [0, Glide::PARTS / 2].map(|part| {
                drawn(
                    Scene { facing, glide: Some(Glide(part)), ..Scene::of(&game) },
                    scale,
                    &styles,
                )
            });
            let has_head = |buffer: &Buffer| {
                characters(buffer, scale, ahead)
                    .iter()
                    .any(|drawn| [drawn.fg, drawn.bg].contains(&head))
            };
            assert!(!has_head(&before) && has_head(&halfway));
            let eyes = |drawn: &[ratatui::buffer::Cell]| {
                drawn.iter().filter(|drawn| ":•●".contains(drawn.symbol())).count()
            };
            let own = eyes(&characters(&halfway, scale, game.snake().head()));
            assert!(own > 0 && own == eyes(&halfway.content));
            let tail = |buffer: &Buffer| characters(buffer, scale, game.snake().tail());
            assert_ne!(tail(&before), tail(&halfway));
        }
    }
}

#[test]
fn no_half_block_has_anything_but_the_ground_behind_it() {
    let (styles, game) = (Styles::of(all_themes().next().unwrap(), true), hairpin());
    let grounds = [styles.palette.floor, styles.palette.chequer, Default::default()].map(color);
    let scene = Scene { facing: Direction::Down, glide: Some(Glide(1)), ..Scene::of(&game) };
    let mut buffer = Buffer::empty(Rect::new(0, 0, 14, 6));
    BoardView::new(scene, Scale::Pixels(2), &styles).render(buffer.area, &mut buffer);
    let halves = buffer.content.iter().filter(|drawn| "▀▄".contains(drawn.symbol()));
    assert_eq!(halves.clone().count(), 2 * 14 + 2);
    for drawn in halves {
        assert!(grounds.contains(&drawn.bg) && drawn.modifier.is_empty(), "{drawn:?}");
    }
}

#[test]
fn the_floor_a_hazard_and_a_deadly_one_all_differ_in_every_theme_at_every_size() {
    let snake = ArenaSnake::new([Cell::new(0, 4)]);
    let mut position = Position::new(Board::open(Size::clamped(6, 6)), vec![snake], Vec::new());
    let [floor, hazard, deadly] = [0, 2, 4].map(|x| Cell::new(x, 0));
    position.hazards = [hazard].into_iter().chain([deadly; 8]).collect();
    let depths =
        [ColourDepth::Indexed, ColourDepth::Basic(16), ColourDepth::Basic(8), ColourDepth::None];
    for (theme, colours) in
        all_themes().flat_map(|theme| depths.map(|depth| (theme.clone(), depth)))
    {
        let theme = Capabilities { colours, has_unicode: true }.degrade(theme, Glyphs::Unicode);
        let styles = Styles::of(theme, true);
        for &scale in Scale::all(&styles.theme) {
            let mut buffer = Buffer::empty(Rect::new(0, 0, 24, 12));
            let scene = ArenaScene { position: &position, facings: Vec::new(), glide: None };
            BoardView::new(scene, scale, &styles).without_border().render(buffer.area, &mut buffer);
            let seen = [floor, hazard, deadly].map(|cell| {
                let look = |it: &ratatui::buffer::Cell| {
                    (it.symbol().to_owned(), it.bg, (it.symbol() != " ").then_some(it.fg))
                };
                Vec::from_iter(characters(&buffer, scale, cell).iter().map(look))
            });
            let differ = seen[0] != seen[1] && seen[1] != seen[2] && seen[0] != seen[2];
            assert!(differ, "{} in {colours:?} at {scale:?}", styles.theme.id);
        }
    }
}

#[test]
fn a_bot_has_its_own_colour_unless_that_is_taken_or_cannot_be_seen() {
    let wishes = ["#3070ff", "", "#3474f8", "#000000", "#ff8800", "#888888", "red"];
    let looks = wishes.map(|color| Looks { color: color.into(), head: "".into(), tail: "".into() });
    for theme in all_themes().filter(|theme| ["default", "colourblind"].contains(&&*theme.id)) {
        let usual = Styles::of(theme, true);
        let styles = usual.for_seats(looks.iter().map(Some));
        let is_own = |seat: usize| wishes[seat].parse::<Colour>() == Ok(styles.seat_colour(seat));
        let own = Vec::from_iter((0..wishes.len()).filter(|&seat| is_own(seat)));
        assert_eq!(own, if usual.theme.id == "default" { vec![0] } else { vec![] });
        assert_eq!(styles.seat_colour(1), usual.seat_colour(1), "orange, which the fifth wanted");
    }
}
