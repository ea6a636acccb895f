//! The field's screen, which is given the steps of a seeded world.

use std::sync::Arc;

use insta::assert_snapshot;

use super::harness::Harness;
use crate::app::{Event, FieldNews, FieldView, Opening, Reply, Report};
use crate::screens::FieldScreen;
use zmica_core::field::{FieldMove, FieldSight, FieldSteering, OpenField, Patch, SnakeId};
use zmica_core::game::{Board, Mode};
use zmica_core::league::TableId;

struct InTheField {
    harness: Harness,
    field: OpenField,
    own: SnakeId,
}

impl InTheField {
    fn new(theme: &str) -> InTheField {
        let mut field = OpenField::new([3, 4]);
        let own = field.join(&"ana".parse().unwrap());
        let harness = Harness::themed(Opening::Field { plays: true }, theme);
        let mut entered = InTheField { harness, field, own };
        entered.step(FieldSteering::Appear);
        entered
    }

    /// Tells whether the snake is alive.
    fn step(&mut self, steering: FieldSteering) -> bool {
        self.field.step(|_| steering);
        let picture = self.field.picture();
        let view = Arc::new(FieldView::of(picture.player(self.own).unwrap(), picture));
        let is_alive = view.player.snake.is_some();
        let ticket = self.harness.app.top::<FieldScreen>().unwrap().ticket;
        self.harness
            .send(Event::Report(Report::Reply(Reply::new(ticket, FieldNews::Stepped(view)))));
        is_alive
    }

    fn go_straight(&mut self) -> bool {
        self.step(FieldSteering::Move(FieldMove::default()))
    }

    /// One step towards the nearest such thing in sight.
    fn head_for(&mut self, is_goal: impl Fn(Patch) -> bool) -> bool {
        let (picture, own) = (self.field.picture(), self.own);
        let player = picture.player(own).unwrap();
        let (sight, snake) = (picture.sight_of(player), player.snake.unwrap());
        let (head, board) = (sight.place_of(snake.head).unwrap(), Board::open(FieldSight::SIZE));
        let goals = sight.things().filter(|&(_, it)| is_goal(it) && it.snake() != Some(own));
        let goal = goals.map(|(place, _)| place).min_by_key(|&place| head.distance(place));
        let ways = board.neighbours(head).filter(|(way, _)| *way != snake.heading.opposite());
        let turn = goal.and_then(|goal| Some(ways.min_by_key(|(_, to)| to.distance(goal))?.0));
        assert!(picture.step < 3000);
        self.step(FieldSteering::Move(FieldMove { turn, boosts: false }))
    }

    fn meet_others(&mut self) -> &mut Harness {
        let is_in_company = |it: &InTheField| {
            let (picture, own) = (it.field.picture(), it.own);
            let player = picture.player(own).unwrap();
            !player.snake.unwrap().is_safe() && picture.sight_of(player).players.len() > 2
        };
        while !is_in_company(self) {
            assert!(self.go_straight());
        }
        &mut self.harness
    }

    fn longest(&self) -> u32 {
        self.field.picture().player(self.own).unwrap().life.as_ref().unwrap().longest
    }

    fn table(&self) -> Vec<(String, u32)> {
        self.harness.rows_of(&TableId::league(Mode::FIELD))
    }
}

#[test]
fn the_field_in_colour_in_ascii_and_in_other_windows() {
    let mut entered = InTheField::new("default");
    entered.harness.shows("you").shows("You are safe");
    assert_snapshot!("field", entered.meet_others().styled_screen());
    entered.harness.resize(80, 21).shows("10 ● pilot").shows("@");
    assert_snapshot!("field_smallest", entered.harness.resize(44, 15).screen());
    assert_snapshot!("field_upright", entered.harness.resize(48, 40).screen());
    assert_snapshot!("field_ascii", InTheField::new("ascii").meet_others().screen());
}

#[test]
fn steps_leave_the_screen_as_a_whole_frame_would_but_for_the_leaders_and_the_map() {
    for (theme, columns, rows) in [("default", 80, 24), ("ascii", 80, 24), ("default", 150, 50)] {
        let mut entered = InTheField::new(theme);
        let (mut shown, mut partial) = (entered.harness.resize(columns, rows).buffer(), 0);
        for step in 0..120 {
            entered.step(if step % 40 > 35 {
                FieldSteering::Away
            } else {
                FieldSteering::Move(FieldMove::default())
            });
            partial += usize::from(entered.harness.draw_changes(&mut shown));
            let whole = entered.harness.buffer();
            let label = whole.area.positions().find(|&at| whole[at].symbol() == "B").unwrap();
            let is_slow = |x: u16, y: u16| x >= label.x && (label.y + 1..label.y + 20).contains(&y);
            assert_eq!(shown.diff(&whole).into_iter().find(|&(x, y, _)| !is_slow(x, y)), None);
        }
        assert!(partial > 30, "{partial}");
    }
}

#[test]
fn a_larger_window_shows_no_more_of_the_field() {
    let mut entered = InTheField::new("ascii");
    let things =
        |screen: String| ["$", "o<", "o>", "o^", "ov"].map(|it| screen.matches(it).count());
    let usual = things(entered.meet_others().screen());
    assert!(usual[0] > 0);
    assert_eq!(things(entered.harness.resize(250, 80).screen()), usual);
}

#[test]
fn only_the_longest_life_is_ranked_and_it_is_ranked_before_it_ends() {
    let mut entered = InTheField::new("default");
    while entered.table().first().is_none_or(|(_, length)| *length == 5) {
        assert!(entered.head_for(Patch::is_food));
    }
    while entered.head_for(|patch| patch.snake().is_some()) {}
    let best = vec![("ana".to_owned(), entered.longest())];
    (0..7).for_each(|_| _ = entered.go_straight());
    entered.harness.shows("Caught by pilot").shows("New best!").shows("Enter again");
    assert_eq!(entered.table(), best);

    while !entered.step(FieldSteering::Appear) {}
    entered.harness.hides("Caught by");
    entered.step(FieldSteering::Away);
    entered.harness.shows("Steer within 10 s");
    (0..OpenField::GRACE + 7).for_each(|_| _ = entered.step(FieldSteering::Away));
    entered.harness.shows("You were away").shows(&format!("Your best is {}.", best[0].1));
    assert_eq!(entered.table(), best);
    entered.harness.open("Records/Replays").hides("Field");
}

#[test]
fn leaving_ranks_the_life_as_far_as_it_came() {
    let mut entered = InTheField::new("default");
    assert!(entered.table().is_empty());
    entered.harness.press("t");
    assert_eq!(entered.table(), [("ana".to_owned(), entered.longest())]);
}
