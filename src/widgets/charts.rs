//! ratatui's gauge and sparkline, set up the way that every screen uses them.

use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{LineGauge, Sparkline, SparklineBar};

use super::Styles;

/// `label`, and then a line of which `share` is filled.
pub(crate) fn gauge<'a>(
    label: impl Into<Line<'a>>,
    share: f64,
    filled: Style,
    styles: &Styles,
) -> LineGauge<'a> {
    LineGauge::default()
        .label(label)
        .ratio(share.clamp(0.0, 1.0))
        .filled_symbol("━")
        .filled_style(filled)
        .unfilled_symbol("─")
        .unfilled_style(styles.dim)
}

/// One standing bar a column, the highest nearly `rows` high. Whatever is above zero shows.
pub(crate) fn columns(
    values: &[f64],
    rows: u16,
    style_of_column: impl Fn(usize) -> Style,
) -> Sparkline<'static> {
    let eighths = u64::from(rows) * 8;
    let highest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let bar = |(column, value): (usize, &f64)| {
        let height = (value / highest * eighths as f64).ceil() as u64;
        SparklineBar::from(height).style(Some(style_of_column(column)))
    };
    Sparkline::default().max(eighths + 2).data(values.iter().enumerate().map(bar))
}
