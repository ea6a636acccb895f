//! Where things were drawn in the last frame, so that a click can find them.

use ratatui::layout::{Position, Rect};

#[derive(Clone, Debug)]
pub(crate) struct ClickTargets<T>(Vec<(Rect, T)>);

impl<T> Default for ClickTargets<T> {
    fn default() -> ClickTargets<T> {
        ClickTargets(Vec::new())
    }
}

impl<T: Copy> ClickTargets<T> {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn add(&mut self, place: Rect, target: T) {
        self.0.push((place, target));
    }

    pub(crate) fn at(&self, position: Position) -> Option<T> {
        self.0.iter().find(|(place, _)| place.contains(position)).map(|&(_, target)| target)
    }
}
