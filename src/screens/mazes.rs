//! The list of mazes, and a preview of the selected one.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};

use super::{Play, SIDEWAYS, Watch};
use crate::config::levels::{self, LevelFile};
use crate::config::{Action, Listed};
use crate::framework::{Binding, Context, Keys, Loaded, Reply, Screen};
use crate::game::{Board, Edges, Game, Level, Mode, Score, Setup};
use crate::league::TableId;
use crate::live::{BoardPlan, GamePlan};
use crate::text::{clip, printable_lines, thousands};
use crate::widgets::{
    BoardView, Fact, Miniature, Page, Placeholder, Scale, Scene, ScrollList, Selection, Window,
};

const FACT_ROWS: u16 = 5;

pub(super) struct Mazes {
    levels: Loaded<Vec<Listed<LevelFile>>>,
    selection: Selection,
    edges: Edges,
    /// The start of a game in the selected maze, or what is wrong with it.
    preview: Loaded<Result<Game, String>>,
    best: Loaded<Option<Score>>,
}

impl Mazes {
    pub(super) fn new(context: &mut Context) -> Mazes {
        let mut levels = Loaded::default();
        let is_visitor = context.player.role.is_visitor();
        levels.ask_files(context, move |paths| {
            let mut listed = levels::list(&paths.levels());
            // What is wrong with a file is for its owner to read.
            listed.retain(|level| {
                !is_visitor || level.item.as_ref().is_ok_and(|file| file.warning.is_none())
            });
            listed
        });
        Mazes {
            levels,
            selection: Selection::default(),
            edges: context.settings.edges,
            preview: Loaded::default(),
            best: Loaded::default(),
        }
    }

    fn selected(&self) -> Option<&Result<LevelFile, String>> {
        Some(&self.levels.get()?.get(self.selection.index())?.item)
    }

    fn game(&self) -> Option<&Game> {
        self.preview.get()?.as_ref().ok()
    }

    /// Finding where food can go takes a moment in a large maze, so it is done off the loop.
    fn load_preview(&mut self, context: &mut Context) {
        let Some(level) = self.selected().cloned() else { return };
        if let Ok(LevelFile { warning: Some(warning), .. }) = &level {
            context.notify(warning);
        }
        let edges = self.edges;
        self.preview
            .ask_files(context, move |_| Ok(Game::new(Setup::classic(board(level, edges)?, 1))));
    }

    fn scroll(&mut self, action: Action, context: &mut Context) {
        self.selection.scroll(action, self.levels.get().map_or(0, Vec::len));
        self.load_preview(context);
    }

    fn switch_edges(&mut self, _: Action, context: &mut Context) {
        self.edges = Edges::wrapping(self.edges == Edges::Solid);
        self.load_preview(context);
    }

    /// Of the selected maze, which the preview may not have caught up with.
    fn start(&mut self, action: Action, context: &mut Context) {
        let Some(Ok(board)) = self.selected().map(|level| board(level.clone(), self.edges)) else {
            return;
        };
        let plan = GamePlan::on(Mode::default(), BoardPlan::Exact(board));
        if action == Action::Autopilot {
            let watch = Watch::new(plan, context);
            context.start(watch);
        } else {
            let play = Play::new(plan, context);
            context.start(play);
        }
    }

    fn facts(&self, board: &Board) -> [Fact; FACT_ROWS as usize] {
        let best = self.best.get().copied().flatten();
        let author = board.level().and_then(Level::author);
        [
            Fact::new("Edges", format!("◄ {} ►", board.edges().id())),
            Fact::new("Size", board.size()),
            Fact::new("Cells", thousands(board.reachable())),
            Fact::new("Best", best.map_or("none yet".to_owned(), thousands)),
            Fact::new("By", clip(author.unwrap_or("unknown"), 16)),
        ]
    }
}

fn board(level: Result<LevelFile, String>, edges: Edges) -> Result<Board, String> {
    Board::maze(level?.level, edges).map_err(|error| error.to_string())
}

impl Keys for Mazes {
    fn bindings(&self) -> Vec<Binding<Mazes>> {
        vec![
            Binding::scrolling("choose", Mazes::scroll),
            Binding::new(SIDEWAYS, "edges", Mazes::switch_edges),
            Binding::new(&[Action::Confirm], "play", Mazes::start),
            Binding::new(&[Action::Autopilot], "watch it", Mazes::start),
            Binding::back(),
        ]
    }
}

impl Screen for Mazes {
    fn load(&mut self, context: &mut Context) {
        let Some(table) = self.table() else { return };
        let name = context.player.name.clone();
        self.best.ask_rankings(context, move |rankings| {
            rankings.standings.view(&table).own_row(&name).map(|row| row.score)
        });
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        if self.levels.receive(reply) {
            self.load_preview(context);
        }
        if self.preview.receive(reply) {
            self.load(context);
        }
        self.best.receive(reply);
    }

    fn table(&self) -> Option<TableId> {
        self.game().map(|game| TableId::of(game.setup()))
    }

    fn click(&mut self, position: Position, context: &mut Context) -> Option<Action> {
        if self.selection.click(position) {
            return Some(Action::Confirm);
        }
        self.load_preview(context);
        None
    }

    fn about(&self) -> Vec<String> {
        vec!["Your own .nsnake files go in the levels folder beside the settings file.".to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let page = Page::new("Mazes", Window::new(126, 42), styles);
        let body = page.body(area);
        frame.render_widget(&page, area);
        let Some(levels) = self.levels.get() else { return };
        let side_columns = if body.width >= 60 { 24 } else { 15 };
        let widths = [Constraint::Length(side_columns), Constraint::Fill(1)];
        let [side, preview] = Layout::horizontal(widths).spacing(1).areas(body);
        let heights = [Constraint::Max(levels.len() as u16), Constraint::Min(FACT_ROWS)];
        let [names, facts] = Layout::vertical(heights).spacing(1).areas(side);

        let line = |index: usize| {
            let listed = &levels[index];
            let name = listed.item.as_ref().map_or(listed.id.as_str(), |file| file.level.name());
            let origin = if listed.is_built_in { "" } else { " yours" };
            Line::from(vec![clip(name, 15).into(), Span::styled(origin, styles.dim)])
        };
        let list = ScrollList { count: levels.len(), line, styles };
        frame.render_stateful_widget(list, names, &mut self.selection);

        match self.preview.get() {
            Some(Ok(game)) => {
                let rows = facts.inner(Margin::new(1, 0)).rows();
                for (fact, row) in self.facts(game.board()).iter().zip(rows) {
                    frame.render_widget(fact.row(styles), row);
                }
                let size = game.board().size();
                let Some(scale) = Scale::largest(size, preview.into(), &styles.theme) else {
                    return frame.render_widget(Miniature { board: game.board(), styles }, preview);
                };
                let place = Rect { y: preview.y, ..scale.framed(size).centred_in(preview) };
                frame.render_widget(BoardView::new(Scene::of(game), scale, styles), place);
            }
            Some(Err(problem)) => {
                let words = Text::styled(printable_lines(problem), styles.danger);
                frame.render_widget(Placeholder(words), preview);
            }
            None => {}
        }
    }
}
