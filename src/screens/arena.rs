//! A match in the arena, for up to two people at one keyboard or for a visitor among others.

use std::sync::Arc;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::match_picture::MatchPicture;
use super::{STEERING, Viewer};
use crate::app::{
    Binding, Context, Dispatch, Effect, Keyboard, Keys, Loaded, LobbyJob, MatchCommand, MatchKind,
    MatchPhase, MatchView, Nav, Readiness, Reply, Screen, SeatNote, SeatWanted, Seen, Show, Ticket,
};
use crate::config::Action;
use crate::gameplay::{LiveMatch, MatchPlan, Pace};
use crate::widgets::{ClickTargets, GameLayout, Styles, Window, key_label};
use zmica_core::game::Direction;
use zmica_core::game::arena::ArenaError;

const SECOND_STEERING: &[Action] = &[
    Action::Second(Direction::Up),
    Action::Second(Direction::Left),
    Action::Second(Direction::Down),
    Action::Second(Direction::Right),
];

pub(crate) struct ArenaMatch {
    venue: Venue,
    /// `None` until a server has sent the first.
    pub(crate) view: Option<Arc<MatchView>>,
    /// The seats of the first person at this keyboard, and of the second.
    people: Vec<usize>,
    buttons: ClickTargets<Action>,
    /// How the two in a duel stand, in words.
    record: Loaded<Option<String>>,
}

/// Where the match is kept, and so whose ticks drive it.
enum Venue {
    Here(Box<LiveMatch>),
    Server { ticket: Ticket, _employer: Arc<()> },
}

impl ArenaMatch {
    pub(crate) fn new(mut plan: MatchPlan, context: &mut Context) -> Result<Self, ArenaError> {
        plan.name_me(&context.player.name);
        let people = plan.peoples_seats();
        let live = LiveMatch::at_keyboard(plan, context)?;
        let (view, venue) = (Some(live.view()), Venue::Here(Box::new(live)));
        Ok(ArenaMatch {
            venue,
            view,
            people,
            buttons: ClickTargets::default(),
            record: Loaded::default(),
        })
    }

    /// Asks for a seat among the other visitors.
    pub(crate) fn shared(wanted: SeatWanted, context: &mut Context) -> ArenaMatch {
        let (ticket, held) = (context.new_ticket(), Arc::new(()));
        context.ask(Effect::Lobby(LobbyJob::Sit {
            ticket,
            wanted,
            employer: Arc::downgrade(&held),
        }));
        let venue = Venue::Server { ticket, _employer: held };
        ArenaMatch {
            venue,
            view: None,
            people: Vec::new(),
            buttons: ClickTargets::default(),
            record: Loaded::default(),
        }
    }

    fn live(&self) -> Option<&LiveMatch> {
        let Venue::Here(live) = &self.venue else { return None };
        Some(live)
    }

    /// Does nothing to a match on the server.
    fn change(&mut self, change: impl FnOnce(&mut LiveMatch)) {
        if let Venue::Here(live) = &mut self.venue {
            change(live);
            self.view = Some(live.view());
        }
    }

    /// `person` is 0 for the first at this keyboard.
    fn command(&mut self, person: usize, command: MatchCommand, context: &mut Context) {
        let seat = self.people.get(person).copied().unwrap_or_default();
        match self.venue {
            Venue::Here(_) => self.change(|live| live.obey(seat, command, context)),
            Venue::Server { .. } => context.ask(Effect::Lobby(LobbyJob::Command(command))),
        }
    }

    fn press(&mut self, action: Action, context: &mut Context) {
        let (person, command) = match (action, action.direction()) {
            (Action::Second(turn), _) => (1, MatchCommand::Steer(turn)),
            (_, Some(turn)) => (0, MatchCommand::Steer(turn)),
            (Action::Autopilot, _) => (0, MatchCommand::TogglePilot),
            (Action::Slower | Action::Faster, _) => (0, MatchCommand::Pace(action)),
            _ => (0, MatchCommand::TogglePause),
        };
        self.command(person, command, context);
    }

