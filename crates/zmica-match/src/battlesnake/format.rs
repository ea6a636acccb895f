//! The JSON of Battlesnake's protocol. Its `y` grows upwards, so `up` is up on our screen too.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::BotFault;
use zmica_core::game::{Cell, Direction};
use zmica_core::pilot::arena::{ArenaView, Looks};
use zmica_core::replay::Remarks;
use zmica_core::text::{clip, printable};

const QUOTED_COLUMNS: usize = 40;
const USUAL_REQUEST_BYTES: usize = 4096;

static USUAL_LOOKS: LazyLock<Looks> = LazyLock::new(|| looks_from(|_| None));

/// A JSON object, read as the official engine reads it: names in any letter case, and bad text in
/// one field spoils no other.
#[derive(Default)]
struct ResponseFields(BTreeMap<String, Box<RawValue>>);

impl ResponseFields {
    fn read(body: &[u8]) -> Option<ResponseFields> {
        serde_json::from_str(&encoding_rs::UTF_8.decode(body).0).ok().map(ResponseFields)
    }

    fn text(&self, name: &str) -> Option<String> {
        let (_, value) = self.0.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name))?;
        serde_json::from_str(value.get()).ok()
    }
}

/// From the `text` of each field that is there.
pub(super) fn looks_from(text: impl Fn(&str) -> Option<String>) -> Looks {
    let field = |name, usual| clip(text(name).as_deref().unwrap_or(usual), QUOTED_COLUMNS);
    Looks {
        color: field("color", "#888888"),
        head: field("head", "default"),
        tail: field("tail", "default"),
    }
}

/// Reads the answer to `GET /`.
pub(super) fn read_looks(body: &[u8]) -> Result<Looks> {
    let wrong = || format!("answered `{}`, and not a JSON object with `apiversion`", quote(body));
    let fields = ResponseFields::read(body).with_context(wrong)?;
    Ok(looks_from(|name| fields.text(name)))
}

/// Reads the answer to `POST /move`, and its shout.
pub(super) fn read_move(body: &[u8]) -> (Result<Direction, BotFault>, String) {
    let fields = ResponseFields::read(body).unwrap_or_default();
    let direction =
        fields.text("move").as_deref().and_then(Direction::from_word).ok_or_else(|| {
            BotFault::BadResponse(format!(
                "answered `{}`, and not JSON whose `move` is up, down, left or right",
                quote(body)
            ))
        });
    (direction, Remarks::as_shout(&fields.text("shout").unwrap_or_default()))
}

fn quote(body: &[u8]) -> String {
    clip(&printable(String::from_utf8_lossy(body).trim()), QUOTED_COLUMNS)
}

/// The body of all three posts.
pub fn request(view: &ArenaView, me: usize) -> Vec<u8> {
    let (position, size) = (&view.position, view.position.board.size());
    let point = |cell: &Cell| PointJson { x: cell.x, y: size.height() - 1 - cell.y };
    // The official engine keeps the trails to come a whole board higher, and bots know that.
    let parked = |cell: Cell| PointJson { y: point(&cell).y + size.height(), x: cell.x };
    let hazards = position.hazards.listed().map(|cell| point(&cell));
    let snake = |seat: usize| {
        let (snake, player) = (&position.snakes[seat], &view.players[seat]);
        SnakeJson {
            id: id(view.round_id, seat + 1),
            name: player.name.as_str(),
            latency: player.latency.as_millis().to_string(),
            health: snake.health,
            body: snake.body.iter().map(point).collect(),
            head: point(&snake.head()),
            length: snake.length(),
            shout: &player.shout,
            squad: "",
            customizations: player.looks.as_deref().unwrap_or(&USUAL_LOOKS),
        }
    };
    let request = RequestJson {
        game: game(view),
        turn: position.turn,
        board: BoardJson {
            height: size.height(),
            width: size.width(),
            snakes: position.living().map(|(seat, _)| snake(seat)).collect(),
            food: position.food.iter().map(point).collect(),
            hazards: hazards.chain(position.trails.listed().map(parked)).collect(),
        },
        you: snake(me),
    };
    let mut body = Vec::with_capacity(USUAL_REQUEST_BYTES);
    serde_json::to_writer(&mut body, &request).expect("numbers and text always make JSON");
    body
}

pub(super) fn game(view: &ArenaView) -> GameJson<'_> {
    let position = &view.position;
    let settings = SettingsJson {
        food_spawn_chance: view.food.chance,
        minimum_food: view.food.minimum,
        hazard_damage_per_turn: position.hazard_rule.damage,
        hazard_map: "",
        hazard_map_author: "",
        royale: RoyaleJson { shrink_every_n_turns: position.hazard_rule.shrink_every },
        squad: SquadJson::default(),
    };
    GameJson {
        id: id(view.round_id, 0),
        ruleset: RulesetJson { name: position.rules.name(), version: "cli", settings },
        map: position.map.name(),
        timeout: view.timeout.as_millis(),
        source: "",
    }
}

/// In the shape of a UUID, which some bots parse. Number 0 is the game's, and the snakes' follow.
pub(super) fn id(round: u64, number: usize) -> String {
    let (high, low) = (round >> 32, round & 0xffff_ffff);
    format!("{low:08x}-{number:04x}-4000-8000-{high:012x}")
}

#[derive(Serialize)]
struct RequestJson<'a> {
    game: GameJson<'a>,
    turn: u32,
    board: BoardJson<'a>,
    you: SnakeJson<'a>,
}

#[derive(Serialize)]
pub(super) struct GameJson<'a> {
    id: String,
    ruleset: RulesetJson,
    map: &'a str,
    timeout: u128,
    source: &'static str,
}

#[derive(Serialize)]
struct RulesetJson {
    name: &'static str,
    version: &'static str,
    settings: SettingsJson,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SettingsJson {
    food_spawn_chance: u8,
    minimum_food: u8,
    hazard_damage_per_turn: i32,
    hazard_map: &'static str,
    hazard_map_author: &'static str,
    royale: RoyaleJson,
    squad: SquadJson,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RoyaleJson {
    shrink_every_n_turns: u32,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct SquadJson {
    allow_body_collisions: bool,
    shared_elimination: bool,
    shared_health: bool,
    shared_length: bool,
}

#[derive(Serialize)]
struct BoardJson<'a> {
    height: u32,
    width: u32,
    snakes: Vec<SnakeJson<'a>>,
    food: Vec<PointJson>,
    hazards: Vec<PointJson>,
}

#[derive(Serialize)]
struct SnakeJson<'a> {
    id: String,
    name: &'a str,
    latency: String,
    health: u8,
    body: Vec<PointJson>,
    head: PointJson,
    length: usize,
    shout: &'a str,
    squad: &'static str,
    customizations: &'a Looks,
}

#[derive(Serialize)]
struct PointJson {
    x: u32,
    y: u32,
}
