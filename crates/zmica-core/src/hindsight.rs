//! What a snake could have done, by the duelist's verdicts and by how its round went on.

use crate::game::Direction;
use crate::pilot::arena::{MoveVerdict, judge_moves};
use crate::playable::ArenaGame;
use crate::replay::Timeline;

/// The turns before a snake's end that are searched for a way out.
pub const MOST_TURNS_BACK: usize = 100;

/// The last turn at which a snake could still have saved itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastChance {
    /// The steps of the round before it.
    pub step: usize,
    /// The move that it made. It lost by that, even if the duelist cannot see so far.
    pub fatal: Direction,
}

/// For a snake that went out by its move at `last_step`.
pub fn last_chance(
    round: &mut Timeline<ArenaGame>,
    seat: usize,
    last_step: usize,
) -> Option<LastChance> {
    (0..=last_step).rev().take(MOST_TURNS_BACK).find_map(|step| {
        round.seek(step);
        let fatal = round.replay().moves_at(step)[seat];
        let saves = |&(way, verdict): &(Direction, MoveVerdict)| way != fatal && survives(verdict);
        let verdicts = judge_moves(round.game().position(), seat);
        verdicts.iter().any(saves).then_some(LastChance { step, fatal })
    })
}

/// What a test of a position should accept: each move that survives, or else those that end best.
pub fn moves_to_accept(
    verdicts: &[(Direction, MoveVerdict)],
    fatal: Option<Direction>,
) -> Vec<Direction> {
    let others = || verdicts.iter().filter(|(way, _)| Some(*way) != fatal);
    let best = others().map(|&(_, verdict)| verdict).max();
    let is_good = |verdict| survives(verdict) || Some(verdict) == best;
    others().filter(|&&(_, verdict)| is_good(verdict)).map(|&(way, _)| way).collect()
}

fn survives(verdict: MoveVerdict) -> bool {
    matches!(verdict, MoveVerdict::Open { .. } | MoveVerdict::Wins { .. })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Direction::{Down, Left, Right, Up};
    use MoveVerdict::{Draws, Loses, Open, Wins};

    #[test]
    fn a_test_accepts_what_survives_or_else_what_ends_best() {
        let accepted = |verdicts: [MoveVerdict; 4], fatal| {
            moves_to_accept(&Vec::from_iter(Direction::ALL.into_iter().zip(verdicts)), fatal)
        };
        let open =
            [Open { score: -300 }, Loses { turns: 9 }, Wins { turns: 2 }, Draws { turns: 1 }];
        assert_eq!(accepted(open, None), [Left, Up]);
        assert_eq!(accepted(open, Some(Left)), [Up]);
        assert_eq!(accepted([1, 4, 1, 4].map(|turns| Loses { turns }), None), [Right, Down]);
    }
}
