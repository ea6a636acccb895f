//! A position in plain letters, for a log as much as for a terminal.

use std::collections::HashMap;
use std::ops::Range;

use crate::widgets::Styles;
use zmica_core::game::{Cell, Direction};
use zmica_match::PositionTest;

/// Of a larger board, only so many cells around the head are shown.
const MOST_CELLS: u32 = 25;

/// Each snake has a letter, in capitals for its head. Each other part points towards the head.
pub(super) fn of(test: &PositionTest) -> String {
    let (position, size) = (&test.view.position, test.view.position.board.size());
    let mut marks: HashMap<Cell, String> = HashMap::new();
    marks.extend(position.hazards.iter().map(|(cell, _)| (cell, "#".to_owned())));
    for &food in &position.food {
        marks.entry(food).or_default().insert(0, '*');
    }
    let mut legend = String::new();
    for (seat, snake) in position.snakes.iter().enumerate() {
        let letter = if seat == test.seat { 'Y' } else { Styles::seat_letter(seat) };
        for (&ahead, &part) in snake.body.iter().zip(snake.body.iter().skip(1)) {
            if let Some(way) = position.board.direction(part, ahead) {
                marks.insert(part, format!("{}{}", letter.to_ascii_lowercase(), arrow(way)));
            }
        }
        marks.insert(snake.head(), letter.to_string());
        let name = if seat == test.seat { "you" } else { test.view.players[seat].name.as_str() };
        legend +=
            &format!("  {letter}  {name}: length {}, health {}\n", snake.length(), snake.health);
    }
    let head = position.snakes[test.seat].head();
    let mut picture = String::new();
    for y in around(head.y, size.height()) {
        let mark = |x| format!("{:3}", marks.get(&Cell::new(x, y)).map_or(".", String::as_str));
        let row = String::from_iter(around(head.x, size.width()).map(mark));
        picture += &format!("  {}\n", row.trim_end());
    }
    let hazard = if position.hazards.iter().next().is_some() { ", # hazard" } else { "" };
    let part = if size.width().max(size.height()) > MOST_CELLS { "a part of " } else { "" };
    let (turn, rules) = (position.turn, position.rules.name());
    format!("{picture}\n{legend}  Turn {turn}, {rules} rules, {part}{size}; * food{hazard}\n")
}

fn around(middle: u32, side: u32) -> Range<u32> {
    let end = (middle + MOST_CELLS.div_ceil(2)).max(MOST_CELLS).min(side);
    end.saturating_sub(MOST_CELLS)..end
}

fn arrow(way: Direction) -> char {
    ['<', '>', '^', 'v'][way as usize]
}
