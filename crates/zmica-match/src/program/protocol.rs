//! The line that a bot is sent at each move, and the line that it answers.

use serde::Serialize;

use crate::runner::Side;
use crate::{BotFault, Sight};
use zmica_core::game::arena::ArenaSnake;
use zmica_core::game::{BUG, Board, Cell, Direction, Edges, POISON, PORTAL, Thing, ThingKind};
use zmica_core::pilot::View;
use zmica_core::pilot::arena::ArenaView;
use zmica_core::text::{clip, printable};

/// More output than this for one move is a flood, whatever it says.
pub(super) const MAX_ANSWER_BYTES: usize = 1024;
const QUOTED_COLUMNS: usize = 40;

/// The fields that a bot is sent in every kind of game.
#[derive(Serialize)]
struct BoardQuestion {
    width: u32,
    height: u32,
    snake: Vec<[u32; 2]>,
    food: [u32; 2],
    walls: Vec<[u32; 2]>,
    wrap: bool,
    step: u64,
}

impl BoardQuestion {
    fn new(
        board: &Board,
        snake: impl Iterator<Item = Cell>,
        food: Cell,
        walls: impl Iterator<Item = Cell>,
        step: u64,
    ) -> BoardQuestion {
        BoardQuestion {
            width: board.size().width(),
            height: board.size().height(),
            snake: snake.map(pair).collect(),
            food: pair(food),
            walls: walls.map(pair).collect(),
            wrap: board.edges() == Edges::Wrap,
            step,
        }
    }
}

#[derive(Serialize)]
struct SoloQuestion {
    #[serde(flatten)]
    usual: BoardQuestion,
    foods: Vec<[u32; 2]>,
    portals: Vec<[[u32; 2]; 2]>,
    poison: Vec<[u32; 2]>,
    bonus: Option<Bug>,
    dizzy: bool,
}

#[derive(Serialize)]
struct Bug {
    at: [u32; 2],
    worth: u32,
    steps_left: Option<u32>,
}

fn pair(cell: Cell) -> [u32; 2] {
    [cell.x, cell.y]
}

/// One line of JSON, with its line break.
fn json_line(question: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(question).expect("numbers and text always make JSON");
    line.push(b'\n');
    line
}

/// What a bot that plays on is told between two games. It takes no answer.
pub(super) fn ending(side: &Side, steps: u64) -> Vec<u8> {
    let (outcome, score) = (side.result.ending.word(), side.result.score.0);
    format!("{{\"outcome\":\"{outcome}\",\"score\":{score},\"steps\":{steps}}}\n").into_bytes()
}

/// The line that a bot is sent before a move, with its line break.
pub(crate) fn question(sight: Sight<'_>) -> Vec<u8> {
    match sight {
        Sight::Solo(view) => solo_question(&view),
        Sight::Arena(view, me) => arena_question(view, me),
    }
}

fn solo_question(view: &View<'_>) -> Vec<u8> {
    let View { board, snake, food, step, .. } = *view;
    let of_kind =
        |kind: &'static ThingKind| view.things.iter().filter(move |thing| thing.kind == kind);
    let ends = |portal: &Thing| {
        Some([portal.cell, portal.leads_to.filter(|&end| portal.cell < end)?].map(pair))
    };
    let bug =
        |bug: &Thing| Bug { at: pair(bug.cell), worth: bug.worth, steps_left: bug.steps_left };
    json_line(&SoloQuestion {
        usual: BoardQuestion::new(board, snake.cells(), food, board.walls(), step),
        foods: view.foods.iter().copied().map(pair).collect(),
        portals: of_kind(PORTAL).filter_map(ends).collect(),
        poison: of_kind(POISON).map(|poison| pair(poison.cell)).collect(),
        bonus: of_kind(BUG).next().map(bug),
        dizzy: view.is_dizzy,
    })
}

#[derive(Serialize)]
struct ArenaQuestion<'a> {
    #[serde(flatten)]
    usual: BoardQuestion,
    health: u8,
    foods: Vec<[u32; 2]>,
    others: Vec<OtherSnake<'a>>,
    rules: &'static str,
    map: &'a str,
    hazards: Vec<[u32; 2]>,
    hazard_damage: i32,
    shrink_every: Option<u32>,
}

#[derive(Serialize)]
struct OtherSnake<'a> {
    name: &'a str,
    health: u8,
    snake: Vec<[u32; 2]>,
}

/// Stacked parts stay in `snake`. So its length is true, and a bot that takes all but the last
/// part for obstacles keeps off a tail that will not move.
fn arena_question(view: &ArenaView, me: usize) -> Vec<u8> {
    let (position, snake) = (&view.position, &view.position.snakes[me]);
    let others = || position.living().filter(|&(seat, _)| seat != me);
    let mut walls: Vec<Cell> = others().flat_map(|(_, other)| &other.body).copied().collect();
    walls.dedup();
    // So that a bot which knows nothing of hazards keeps off those that would kill it.
    let is_deadly = |&cell: &Cell| {
        position.damage_on(cell) > 0 && position.damage_on(cell) >= i32::from(snake.health) - 1
    };
    walls.extend(position.hazards.iter().map(|(cell, _)| cell).filter(is_deadly));
    let nearest = position.food.iter().min_by_key(|&&to| position.board.distance(snake.head(), to));
    // With no food on the board, its own tail is the safest thing to head for.
    let food = nearest.or(snake.body.back()).copied().unwrap_or(snake.head());
    let (body, step) = (snake.body.iter().copied(), position.turn.into());
    let describe = |(seat, other): (usize, &ArenaSnake)| OtherSnake {
        name: view.players[seat].name.as_str(),
        health: other.health,
        snake: other.body.iter().copied().map(pair).collect(),
    };
    json_line(&ArenaQuestion {
        usual: BoardQuestion::new(&position.board, body, food, walls.into_iter(), step),
        health: snake.health,
        foods: position.food.iter().copied().map(pair).collect(),
        others: others().map(describe).collect(),
        rules: position.rules.name(),
        map: position.map.name(),
        hazards: position.hazards.listed().map(pair).collect(),
        hazard_damage: position.hazard_rule.damage,
        shrink_every: position.shrinks().then_some(position.hazard_rule.shrink_every),
    })
}

/// Takes the first line out of `heard`, if it has a whole one.
pub(super) fn take_answer(heard: &mut Vec<u8>) -> Option<Result<Direction, BotFault>> {
    if heard.len() >= MAX_ANSWER_BYTES {
        return Some(Err(BotFault::Flood));
    }
    let end = heard.iter().position(|&byte| byte == b'\n')?;
    let answer = read_answer(&heard[..end]);
    heard.drain(..=end);
    Some(if answer.is_ok() && !heard.is_empty() { Err(BotFault::Flood) } else { answer })
}

fn read_answer(line: &[u8]) -> Result<Direction, BotFault> {
    let line = String::from_utf8_lossy(line);
    // .NET and PowerShell may begin their output with a byte order mark.
    let answer = line.trim_start_matches('\u{feff}').trim();
    let direction = answer.parse().ok().and_then(Direction::from_letter);
    direction.ok_or_else(|| BotFault::Nonsense(clip(&printable(answer), QUOTED_COLUMNS)))
}
