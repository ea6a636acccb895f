//! A match in the arena: rounds with a countdown, until somebody has won three. It is the same at
//! one keyboard and between visitors: commands, bots' answers and ticks go in, and a
//! [`MatchView`] comes out.

mod commands;
mod duel;
mod seat;

use std::sync::Arc;
use std::time::Duration;

use super::rival::Rival;
use super::{MatchPlan, Pace};
use crate::app::{
    Context, Effect, MatchKind, MatchPhase, MatchView, ROUNDS_TO_WIN, Reply, SeatNote, SeatView,
    StoreJob,
};
use seat::{LiveSeat, SeatedPerson};
use zmica_core::game::Speed;
use zmica_core::game::arena::{Arena, ArenaError, ArenaSetup, Position};
use zmica_core::pilot::arena::{ArenaPilot, ArenaView};
use zmica_core::pilot::tell_apart;
use zmica_core::replay::{Round, Steering};
use zmica_match::{Seat, Steerer};

/// The time between two ticks, outside of play.
const BEAT: Duration = Duration::from_millis(600);
const COUNTDOWN: MatchPhase = MatchPhase::Countdown(3);
/// The beats for which the end of a round shows, if the next one starts by itself.
const RESULT_BEATS: u8 = 5;
/// Once every visitor is out, the pilots have so many quick turns to settle the round.
const TURNS_WITHOUT_PEOPLE: u32 = 100;
/// After so many rounds without a key, a visitor only watches.
const IDLE_ROUNDS: u8 = 2;

#[derive(Debug)]
pub(crate) struct LiveMatch {
    kind: MatchKind,
    plan: MatchPlan,
    seats: Vec<LiveSeat>,
    phase: MatchPhase,
    /// Of the round, from 1.
    number: u32,
    arena: Arena,
    pub(crate) record: Round,
    /// What bots know the round by.
    round_id: u64,
    turns_without_people: u32,
    /// While no person is left in the round.
    watching_pace: Pace,
}

impl LiveMatch {
    pub(crate) fn at_keyboard(plan: MatchPlan, context: &mut Context) -> Result<Self, ArenaError> {
        let seat = |seat: &Seat| {
            let person = SeatedPerson::new(seat.name.clone(), false);
            LiveSeat::new(seat.clone(), (seat.steerer == Steerer::Person).then_some(person))
        };
        let seats = plan.seats.iter().map(seat).collect();
        LiveMatch::new(MatchKind::Keyboard, plan, seats, context)
    }

    /// For visitors to join and leave as it goes on. Pilots fill the empty seats.
    pub(crate) fn open(context: &mut Context) -> Result<LiveMatch, ArenaError> {
        let mut pilots = [1, 0, 1, 0].map(|strength| MatchPlan::seat_of(ArenaPilot::ALL[strength]));
        tell_apart(pilots.iter_mut().rev().map(|seat| &mut seat.name).collect());
        let people = pilots.clone().map(|seat| Seat { steerer: Steerer::Person, ..seat });
        let seats = pilots.map(|seat| LiveSeat::new(seat, None));
        LiveMatch::new(MatchKind::Open, MatchPlan::usual(people.into()), seats.into(), context)
    }

    fn new(
        kind: MatchKind,
        plan: MatchPlan,
        seats: Vec<LiveSeat>,
        context: &mut Context,
    ) -> Result<LiveMatch, ArenaError> {
        let setup = plan.setup(plan.seed.unwrap_or_else(|| context.random()), context)?;
        let mut live = LiveMatch {
            kind,
            phase: COUNTDOWN,
            number: 1,
            arena: Arena::new(&setup),
            record: Round::new(setup.clone(), seats.iter().map(LiveSeat::on_record), context.now),
            round_id: 0,
            turns_without_people: 0,
            watching_pace: if plan.people() > 0 { Speed::FASTEST } else { plan.speed() }.into(),
            seats,
            plan,
        };
        live.deal(setup, context);
        Ok(live)
    }

    pub(crate) fn position(&self) -> &Position {
        self.arena.position()
    }

    /// The user's own, each with its seat.
    pub(crate) fn bots(&self) -> impl DoubleEndedIterator<Item = (usize, &Rival)> {
        let rivals = self.seats.iter().map(|seat| seat.rival.as_ref()).enumerate();
        rivals.filter_map(|(seat, rival)| Some((seat, rival.filter(|it| it.steerer.is_bot())?)))
    }

