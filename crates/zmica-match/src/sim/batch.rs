//! The same players on the same board, once for each seed, or twice with the seats swapped.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};

use crate::Seat;
use crate::runner::{Contest, Fixture, Played, Runner, Schedule, Side, StopSwitch};

/// The games that may be finished and wait for an earlier one, before the threads wait too.
const BACKLOG: u64 = 4096;
/// A bot that gives no move in so many rounds in a row is broken, and its losses show nothing.
const MOST_SILENT_ROUNDS: u32 = 4;

#[derive(Clone, Debug)]
pub struct Batch {
    /// With the first seed. The last fits a `u64`.
    pub contest: Contest,
    pub games: u64,
    pub seats: Vec<Seat>,
    /// Whether each seed is played again with the seats in the opposite order.
    pub swaps_seats: bool,
}

impl Batch {
    pub fn seeds(&self) -> u64 {
        if self.swaps_seats { self.games.div_ceil(2) } else { self.games }
    }

    /// Shows each game to `report` as soon as all earlier ones are in. An error of that ends the
    /// batch, and so does a player that is not there. If `report` stops the runner, it is shown no
    /// later game, so what it has seen never depends on which games were quickest.
    pub fn run(
        &self,
        runner: &Runner,
        report: impl FnMut(&Played) -> Result<()> + Send,
    ) -> Result<()> {
        runner.run(&self.schedule(runner, report), || {})
    }

    pub(super) fn schedule<R>(&self, runner: &Runner, report: R) -> Mutex<InOrder<'_, R>> {
        let (early, stop) = (BTreeMap::new(), runner.stop.clone());
        let silent_rounds = vec![0; self.seats.len()];
        Mutex::new(InOrder {
            batch: self,
            begun: 0,
            reported: 0,
            early,
            silent_rounds,
            stop,
            report,
        })
    }
}

pub(super) struct InOrder<'a, R> {
    batch: &'a Batch,
    begun: u64,
    reported: u64,
    early: BTreeMap<u64, Played>,
    /// For each player, its latest rounds without a move.
    silent_rounds: Vec<u32>,
    stop: StopSwitch,
    report: R,
}

impl<R: FnMut(&Played) -> Result<()> + Send> Schedule for InOrder<'_, R> {
    fn next(&mut self) -> Option<Fixture> {
        let (Batch { contest, games, seats, swaps_seats }, number) = (self.batch, self.begun);
        (number < *games && number < self.reported + BACKLOG).then(|| {
            self.begun += 1;
            let games_a_seed = 1 + u64::from(*swaps_seats);
            let contest = contest.with_seed(contest.seed() + number / games_a_seed);
            let mut entrants = Vec::from_iter(0..seats.len());
            if number % games_a_seed == 1 {
                entrants.reverse();
            }
            let seats = entrants.iter().map(|&entrant| seats[entrant].clone()).collect();
            Fixture { number, contest, seats, entrants }
        })
    }

    fn record(&mut self, game: Played) -> Result<()> {
        self.early.insert(game.fixture.number, game);
        while !self.stop.is_pressed()
            && let Some(game) = self.early.remove(&self.reported)
        {
            let Fixture { contest, seats, entrants, .. } = &game.fixture;
            for ((seat, side), &entrant) in seats.iter().zip(&game.sides).zip(entrants) {
                let silent = &mut self.silent_rounds[entrant];
                *silent = if !contest.is_solo() && gave_no_move(side) { *silent + 1 } else { 0 };
                ensure!(
                    *silent < MOST_SILENT_ROUNDS,
                    "`{}` stops the batch at seed {}: it gave no move in {silent} games in a row",
                    seat.name,
                    contest.seed()
                );
                if side.forfeit.as_ref().is_some_and(|fault| fault.is_absence()) {
                    let (seed, reason) = (contest.seed(), side.reason().unwrap_or_default());
                    bail!("`{}` stops the batch at seed {seed}: {reason}", seat.name);
                }
            }
            (self.report)(&game)?;
            self.reported += 1;
        }
        Ok(())
    }
}

/// A program's first answer is not timed, and nor is any after it has failed.
fn gave_no_move(side: &Side) -> bool {
    side.misses.first().is_some_and(|&(turn, _)| turn == 1)
        && side.late + side.bad >= side.thinking.answers
}
