//! How a hazard looks. It has a colour and a mark, so that it shows with either alone.

use crate::config::{Colour, Palette};
use zmica_core::game::arena::ArenaSnake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HazardLook {
    Healing,
    Harmful,
    /// Whatever health a snake has.
    Deadly,
}

impl HazardLook {
    /// The step onto it costs one health more.
    pub(super) fn of(damage: i64) -> HazardLook {
        match damage {
            ..0 => HazardLook::Healing,
            _ if damage + 1 < ArenaSnake::FULL_HEALTH.into() => HazardLook::Harmful,
            _ => HazardLook::Deadly,
        }
    }

    pub(super) fn ground(self, palette: &Palette) -> Colour {
        if self == HazardLook::Deadly { palette.deadly } else { palette.hazard }
    }

    pub(super) fn ink(self, palette: &Palette) -> Colour {
        match self {
            HazardLook::Healing => palette.good,
            HazardLook::Harmful => palette.deadly,
            HazardLook::Deadly => palette.floor,
        }
    }

    pub(super) fn letter(self) -> &'static str {
        ["+", "~", "#"][self as usize]
    }

    /// What fills its cell where there are no colours.
    pub(super) fn shade(self) -> &'static str {
        ["+", "░", "▓"][self as usize]
    }
}