    fn go_on(&mut self, _: Action, context: &mut Context) {
        self.command(0, MatchCommand::GoOn, context);
    }

    fn open_replay(&mut self, action: Action, context: &mut Context) {
        if let Some(live) = self.live() {
            context.open(Viewer::of_match(live, action == Action::StepBack));
        }
    }

    fn load_record(&mut self, duel: &MatchView, context: &mut Context) {
        let (name, names, now) = (context.player.name.clone(), duel.names(), context.now);
        self.record.ask_store(context, move |store| {
            let mut records = store.head_to_heads(&name, now)?.into_iter();
            let record = records.find(|record| names.contains(&record.opponent));
            Ok(record.map(|record| format!("Head to head: {}", record.total())))
        });
    }

    /// Such as `You are A`, or `A: arrows  B: wasd`.
    fn banner(&self, view: &MatchView, context: &Context) -> Option<String> {
        let (&seat, is_counting) = (self.people.first()?, view.phase.is_countdown());
        let letter = Styles::seat_letter(seat);
        let key = |&action: &Action| context.settings.keys.keys(action).next().map(key_label);
        Some(match self.people.get(1) {
            Some(&second) if is_counting => {
                let keys: String = SECOND_STEERING.iter().filter_map(key).collect();
                format!("{letter}: arrows  {}: {keys}", Styles::seat_letter(second))
            }
            _ if view.phase == MatchPhase::Waiting => format!("You are {letter}"),
            _ if view.kind == MatchKind::Duel && view.match_winner().is_some() => return None,
            _ if view.seats[seat].is_watched => match view.is_in_play(seat) {
                true => format!("Watching. An arrow takes over {letter}"),
                false => "Watching. An arrow joins in".to_owned(),
            },
            _ if self.live().is_none() && !view.is_in_play(seat) => {
                "The next round starts soon".to_owned()
            }
            _ if is_counting => format!("You are {letter}"),
            _ => return None,
        })
    }
}

impl Keys for ArenaMatch {
    fn bindings(&self) -> Vec<Binding<ArenaMatch>> {
        let leave = Binding::new(&[Action::Back], "leave", |_, _, context| context.go(Nav::Back));
        let Some(view) = &self.view else { return vec![leave] };
        if view.is_idle_duel() {
            let is_asked =
                self.people.iter().any(|&it| view.seats[it].readiness == Readiness::NotReady)
                    && view.seats.iter().all(|seat| seat.readiness != Readiness::Gone);
            let onward = if view.match_winner().is_some() { "rematch" } else { "ready" };
            let ready = Binding::new(&[Action::Confirm], onward, Self::go_on);
            return vec![ready.also(&[Action::Restart]).when(is_asked), leave];
        }
        let is_duel = view.kind == MatchKind::Duel;
        let (is_here, people) = (self.live().is_some(), self.people.len());
        if is_here && view.position.is_over() {
            let onward = if view.match_winner().is_some() { "new match" } else { "next round" };
            return vec![
                Binding::new(&[Action::Confirm], onward, Self::go_on)
                    .also(&[Action::Pause, Action::Restart]),
                Binding::new(&[Action::Replay], "replay", Self::open_replay),
                Binding::new(&[Action::StepBack], "look back", Self::open_replay)
                    .when(self.live().and_then(LiveMatch::worst_bot).is_some()),
                leave,
            ];
        }
        let is_live = self.people.iter().any(|&seat| view.is_in_play(seat));
        let is_watching = self.people.iter().any(|&seat| view.seats[seat].is_watched);
        let is_paused = view.phase == MatchPhase::Paused;
        let first = self.people.first().filter(|&&seat| view.is_in_play(seat));
        let first = first.map(|&seat| &view.seats[seat]).filter(|seat| !seat.is_watched);
        let is_piloted = first.is_some_and(|seat| seat.note == SeatNote::Piloted);
        let tab = if is_piloted { "take over" } else { "pilot" };
        vec![
            Binding::new(STEERING, if people > 1 { "first" } else { "steer" }, Self::press)
                .when((is_live || is_watching) && !is_paused),
            Binding::new(SECOND_STEERING, "second", Self::press)
                .when(is_live && !is_paused && people > 1),
            Binding::pause(is_paused, Self::press).when(is_here),
            Binding::new(&[Action::Autopilot], tab, Self::press).when(first.is_some() && !is_duel),
            Binding::new(&[Action::Confirm], "skip the rest", Self::go_on)
                .when(is_here && !is_live && people > 0),
            Binding::new(Pace::KEYS, "speed", Self::press).when(is_here && !is_live),
            // A slow link splits an arrow key into Esc and more, which must not cost a living snake.
            leave.when(view.kind == MatchKind::Open && (!is_live || is_watching)),
        ]
    }
}

