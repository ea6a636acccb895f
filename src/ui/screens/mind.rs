//! What a pilot is thinking, and how quickly it has been eating.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::app::{Flight, Thought};
use crate::game::Direction;
use crate::pilot::Outlook;
use crate::ui::look::Look;
use crate::ui::parts::span;
use crate::ui::stage::{Fact, PANEL_TEXT, Staged};
use crate::ui::{Canvas, bars};

const CHART_ROWS: u16 = 8;

pub(super) fn draw(canvas: &mut Canvas<'_>, staged: &mut Staged, flight: &Flight) {
    let look = canvas.look;
    let mut lines = flight.thought().map(|thought| lines(thought, look)).unwrap_or_default();
    lines.resize(3, Line::default());
    staged.lines(canvas, lines);

    let Some(panel) = staged.panel else {
        let outlook = flight.thought().and_then(|thought| thought.mind.outlook);
        return staged.facts(canvas, outlook.map(|outlook| Fact::new("", phrase(outlook))));
    };
    let steps = flight.steps_an_apple(PANEL_TEXT.into());
    let latest = steps.last().map_or("-".to_owned(), |steps| format!("{steps:.1}"));
    staged.facts(canvas, [Fact::new("Steps an apple", latest)]);
    let chart =
        Rect { y: panel.y + 1, height: panel.height.saturating_sub(1).min(CHART_ROWS), ..panel };
    bars::standing(canvas, chart, &steps, |_| look.good);
}

fn phrase(outlook: Outlook) -> &'static str {
    match outlook {
        Outlook::Certain => "The win is certain",
        Outlook::Rescuing => "Rescuing: not certain yet",
        Outlook::NoGuarantee => "No guarantee in a maze",
    }
}

fn lines(Thought { direction, mind }: &Thought, look: &Look<'_>) -> Vec<Line<'static>> {
    if let Some(distances) = mind.distances {
        let way = |way: Direction, arrow: char| {
            span(
                format!(" {arrow} {:<4} ", distances[way as usize]),
                if way == *direction { look.selected } else { look.text },
            )
        };
        let across = vec![
            way(Direction::Left, '←'),
            span(" to food ", look.dim),
            way(Direction::Right, '→'),
        ];
        let rows = [vec![way(Direction::Up, '↑')], across, vec![way(Direction::Down, '↓')]];
        return rows.map(|row| Line::from(row).centered()).to_vec();
    }
    let style = |outlook| if outlook == Outlook::Certain { look.good.bold() } else { look.accent };
    let outlook = mind.outlook.map(|outlook| Line::styled(phrase(outlook), style(outlook)));
    let doing = if mind.doing.is_empty() {
        format!("answers {}", direction.letter())
    } else {
        mind.doing.to_owned()
    };
    outlook.into_iter().chain([Line::styled(doing, look.text)]).collect()
}