    pub(crate) fn worst_bot(&self) -> Option<(usize, &Rival)> {
        self.bots().rev().max_by_key(|&(seat, _)| self.position().place(seat))
    }

    fn is_decided(&self) -> bool {
        self.seats.iter().any(|seat| seat.wins >= ROUNDS_TO_WIN)
    }

    fn living_seats(&self) -> impl Iterator<Item = &LiveSeat> {
        self.position().living().map(|(seat, _)| &self.seats[seat])
    }

    pub(crate) fn has_a_living_person(&self) -> bool {
        self.living_seats().any(|seat| seat.player().is_some())
    }

    /// Whether somebody steers a living snake, or could take one over while nobody waits for the end.
    fn is_for_people(&self) -> bool {
        let is_watched = self.seats.iter().all(|seat| seat.player().is_none())
            && self.living_seats().any(|seat| seat.person.is_some());
        self.has_a_living_person() || is_watched
    }

    /// With a person in the round the step never waits. Without, every bot has its full time-out.
    fn is_waiting_for_bots(&self) -> bool {
        let mut rivals = self.living_seats().filter_map(|seat| seat.rival.as_ref());
        !self.has_a_living_person() && rivals.any(|rival| rival.is_thinking())
    }

    pub(crate) fn glides(&self) -> bool {
        self.phase == MatchPhase::Running && !self.is_waiting_for_bots()
    }

    /// People at one keyboard start the next round themselves.
    pub(crate) fn tick_period(&self) -> Option<Duration> {
        // A bot's author needs time to look back at a round that it lost.
        let has_lost = |(seat, _)| self.position().winner() != Some(seat);
        let goes_on = match self.kind {
            MatchKind::Keyboard if self.worst_bot().is_some_and(has_lost) => false,
            MatchKind::Keyboard => self.plan.people() == 0 && !self.is_decided(),
            MatchKind::Open => true,
            MatchKind::Duel => !self.is_decided(),
        };
        match self.phase {
            MatchPhase::Countdown(_) | MatchPhase::Over(0) | MatchPhase::Forfeited => Some(BEAT),
            MatchPhase::Running if self.is_for_people() => Some(self.plan.speed().step_time()),
            MatchPhase::Running => Some(self.watching_pace.period()),
            MatchPhase::Over(_) => goes_on.then_some(BEAT),
            MatchPhase::Waiting | MatchPhase::Paused => None,
        }
    }

    pub(crate) fn tick(&mut self, context: &mut Context) {
        use MatchPhase::{Countdown, Forfeited, Over, Paused, Running, Waiting};
        match self.phase {
            Countdown(_) if self.seats.iter().any(|seat| seat.note() == SeatNote::Loading) => {}
            Countdown(beats @ 2..) => self.phase = Countdown(beats - 1),
            Running if self.turns_without_people >= TURNS_WITHOUT_PEOPLE => {
                self.next_round(context)
            }
            Countdown(_) | Running if self.is_waiting_for_bots() => {}
            Countdown(_) | Running => self.play_turn(context),
            Over(RESULT_BEATS..) => self.next_round(context),
            Over(beats) => self.phase = Over(beats + 1),
            Forfeited => self.record_forfeit(context),
            Waiting | Paused => {}
        }
    }

    pub(crate) fn receive(&mut self, reply: &mut Reply) {
        for rival in self.seats.iter_mut().filter_map(|seat| seat.rival.as_mut()) {
            rival.receive(reply);
        }
    }

    /// A round that is not over is won by nobody. After the last round of a match comes the first
    /// of another.
    fn next_round(&mut self, context: &mut Context) {
        self.abandon_round(context);
        if self.is_decided() {
            self.seats.iter_mut().for_each(|seat| seat.wins = 0);
            self.number = 0;
        }
        self.number += 1;
        let mut setup = self.record.setup.clone();
        setup.seed =
            if self.plan.seed.is_some() { setup.seed.wrapping_add(1) } else { context.random() };
        self.deal(setup, context);
    }