impl Screen for ArenaMatch {
    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        let Venue::Server { ticket, .. } = self.venue else {
            return self.change(|live| live.receive(reply));
        };
        self.record.receive(reply);
        match reply.take(ticket) {
            Some(Seen::Seat(seat)) => self.people = vec![seat],
            Some(Seen::Show(Some(Show::Match(view)))) => {
                if view.is_idle_duel() && !self.view.as_ref().is_some_and(|it| it.is_idle_duel()) {
                    self.load_record(&view, context);
                }
                self.view = Some(view);
            }
            Some(Seen::NoSeat(reason)) => {
                context.notify(reason);
                context.go(Nav::Back);
            }
            Some(Seen::Gone) => {
                context.notify("The match has broken off.");
                context.go(Nav::Back);
            }
            Some(Seen::Show(_)) | None => {}
        }
    }

    fn show(&self) -> Option<Show> {
        self.view.clone().map(Show::Match)
    }

    fn keyboard(&self) -> Keyboard {
        if self.people.len() > 1 { Keyboard::TwoPeople } else { Keyboard::Actions }
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        self.buttons.at(position)
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        self.live()?.tick_period()
    }

    fn tick(&mut self, context: &mut Context) {
        self.change(|live| live.tick(context));
    }

    fn glides(&self) -> bool {
        self.live().is_some_and(LiveMatch::glides)
    }

    fn pause(&mut self) {
        self.change(LiveMatch::pause);
    }

    fn lose_attention(&mut self) {
        if self.live().is_some_and(LiveMatch::has_a_living_person) {
            self.pause();
        }
    }

    fn leave(&mut self, context: &mut Context) {
        self.change(|live| live.abandon_round(context));
    }

    fn needs(&self, context: &Context) -> Window {
        let board = self.view.as_ref().map(|view| view.position.board.size());
        board.map_or(Window::SMALLEST, |size| GameLayout::needs(size, &context.styles.theme))
    }

    fn about(&self) -> Vec<String> {
        let rules = "The last snake alive wins the round, and three rounds win the match. Health \
            falls by 1 a step, and an apple fills it. When two heads meet, the longer snake lives.";
        let particular = match self.view.as_ref().map(|view| view.kind) {
            Some(MatchKind::Duel) => {
                "A duel goes on while you read this. Once it has begun, leaving it loses it."
            }
            Some(MatchKind::Open) => {
                "The match goes on while you read this. If you leave, or press no key for two rounds, \
                 a pilot takes your snake. A round that a pilot has steered for you does not count."
            }
            _ => "A round that a pilot has steered for you does not count in your statistics.",
        };
        [rules, particular].map(str::to_owned).to_vec()
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let Some(view) = &self.view else { return };
        let (banner, hints) = (self.banner(view, context), &self.hints());
        let record = self.record.get().cloned().flatten();
        MatchPicture { view, banner, record, hints, buttons: &mut self.buttons }
            .draw(frame, area, context);
    }
}
