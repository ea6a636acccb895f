//! Bars, lying and standing.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, SparklineBar};

use super::Canvas;
use super::parts::span;

/// A line of `columns`, of which `share` is filled.
pub(super) fn progress(share: f64, columns: u16, filled: Style, empty: Style) -> Line<'static> {
    let done = (share.clamp(0.0, 1.0) * f64::from(columns)).round() as usize;
    Line::from(vec![
        span("━".repeat(done), filled),
        span("─".repeat(usize::from(columns) - done), empty),
    ])
}

/// One standing bar a column, the highest nearly as high as `area`. Whatever is above zero shows.
pub(super) fn standing(
    canvas: &mut Canvas<'_>,
    area: Rect,
    values: &[f64],
    style: impl Fn(usize) -> Style,
) {
    let (eighths, highest) =
        (u64::from(area.height) * 8, values.iter().copied().fold(f64::MIN_POSITIVE, f64::max));
    let bar = |(index, value): (usize, &f64)| {
        SparklineBar::from((value / highest * eighths as f64).ceil() as u64)
            .style(Some(style(index)))
    };
    canvas
        .put(area, Sparkline::default().max(eighths + 2).data(values.iter().enumerate().map(bar)));
}
