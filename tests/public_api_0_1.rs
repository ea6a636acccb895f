//! A program written against 0.1.0. It names every public function, type, field, variant and trait
//! of that release, with its signature. It is never edited: if it stops compiling, so has
//! somebody's program.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;

use zmica::game::{
    Board, Cell, Crash, Direction, Edges, Game, Obstacle, Outcome, Score, Setup, Size, SizeError,
    Snake, Zmica,
};
use zmica::pilot::{self, Forfeit, Pilot, View};
use zmica::sim::{Comparison, Summary};

fn shareable<T: Clone + Debug + Send + Sync + Unpin>() {}
fn comparable<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Eq>() {}
fn plain<T: Copy + Debug + Send + Sync + Eq>() {}
fn key<T: Copy + Debug + Send + Sync + Eq + Hash>() {}
fn ordered<T: Copy + Debug + Send + Sync + Ord + Hash>() {}
fn printable<T: Display>() {}
fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

/// The compiler does the checking.
const _: fn() = || {
    let _: fn() -> ExitCode = zmica::run;
    let _: (zmica::Cell, zmica::Direction) = (Cell::new(0, 0), Direction::Up);
    let _: (zmica::Score, zmica::Zmica<2>) = (Score(0), Zmica::<2>::new());
    ordered::<Cell>();
    ordered::<Size>();
    ordered::<Score>();
    key::<Direction>();
    key::<Edges>();
    plain::<Crash>();
    plain::<Obstacle>();
    plain::<Outcome>();
    comparable::<Board>();
    comparable::<Setup>();
    shareable::<Game>();
    shareable::<Snake>();
    shareable::<Zmica<5>>();
    shareable::<View<'static>>();
    shareable::<Comparison>();
    shareable::<Summary>();
    error::<SizeError>();
    error::<Forfeit>();
    printable::<Size>();
    printable::<Score>();
    printable::<Zmica<5>>();
    printable::<Comparison>();
};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

#[test]
fn cells_and_directions() {
    const CORNER: Cell = Cell::new(0, 0);
    let Cell { x, y }: Cell = Cell { x: 2u32, y: 3u32 };
    assert_eq!(CORNER.distance(Cell::new(x, y)), 5u32);
    assert_eq!(BTreeSet::from([Cell::new(1, 0), Cell::new(0, 1)]).first(), Some(&Cell::new(0, 1)));

    let all: [Direction; 4] = Direction::ALL;
    // A match with no wildcard: a fifth direction would break it.
    let letter = |direction| match direction {
        Direction::Left => 'L',
        Direction::Right => 'R',
        Direction::Up => 'U',
        Direction::Down => 'D',
    };
    assert_eq!(all.map(letter), all.map(Direction::letter));
    assert_eq!(all.map(|direction| direction as usize), [0, 1, 2, 3]);
    assert_eq!(Direction::from_letter('U').map(Direction::opposite), Some(Direction::Down));
}

#[test]
fn sizes() {
    let made: Result<Size, SizeError> = Size::new(3u32, 2u32);
    let made = made.unwrap();
    assert_eq!((made.width(), made.height(), made.area()), (3u32, 2u32, 6usize));
    assert_eq!(
        made.cells().map(|cell| made.index(cell)).collect::<Vec<usize>>(),
        [0, 1, 2, 3, 4, 5]
    );
    assert_eq!((made.to_string(), size("3x2")), ("3x2".to_owned(), made));
    assert_eq!("three".parse::<Size>(), Err(SizeError::Malformed));
    assert_eq!(Size::new(1, 5), Err(SizeError::OutOfRange));
}

