//! Where the viewer's board, its panel or post-mortem, and its progress bar go.

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::Span;

use super::{Viewable, Viewer};
use crate::app::Context;
use crate::widgets::{Fact, GameLayout, Scale, Styles, Window, charts};
use zmica_core::text::thousands;

/// The columns and rows of a post-mortem.
const NARROWEST_TEXT: u16 = 16;
const USUAL_TEXT: u16 = 28;
const WIDEST_TEXT: u16 = 42;
const FEWEST_TEXT_ROWS: u16 = 20;

impl<G: Viewable> Viewer<G> {
    /// The progress bar takes a row more than the game did, if the board has left none.
    pub(super) fn smallest_window(&self, context: &Context) -> Window {
        let (size, theme) = (self.timeline.game().size(), &context.styles.theme);
        match self.holds_a_game {
            true => Scale::smallest(theme)
                .framed(size)
                .plus(NARROWEST_TEXT, 1)
                .at_least(Window::SMALLEST),
            false => GameLayout::needs_with(1, size, theme),
        }
    }

    fn banner(&self, styles: &Styles) -> Option<Span<'static>> {
        let words = match G::verdict(&self.timeline, styles) {
            Some(verdict) => return Some(verdict),
            None if self.is_at_end() && self.last_words.is_some() => {
                return self.last_words.clone();
            }
            None if self.holds_a_game => return None,
            None if self.is_at_end() => "The game was left here",
            None if self.is_paused => "Paused",
            None => return None,
        };
        Some(Span::styled(words, styles.accent))
    }

    /// The scale, the board's place, and a place that is wide enough for a post-mortem.
    fn wide_layout(&self, area: Rect, styles: &Styles) -> Option<(Scale, Rect, Rect)> {
        let size = self.timeline.game().size();
        let scale = Scale::best(size, Window::from(area).minus(USUAL_TEXT, 0), &styles.theme);
        let framed = scale.framed(size);
        let widths = [Constraint::Length(framed.columns), Constraint::Max(WIDEST_TEXT)];
        let rows = area.centered_vertically(Constraint::Length(framed.rows.max(FEWEST_TEXT_ROWS)));
        let [board, text] = Layout::horizontal(widths).flex(Flex::Center).areas(rows);
        (text.width >= NARROWEST_TEXT).then_some((scale, framed.centred_in(board), text))
    }

    pub(super) fn draw_all(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let players = self.inquiry().map_or(&[][..], |(inquiry, _)| &inquiry.round.players);
        let styles = context.styles.for_seats(players.iter().map(|it| it.looks.as_deref()));
        let (styles, timeline) = (&*styles, &self.timeline);
        let [above, _] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let layout = GameLayout::new(above, timeline.game().size(), &styles.theme);
        // The board stays where it is at a pause, unless the window is too small for a panel.
        let holds_a_panel =
            |side: &Rect| side.width >= USUAL_TEXT && side.height >= FEWEST_TEXT_ROWS;
        let wide = self.post_mortem.as_ref().and_then(|_| self.wide_layout(area, styles));
        let wide = wide.filter(|(.., side)| self.is_paused || holds_a_panel(side));
        let (scale, board, mut side) = wide.unwrap_or((layout.scale, layout.board, layout.panel));
        let mut over_bar = board.union(side);
        // A board that leaves the bar no row has it beside it, and so need not shrink.
        if over_bar.bottom() == area.bottom() {
            side.height -= 1;
            over_bar = side;
        }
        frame.render_widget(
            G::board(timeline, scale, context.glide, styles).banner(self.banner(styles)),
            board,
        );
        match &mut self.post_mortem {
            Some(post_mortem) if self.is_paused && wide.is_some() => {
                post_mortem.draw(frame, side, styles, context)
            }
            _ => {
                let mut panel = G::panel(timeline, styles);
                panel.fact(Fact::new("Speed", self.pace));
                let beside = Rect { x: side.x + 2, width: GameLayout::PANEL_TEXT, ..side };
                frame.render_widget(panel, wide.map_or(side, |_| beside.intersection(side)));
            }
        }

        let total = thousands(timeline.len());
        let step = thousands(timeline.position());
        let label = format!("step {step:>width$} of {total}", width = total.len());
        let share = timeline.position() as f64 / timeline.len().max(1) as f64;
        let place = Rect { y: over_bar.bottom(), height: 1, ..over_bar };
        let [_, bar] =
            Layout::horizontal([Constraint::Length(label.len() as u16 + 1), Constraint::Fill(1)])
                .areas(place);
        self.bar = bar;
        frame.render_widget(charts::gauge(label, share, styles.good, styles), place);
    }
}
