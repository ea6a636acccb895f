//! A game as the page's script reads it: what changes on the board at each move. `player.js`
//! describes the same fields.

use serde::Serialize;

use super::REPLAY_FILE;
use crate::Sight;
use crate::program::question;
use crate::runner::{Contest, Played};
use zmica_core::game::arena::{Arena, ArenaSnake};
use zmica_core::game::{Board, Cell, Direction, Game, Outcome, POISON, PORTAL};
use zmica_core::pilot::View;

/// Of a longer game only the end is shown, so that a page stays small.
const MOST_FRAMES: u64 = 3000;

#[derive(Serialize)]
pub(super) struct Film {
    width: u32,
    height: u32,
    /// The moves made before the first frame.
    start: u64,
    frames: Vec<FilmFrame>,
    replay: String,
    replay_file: &'static str,
    #[serde(skip)]
    pub(super) outcome: Option<Outcome>,
    #[serde(skip)]
    pub(super) last_question: Option<String>,
    #[serde(skip)]
    shown: Vec<CellLook>,
}

#[derive(Serialize)]
struct FilmFrame {
    /// The score, or in a duel the health.
    status: String,
    /// The student's answer to this position.
    answer: Option<char>,
    /// Each with the cell's index in reading order.
    changes: Vec<(usize, String)>,
}

/// What is on a cell, and for a part of a snake the way to the next towards its head.
type CellLook = (char, Option<Direction>);
const EMPTY: CellLook = ('.', None);

impl Film {
    pub(super) fn of(played: &Played, seat: usize, replay: String) -> Film {
        let size = played.fixture.contest.board().size();
        let mut film = Film {
            width: size.width(),
            height: size.height(),
            start: played.turns.saturating_sub(MOST_FRAMES),
            frames: Vec::new(),
            replay,
            replay_file: REPLAY_FILE,
            outcome: None,
            last_question: None,
            shown: vec![EMPTY; size.area()],
        };
        let turns = played.moves.chunks(played.fixture.seats.len()).map(Some).chain([None]);
        match &played.fixture.contest {
            Contest::Solo(setup) => {
                let mut game = Game::new(setup.clone());
                for (number, turn) in (0..).zip(turns) {
                    if number >= film.start {
                        film.add_solo(&game, turn.map(|turn| turn[seat]));
                    }
                    let is_last_asked =
                        number + u64::from(played.sides[seat].forfeit.is_none()) == played.turns;
                    if let Some(view) = View::of(&game).filter(|_| is_last_asked) {
                        film.last_question = String::from_utf8(question(Sight::Solo(view))).ok();
                    }
                    turn.inspect(|turn| game.step(turn[seat]));
                }
                film.outcome = game.outcome();
            }
            Contest::Arena(setup) => {
                let mut arena = Arena::new(setup);
                for (number, turn) in (0..).zip(turns) {
                    if number >= film.start {
                        film.add_duel(&arena, seat, turn.map(|turn| turn[seat]));
                    }
                    turn.inspect(|turn| arena.play_turn(turn));
                }
            }
        }
        film
    }

    fn add_solo(&mut self, game: &Game, answer: Option<Direction>) {
        let things = game.things().iter().map(|thing| {
            let letter = if thing.kind == POISON {
                'x'
            } else if thing.kind == PORTAL {
                'o'
            } else {
                '+'
            };
            (thing.cell, (letter, None))
        });
        let cells = (game.board().walls().map(|wall| (wall, ('#', None))))
            .chain(game.foods().iter().map(|&food| (food, ('*', None))))
            .chain(things)
            .chain(snake(game.board(), game.snake().cells().collect(), 'y'));
        self.add(game.board(), cells, format!("score {}", game.score()), answer);
    }

    fn add_duel(&mut self, arena: &Arena, seat: usize, answer: Option<Direction>) {
        let position = arena.position();
        let snakes = [(1 - seat, 't'), (seat, 'y')].into_iter().flat_map(|(seat, letter)| {
            snake(&position.board, position.snakes[seat].body.iter().copied().collect(), letter)
        });
        let is_deadly = |cell: Cell| position.damage_on(cell) >= ArenaSnake::FULL_HEALTH.into();
        let hazard = |(cell, _)| (cell, (if is_deadly(cell) { '#' } else { '~' }, None));
        let food = position.food.iter().map(|&food| (food, ('*', None)));
        let cells = position.hazards.iter().map(hazard).chain(food).chain(snakes);
        self.add(
            &position.board,
            cells,
            format!("health {}", position.snakes[seat].health),
            answer,
        );
    }

    fn add(
        &mut self,
        board: &Board,
        cells: impl Iterator<Item = (Cell, CellLook)>,
        status: String,
        answer: Option<Direction>,
    ) {
        let mut looks = vec![EMPTY; self.shown.len()];
        // A snake that has left the arena lies partly outside it.
        for (cell, look) in cells.filter(|(cell, _)| cell.x < self.width && cell.y < self.height) {
            looks[board.size().index(cell)] = look;
        }
        let changed = looks.iter().enumerate().filter(|&(index, look)| *look != self.shown[index]);
        let text = |&(letter, way): &CellLook| {
            [letter].into_iter().chain(way.map(Direction::letter)).collect()
        };
        let changes = changed.map(|(index, look)| (index, text(look))).collect();
        self.frames.push(FilmFrame { status, answer: answer.map(Direction::letter), changes });
        self.shown = looks;
    }
}

/// From the tail, so that the head is drawn last. Its letter is the capital.
fn snake(board: &Board, mut cells: Vec<Cell>, letter: char) -> Vec<(Cell, CellLook)> {
    cells.dedup();
    let body =
        cells.windows(2).rev().map(|pair| (pair[1], (letter, board.direction(pair[1], pair[0]))));
    body.chain(cells.first().map(|&head| (head, (letter.to_ascii_uppercase(), None)))).collect()
}