    /// Begins a round with whoever is in the seats now.
    fn deal(&mut self, setup: ArenaSetup, context: &mut Context) {
        for (seat, before) in self.seats.iter_mut().zip(self.record.names()) {
            if let Some(person) = &mut seat.person {
                person.is_watching =
                    self.kind == MatchKind::Open && person.idle_rounds >= IDLE_ROUNDS;
                person.has_pressed = false;
            }
            if seat.on_record().0 != before {
                seat.wins = 0;
            }
            seat.rival = None;
        }
        self.record = Round::new(setup, self.seats.iter().map(LiveSeat::on_record), context.now);
        self.record.speed = self.plan.speed();
        self.record.timeout = self.plan.answer_time();
        for (player, seat) in self.record.players.iter_mut().zip(&self.seats) {
            player.looks = seat.planned.steerer.looks().cloned();
        }
        self.arena = self.record.start();
        let must_wait = self.kind == MatchKind::Duel && !self.are_all_ready();
        self.phase = if must_wait { MatchPhase::Waiting } else { COUNTDOWN };
        (self.round_id, self.turns_without_people) = (context.random(), 0);
        let has_a_server = self.record.players.iter().any(|player| player.looks.is_some());
        self.record.id = has_a_server.then_some(self.round_id);
        let view = self.bots_view();
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.hire(index, &view, context);
        }
    }

    fn play_turn(&mut self, context: &mut Context) {
        let is_without_people = self.kind == MatchKind::Open && !self.is_for_people();
        self.turns_without_people += u32::from(is_without_people);
        let mut moves = Vec::new();
        for (index, snake) in self.arena.position().snakes.iter().enumerate() {
            if snake.is_alive() && self.seats[index].note() == SeatNote::Piloted {
                self.record.players[index].steering = Steering::Assisted;
            }
            let bot = self.seats[index].rival.as_ref().filter(|rival| rival.steerer.is_bot());
            if let Some(bot) = bot.filter(|_| snake.is_alive()) {
                // An answer that has not come by the step has taken all its time.
                let (latency, shout) = match bot.is_thinking() {
                    true => (bot.asked.timeout, ""),
                    false => (bot.latency, bot.shout.as_str()),
                };
                self.record.players[index].remarks.push(Some(latency), shout);
            }
            moves.push(self.seats[index].take_move(snake));
        }
        self.record.push(&moves);
        self.arena.play_turn(&moves);
        let view = self.bots_view();
        if let Some(winner) = view.position.winner() {
            self.seats[winner].wins += 1;
        }
        if view.position.is_over() {
            self.phase = MatchPhase::Over(0);
            return self.finish_round(context);
        }
        self.phase = MatchPhase::Running;
        for (seat, _) in view.position.living() {
            if let Some(rival) = &mut self.seats[seat].rival {
                rival.ask(view.clone(), context);
            }
        }
    }

    /// Records a round that is not over as far as it has come.
    pub(crate) fn abandon_round(&mut self, context: &mut Context) {
        if !self.position().is_over() {
            self.finish_round(context);
        }
    }

    fn finish_round(&mut self, context: &mut Context) {
        let view = self.bots_view();
        for rival in self.seats.iter().filter_map(|seat| seat.rival.as_ref()) {
            rival.end(view.clone(), context);
        }
        if self.kind == MatchKind::Duel {
            self.finish_duels_round();
        }
        // A match on a server goes on while its people are away, which is no loss of theirs.
        for (seat, player) in self.seats.iter_mut().zip(&mut self.record.players) {
            if let Some(person) = seat.person.as_mut().filter(|it| it.is_idle())
                && self.kind != MatchKind::Keyboard
            {
                person.idle_rounds = person.idle_rounds.saturating_add(1);
                player.steering = Steering::Assisted;
            }
        }
        self.record.played_at = context.now;
        if self.record.step_count() > 0 || self.record.duel_winner().is_some() {
            context.ask(Effect::Store(StoreJob::RecordRound(Box::new(self.record.clone()))));
        }
    }

    fn bots_view(&self) -> Arc<ArenaView> {
        Arc::new(ArenaView { round_id: self.round_id, ..self.record.view(self.position()) })
    }

    pub(crate) fn view(&self) -> Arc<MatchView> {
        let seat = |(seat, name): (&LiveSeat, _)| SeatView {
            name,
            looks: seat.planned.steerer.looks().cloned(),
            wins: seat.wins,
            facing: seat.facing(),
            note: seat.note(),
            readiness: seat.readiness,
            is_watched: seat.person.as_ref().is_some_and(|person| person.is_watching),
        };
        Arc::new(MatchView {
            kind: self.kind,
            position: self.position().clone(),
            phase: self.phase,
            number: self.number,
            seats: self.seats.iter().zip(self.record.names()).map(seat).collect(),
            problem: self.seats.iter().find_map(|seat| seat.rival.as_ref()?.problem.clone()),
        })
    }
}
