//! A match in the arena: rounds with a countdown, until somebody has won three.

mod draw;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::{STEERING, Viewer};
use crate::config::Action;
use crate::framework::{Binding, Context, Keyboard, Keys, Nav, Reply, Screen};
use crate::game::arena::{ArenaError, ArenaSetup};
use crate::game::{Direction, Speed};
use crate::live::{LiveRound, MatchPlan, Pace};
use crate::replay::Timeline;
use crate::widgets::{ClickTargets, GameLayout, Window};

const ROUNDS_TO_WIN: usize = 3;
const COUNTDOWN: u8 = 3;
const BEAT: Duration = Duration::from_millis(600);
/// The beats for which the end of a round shows when only bots play.
const RESULT_BEATS: u8 = 5;
const SECOND_STEERING: &[Action] = &[
    Action::Second(Direction::Up),
    Action::Second(Direction::Left),
    Action::Second(Direction::Down),
    Action::Second(Direction::Right),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// With the beats that are left.
    Countdown(u8),
    Running,
    Paused,
    /// With the beats since the round ended.
    Over(u8),
}

pub(crate) struct ArenaMatch {
    pub(crate) round: LiveRound,
    plan: MatchPlan,
    phase: Phase,
    /// From 1.
    number: u32,
    wins: Vec<usize>,
    /// Whether the first person has handed their snake to a pilot.
    is_piloted: bool,
    /// While no person is left in the round.
    watching_pace: Pace,
    buttons: ClickTargets<Action>,
}

impl ArenaMatch {
    pub(crate) fn new(
        mut plan: MatchPlan,
        context: &mut Context,
    ) -> Result<ArenaMatch, ArenaError> {
        plan.name_me(&context.player.name);
        let seed = plan.seed.unwrap_or_else(|| context.random());
        let setup = plan.setup(seed, context)?;
        let watching_speed = if plan.people() > 0 { Speed::FASTEST } else { plan.speed() };
        Ok(ArenaMatch {
            round: start_round(setup, &plan, context),
            phase: Phase::Countdown(COUNTDOWN),
            number: 1,
            wins: vec![0; plan.seats.len()],
            is_piloted: false,
            watching_pace: watching_speed.into(),
            buttons: ClickTargets::default(),
            plan,
        })
    }

    fn match_winner(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins >= ROUNDS_TO_WIN)
    }

    /// After the last round of a match, it is the first of another.
    fn next_round(&mut self, _: Action, context: &mut Context) {
        if self.match_winner().is_some() {
            self.wins.fill(0);
            self.number = 0;
        }
        let mut setup = self.round.record.setup.clone();
        setup.seed =
            if self.plan.seed.is_some() { setup.seed.wrapping_add(1) } else { context.random() };
        self.round = start_round(setup, &self.plan, context);
        self.round.set_piloted(0, self.is_piloted, context);
        self.number += 1;
        self.phase = Phase::Countdown(COUNTDOWN);
    }

    /// For people who are out and do not care to watch. Nobody wins the round.
    fn skip_round(&mut self, action: Action, context: &mut Context) {
        self.round.finish(context);
        self.next_round(action, context);
    }

    fn steer(&mut self, action: Action, _: &mut Context) {
        match (action, action.direction()) {
            (Action::Second(turn), _) => self.round.steer(1, turn),
            (_, Some(turn)) => self.round.steer(0, turn),
            (_, None) => {}
        }
    }

    /// People get a countdown again, since more than one of them may need it.
    fn toggle_pause(&mut self, _: Action, _: &mut Context) {
        self.phase = match self.phase {
            Phase::Paused
                if self.round.has_a_living_person() || self.round.position().turn == 0 =>
            {
                Phase::Countdown(COUNTDOWN)
            }
            Phase::Paused => Phase::Running,
            _ => Phase::Paused,
        };
    }

    fn toggle_pilot(&mut self, _: Action, context: &mut Context) {
        self.is_piloted = !self.is_piloted;
        self.round.set_piloted(0, self.is_piloted, context);
    }

    fn open_replay(&mut self, _: Action, context: &mut Context) {
        context.open(Viewer::new(Timeline::new(self.round.record.clone())));
    }

    /// The seat of a bot that has not finished starting.
    fn loading(&self) -> Option<usize> {
        self.round
            .hands
            .iter()
            .position(|hand| hand.rival.as_ref().is_some_and(|rival| rival.is_starting()))
    }

    /// With a person in the round the step never waits. Without, every bot has its full time-out.
    fn is_waiting_for_bots(&self) -> bool {
        !self.round.has_a_living_person() && self.round.is_anyone_thinking()
    }

    fn play_turn(&mut self, context: &mut Context) {
        self.round.play_turn(context);
        let position = self.round.position();
        if let Some(winner) = position.winner() {
            self.wins[winner] += 1;
        }
        self.phase = if position.is_over() { Phase::Over(0) } else { Phase::Running };
    }
}

