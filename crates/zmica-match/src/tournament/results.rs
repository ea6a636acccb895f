//! The games that are finished, bot by bot.

use std::cmp::Reverse;
use std::fs::File;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::{KeptGame, Plan};
use crate::runner::{Played, RoundResult, ThinkingTime};
use crate::{BotFault, Steerer};
use zmica_core::game::Score;

const NO_ROOM: &str = "cannot keep the games in a temporary file";

#[derive(Debug)]
pub(super) struct Results {
    pub(super) bots: Vec<BotResults>,
    pub(super) finished: u64,
    spool: Option<Arc<Mutex<File>>>,
}

/// Nothing in it but `thinking` depends on the order in which games end.
#[derive(Debug, Default)]
pub(super) struct BotResults {
    /// In the order of their numbers.
    pub(super) games: Vec<GameEntry>,
    pub(super) thinking: ThinkingTime,
    /// The forfeits for which it was not started.
    pub(super) unplayed: u64,
    pub(super) first_forfeit: Option<FirstForfeit>,
    /// Why it has no mark.
    pub(super) unmarked: Option<String>,
    pub(super) best: Option<(Merit, Arc<KeptGame>)>,
    pub(super) worst: Option<(Merit, Arc<KeptGame>)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GameEntry {
    pub(super) number: u64,
    pub(super) verdict: RoundResult,
    pub(super) is_forfeit: bool,
    /// `None` for a win over a bot that never moved.
    pub(super) score: Option<Score>,
    pub(super) steps: u64,
    /// In a duel that sets one of the two above the other, or level with it.
    pub(super) opponent: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct FirstForfeit {
    number: u64,
    pub seed: u64,
    /// In one line, and in full.
    pub brief: String,
    pub reason: String,
}

/// The higher the better. A win is the better for being quick, and a loss for being late.
type Merit = (RoundResult, Option<Score>, i64, Reverse<u64>);

impl Results {
    pub(super) fn new(plan: &Plan) -> Result<Results> {
        let unmarked = plan.entrants.iter().map(|entrant| entrant.unmarked.clone());
        let spool = plan.keeps_games.then(tempfile::tempfile).transpose().context(NO_ROOM)?;
        Ok(Results {
            bots: unmarked
                .map(|unmarked| BotResults { unmarked, ..BotResults::default() })
                .collect(),
            finished: 0,
            spool: spool.map(|file| Arc::new(Mutex::new(file))),
        })
    }

    pub(super) fn add(&mut self, game: Played) -> Result<()> {
        self.finished += 1;
        let (entrants, number) = (&game.fixture.entrants, game.fixture.number);
        for (&entrant, side) in entrants.iter().zip(&game.sides) {
            if let Some(BotFault::NotStarted(_)) = side.forfeit {
                self.bots[entrant].unmarked = side.reason();
            }
        }
        // A fault of the machine is nobody's loss, and nobody's win.
        if entrants.iter().any(|&entrant| self.bots[entrant].unmarked.is_some()) {
            return Ok(());
        }
        let is_rated = game.sides.iter().any(|side| side.forfeit.is_none());
        for (seat, (&entrant, side)) in entrants.iter().zip(&game.sides).enumerate() {
            let opponent = entrants.iter().find(|&&other| other != entrant && is_rated);
            let entry = GameEntry {
                number,
                verdict: side.result.verdict,
                is_forfeit: side.forfeit.is_some(),
                score: (game.turns > 0 || side.result.verdict != RoundResult::Won)
                    .then_some(side.result.score),
                steps: game.turns,
                opponent: opponent.map(|&other| other as u32),
            };
            let bot = &mut self.bots[entrant];
            bot.games.insert(bot.games.partition_point(|earlier| earlier.number < number), entry);
            bot.thinking.add(side.thinking);
            if let Some((fault, reason)) = side.forfeit.as_ref().zip(side.reason())
                && bot.first_forfeit.as_ref().is_none_or(|first| number < first.number)
            {
                let (seed, brief) = (game.fixture.contest.seed(), fault.brief(&side.error_output));
                bot.first_forfeit = Some(FirstForfeit { number, seed, brief, reason });
            }
            if let Some(spool) = &self.spool
                && !matches!(game.fixture.seats[seat].steerer, Steerer::Absent(_))
            {
                bot.keep(entry, || KeptGame::new(&game, seat, spool).context(NO_ROOM))?;
            }
        }
        Ok(())
    }
}

impl BotResults {
    fn keep(&mut self, entry: GameEntry, game: impl FnOnce() -> Result<KeptGame>) -> Result<()> {
        let steps =
            entry.steps.cast_signed() * if entry.verdict == RoundResult::Won { -1 } else { 1 };
        let merit = (entry.verdict, entry.score, steps, Reverse(entry.number));
        let is_best = self.best.as_ref().is_none_or(|(best, _)| merit > *best);
        let is_worst = self.worst.as_ref().is_none_or(|(worst, _)| merit < *worst);
        if is_best || is_worst {
            let kept = Some((merit, Arc::new(game()?)));
            for (is_new, slot) in [(is_best, &mut self.best), (is_worst, &mut self.worst)] {
                if is_new {
                    slot.clone_from(&kept);
                }
            }
        }
        Ok(())
    }
}
