//! The picker of mazes.

use super::{Behaviour, Nav, Play, Watch, scrolled};
use crate::app::{Command, FileJob, GamePlan, Ground, Shared};
use crate::config::Action;
use crate::game::{Board, Edges, Game, Mode, Setup};
use crate::league::TableId;

#[derive(Debug)]
pub(crate) struct Mazes {
    pub(crate) selected: usize,
    pub(crate) edges: Edges,
    /// The start of a game in the selected maze, or what is wrong with it.
    pub(crate) preview: Option<Result<Game, String>>,
}

impl Mazes {
    pub(super) fn new(cx: &mut Shared) -> Mazes {
        cx.ask(FileJob::ListLevels);
        Mazes { selected: 0, edges: cx.settings.edges, preview: None }
    }

    fn game(&self) -> Option<&Game> {
        self.preview.as_ref()?.as_ref().ok()
    }
}

impl Behaviour for Mazes {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        vec![
            Command::CHOOSE,
            Command::new(&[Action::Left, Action::Right], "edges"),
            Command::new(&[Action::Confirm], "play"),
            Command::new(&[Action::Autopilot], "watch it"),
            Command::BACK,
        ]
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        let plan = self
            .game()
            .map(|game| GamePlan::on(Mode::default(), Ground::Board(game.board().clone())));
        match (action, plan) {
            (Action::Back, _) => return Nav::Pop,
            (Action::Confirm, Some(plan)) => return Nav::start(Play::new(plan, cx)),
            (Action::Autopilot, Some(plan)) => return Nav::start(Watch::new(plan, cx)),
            (Action::Left | Action::Right, _) => {
                self.edges = Edges::wrapping(self.edges == Edges::Solid)
            }
            _ => {
                self.selected =
                    scrolled(self.selected, cx.levels.as_ref().map_or(0, Vec::len), 10, action)
            }
        }
        self.refresh(cx);
        Nav::Stay
    }

    fn refresh(&mut self, cx: &Shared) {
        self.preview = cx.levels.iter().flatten().nth(self.selected).map(|listed| {
            let board =
                Board::maze(listed.item.clone()?, self.edges).map_err(|error| error.to_string())?;
            Ok(Game::new(Setup::classic(board, 1)))
        });
    }

    fn table(&self) -> Option<TableId> {
        self.game().map(|game| TableId::of(game.setup()))
    }
}
