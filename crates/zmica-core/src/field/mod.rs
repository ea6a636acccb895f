//! The field: one large wrapping world for any number of snakes. `docs/playing/field.md` has its
//! rules in words.
//!
//! [`FieldWorld`] is the rules, and [`OpenField`] the people and pilots who come and go in it. After
//! each step they all read one [`FieldPicture`], and each sees only their own [`FieldSight`] of it.

mod ground;
mod life;
mod open_field;
mod picture;
mod pilot;
mod sight;
#[cfg(test)]
mod tests;
mod torus;
mod world;

pub use ground::Patch;
pub use life::{Life, LifeEnd};
pub use open_field::{FieldName, FieldSteering, OpenField};
pub use picture::{FieldCatch, FieldLeader, FieldOverview, FieldPicture, FieldPlayer};
pub use sight::FieldSight;
pub use world::{FieldMove, FieldWorld, SnakeFacts, SnakeId};

use std::time::Duration;

/// The time from one step to the next.
pub const FIELD_STEP: Duration = Duration::from_millis(100);
