//! Who sits where in the arena, and on what board. It opens ready for the player against a pilot.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Row, Wrap};

use super::{ArenaMatch, SIDEWAYS, cycled};
use crate::app::{Binding, Context, Keys, Loaded, Reply, Screen};
use crate::config::Action;
use crate::gameplay::{MatchPlan, RulesPlan};
use crate::widgets::{ArenaScene, BoardView, Page, Scale, ScrollTable, Selection, Window};
use zmica_core::game::arena::{Arena, ArenaMap, ArenaSetup, RuleSet};
use zmica_core::game::{Edges, Size, Speed};
use zmica_core::pilot::arena::ArenaPilot;
use zmica_core::pilot::tell_apart;
use zmica_core::ranking::Name;
use zmica_match::{Seat, Steerer};

const SIDES: [u32; 5] = [7, 11, 15, 19, 25];
/// A second person who has no name on this machine.
const GUEST: &str = "guest";
const LIST_COLUMNS: u16 = 36;

/// A way to play that a person can choose.
#[derive(PartialEq)]
struct ArenaWay {
    title: &'static str,
    set: RuleSet,
    map: ArenaMap,
    about: &'static str,
}

const STANDARD: RuleSet = RuleSet::standard(Edges::Solid);
static WAYS: [ArenaWay; 4] = [
    ArenaWay {
        title: "standard",
        set: STANDARD,
        map: ArenaMap::STANDARD,
        about: "Eat to stay healthy, and to be the longer when heads meet.",
    },
    ArenaWay {
        title: "royale",
        set: RuleSet::ROYALE,
        map: ArenaMap::STANDARD,
        about: "Hazards close in from the sides, and each step in them costs health.",
    },
    ArenaWay {
        title: "constrictor",
        set: RuleSet::CONSTRICTOR,
        map: ArenaMap::STANDARD,
        about: "Every snake grows on every step. Shut the others in.",
    },
    ArenaWay {
        title: "snail trails",
        set: STANDARD,
        map: ArenaMap::SNAIL,
        about: "Tails leave trails that cost health. A long snake's can kill.",
    },
];

