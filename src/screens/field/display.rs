//! The field and what stands beside it: the player's figures, the ten longest, a map, and the news.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::layout::FieldLayout;
use crate::app::FieldView;
use crate::widgets::{Blank, DrawnScene, Fact, FieldScene, LeftAndRight, QuickLine, Styles};
use zmica_core::field::{FieldCatch, FieldLeader, FieldName, LifeEnd, SnakeId};
use zmica_core::game::Cell;
use zmica_core::text::{ordinal, shortened, thousands};

/// The leaders and the map are drawn only so often: each time costs as many bytes as a step does.
const STEPS_A_REDRAW: u32 = 20;

/// It remembers what each part shows, so that a step draws only those that have changed.
#[derive(Default)]
pub(in crate::screens) struct FieldDisplay {
    scene: DrawnScene,
    figures: Option<([Option<u32>; 3], usize, SnakeId)>,
    news: Option<(Option<Line<'static>>, u32)>,
    overview: Option<(u32, SnakeId)>,
}

/// What only the one who plays is shown.
pub(in crate::screens) struct OwnFigures {
    pub(super) best: Option<u32>,
    pub(super) message: Option<Line<'static>>,
}

impl FieldDisplay {
    /// Without `own` it is for someone who watches. Tells where the field itself is.
    pub(in crate::screens) fn draw(
        &mut self,
        view: &FieldView,
        own: Option<OwnFigures>,
        area: Rect,
        buffer: &mut Buffer,
        styles: &Styles,
    ) -> Rect {
        let layout = FieldLayout::new(area, &styles.theme);
        for position in layout.divider.positions() {
            buffer[position].set_symbol("│").set_style(styles.faint());
        }
        (self.scene.cover, self.figures, self.news, self.overview) = (None, None, None, None);
        self.draw_step(view, own, area, buffer, styles);
        layout.field
    }

    /// Tells which parts it has drawn.
    pub(super) fn draw_step(
        &mut self,
        view: &FieldView,
        own: Option<OwnFigures>,
        area: Rect,
        buffer: &mut Buffer,
        styles: &Styles,
    ) -> Vec<Rect> {
        let layout @ FieldLayout { scale, has_border, .. } = FieldLayout::new(area, &styles.theme);
        let (FieldView { sight, player, overview, .. }, is_watched) = (view, own.is_none());
        let crash = match player.life.as_ref().and_then(|life| life.end.as_ref()) {
            Some(&LifeEnd::CaughtBy(_, cell)) => Some(cell),
            Some(LifeEnd::Abandoned) | None => None,
        };
        let mut drawn =
            FieldScene { sight, own: player.id, crash, is_watched, scale, has_border, styles }
                .render_changes(layout.field, buffer, &mut self.scene);
        let mut begin = |part: Rect, buffer: &mut Buffer| {
            Blank(styles).render(part, buffer);
            drawn.push(part);
            part
        };
        let (length, best) =
            (player.snake.map(|it| it.length), own.as_ref().and_then(|it| it.best));
        if is_new(&mut self.figures, ([length, player.place, best], overview.snakes, player.id)) {
            let area = begin(layout.figures, buffer);
            draw_figures(figures(view, own.as_ref(), styles), area, buffer, styles);
        }
        let message = own.and_then(|own| own.message);
        if is_new(&mut self.news, (message.clone(), overview.step)) {
            QuickLine(message.unwrap_or_else(|| news(view, styles)))
                .render(begin(layout.news, buffer), buffer);
        }
        if is_new(&mut self.overview, (overview.step / STEPS_A_REDRAW, player.id)) {
            let rows = begin(layout.leaders, buffer).rows();
            for ((place, leader), row) in (1..).zip(&overview.leaders).zip(rows) {
                leader_row(place, leader, player.id, row.width, styles).render(row, buffer);
            }
            if !layout.map.is_empty() {
                draw_map(view, begin(layout.map, buffer), buffer, styles);
            }
        }
        drawn
    }
}

/// It becomes what is shown.
fn is_new<T: PartialEq>(shown: &mut Option<T>, wanted: T) -> bool {
    let before = shown.replace(wanted);
    before != *shown
}

/// Who caught whom.
fn news<'a>(view: &'a FieldView, styles: &Styles) -> Line<'a> {
    let Some(FieldCatch { catcher, caught, length }) = &view.overview.catch else {
        return Line::styled("Nobody has been caught yet", styles.dim);
    };
    Line::from(vec![
        Span::styled(&catcher.shown, name_style(catcher, styles)),
        Span::styled(" caught ", styles.dim),
        Span::styled(&caught.shown, name_style(caught, styles)),
        Span::styled(format!(", {length} long"), styles.dim),
    ])
}

fn name_style(name: &FieldName, styles: &Styles) -> Style {
    if name.is_pilot { styles.dim } else { styles.strong }
}

fn figures(view: &FieldView, own: Option<&OwnFigures>, styles: &Styles) -> [Fact; 3] {
    let FieldView { player, overview, .. } = view;
    let length = player.snake.map_or("out".to_owned(), |snake| thousands(snake.length));
    let place = match player.place {
        Some(place) => format!("{} of {}", ordinal(place as usize), thousands(overview.snakes)),
        None => "-".to_owned(),
    };
    let last = match own {
        None => Fact::new("Watching", &player.name),
        Some(own) => Fact::new("Best", own.best.map_or("-".to_owned(), thousands)),
    };
    [Fact::new("Length", length).styled(styles.good.bold()), Fact::new("Place", place), last]
}

fn draw_figures(facts: [Fact; 3], area: Rect, buffer: &mut Buffer, styles: &Styles) {
    if area.height == 1 {
        return QuickLine(Fact::in_a_line(&facts, area.width, styles)).render(area, buffer);
    }
    for (fact, row) in facts.iter().zip(area.rows()) {
        fact.row(row.width, styles).render(row, buffer);
    }
}

fn leader_row<'a>(
    place: usize,
    leader: &FieldLeader,
    own: SnakeId,
    columns: u16,
    styles: &Styles,
) -> LeftAndRight<'a> {
    let style = if leader.id == own { styles.accent } else { name_style(&leader.name, styles) };
    let length = thousands(leader.length);
    let name = shortened(&leader.name.shown, usize::from(columns).saturating_sub(6 + length.len()));
    let left = Line::from(vec![
        Span::styled(format!("{place:>2} "), styles.dim),
        Span::styled("● ", styles.field_ink(leader.id, own)),
        Span::styled(name, style),
    ]);
    LeftAndRight::new(left, Span::styled(length, style))
}

/// The leader is a `1`, the other leaders are dots, and the player is an `@`.
fn draw_map(view: &FieldView, area: Rect, buffer: &mut Buffer, styles: &Styles) {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(styles.faint());
    let (inside, own) = (block.inner(area), view.player.id);
    block.render(area, buffer);
    let mut mark = |cell: Cell, glyph: &str, style: Style| {
        let along =
            |at: u32, side: u32, room: u16| (at.min(side - 1) * u32::from(room) / side) as u16;
        let x = inside.x + along(cell.x, view.world.width(), inside.width);
        let y = inside.y + along(cell.y, view.world.height(), inside.height);
        buffer[(x, y)].set_symbol(glyph).set_style(style);
    };
    let others = view.overview.leaders.iter().enumerate().filter(|(_, leader)| leader.id != own);
    for (index, leader) in others.rev() {
        mark(leader.head, if index == 0 { "1" } else { "•" }, styles.field_ink(leader.id, own));
    }
    mark(view.player.focus, "@", styles.accent);
}
