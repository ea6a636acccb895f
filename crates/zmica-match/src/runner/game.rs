//! One game, played to its end.

use std::time::{Duration, Instant};

use futures_util::future::join_all;

use super::{Contest, CoreLoan, Fixture, LiveGame, Played, Runner};
use super::{RoundResult, SeatEnding, Side, ThinkingTime};
use crate::battlesnake::new_round_id;
use crate::{BotFault, Seat, SeatPlayer, TimedAnswer};
use zmica_core::game::{Direction, Game};
use zmica_core::pilot::bot_name;
use zmica_core::playable::{ArenaGame, Playable};

/// How often a game that nobody paces shows itself, and looks whether it is to stop.
const SHOW_PERIOD: Duration = Duration::from_millis(250);
/// A pilot's move can take less time than a look at the clock.
const TURNS_A_LOOK: u64 = 16;
/// In a duel for marks. Until then a late answer only repeats the last move.
const MOST_LATE_ANSWERS: u64 = 3;

pub(super) async fn play(
    runner: &Runner,
    fixture: Fixture,
    players: &mut [SeatPlayer],
    core: &CoreLoan,
) -> Played {
    let sides = vec![Side::default(); players.len()];
    let mut played = Played {
        fixture,
        turns: 0,
        moves: Vec::new(),
        sides,
        timeout: runner.arena_timeout,
        round_id: new_round_id(),
    };
    match &played.fixture.contest {
        Contest::Solo(setup) => {
            play_out(Game::new(setup.clone()), &mut played, players, runner, core).await;
        }
        Contest::Arena(setup) => {
            let mut seats = played.fixture.seats.clone();
            // In a duel for marks a bot must not favour a friend, or name one in its notes.
            if runner.budget.is_some() {
                for (number, seat) in (1..).zip(&mut seats) {
                    seat.name = bot_name(&format!("snake-{number}"));
                }
            }
            let views = seats.iter().map(Seat::view).collect();
            let game = ArenaGame::new(setup, views, played.timeout, played.round_id);
            play_out(game, &mut played, players, runner, core).await;
        }
    }
    played
}

async fn play_out(
    mut game: impl Playable,
    played: &mut Played,
    players: &mut [SeatPlayer],
    runner: &Runner,
    core: &CoreLoan,
) {
    let has_bots = players.iter().any(SeatPlayer::is_waited_for);
    let moves = vec![Direction::Up; players.len()];
    let mut turn = NextTurn {
        moves,
        late: Vec::new(),
        is_for_marks: runner.budget.is_some(),
        has_had_a_miss: false,
    };
    let mut answers = vec![None; players.len()];
    let (mut pace, mut next_show) = (runner.live.pace(), Instant::now() + SHOW_PERIOD);
    let mut was_shown = pace.is_watched();
    if was_shown {
        runner.live.show(picture(&game, played, false));
    }
    let seats = players.iter_mut().enumerate();
    join_all(seats.filter_map(|(seat, player)| Some(player.begin(game.sight(seat)?)))).await;
    while !game.is_over() {
        let looks = has_bots || played.turns.is_multiple_of(TURNS_A_LOOK);
        if pace.is_due() || looks && Instant::now() >= next_show {
            runner.live.show(picture(&game, played, false));
            pace.wait(core).await;
            (was_shown, next_show) = (true, Instant::now() + SHOW_PERIOD);
        }
        // Pilots think first, so that no bot's clock runs while this thread is busy.
        for (seat, player) in players.iter_mut().enumerate() {
            if !player.is_waited_for()
                && game.is_in(seat)
                && let Some(sight) = game.sight(seat)
            {
                match player.think(sight) {
                    answer if has_bots => answers[seat] = Some(answer),
                    answer => turn.take(seat, answer, &mut game, played),
                }
            }
        }
        if has_bots {
            ask_bots(&game, players, &mut answers).await;
            let keeps_remarks = runner.keeps_moves && !played.fixture.contest.is_solo();
            for (seat, answer) in answers.iter_mut().enumerate() {
                let Some(answer) = answer.take() else { continue };
                if keeps_remarks && players[seat].is_waited_for() {
                    played.sides[seat].remarks.push(answer.latency, &answer.shout);
                }
                turn.take(seat, answer, &mut game, played);
            }
        }
        if turn.has_had_a_miss && is_decided_by_forfeits(&game, &played.sides) {
            break;
        }
        game.play_turn(&turn.moves);
        played.turns += 1;
        pace.step();
        if runner.keeps_moves {
            played.moves.extend_from_slice(&turn.moves);
        }
        while let Some((seat, fault)) = turn.late.pop() {
            if !game.is_in(seat) {
                played.sides[seat].forfeit.get_or_insert(fault);
            }
        }
    }
    finish(&game, &mut played.sides, players).await;
    if was_shown {
        runner.live.show(picture(&game, played, true));
        pace.hold_ending(core).await;
    }
}

