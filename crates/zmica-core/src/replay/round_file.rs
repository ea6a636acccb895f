//! The replay file of a round of the arena, inside its [`Envelope`].

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::envelope::{ARENA, Envelope};
use super::file::{MazeFile, SteeringWord, steering};
use super::remarks::RemarksFile;
use super::round::{Round, RoundPlayer};
use super::{Remarks, Steering, turns};
use crate::game::arena::{ArenaMap, ArenaSetup, FoodRule, HazardRule, Position, RuleSet};
use crate::pilot::arena::{ArenaView, Looks};
use crate::text::thousands;

/// The version of the rules that brought the arena.
const RULES: u32 = 2;
const MAX_TURNS: usize = Position::MOST_TURNS as usize;

#[derive(Serialize, Deserialize)]
struct RoundFile {
    minimum_food: u8,
    food_chance: u8,
    /// Version 2 has none of these, and means the standard rules with their usual settings.
    ruleset: Option<String>,
    map: Option<String>,
    hazard_damage: Option<i32>,
    shrink_every: Option<u32>,
    timeout_ms: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game_id: Option<String>,
    /// In place of the map that `map` names.
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<MazeFile>,
    winner: Option<String>,
    players: Vec<PlayerFile>,
}

#[derive(Serialize, Deserialize)]
struct PlayerFile {
    name: String,
    #[serde(serialize_with = "SteeringWord::serialize", deserialize_with = "steering")]
    steering: Steering,
    place: usize,
    length: usize,
    out: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    won_duel: bool,
    moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    looks: Option<Looks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<RemarksFile>,
}

impl Round {
    /// One line of JSON, without a line break at its end.
    pub fn to_json(&self) -> String {
        let Round { setup, played_at, speed, .. } = self;
        Envelope::new(ARENA, setup.version, *played_at, *speed, setup.seed, setup.board())
            .around(RoundFile::of(self, &self.play_out()))
    }

    /// Reads a round and plays it. A file whose results do not follow from its moves is refused.
    pub fn from_json(text: &str) -> Result<Round> {
        let (envelope, file) = Envelope::open::<RoundFile>(text)?;
        let round = file.round(&envelope)?;
        let end = round.play_out();
        ensure!(
            end.turn as usize == round.step_count(),
            "the round ends on turn {}, but the moves go on to turn {}",
            thousands(end.turn),
            thousands(round.step_count())
        );
        file.ensure_agrees_with(&RoundFile::of(&round, &end))?;
        Ok(round)
    }
}

impl RoundFile {
    fn of(round: &Round, end: &Position) -> RoundFile {
        let player = |(seat, player): (usize, &RoundPlayer)| PlayerFile {
            name: player.name.to_string(),
            steering: player.steering,
            place: end.place(seat),
            length: end.snakes[seat].length(),
            out: end.snakes[seat].out.map(|out| out.cause.word().to_owned()),
            won_duel: player.has_won_duel,
            moves: turns::encode(&player.moves),
            looks: player.looks.as_deref().cloned(),
            answers: player.remarks.to_file(),
        };
        RoundFile {
            ruleset: Some(round.setup.rules().name().to_owned()),
            map: Some(round.setup.map().name().to_owned()),
            maze: round.setup.map().level().map(MazeFile::of),
            hazard_damage: Some(round.setup.hazard_rule.damage),
            shrink_every: Some(round.setup.hazard_rule.shrink_every),
            timeout_ms: round.timeout.as_millis().try_into().ok(),
            game_id: round.id.map(|id| id.to_string()),
            minimum_food: round.setup.food.minimum,
            food_chance: round.setup.food.chance,
            winner: end.winner().map(|seat| round.players[seat].name.to_string()),
            players: round.players.iter().enumerate().map(player).collect(),
        }
    }

    fn setup(&self, envelope: &Envelope) -> Result<ArenaSetup> {
        ensure!(envelope.rules >= RULES, "`rules`: the arena came with rules {RULES}");
        let board = envelope.open_board()?;
        let named = self.ruleset.as_deref().map(str::parse).transpose().context("`ruleset`")?;
        let rules = named.unwrap_or(RuleSet::standard(board.edges()));
        ensure!(rules.edges() == board.edges(), "`wrap` does not agree with `ruleset`");
        let food = FoodRule { minimum: self.minimum_food, chance: self.food_chance };
        let map = match (&self.maze, &self.map) {
            (Some(maze), _) => ArenaMap::maze(maze.level(board.size())?),
            (None, Some(name)) => name.parse().context("`map`")?,
            (None, None) => ArenaMap::STANDARD,
        };
        let (snakes, seed) = (self.players.len(), envelope.seed()?);
        let mut setup = ArenaSetup::new(board.size(), rules, snakes, food, seed)?.on(map)?;
        setup.version = envelope.rules;
        setup.hazard_rule = HazardRule {
            damage: self.hazard_damage.unwrap_or(setup.hazard_rule.damage),
            shrink_every: self.shrink_every.unwrap_or(setup.hazard_rule.shrink_every),
        };
        Ok(setup)
    }

    fn round(&self, envelope: &Envelope) -> Result<Round> {
        let setup = self.setup(envelope)?;
        let read = |(number, player): (usize, &PlayerFile)| {
            player.read().with_context(|| format!("player {number}"))
        };
        let players: Vec<RoundPlayer> =
            (1..).zip(&self.players).map(read).collect::<Result<_>>()?;
        ensure!(
            players.iter().all(|player| player.moves.len() == players[0].moves.len()),
            "`moves`: every player must have as many"
        );
        let timeout = self.timeout_ms.map(|millis| Duration::from_millis(millis.into()));
        Ok(Round {
            setup,
            players,
            played_at: envelope.played_at,
            speed: envelope.speed()?,
            timeout: timeout.unwrap_or(ArenaView::USUAL_TIMEOUT),
            id: self.game_id.as_deref().map(str::parse).transpose().context("`game_id`")?,
            caveat: None,
            listed: None,
        })
    }

    fn ensure_agrees_with(&self, truth: &RoundFile) -> Result<()> {
        let folded = |word: &Option<String>| word.as_ref().map(|word| word.trim().to_lowercase());
        for (claim, truth) in self.players.iter().zip(&truth.players) {
            ensure!(
                (claim.place, claim.length, folded(&claim.out))
                    == (truth.place, truth.length, folded(&truth.out)),
                "the file's result for {} is not what the moves lead to: place {}, length {}, {}",
                truth.name,
                truth.place,
                truth.length,
                truth.out.as_deref().unwrap_or("not out")
            );
        }
        ensure!(
            folded(&self.winner) == folded(&truth.winner),
            "`winner`: by the moves it is {}",
            truth.winner.as_deref().unwrap_or("nobody")
        );
        Ok(())
    }
}

impl PlayerFile {
    fn read(&self) -> Result<RoundPlayer> {
        let moves = turns::decode(&self.moves).context("`moves`")?;
        ensure!(moves.len() <= MAX_TURNS, "`moves`: the limit is {} turns", thousands(MAX_TURNS));
        Ok(RoundPlayer {
            name: self.name.parse().context("`name`")?,
            steering: self.steering,
            has_won_duel: self.won_duel,
            looks: self.looks.clone().map(Arc::new),
            remarks: self.answers.as_ref().map(Remarks::from_file).unwrap_or_default(),
            is_last_move_guessed: false,
            moves,
        })
    }
}
