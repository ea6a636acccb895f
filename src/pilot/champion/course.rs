//! The choice of the next stretch of the way.

use super::map::Map;
use super::traffic::Traffic;
use super::{beam, rescue, tour};
use crate::pilot::View;
use crate::pilot::grid::Spot;
use crate::pilot::position::Position;

/// Steps after which the snake lies along the streets.
#[derive(Debug)]
pub(super) struct Course {
    pub(super) route: Vec<Spot>,
    pub(super) doing: &'static str,
}

/// `None` if the streets cannot help.
pub(super) fn choose(map: &mut Map, view: &View<'_>) -> Option<Course> {
    let (size, position) = (view.board.size(), Position::of(view));
    let others = view.foods.iter().filter(|&&food| food != view.food);
    let apples: Vec<Spot> =
        [&view.food].into_iter().chain(others).map(|&food| size.index(food)).collect();
    if position.body.len() < 2 {
        return None;
    }
    if !map.face(&position.body) {
        let route = rescue::way_back(map, &position, &apples)?;
        return Some(Course { route, doing: "joining the streets" });
    }
    Some(to_apple(&Traffic::of(&map.streets, &position.body, apples[0])?))
}

fn to_apple(traffic: &Traffic<'_>) -> Course {
    let (route, doing) = match beam::best_route(traffic) {
        Some(route) => (route, "on the streets"),
        None => (tour::to_apple(traffic), "taking the long way"),
    };
    Course { route: traffic.spots(&route), doing }
}
