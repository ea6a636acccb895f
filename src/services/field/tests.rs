use std::sync::Arc;

use tokio::sync::watch;

use super::controls::{Attention, FieldControls};
use super::stepper::{FieldArrival, FieldStepper, Stepped};
use crate::app::Role;
use zmica_core::field::{FieldPlayer, OpenField};
use zmica_store::{KeyFingerprint, Store};

struct Entered {
    controls: FieldControls,
    stepped: watch::Receiver<Option<Stepped>>,
}

impl Entered {
    fn player(&self) -> FieldPlayer {
        let Stepped { picture, own } = self.stepped.borrow().clone().unwrap();
        picture.player(own.unwrap()).unwrap().clone()
    }
}

fn stepper() -> FieldStepper {
    FieldStepper::new(OpenField::new([3, 4]))
}

fn enter(stepper: &mut FieldStepper, role: Role) -> Entered {
    let (controls, (steps, stepped)) = (FieldControls::default(), watch::channel(None));
    stepper.admit(FieldArrival {
        player: "ana".parse().ok(),
        role,
        controls: controls.clone(),
        steps,
    });
    run(stepper, 2);
    Entered { controls, stepped }
}

fn run(stepper: &mut FieldStepper, steps: u32) {
    for _ in 0..steps {
        stepper.step();
        stepper.tell_everybody(drop);
    }
}

fn member() -> Role {
    let folder = tempfile::tempdir().unwrap();
    let (key, name) = (KeyFingerprint("key".into()), "ana".parse().unwrap());
    let account = Store::open(folder.path()).unwrap().sign_up(&key, &name, Default::default());
    Role::Member(account.unwrap().unwrap().id)
}

#[test]
fn a_life_ends_when_its_player_leaves() {
    let mut stepper = stepper();
    assert!(enter(&mut stepper, member()).player().snake.is_some());
    run(&mut stepper, 1);
    assert!(stepper.is_empty());
}

#[test]
fn after_a_dropped_link_the_same_life_goes_on_but_only_within_the_grace() {
    let (mut stepper, role) = (stepper(), member());
    let mut drop_link_for = |steps| {
        let entered = enter(&mut stepper, role);
        let life = entered.player().life.unwrap().id;
        entered.controls.steer(zmica_core::Direction::Up);
        run(&mut stepper, 1);
        entered.controls.attend(Attention::CutOff);
        drop(entered);
        run(&mut stepper, steps);
        life
    };
    let lives = [OpenField::GRACE - 5, OpenField::GRACE + 1, 0].map(&mut drop_link_for);
    assert!(lives[0] == lives[1] && lives[1] != lives[2]);
}

#[test]
fn a_member_has_one_snake_and_each_guest_their_own() {
    for (role, is_taken_over) in [(member(), true), (Role::Guest, false)] {
        let mut stepper = stepper();
        let (first, second) = (enter(&mut stepper, role), enter(&mut stepper, role));
        assert_eq!(first.player().id == second.player().id, is_taken_over);
        assert_eq!(first.stepped.has_changed().is_err(), is_taken_over);
    }
}

#[test]
fn two_quick_turns_take_a_step_each() {
    let mut stepper = stepper();
    let entered = enter(&mut stepper, Role::Guest);
    let heading = || entered.player().snake.unwrap().heading;
    let back = heading().opposite();
    let aside = zmica_core::Direction::ALL[(back as usize + 2) % 4];
    [back, aside, back].into_iter().for_each(|turn| entered.controls.steer(turn));
    for expected in [aside, back, back] {
        run(&mut stepper, 1);
        assert_eq!(heading(), expected);
    }
}

#[test]
fn a_visitor_who_reads_nothing_holds_no_old_picture() {
    let mut stepper = stepper();
    let stalled = enter(&mut stepper, Role::Guest);
    let picture = || Arc::clone(&stalled.stepped.borrow().as_ref().unwrap().picture);
    let (old, step) = (Arc::downgrade(&picture()), picture().step);
    run(&mut stepper, 5);
    assert_eq!((old.strong_count(), picture().step), (0, step + 5));
}
