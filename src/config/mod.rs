//! Settings, themes, the key table and the list of levels, as plain data.

pub(crate) mod levels;
