//! Who plays next, and against whom.

use zmica_core::game::Dice;

/// A new version is given so many games for each time that it is rated, and is then matched anew.
const GAMES_A_RATING: u32 = 5;
/// An opponent that is so many points further off is chosen `e` times less often.
const REACH: f64 = 150.0;
/// The pilots hold the scale, so among many bots each counts as one for every so many of them.
const BOTS_A_PILOT: f64 = 25.0;

#[derive(Clone, Copy, Debug)]
pub struct Contestant {
    pub rating: f64,
    pub error: f64,
    pub is_pilot: bool,
    /// Until its rating has settled.
    pub games_wanted: u32,
}

/// It lasts until the ratings are worked out again.
#[derive(Debug)]
pub struct Matchmaker {
    contestants: Vec<Contestant>,
    dice: Dice,
}

impl Matchmaker {
    pub fn new(mut contestants: Vec<Contestant>, seed: u64) -> Matchmaker {
        contestants.iter_mut().for_each(|it| it.games_wanted = it.games_wanted.min(GAMES_A_RATING));
        Matchmaker { contestants, dice: Dice::new(seed) }
    }

    /// The contestants of a duel or a game of four, by their seats. `None` if there is no bot.
    pub fn next_game(&mut self) -> Option<Vec<usize>> {
        let first = self.bot_in_most_need()?;
        let count = self.contestants.len();
        let (rating, snakes) = (self.contestants[first].rating, [2, 4][self.dice.below(2)]);
        let pilots_lead = (count as f64 / BOTS_A_PILOT).max(1.0).ln();
        // With Gumbel noise added, the best few are a weighted draw without replacement.
        let mut appeal = |index: usize| {
            let other = self.contestants[index];
            let chance = (1 + self.dice.below(1 << 30)) as f64 / f64::from((1 << 30) + 1);
            let lead = if other.is_pilot { pilots_lead } else { 0.0 };
            (lead - (other.rating - rating).abs() / REACH - (-chance.ln()).ln(), index)
        };
        let mut others = Vec::from_iter((0..count).filter(|&it| it != first).map(&mut appeal));
        others.sort_by(|one, other| other.0.total_cmp(&one.0));
        let opponents = others.into_iter().take(if count < snakes { 1 } else { snakes - 1 });
        let mut seats = Vec::from_iter(opponents.map(|(_, index)| index).chain([first]));
        seats.sort_by_cached_key(|_| self.dice.next_u64());
        for &seat in &seats {
            let wanted = &mut self.contestants[seat].games_wanted;
            *wanted = wanted.saturating_sub(1);
        }
        (seats.len() > 1).then_some(seats)
    }

    /// Three times in four a new version, while there is one. Else the less certain of any two.
    fn bot_in_most_need(&mut self) -> Option<usize> {
        let Matchmaker { contestants, dice } = self;
        let bots = Vec::from_iter((0..contestants.len()).filter(|&it| !contestants[it].is_pilot));
        let new = Vec::from_iter(bots.iter().filter(|&&it| contestants[it].games_wanted > 0));
        if !new.is_empty() && dice.below(4) > 0 {
            return Some(*new[dice.below(new.len())]);
        }
        let two = [(); 2].map(|()| bots.get(dice.below(bots.len())).copied());
        two.into_iter()
            .flatten()
            .max_by(|&a, &b| contestants[a].error.total_cmp(&contestants[b].error))
    }
}
