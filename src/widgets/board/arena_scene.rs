//! A round of the arena as a picture.

use super::hazard::HazardLook;
use super::picture::{Picture, SnakeLook, Subject, Tile, TileKind};
use super::{Glide, Scale};
use crate::widgets::styles::Styles;
use zmica_core::game::arena::{ArenaSnake, Position};
use zmica_core::game::{Cell, Direction};

pub(crate) struct ArenaScene<'a> {
    pub(crate) position: &'a Position,
    /// The way of each snake's next move, as far as it is known.
    pub(crate) facings: Vec<Direction>,
    pub(crate) glide: Option<Glide>,
}

impl ArenaScene<'_> {
    fn add_snake(&self, seat: usize, snake: &ArenaSnake, picture: &mut Picture, styles: &Styles) {
        let mut cells: Vec<Cell> = snake.body.iter().copied().collect();
        cells.dedup();
        let known = self.facings.get(seat).copied().filter(|_| snake.is_alive());
        let colour = styles.seat_colour(seat);
        let look = SnakeLook {
            facing: known.unwrap_or(snake.heading),
            is_alive: snake.is_alive(),
            is_growing: cells.len() < snake.length(),
            letter: Some(Styles::seat_letter(seat)),
            colour_at: |index: usize| {
                if snake.is_alive() || index == 0 { colour } else { styles.palette.dim }
            },
        };
        picture.add_snake(cells.into_iter(), look);
    }
}

impl Subject for ArenaScene<'_> {
    fn picture(&self, _: Scale, styles: &Styles) -> Picture {
        let position = self.position;
        let mut picture = Picture::new(&position.board, styles);
        picture.glide = self.glide.filter(|_| !position.is_over());
        let size = position.board.size();
        for (cell, stack) in position.hazards.iter() {
            let look = HazardLook::of(i64::from(position.hazard_rule.damage) * i64::from(stack));
            picture.hazards.resize(size.area(), None);
            picture.hazards[size.index(cell)] = Some(look);
            picture.set(cell, Tile::new(TileKind::Hazard(look), look.ink(&styles.palette)));
        }
        for &food in &position.food {
            picture.set(food, Tile::new(TileKind::Food, styles.palette.food));
        }
        // A snake that has just gone out shows for one turn, and on top, so that its end can be seen.
        let has_just_ended = |(_, snake): &(usize, &ArenaSnake)| {
            snake.out.is_some_and(|out| out.turn == position.turn)
        };
        let ended = position.snakes.iter().enumerate().filter(has_just_ended);
        for (seat, snake) in position.living().chain(ended) {
            self.add_snake(seat, snake, &mut picture, styles);
        }
        picture
    }
}
