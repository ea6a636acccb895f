//! The marks: a row for each bot, best first.

use std::cmp::Ordering;
use std::sync::Arc;

use super::rating::{CLEAR_LEAD, RatingFit};
use super::results::{BotResults, FirstForfeit, GameEntry, Results};
use super::{KeptGame, Plan};
use crate::runner::RoundResult;
use crate::sim::Sample;
use zmica_core::text::counted;

#[derive(Debug)]
pub struct MarkTable {
    pub heading: String,
    pub has_duels: bool,
    pub(crate) first_seed: u64,
    pub rows: Vec<MarkRow>,
    pub games_finished: u64,
    pub games: u64,
}

#[derive(Debug, Default)]
pub struct MarkRow {
    /// From 1.
    pub rank: usize,
    pub entrant: usize,
    pub name: String,
    pub source: Option<String>,
    /// Why it has no mark. It then has no games either.
    pub unmarked: Option<String>,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub scores: Sample,
    pub best_score: Option<u32>,
    steps_to_win: Sample,
    pub(crate) seconds_a_move: Option<f64>,
    pub forfeits: usize,
    pub unplayed: u64,
    pub(crate) first_forfeit: Option<FirstForfeit>,
    /// In duels.
    pub rating: Option<f64>,
    /// Only in the last table.
    pub rating_error: Option<f64>,
    /// Whether it is too close to the row above to call.
    pub(crate) is_close: bool,
    pub best_game: Option<Arc<KeptGame>>,
    pub worst_game: Option<Arc<KeptGame>>,
}

impl MarkTable {
    pub(super) fn of(plan: &Plan, results: &Results, is_stopped: bool) -> MarkTable {
        let row = |(entrant, bot)| MarkRow::of(entrant, plan, bot);
        let mut rows: Vec<MarkRow> = results.bots.iter().enumerate().map(row).collect();
        let fit = plan.has_duels().then(|| RatingFit::of(rows.len(), duels(results)));
        // The errors take long in a large class, so the standings on a screen go without.
        let is_last = is_stopped || results.finished == plan.games();
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        for row in rows.iter_mut().filter(|row| row.games > 0) {
            row.rating = fit.as_ref().map(|fit| tenths(fit.rating(row.entrant)));
            let fit = fit.as_ref().filter(|_| is_last);
            row.rating_error = fit.map(|fit| tenths(fit.error(row.entrant)));
        }
        rows.sort_by(|a, b| b.merit().partial_cmp(&a.merit()).unwrap_or(Ordering::Equal));
        for index in 0..rows.len() {
            rows[index].rank = index + 1;
            rows[index].is_close = is_last
                && index > 0
                && rows[index].games > 0
                && are_close(&rows[index - 1], &rows[index], results, fit.as_ref());
        }
        let bots = counted(rows.len(), "bot");
        let each = match plan.has_duels() {
            true => counted(2 * plan.rounds(), "duel"),
            false => counted(plan.rounds(), "game"),
        };
        MarkTable {
            heading: format!("{bots}, {each} each {}", plan.contest.describe(plan.seeds())),
            has_duels: plan.has_duels(),
            first_seed: plan.contest.seed(),
            rows,
            games_finished: results.finished,
            games: plan.games(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.games_finished == self.games
    }
}

impl MarkRow {
    fn of(entrant: usize, plan: &Plan, bot: &BotResults) -> MarkRow {
        let (name, source) = (&plan.entrants[entrant].name, &plan.entrants[entrant].source);
        let row =
            MarkRow { entrant, name: name.clone(), source: source.clone(), ..MarkRow::default() };
        if bot.unmarked.is_some() {
            return MarkRow { unmarked: bot.unmarked.clone(), ..row };
        }
        let with =
            |verdict: RoundResult| bot.games.iter().filter(move |game| game.verdict == verdict);
        let scores = || bot.games.iter().filter_map(|game| Some(game.score?.0));
        MarkRow {
            games: bot.games.len(),
            wins: with(RoundResult::Won).count(),
            draws: with(RoundResult::Drawn).count(),
            scores: scores().map(f64::from).collect(),
            best_score: (!bot.games.is_empty()).then(|| scores().max().unwrap_or(0)),
            steps_to_win: with(RoundResult::Won).map(|game| game.steps as f64).collect(),
            seconds_a_move: bot.thinking.seconds_a_move(),
            forfeits: bot.games.iter().filter(|game| game.is_forfeit).count(),
            unplayed: bot.unplayed,
            first_forfeit: bot.first_forfeit.clone(),
            best_game: bot.best.clone().map(|(_, game)| game),
            worst_game: bot.worst.clone().map(|(_, game)| game),
            ..row
        }
    }

    /// `None` without a game. It is rounded, so that equal means are equal.
    pub fn mean_score(&self) -> Option<f64> {
        (self.games > 0).then(|| (self.scores.mean().unwrap_or_default() * 1e6).round() / 1e6)
    }

    /// The higher the better.
    fn merit(&self) -> [Option<f64>; 4] {
        let steps = self.steps_to_win.mean().map(|steps| -steps);
        [self.rating, self.mean_score(), Some(-(self.forfeits as f64)), steps]
    }
}

/// Each once, with the points of the earlier entrant.
fn duels(results: &Results) -> impl Iterator<Item = (usize, usize, f64)> {
    results.bots.iter().enumerate().flat_map(|(entrant, bot)| {
        bot.games.iter().filter_map(move |game| {
            let opponent = Some(game.opponent? as usize).filter(|&other| other > entrant)?;
            Some((entrant, opponent, f64::from(game.verdict as u8) / 2.0))
        })
    })
}

/// Bots that play alone are compared seed by seed, which takes the luck of the seeds out. Two that
/// fill the board every time are compared by their steps.
fn are_close(above: &MarkRow, below: &MarkRow, results: &Results, fit: Option<&RatingFit>) -> bool {
    if let Some(fit) = fit {
        return !fit.is_clear_lead(above.entrant, below.entrant);
    }
    let always_win = [above, below].iter().all(|row| row.wins == row.games);
    let worth = |game: &GameEntry| match always_win {
        true => -(game.steps as f64),
        false => game.score.unwrap_or_default().0.into(),
    };
    let round = |game: &GameEntry| game.number / results.bots.len() as u64;
    let [above, below] = [above, below].map(|row| &results.bots[row.entrant].games);
    let leads = Sample::from_iter(above.iter().filter_map(|game| {
        Some(worth(game) - worth(&below[below.binary_search_by_key(&round(game), round).ok()?]))
    }));
    // Student's t, by Fisher's series: an error that is known from few games needs a wider margin.
    let few = 1.0 / (leads.count() as f64 - 1.0);
    let margin = CLEAR_LEAD + few * (2.372 + few * (2.823 + few * (2.556 + few * 1.590)));
    leads.mean().zip(leads.standard_error()).is_none_or(|(lead, error)| lead <= margin * error)
}
