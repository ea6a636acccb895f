//! The world grows and shrinks where its edges meet. Growing only moves things apart, so it is done
//! at once. Shrinking brings them nearer, so it goes a row and a column at a time.

use super::{FieldWorld, Patch};
use crate::field::ground::Ground;
use crate::field::torus::beside;
use crate::game::{Cell, Size};

/// For so many snakes, and each further one adds [`CELLS_A_SNAKE`].
pub(super) const SMALLEST: Size = Size::fixed(96, 72);
const SNAKES_IN_THE_SMALLEST: usize = 15;
/// Then one other is in sight on average. Each costs its watcher about 100 bytes a step.
const CELLS_A_SNAKE: usize = 1000;

/// Four by three, for as long as that fits.
pub(super) fn size_for(crowd: usize) -> Size {
    let area = SMALLEST.area() + crowd.saturating_sub(SNAKES_IN_THE_SMALLEST) * CELLS_A_SNAKE;
    let width = (area * 4 / 3).isqrt().min(Ground::SIDE);
    Size::fixed(width as u32, (area / width).min(Ground::SIDE) as u32)
}

impl FieldWorld {
    /// Goes towards the size that suits so many snakes. A few who come and go change nothing.
    pub fn make_room_for(&mut self, crowd: usize) {
        let (least, roomy) = (size_for(crowd), size_for(crowd + crowd / 8));
        let (width, height) = (self.size.width(), self.size.height());
        if width < least.width() || height < least.height() {
            self.size = Size::fixed(width.max(roomy.width()), height.max(roomy.height()));
            return;
        }
        let most = size_for(crowd + crowd / 4);
        if width > most.width() {
            let column = (0..height).map(|y| Cell::new(width - 1, y));
            self.cut_off(column, Size::fixed(width - 1, height));
        }
        if height > most.height() {
            let row = (0..self.size.width()).map(|x| Cell::new(x, height - 1));
            self.cut_off(row, Size::fixed(self.size.width(), height - 1));
        }
    }

    /// Unless a head is on `edge` or faces it. A snake that lies on it grows those cells back.
    fn cut_off(&mut self, edge: impl Iterator<Item = Cell>, smaller: Size) {
        let stays = |cell: &Cell| cell.x < smaller.width() && cell.y < smaller.height();
        let is_clear = self.snakes.values().all(|snake| {
            let head = snake.facts.head;
            stays(&head) && stays(&beside(head, snake.facts.heading, self.size))
        });
        if !is_clear {
            return;
        }
        for cell in edge {
            let patch = self.ground.get(cell);
            self.apples -= usize::from(patch == Patch::Apple);
            if let Some(snake) = patch.snake().and_then(|id| self.snakes.get_mut(&id)) {
                snake.body.retain(stays);
            }
            if patch != Patch::Bare {
                *self.ground.get_mut(cell) = Patch::Bare;
            }
        }
        self.size = smaller;
    }
}