#[test]
fn boards() {
    let (open, round) = (Board::open(size("4x3")), Board::with_edges(size("4x3"), Edges::Wrap));
    let wraps = |board: &Board| match board.edges() {
        Edges::Solid => false,
        Edges::Wrap => true,
    };
    assert_eq!((wraps(&open), wraps(&round), Edges::default()), (false, true, Edges::Solid));
    assert_eq!(open.size(), size("4x3"));
    assert_eq!([open.is_wall(Cell::new(3, 0)), open.is_wall(Cell::new(4, 0))], [false, true]);
    assert_eq!(open.walls().collect::<Vec<Cell>>(), []);
    assert_eq!(open.neighbour(Cell::new(0, 0), Direction::Left), None);
    assert_eq!(round.direction(Cell::new(0, 0), Cell::new(3, 0)), Some(Direction::Left));
    let around: Vec<(Direction, Cell)> = open.neighbours(Cell::new(0, 0)).collect();
    assert_eq!(around, [(Direction::Right, Cell::new(1, 0)), (Direction::Down, Cell::new(0, 1))]);
}

#[test]
fn a_game_and_its_snake() {
    let mut game = Game::new(Setup::classic(Board::open(size("10x10")), 7u64));
    let (board, snake, food): (&Board, &Snake, Option<Cell>) =
        (game.board(), game.snake(), game.food());
    assert_eq!((board.size(), food), (size("10x10"), Some(Cell::new(5, 0))));
    let (head, tail) = (Cell::new(1, 0), Cell::new(0, 0));
    assert_eq!((snake.head(), snake.neck(), snake.tail()), (head, Some(tail), tail));
    assert_eq!((snake.heading(), snake.length(), snake.cells().len()), (Direction::Right, 2, 2));
    assert_eq!(snake.cells().rev().collect::<HashSet<Cell>>(), HashSet::from([head, tail]));
    assert!(snake.covers(tail));

    let () = game.step(Direction::Up);
    let Score(apples): Score = game.score();
    assert_eq!((apples, game.steps(), Score::default()), (0u32, 1u64, Score(0)));
    let outcome: Option<Outcome> = game.outcome();
    let Some(Outcome::Died(Crash { obstacle, direction, .. })) = outcome else { panic!() };
    assert_eq!((obstacle, direction), (Obstacle::Wall, Direction::Up));
    assert_ne!(obstacle, Obstacle::Body);
    assert!(![Some(Outcome::Won), Some(Outcome::TimeUp)].contains(&outcome));
}

#[test]
fn the_exercise() {
    let mut game = Zmica::<3>::new();
    assert_eq!(game.to_string(), "G H . \n. . . \n. . . \n");
    assert_eq!(Zmica::<3>::default().to_string(), Zmica::<3>::with_seed(42u32).to_string());
    assert_eq!((game.step(Direction::Right), game.score()), (true, Score(2)));
}

/// It implements only what 0.1.0 asked for.
struct Quitter;

impl Pilot for Quitter {
    fn steer(&mut self, view: &View<'_>) -> Result<Direction, Forfeit> {
        let View { board, snake, food, food_is_exit, step, .. } = *view;
        let _: (&Board, &Snake, Cell, bool, u64) = (board, snake, food, food_is_exit, step);
        Err(Forfeit(format!("no, on step {step}")))
    }
}

#[test]
fn pilots_and_comparisons() {
    let game = Game::new(Setup::classic(Board::open(size("4x4")), 1));
    let view: Option<View<'_>> = View::of(&game);
    let Forfeit(reason): Forfeit = Quitter.steer(&view.unwrap()).unwrap_err();
    assert_eq!(reason, "no, on step 0");
    let built_in: fn(&str) -> Option<Box<dyn Pilot>> = pilot::built_in;
    let known = ["greedy", "cautious", "champion", "nobody"].map(|name| built_in(name).is_some());
    assert_eq!(known, [true, true, true, false]);
    let _: Box<dyn Send> = Box::new(built_in("greedy"));

    let seeds: RangeInclusive<u64> = 1..=3;
    let mut comparison = Comparison::new(Board::open(size("4x4")), seeds);
    let summary: &Summary = comparison.add("best", || built_in("champion").unwrap());
    assert_eq!((summary.games(), summary.wins(), summary.mean_score()), (3u64, 3u64, 14f64));
    assert!(summary.mean_steps_to_win() >= Some(14f64));
    assert_eq!(comparison.add("quitter", || Box::new(Quitter)).mean_steps_to_win(), None);
    assert!(comparison.to_string().contains("quitter"));
}
