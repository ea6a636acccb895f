//! Where a game under way, and its player, stand in their table.

use crate::framework::Rankings;
use crate::game::Score;
use crate::league::{PlayerKind, Row, Standing, TableId};
use crate::ranking::{Name, Rank};

#[derive(Debug)]
pub(super) struct Placing {
    /// Of the person's best game.
    pub(super) best: Option<Standing>,
    /// Of the game so far, among `of` players.
    pub(super) rank: Rank,
    pub(super) of: usize,
    pub(super) next_to_beat: Option<Row>,
    pub(super) is_unsaved: bool,
}

impl Placing {
    pub(super) fn of(score: Score, name: &Name, table: &TableId, rankings: &Rankings) -> Placing {
        let view = rankings.standings.view(table);
        let (rank, of) = view.rank_for(score, name);
        Placing {
            best: view.standing(name.as_str()).filter(|best| best.row.kind == PlayerKind::Person),
            rank,
            of,
            next_to_beat: view.next_to_beat(score),
            is_unsaved: rankings.is_unsaved,
        }
    }
}