struct NextTurn {
    moves: Vec<Direction>,
    /// In a game for marks: who has missed this turn, and forfeits if that puts them out.
    late: Vec<(usize, BotFault)>,
    is_for_marks: bool,
    /// In this turn or an earlier one.
    has_had_a_miss: bool,
}

impl NextTurn {
    #[inline(always)]
    fn take(
        &mut self,
        seat: usize,
        answer: TimedAnswer,
        game: &mut impl Playable,
        played: &mut Played,
    ) {
        let (TimedAnswer { direction, shout, latency }, side) = (answer, &mut played.sides[seat]);
        if let Some(time) = latency {
            side.thinking.add(ThinkingTime { time, answers: 1 });
            game.overhear(seat, time, shout);
        }
        self.moves[seat] = direction.unwrap_or_else(|fault| {
            let usual = game.usual_move(seat);
            side.miss(played.turns + 1, &fault, usual.is_none(), self.is_for_marks);
            self.late.extend(self.is_for_marks.then_some((seat, fault)));
            self.has_had_a_miss = true;
            usual.unwrap_or(self.moves[seat])
        });
    }
}

/// All at once.
async fn ask_bots(
    game: &impl Playable,
    players: &mut [SeatPlayer],
    answers: &mut [Option<TimedAnswer>],
) {
    let seats = players.iter_mut().zip(answers).enumerate();
    let mut questions = seats.map(|(seat, (player, answer))| async move {
        if player.is_waited_for()
            && game.is_in(seat)
            && let Some(sight) = game.sight(seat)
        {
            *answer = Some(player.answer(sight).await);
        }
    });
    // Joining allocates, which a quick bot that plays alone would notice.
    if questions.len() == 1
        && let Some(only) = questions.next()
    {
        return only.await;
    }
    join_all(questions).await;
}

fn is_decided_by_forfeits(game: &impl Playable, sides: &[Side]) -> bool {
    let mut forfeits = sides.iter().filter_map(|side| side.forfeit.as_ref());
    let plays_on = |&seat: &usize| game.is_in(seat) && sides[seat].forfeit.is_none();
    forfeits.any(|fault| fault.is_absence() || (0..sides.len()).filter(plays_on).count() <= 1)
}

async fn finish(game: &impl Playable, sides: &mut [Side], players: &mut [SeatPlayer]) {
    let seats = players.iter_mut().zip(sides).enumerate();
    join_all(seats.map(|(seat, (player, side))| async move {
        // A server that went away in the middle of a move has not played badly.
        if let Err(absence) = player.end(game.sight(seat)).await
            && side.bad > 0
        {
            side.forfeit = Some(absence);
        }
        player.report(side).await;
        side.result = game.result(seat);
        if side.forfeit.is_some() {
            (side.result.verdict, side.result.ending) = (RoundResult::Lost, SeatEnding::Forfeit);
        }
    }))
    .await;
}

fn picture(game: &impl Playable, played: &Played, is_over: bool) -> LiveGame {
    let Played { fixture, sides, turns, .. } = played;
    LiveGame {
        number: fixture.number,
        seed: fixture.contest.seed(),
        entrants: fixture.entrants.clone(),
        forfeits: (0..sides.len()).filter(|&seat| sides[seat].forfeit.is_some()).collect(),
        turns: *turns,
        is_over,
        board: game.picture(),
    }
}

impl Side {
    fn miss(&mut self, turn: u64, fault: &BotFault, is_fatal: bool, is_for_marks: bool) {
        let is_late = matches!(fault, BotFault::Late(_));
        let count = if is_late { &mut self.late } else { &mut self.bad };
        if *count == 0 {
            self.misses.push((turn, fault.clone()));
        }
        *count += 1;
        let is_too_much = is_for_marks && (!is_late || self.late >= MOST_LATE_ANSWERS);
        if is_fatal || is_too_much || fault.is_absence() {
            self.forfeit.get_or_insert_with(|| fault.clone());
        }
    }
}
