//! Where the snakes and the first food lie.

use super::{ArenaSetup, ArenaSnake, Position, food};
use crate::game::{Board, Cell, Dice};

pub(super) const START_LENGTH: usize = 3;
/// A smaller square has no room for the eight places.
const SMALLEST_SQUARE: u32 = 7;
/// A square smaller than this has food beside the heads only for a few snakes.
const SMALLEST_ROOMY_SQUARE: u32 = 11;
const MOST_FED_WITHOUT_ROOM: usize = 4;

pub(super) fn position(setup: &ArenaSetup, dice: &mut Dice) -> Position {
    let size = setup.board.size();
    let is_open_square = size.width() == size.height() && setup.map.level().is_none();
    let side = Some(size.width()).filter(|&side| is_open_square && side >= SMALLEST_SQUARE);
    let mut heads = match side {
        Some(side) => fixed_places(side, dice),
        None => shuffled(free_places(&setup.floor).collect(), dice),
    };
    heads.truncate(setup.snakes);
    let snakes = heads.iter().map(|&head| ArenaSnake::new([head; START_LENGTH])).collect();
    let mut position = Position {
        rules: setup.rules,
        map: setup.map.clone(),
        hazard_rule: setup.hazard_rule,
        hazards: setup.floor.walls().collect(),
        ..Position::new(setup.board.clone(), snakes, Vec::new())
    };
    match side {
        _ if !setup.map.facts.has_food => {}
        Some(side) => {
            let is_crowded = side < SMALLEST_ROOMY_SQUARE
                && heads.len() > MOST_FED_WITHOUT_ROOM
                && setup.version >= ArenaSetup::OFFICIAL_FOOD;
            position.food = first_food(if is_crowded { &[] } else { &heads }, side, dice);
        }
        None => food::scatter(setup.snakes, &mut position, &setup.floor, dice),
    }
    setup.rules.0.opening.iter().for_each(|stage| stage(&mut position));
    position
}

/// Heads on one colour of the chequer can meet, and so all have the same chances.
pub(super) fn free_places(floor: &Board) -> impl Iterator<Item = Cell> + '_ {
    floor.food_cells().filter(|cell| (cell.x + cell.y) % 2 == 0)
}

/// The corners and the middles of the sides, one cell in. A coin says which four come first.
fn fixed_places(side: u32, dice: &mut Dice) -> Vec<Cell> {
    let (near, middle, far) = (1, (side - 1) / 2, side - 2);
    let corners = [(near, near), (near, far), (far, near), (far, far)];
    let middles = [(near, middle), (middle, near), (middle, far), (far, middle)];
    let mut groups = [corners, middles]
        .map(|group| shuffled(group.map(|(x, y)| Cell::new(x, y)).to_vec(), dice));
    groups.rotate_left(dice.below(2));
    groups.concat()
}

/// One diagonally beside each head, away from the centre and not in a corner, and one in the centre.
fn first_food(heads: &[Cell], side: u32, dice: &mut Dice) -> Vec<Cell> {
    let middle = (side - 1) / 2;
    let is_outward =
        |from: u32, to: u32| from != middle && to.abs_diff(middle) > from.abs_diff(middle);
    let is_edge = |at: u32| at == 0 || at == side - 1;
    let mut food = Vec::new();
    for head in heads {
        let diagonal = [head.x - 1, head.x + 1]
            .into_iter()
            .flat_map(|x| [head.y - 1, head.y + 1].map(|y| Cell::new(x, y)));
        let suits = |cell: &Cell| {
            let is_corner = is_edge(cell.x) && is_edge(cell.y);
            (is_outward(head.x, cell.x) || is_outward(head.y, cell.y))
                && !is_corner
                && !food.contains(cell)
        };
        let places = shuffled(diagonal.filter(suits).collect(), dice);
        food.extend(places.first());
    }
    food.push(Cell::new(middle, middle));
    food
}

fn shuffled(mut cells: Vec<Cell>, dice: &mut Dice) -> Vec<Cell> {
    for last in (1..cells.len()).rev() {
        cells.swap(last, dice.below(last + 1));
    }
    cells
}