fn start_round(setup: ArenaSetup, plan: &MatchPlan, context: &mut Context) -> LiveRound {
    // The rest of the step is for the way from the bot to the screen.
    let within_a_step = plan.speed().step_time() * 4 / 5;
    let timeout = if plan.people() > 0 { plan.timeout.min(within_a_step) } else { plan.timeout };
    LiveRound::new(setup, &plan.seats, plan.speed(), timeout, context)
}

impl Keys for ArenaMatch {
    fn bindings(&self) -> Vec<Binding<ArenaMatch>> {
        if let Phase::Over(_) = self.phase {
            let onward = if self.match_winner().is_some() { "new match" } else { "next round" };
            return vec![
                Binding::new(&[Action::Confirm], onward, ArenaMatch::next_round)
                    .also(&[Action::Pause, Action::Restart]),
                Binding::new(&[Action::Replay], "replay", ArenaMatch::open_replay),
                Binding::new(&[Action::Back], "leave", |_, _, context| context.go(Nav::Back)),
            ];
        }
        let (people, is_live) = (self.plan.people(), self.round.has_a_living_person());
        let can_steer = is_live && self.phase != Phase::Paused;
        vec![
            Binding::new(STEERING, if people > 1 { "first" } else { "steer" }, ArenaMatch::steer)
                .when(can_steer),
            Binding::new(SECOND_STEERING, "second", ArenaMatch::steer)
                .when(can_steer && people > 1),
            Binding::pause(self.phase == Phase::Paused, ArenaMatch::toggle_pause),
            Binding::new(
                &[Action::Autopilot],
                if self.is_piloted { "take over" } else { "pilot" },
                ArenaMatch::toggle_pilot,
            )
            .when(is_live),
            Binding::new(&[Action::Confirm], "skip the rest", ArenaMatch::skip_round)
                .when(!is_live && people > 0),
            Binding::new(Pace::KEYS, "speed", |arena: &mut ArenaMatch, action, _| {
                arena.watching_pace.adjust(action)
            })
            .when(!is_live),
        ]
    }
}

impl Screen for ArenaMatch {
    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        self.round.receive(reply, context);
    }

    fn keyboard(&self) -> Keyboard {
        if self.plan.people() > 1 { Keyboard::TwoPeople } else { Keyboard::Actions }
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        self.buttons.at(position)
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        match self.phase {
            Phase::Countdown(_) => Some(BEAT),
            Phase::Running if self.round.has_a_living_person() => {
                Some(self.plan.speed().step_time())
            }
            Phase::Running => Some(self.watching_pace.period()),
            Phase::Over(_) if self.plan.people() == 0 && self.match_winner().is_none() => {
                Some(BEAT)
            }
            Phase::Over(0) => Some(BEAT),
            Phase::Over(_) | Phase::Paused => None,
        }
    }

    fn tick(&mut self, context: &mut Context) {
        match self.phase {
            Phase::Countdown(_) if self.loading().is_some() => {}
            Phase::Countdown(beats @ 2..) => self.phase = Phase::Countdown(beats - 1),
            Phase::Countdown(_) | Phase::Running if self.is_waiting_for_bots() => {}
            Phase::Countdown(_) | Phase::Running => self.play_turn(context),
            Phase::Over(RESULT_BEATS..) => self.next_round(Action::Confirm, context),
            Phase::Over(beats) => self.phase = Phase::Over(beats + 1),
            Phase::Paused => {}
        }
    }

    fn glides(&self) -> bool {
        self.phase == Phase::Running && !self.is_waiting_for_bots()
    }

    fn pause(&mut self) {
        if matches!(self.phase, Phase::Countdown(_) | Phase::Running) {
            self.phase = Phase::Paused;
        }
    }

    fn lose_attention(&mut self) {
        if self.round.has_a_living_person() {
            self.pause();
        }
    }

    fn leave(&mut self, context: &mut Context) {
        if !self.round.position().is_over() {
            self.round.finish(context);
        }
    }

    fn needs(&self, context: &Context) -> Window {
        GameLayout::needs(self.round.position().board.size(), &context.styles.theme)
    }

    fn about(&self) -> Vec<String> {
        let rules = "The last snake alive wins the round, and three rounds win the match. Health \
                     falls by 1 a step, and an apple fills it. When two heads meet, the longer \
                     snake lives.";
        let counting =
            "A round that a pilot has steered for you does not count in your statistics.";
        vec![rules.to_owned(), counting.to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        self.draw_match(frame, area, context);
    }
}
