//! Ranks, top percentages and neighbours. This module knows nothing of snakes.

mod name;

pub(crate) use name::{Name, NameError};
