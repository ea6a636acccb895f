//! Each person's statistics.

use super::{Behaviour, Nav, cycled, scrolled};
use crate::app::{Command, FileJob, Shared};
use crate::config::Action;
use crate::ranking::Name;
use crate::store::PersonStats;

#[derive(Debug)]
pub(crate) struct Statistics {
    name: Name,
    /// Which of the person's tables the chart shows.
    pub(crate) selected: usize,
}

impl Statistics {
    pub(super) fn new(cx: &mut Shared) -> Statistics {
        cx.statistics = None;
        cx.ask(FileJob::Statistics);
        Statistics { name: cx.name.clone(), selected: 0 }
    }

    pub(crate) fn person<'a>(&self, cx: &'a Shared) -> Option<&'a PersonStats> {
        let people = cx.statistics.as_ref()?;
        people.iter().find(|person| person.name == self.name).or(people.first())
    }
}

impl Behaviour for Statistics {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        vec![
            Command::new(&[Action::Left, Action::Right], "person"),
            Command::new(&[Action::Up, Action::Down], "table"),
            Command::BACK,
        ]
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        match (action, self.person(cx)) {
            (Action::Back, _) => return Nav::Pop,
            (Action::Left | Action::Right, Some(person)) => {
                let next = cycled(cx.statistics.as_deref().unwrap_or_default(), person, action);
                *self = Statistics { name: next.unwrap_or(person).name.clone(), selected: 0 };
            }
            (_, Some(person)) => {
                self.selected = scrolled(self.selected, person.scores.len(), 5, action)
            }
            (_, None) => {}
        }
        Nav::Stay
    }
}
