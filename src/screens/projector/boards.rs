//! The games on show: a grid of named boards, or one duel.

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use super::Projector;
use crate::gameplay::verdict;
use crate::widgets::{
    ArenaScene, BoardView, LeftAndRight, Placeholder, Scale, Scene, Styles, Window,
};
use zmica_core::game::Size;
use zmica_core::game::arena::Position;
use zmica_core::text::{clip, thousands};
use zmica_match::runner::{LiveBoard, LiveGame};

/// The least width of a board's place, for the sake of its name.
const NAME_COLUMNS: u16 = 16;

struct Grid {
    scale: Scale,
    /// Of one board.
    place: Window,
    across: u16,
    down: u16,
}

impl Grid {
    /// The largest boards of which all fit, or else as many of the smallest as do.
    fn of(count: u16, size: Size, room: Window, styles: &Styles) -> Grid {
        let grid = |scale: Scale, across: u16, down: u16| Grid {
            scale,
            place: scale.framed(size).at_least(Window::new(NAME_COLUMNS, 0)),
            across,
            down,
        };
        let whole = (1..=count.min(room.columns / NAME_COLUMNS)).filter_map(|across| {
            let down = count.div_ceil(across);
            let each = Window::new(room.columns / across, room.rows / down);
            Some(grid(Scale::largest(size, each, &styles.theme)?, across, down))
        });
        let best = whole.max_by_key(|grid| {
            (grid.scale.framed(size).columns, -i32::from(grid.across + grid.down))
        });
        best.unwrap_or_else(|| {
            let Grid { scale, place, .. } = grid(Scale::smallest(&styles.theme), 1, 1);
            grid(scale, (room.columns / place.columns).max(1), (room.rows / place.rows).max(1))
        })
    }

    fn places(&self, area: Rect) -> Vec<Rect> {
        let spread =
            |layout: Layout, area: Rect| layout.flex(Flex::SpaceEvenly).split(area).to_vec();
        let rows = spread(Layout::vertical(vec![self.place.rows; self.down.into()]), area);
        let across = Layout::horizontal(vec![self.place.columns; self.across.into()]);
        rows.into_iter().flat_map(|row| spread(across.clone(), row)).collect()
    }
}

impl Projector {
    pub(super) fn draw_boards(&mut self, frame: &mut Frame<'_>, area: Rect, styles: &Styles) {
        let plan = &self.tournament.plan;
        let picture = |index: usize| self.pictures.get()?.get(index)?.as_deref();
        if plan.has_duels() {
            return match picture(0) {
                Some(LiveGame {
                    board: LiveBoard::Arena(position), entrants, forfeits, ..
                }) => {
                    let names =
                        entrants.iter().map(|&entrant| plan.entrants[entrant].name.as_str());
                    let looks =
                        |&entrant: &usize| plan.entrants[entrant].steerer.looks().map(|it| &**it);
                    let styles = &styles.for_seats(entrants.iter().map(looks));
                    draw_duel(frame, area, position, &Vec::from_iter(names), forfeits, styles);
                }
                _ => frame.render_widget(Placeholder("The first duel is starting.".into()), area),
            };
        }
        let size = plan.contest.board().size();
        let grid = Grid::of(plan.entrants.len() as u16, size, area.into(), styles);
        let places = grid.places(area);
        let pages = plan.entrants.len().div_ceil(places.len());
        let page = self.page % pages;
        let shown = plan.entrants.iter().enumerate().skip(page * places.len());
        for ((index, entrant), place) in shown.zip(places) {
            let mut score = String::new();
            if let Some(LiveGame { board: LiveBoard::Solo(game), forfeits, .. }) = picture(index) {
                let forfeit = forfeits.first().map(|_| Span::styled("Forfeited", styles.danger));
                let banner = forfeit.or(verdict(game, styles)).map(|words| {
                    Span::styled(clip(&words.content, usize::from(place.width) - 2), words.style)
                });
                let board = BoardView::new(Scene::of(game), grid.scale, styles).banner(banner);
                frame.render_widget(board, grid.scale.framed(size).centred_in(place));
                score = thousands(game.score());
            } else {
                frame.render_widget(
                    Placeholder(Line::styled("not playing", styles.dim).into()),
                    place,
                );
            }
            draw_label(frame, Rect { height: 1, ..place }, &entrant.name, score, styles);
        }
        (self.page, self.pages) = (page, pages);
    }
}

/// A name and a score, in place of the upper border of a board.
fn draw_label(frame: &mut Frame<'_>, row: Rect, name: &str, score: String, styles: &Styles) {
    frame.render_widget(Clear, row);
    frame.buffer_mut().set_style(row, styles.text);
    let (name, score) = (Span::styled(name, styles.accent), Span::styled(score, styles.strong));
    frame.render_widget(LeftAndRight::new(name, score), row.inner(Margin::new(1, 0)));
}

fn draw_duel(
    frame: &mut Frame<'_>,
    area: Rect,
    position: &Position,
    names: &[&str],
    forfeits: &[usize],
    styles: &Styles,
) {
    let size = position.board.size();
    let scale = Scale::best(size, Window::from(area).minus(0, 1), &styles.theme);
    let framed = scale.framed(size);
    let [heading, board] = Layout::vertical([1, framed.rows]).flex(Flex::Center).areas(area);
    let heading =
        heading.centered_horizontally(Constraint::Length(framed.columns.max(3 * NAME_COLUMNS)));
    let [left, right] = [0, 1].map(|seat| {
        let name = clip(names[seat], usize::from(heading.width / 2).saturating_sub(9));
        let length = Span::styled(format!(" {}", position.snakes[seat].length()), styles.dim);
        vec![styles.seat_badge(seat), Span::styled(format!(" {name}"), styles.strong), length]
    });
    frame.render_widget(LeftAndRight::new(left, right), heading);
    let name = |seat: usize| clip(names[seat], NAME_COLUMNS.into());
    let banner = match (forfeits, position.winner()) {
        ([seat], _) => Some(Span::styled(format!("{} forfeits", name(*seat)), styles.danger)),
        ([_, _], _) => Some(Span::styled("Both forfeit", styles.danger)),
        (_, Some(seat)) => Some(Span::styled(format!("{} wins", name(seat)), styles.good)),
        (_, None) => position.is_over().then(|| Span::styled("A draw", styles.good)),
    };
    let facings = position.snakes.iter().map(|snake| snake.heading).collect();
    let view = BoardView::new(ArenaScene { position, facings, glide: None }, scale, styles);
    frame.render_widget(view.banner(banner), framed.centred_in(board));
}
