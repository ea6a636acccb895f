//! Coming and going.

use crate::field::torus::between;
use crate::field::{FieldMove, FieldPlayer, FieldSteering, LifeEnd, OpenField, SnakeId};

const STRAIGHT_ON: FieldSteering = FieldSteering::Move(FieldMove { turn: None, boosts: false });

fn join(field: &mut OpenField, people: usize) -> Vec<SnakeId> {
    (0..people).map(|number| field.join(&format!("p{number}").parse().unwrap())).collect()
}

fn run(field: &mut OpenField, steps: u32, steering: FieldSteering) {
    (0..steps).for_each(|_| field.step(|_| steering));
}

fn player(field: &OpenField, id: SnakeId) -> &FieldPlayer {
    field.picture().player(id).unwrap()
}

#[test]
fn the_same_seeds_and_moves_give_the_same_field() {
    let played = |seed| {
        let mut field = OpenField::new([seed, 2]);
        join(&mut field, 3);
        run(&mut field, 200, FieldSteering::Appear);
        format!("{:?}", field.picture().players)
    };
    assert_eq!(played(1), played(1));
    assert_ne!(played(1), played(2));
}

#[test]
fn a_person_appears_at_once_in_a_clear_place_and_is_safe_there() {
    let mut field = OpenField::new([1, 2]);
    for id in join(&mut field, 20) {
        field.step(|asked| if asked == id { FieldSteering::Appear } else { STRAIGHT_ON });
        let (picture, snake) = (field.picture(), player(&field, id).snake.unwrap());
        assert!(snake.is_safe());
        for other in picture.players.iter().filter(|other| other.id != id).flat_map(|it| it.snake) {
            let (right, down) = between(snake.head, other.head, picture.size);
            assert!(right.abs().max(down.abs()) > 3);
        }
    }
}

#[test]
fn the_world_and_its_pilots_follow_the_crowd() {
    let mut field = OpenField::new([1, 2]);
    let (small, pilots) = (field.picture().size, |field: &OpenField| {
        field.picture().players.iter().filter(|it| it.name.is_pilot).count()
    });
    assert_eq!(pilots(&field), 12);
    let people = join(&mut field, 100);
    run(&mut field, 460, FieldSteering::Appear);
    assert!(field.picture().size.area() > 6 * small.area());
    assert_eq!(pilots(&field), 0);

    people.into_iter().for_each(|id| field.leave(id));
    run(&mut field, 1200, STRAIGHT_ON);
    assert_eq!(field.picture().size, small);
    let names = Vec::from_iter(field.picture().players.iter().map(|player| &player.name));
    assert!(
        names.len() >= 12 && names.iter().all(|it| it.is_pilot && it.shown.starts_with("pilot "))
    );
}

#[test]
fn a_snake_that_is_left_alone_stays_where_it_is_until_the_grace_is_over() {
    let mut field = OpenField::new([1, 2]);
    let id = join(&mut field, 1)[0];
    run(&mut field, 5, FieldSteering::Appear);
    let left_at = player(&field, id).snake.unwrap().head;
    // Each return starts the grace afresh.
    for _ in 0..2 {
        run(&mut field, 1, STRAIGHT_ON);
        run(&mut field, OpenField::GRACE - 1, FieldSteering::Away);
    }
    let (right, down) = between(left_at, player(&field, id).snake.unwrap().head, field.world.size);
    assert!(right.abs() + down.abs() < 8);
    run(&mut field, 1, FieldSteering::Away);
    let FieldPlayer { snake, life, .. } = player(&field, id);
    assert!(snake.is_none() && matches!(life.as_ref().unwrap().end, Some(LifeEnd::Abandoned)));
}

#[test]
fn a_sight_shows_the_world_around_its_head_across_the_edges() {
    let mut field = OpenField::new([1, 2]);
    for _ in 0..20 {
        run(&mut field, 5, STRAIGHT_ON);
        let picture = field.picture();
        for (player, snake) in picture.players.iter().filter_map(|it| Some((it, it.snake?))) {
            let sight = picture.sight_of(player);
            let head = sight.place_of(snake.head).unwrap();
            assert!((11..=17).contains(&head.x) && (9..=13).contains(&head.y));
            for cell in picture.size.cells() {
                let seen = sight.place_of(cell).map(|place| sight.patch(place));
                assert!(seen.is_none_or(|seen| seen == picture.ground.get(cell)));
            }
        }
    }
}