#[derive(Clone, Debug, PartialEq)]
enum Sitter {
    Nobody,
    Person(Name),
    Pilot(ArenaPilot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ArenaField {
    Seat(usize),
    Rules,
    Board,
    Edges,
    Speed,
}

pub(crate) struct ArenaSetupScreen {
    sitters: Vec<Sitter>,
    way: &'static ArenaWay,
    edges: Edges,
    /// Its seats and rules are filled in when the match starts.
    plan: MatchPlan,
    people: Loaded<Vec<Name>>,
    selection: Selection,
}

impl ArenaSetupScreen {
    pub(crate) fn new(context: &Context) -> ArenaSetupScreen {
        let mut sitters =
            vec![Sitter::Person(context.player.name.clone()), Sitter::Pilot(ArenaPilot::ALL[0])];
        sitters.resize(*ArenaSetup::SNAKES.end(), Sitter::Nobody);
        let mut selection = Selection::default();
        selection.select(1);
        let plan = MatchPlan::usual(Vec::new());
        ArenaSetupScreen {
            sitters,
            way: &WAYS[0],
            edges: Edges::Solid,
            plan,
            people: Loaded::default(),
            selection,
        }
    }

    fn field(&self, index: usize) -> ArenaField {
        let others = [ArenaField::Rules, ArenaField::Board, ArenaField::Edges, ArenaField::Speed];
        index.checked_sub(self.sitters.len()).map_or(ArenaField::Seat(index), |index| others[index])
    }

    fn field_count(&self) -> usize {
        self.sitters.len() + 4
    }

    /// A second pilot of one kind gets a number.
    fn plan(&self) -> MatchPlan {
        let seat = |sitter: &Sitter| match sitter {
            Sitter::Nobody => None,
            Sitter::Person(name) => Some(Seat { name: name.clone(), steerer: Steerer::Person }),
            Sitter::Pilot(pilot) => Some(MatchPlan::seat_of(*pilot)),
        };
        let mut seats: Vec<Seat> = self.sitters.iter().filter_map(seat).collect();
        let pilots = seats.iter_mut().filter(|seat| seat.steerer != Steerer::Person);
        tell_apart(pilots.map(|seat| &mut seat.name).collect());
        // Royale has no wrapping rule set, but its map goes with any.
        let (set, map) = match self.way.set.with_edges(self.edges) {
            Some(set) => (set, self.way.map.clone()),
            None => (RuleSet::standard(self.edges), ArenaMap::ROYALE),
        };
        MatchPlan {
            seats,
            rules: RulesPlan { set, map, ..RulesPlan::STANDARD },
            ..self.plan.clone()
        }
    }

    /// Nobody, the pilots, and the people who have no seat yet, if there are keys for one more.
    fn choices_for(&self, seat: usize, context: &Context) -> Vec<Sitter> {
        let mut others = self.sitters.clone();
        others.remove(seat);
        let has_keys = others.iter().filter(|other| matches!(other, Sitter::Person(_))).count()
            < MatchPlan::MOST_PEOPLE;
        let mut choices = vec![Sitter::Nobody];
        choices.extend(ArenaPilot::ALL.iter().copied().map(Sitter::Pilot));
        let known =
            [&context.player.name].into_iter().chain(self.people.get().into_iter().flatten());
        for person in known.cloned().chain(GUEST.parse().ok()).map(Sitter::Person) {
            if has_keys && !others.contains(&person) && !choices.contains(&person) {
                choices.push(person);
            }
        }
        choices
    }

    fn change(&mut self, action: Action, context: &mut Context) {
        let plan = self.plan();
        match self.field(self.selection.index()) {
            ArenaField::Seat(seat) => {
                let choices = self.choices_for(seat, context);
                self.sitters[seat] = cycled(&choices, &self.sitters[seat], action)
                    .cloned()
                    .unwrap_or(Sitter::Nobody);
            }
            ArenaField::Rules => self.way = cycled(&WAYS, self.way, action).unwrap_or(self.way),
            ArenaField::Board => {
                let sizes = SIDES.map(|side| Size::clamped(side, side));
                self.plan.size = cycled(&sizes, &plan.size_in(context.window), action).copied();
            }
            ArenaField::Edges => self.edges = Edges::wrapping(self.edges == Edges::Solid),
            ArenaField::Speed => {
                self.plan.speed =
                    Some(plan.speed().shifted(if action == Action::Left { -1 } else { 1 }))
            }
        }
    }

    fn start(&mut self, _: Action, context: &mut Context) {
        let plan = Some(self.plan()).filter(|plan| plan.seats.len() > 1);
        match plan.and_then(|plan| ArenaMatch::new(plan, context).ok()) {
            Some(arena) => context.open(arena),
            None => context.notify("Fill at least two seats."),
        }
    }

    fn row(&self, index: usize, plan: &MatchPlan, context: &Context) -> Row<'static> {
        let styles = &context.styles;
        let plain = |label: &'static str| Line::styled(label, styles.dim);
        let (label, value) = match self.field(index) {
            ArenaField::Seat(seat) => {
                let before = &self.sitters[..seat];
                let number = before.iter().filter(|&other| *other != Sitter::Nobody).count();
                let is_second = before.iter().any(|other| matches!(other, Sitter::Person(_)));
                match &self.sitters[seat] {
                    Sitter::Nobody => (plain("Seat"), "empty".to_owned()),
                    Sitter::Person(name) => (
                        styles.seat_badge(number).into(),
                        format!("{name}, {}", if is_second { "wasd" } else { "arrows" }),
                    ),
                    Sitter::Pilot(pilot) => (
                        styles.seat_badge(number).into(),
                        format!("{pilot}, {} pilot", pilot.strength),
                    ),
                }
            }
            ArenaField::Rules => (plain("Rules"), self.way.title.to_owned()),
            ArenaField::Board => (plain("Board"), plan.size_in(context.window).to_string()),
            ArenaField::Edges => (plain("Edges"), self.edges.id().to_owned()),
            ArenaField::Speed => (plain("Speed"), describe(plan.speed())),
        };
        let is_empty = self.sitters.get(index) == Some(&Sitter::Nobody);
        Row::new([
            label,
            Span::styled(format!("◄ {value} ►"), if is_empty { styles.dim } else { styles.text })
                .into(),
        ])
    }
}

fn describe(speed: Speed) -> String {
    format!("{speed}, {} ms a step", speed.step_time().as_millis())
}

impl Keys for ArenaSetupScreen {
    fn bindings(&self) -> Vec<Binding<Self>> {
        vec![
            Binding::new(&[Action::Confirm], "start", Self::start),
            Binding::new(SIDEWAYS, "change", Self::change),
            Binding::scrolling("choose", |screen: &mut Self, action, _| {
                screen.selection.scroll(action, screen.field_count())
            }),
            Binding::back(),
        ]
    }
}

impl Screen for ArenaSetupScreen {
    fn load(&mut self, context: &mut Context) {
        if !context.player.role.is_visitor() {
            self.people.ask_store(context, |store| store.people());
        }
    }

    fn receive(&mut self, reply: &mut Reply, _: &mut Context) {
        self.people.receive(reply);
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        self.selection.click(position).then_some(Action::Right)
    }

    fn about(&self) -> Vec<String> {
        vec![
            "Up to two people share the keyboard. `zmica arena` seats your own bots too."
                .to_owned(),
        ]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let (styles, plan) = (&context.styles, self.plan());
        let page = Page::new("Arena", Window::new(120, 44), styles);
        frame.render_widget(&page, area);
        let [side, preview] =
            Layout::horizontal([Constraint::Length(LIST_COLUMNS), Constraint::Fill(1)])
                .spacing(1)
                .areas(page.body(area));
        let count = self.field_count();
        let [list, note] = Layout::vertical([Constraint::Max(count as u16), Constraint::Fill(1)])
            .spacing(1)
            .areas(side);
        let rows: Vec<Row> = (0..count).map(|index| self.row(index, &plan, context)).collect();
        let widths = &[Constraint::Length(5), Constraint::Fill(1)];
        let table = ScrollTable {
            header: None,
            widths,
            count,
            row: |index: usize| rows[index].clone(),
            styles,
        };
        frame.render_stateful_widget(table, list, &mut self.selection);
        let words = format!(
            "The last snake alive wins a round, and three rounds win the match. {}",
            self.way.about
        );
        frame.render_widget(
            Paragraph::new(Text::styled(words, styles.dim)).wrap(Wrap { trim: true }),
            note,
        );

        let Ok(arena) = plan.setup(1, context).map(|setup| Arena::new(&setup)) else { return };
        let size = arena.position().board.size();
        if let Some(scale) = Scale::largest(size, preview.into(), &styles.theme) {
            let scene = ArenaScene { position: arena.position(), facings: Vec::new(), glide: None };
            let place = Rect { y: preview.y, ..scale.framed(size).centred_in(preview) };
            frame.render_widget(BoardView::new(scene, scale, styles), place);
        }
    }
}
