//! A `/move` request, read. Only the board and `you` are needed, so one can be written by hand.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::format::looks_from;
use zmica_core::game::arena::{ArenaMap, ArenaSnake, FoodRule, HazardRule, Position, RuleSet};
use zmica_core::game::{Board, Cell, Direction, Edges, Size};
use zmica_core::pilot::arena::{ArenaView, PlayerView};
use zmica_core::pilot::{bot_name, tell_apart};
use zmica_core::replay::Remarks;
use zmica_core::text::{clip, printable};

/// The official engine's limit.
const MOST_SNAKES: usize = 16;
const MAP_NAME_COLUMNS: usize = 40;

/// The view that a `/move` request shows, and the seat of its `you`. Rules that are not known here
/// count as the standard ones.
pub fn read_request(text: &str) -> Result<(ArenaView, usize)> {
    let request = SentRequest::parse(text)?;
    let you = &request.you.as_ref().context("`you` is missing")?.id;
    let seat = request.ids().position(|id| id == you);
    let view = request.view()?;
    Ok((view, seat.context("`you`: no snake of `board.snakes` has its `id`")?))
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
pub(super) struct SentRequest {
    #[serde(default)]
    game: SentGame,
    #[serde(default)]
    pub(super) turn: u32,
    board: SentBoard,
    you: Option<SentYou>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SentGame {
    id: String,
    ruleset: SentRuleset,
    map: Option<String>,
    timeout: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SentRuleset {
    name: String,
    settings: SentSettings,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SentSettings {
    food_spawn_chance: Option<u32>,
    minimum_food: Option<u32>,
    hazard_damage_per_turn: Option<i32>,
    royale: SentRoyale,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SentRoyale {
    shrink_every_n_turns: Option<u32>,
}

#[derive(Deserialize)]
struct SentBoard {
    width: u32,
    height: u32,
    snakes: Vec<SentSnake>,
    food: Option<Vec<SentPoint>>,
    hazards: Option<Vec<SentPoint>>,
}

#[derive(Deserialize)]
struct SentYou {
    id: String,
    #[serde(default)]
    body: Vec<SentPoint>,
}

#[derive(Deserialize)]
struct SentSnake {
    id: String,
    name: Option<String>,
    health: i64,
    body: Vec<SentPoint>,
    head: Option<SentPoint>,
    length: Option<usize>,
    /// Text, but a number in older games.
    #[serde(default)]
    latency: Value,
    shout: Option<String>,
    #[serde(default)]
    customizations: Value,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
struct SentPoint {
    x: i64,
    y: i64,
}

impl SentRequest {
    pub(super) fn parse(text: &str) -> Result<SentRequest> {
        serde_json::from_str(text.trim_start_matches('\u{feff}')).context("not a /move request")
    }

    /// In the order of the view's seats.
    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.board.snakes.iter().map(|snake| snake.id.as_str())
    }

    /// As it was sent, and so not safe to show.
    pub(super) fn name_of(&self, seat: usize) -> &str {
        self.board.snakes[seat].name.as_deref().unwrap_or_default()
    }

    /// If the snake `id` is `you`, the way from its neck to its head, which may be off the board.
    pub(super) fn last_move_of(&self, id: &str) -> Option<Direction> {
        let [head, neck, ..] = self.you.as_ref().filter(|you| you.id == id)?.body[..] else {
            return None;
        };
        // A longer step has gone round the board.
        let is_forward = |from: i64, to: i64| (from < to) == (from.abs_diff(to) == 1);
        Some(match (neck.x == head.x, is_forward(neck.x, head.x), is_forward(neck.y, head.y)) {
            (false, true, _) => Direction::Right,
            (false, false, _) => Direction::Left,
            (true, _, true) => Direction::Up,
            (true, _, false) => Direction::Down,
        })
    }

    /// It has only the living, and so maybe no snake at all.
    pub(super) fn view(&self) -> Result<ArenaView> {
        let (game, sent) = (&self.game, &self.board.snakes);
        ensure!(sent.len() <= MOST_SNAKES, "`board.snakes`: the limit is {MOST_SNAKES} snakes");
        for (seat, id) in self.ids().enumerate() {
            let is_first = self.ids().position(|other| other == id) == Some(seat);
            ensure!(is_first, "`board.snakes[{seat}]`: an earlier snake has the same `id`");
        }
        let mut players = Vec::from_iter(sent.iter().map(SentSnake::player));
        tell_apart(players.iter_mut().map(|player| &mut player.name).collect());
        let (settings, usual) = (&game.ruleset.settings, FoodRule::BATTLESNAKE);
        let small = |number: u32| u8::try_from(number).unwrap_or(u8::MAX);
        let food = FoodRule {
            minimum: settings.minimum_food.map_or(usual.minimum, small),
            chance: settings.food_spawn_chance.map_or(usual.chance, small),
        };
        let millis = game.timeout.filter(|&millis| millis > 0);
        Ok(ArenaView {
            position: self.position()?,
            players,
            food,
            timeout: millis.map_or(ArenaView::USUAL_TIMEOUT, |ms| Duration::from_millis(ms.into())),
            round_id: BuildHasherDefault::<DefaultHasher>::default().hash_one(&game.id),
        })
    }

    fn position(&self) -> Result<Position> {
        let (SentRuleset { name, settings }, sent) = (&self.game.ruleset, &self.board);
        let rules = name.parse().unwrap_or(RuleSet::standard(Edges::Solid));
        let map = match self.game.map.as_deref() {
            None | Some("") => ArenaMap::STANDARD,
            Some(name) => ArenaMap::named(&clip(&printable(name), MAP_NAME_COLUMNS)),
        };
        let size = Size::new(sent.width, sent.height).context("`board`")?;
        let board = Board::with_edges(size, rules.edges());
        let snake = |(seat, snake): (usize, &SentSnake)| {
            snake.read(&board).with_context(|| format!("`board.snakes[{seat}]`"))
        };
        let snakes = sent.snakes.iter().enumerate().map(snake).collect::<Result<_>>()?;
        let food = sent.food.iter().flatten().map(|point| point.on_board(size));
        let mut food = food.collect::<Result<Vec<_>>>().context("`board.food`")?;
        food.sort_unstable();
        food.dedup();
        // Trails that are yet to be laid lie a whole board higher. Others off the board do nothing.
        let hazards_from = |bottom: u32| {
            let lowered = |point: &SentPoint| SentPoint {
                y: point.y.saturating_sub(bottom.into()),
                ..*point
            };
            sent.hazards.iter().flatten().filter_map(|point| lowered(point).cell(size)).collect()
        };
        let usual = HazardRule::BATTLESNAKE;
        Ok(Position {
            rules,
            hazard_rule: HazardRule {
                damage: settings.hazard_damage_per_turn.unwrap_or(usual.damage),
                shrink_every: settings.royale.shrink_every_n_turns.unwrap_or(usual.shrink_every),
            },
            turn: self.turn.min(Position::MOST_TURNS - 1),
            hazards: hazards_from(0),
            trails: if map.leaves_trails() { hazards_from(size.height()) } else { <_>::default() },
            map,
            ..Position::new(board, snakes, food)
        })
    }
}

impl SentSnake {
    fn player(&self) -> PlayerView {
        let text = |name: &str| Some(self.customizations.get(name)?.as_str()?.to_owned());
        let millis = self.latency.as_u64().or_else(|| self.latency.as_str()?.parse().ok());
        PlayerView {
            name: bot_name(self.name.as_deref().unwrap_or(&self.id)),
            latency: Duration::from_millis(millis.unwrap_or(0)),
            shout: Remarks::as_shout(self.shout.as_deref().unwrap_or_default()),
            looks: self.customizations.is_object().then(|| Arc::new(looks_from(text))),
        }
    }

    fn read(&self, board: &Board) -> Result<ArenaSnake> {
        let health = u8::try_from(self.health).ok();
        let health = health.filter(|health| (1..=ArenaSnake::FULL_HEALTH).contains(health));
        let health =
            health.with_context(|| format!("`health` is {}, not 1 to 100", self.health))?;
        let head = self.body.first().context("`body` is empty")?;
        ensure!(self.head.is_none_or(|said| said == *head), "`head` is not the first of `body`");
        let parts = self.body.len();
        ensure!(
            self.length.is_none_or(|said| said == parts),
            "`length` is not that of `body`, which is {parts}"
        );
        let body = self.body.iter().map(|point| point.on_board(board.size()));
        let body = body.collect::<Result<Vec<_>>>().context("`body`")?;
        if let Some(gap) = body.windows(2).position(|pair| board.distance(pair[0], pair[1]) > 1) {
            anyhow::bail!("`body[{}]` is not beside the part before it", gap + 1);
        }
        let heading = body.get(1).and_then(|&neck| board.direction(neck, body[0]));
        Ok(ArenaSnake {
            health,
            heading: heading.unwrap_or(Direction::Up),
            ..ArenaSnake::new(body)
        })
    }
}

impl SentPoint {
    fn cell(self, size: Size) -> Option<Cell> {
        let (x, y) = (u32::try_from(self.x).ok()?, u32::try_from(self.y).ok()?);
        (x < size.width() && y < size.height()).then(|| Cell::new(x, size.height() - 1 - y))
    }

    fn on_board(self, size: Size) -> Result<Cell> {
        self.cell(size).with_context(|| format!("{},{} is off the {size} board", self.x, self.y))
    }
}
