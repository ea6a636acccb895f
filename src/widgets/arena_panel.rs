//! What stands beside the arena: each snake's name, length, health and rounds won, or its end.

use ratatui::text::{Line, Span};

use super::{Fact, Panel, Styles};
use zmica_core::game::arena::{Cause, Position};
use zmica_core::ranking::Name;

/// With more snakes each has two rows and no health bar, and a note takes the place of its length.
const MOST_WITH_AIR: usize = 4;
const HEALTH_BAR: usize = 10;
const NARROWEST_ROW: usize = 20;
const LOW_HEALTH: u8 = 25;

/// What the panel says of a seat, beside what the position does.
#[derive(Default)]
pub(crate) struct SeatFacts {
    /// A mark for each round that it takes to win the match, lit if that round is won.
    pub(crate) rounds: Vec<bool>,
    /// Late answers, or a shout.
    pub(crate) note: Span<'static>,
}

/// Such as `ran into bob`, of a snake that is out.
pub(crate) fn ending(
    position: &Position,
    seat: usize,
    name_of: impl Fn(usize) -> String,
) -> Option<String> {
    let out = position.snakes[seat].out?;
    let other = out.by.map(name_of).unwrap_or_default();
    Some(match out.cause {
        Cause::Starved => "starved".to_owned(),
        Cause::Wall => "hit the wall".to_owned(),
        Cause::OwnBody => "bit its own body".to_owned(),
        Cause::OtherBody => format!("ran into {other}"),
        Cause::HeadOn => format!("met {other} head-on"),
        Cause::Hazard => "died of hazards".to_owned(),
    })
}

pub(crate) fn arena_panel<'a>(
    heading: String,
    position: &Position,
    names: &[Name],
    facts_of: impl Fn(usize) -> SeatFacts,
    styles: &'a Styles,
) -> Panel<'a> {
    let mut panel = Panel::new(heading, styles);
    let has_air = names.len() <= MOST_WITH_AIR;
    for (seat, (snake, name)) in position.snakes.iter().zip(names).enumerate() {
        let SeatFacts { rounds, note } = facts_of(seat);
        let mark = |&is_won: &bool| {
            if is_won { Span::styled("●", styles.accent) } else { Span::styled("·", styles.dim) }
        };
        let style = if snake.is_alive() { styles.strong } else { styles.dim };
        if has_air {
            panel.gap();
        }
        panel.pair(
            vec![styles.seat_badge(seat), Span::styled(format!(" {name}"), style)],
            Line::from_iter(rounds.iter().map(mark)),
        );
        let letter = Styles::seat_letter(seat);
        match ending(position, seat, |other| Styles::seat_letter(other).into()) {
            Some(words) => {
                panel.line(Line::styled(words, styles.danger.not_bold()));
                panel.brief(Fact::new(letter, "out").styled(styles.dim));
            }
            None => {
                let labelled = |label: &'static str, value: String| {
                    Line::from(vec![Span::styled(label, styles.dim), value.into()])
                };
                let health = labelled("Health ", format!("{:>3}", snake.health));
                let (has_note, length) = (note.width() > 0, snake.length().to_string());
                match has_air || !has_note {
                    true => panel.pair(labelled("Length ", length), health),
                    false => panel.pair(note.clone(), health),
                }
                panel.brief(Fact::new(letter, format!("{}/{}", snake.length(), snake.health)));
            }
        }
        if has_air {
            let has_bar = snake.is_alive() && note.width() + HEALTH_BAR < NARROWEST_ROW;
            panel.pair(note, Line::from_iter(has_bar.then(|| health_bar(snake.health, styles))));
        }
    }
    panel
}

fn health_bar(health: u8, styles: &Styles) -> Span<'static> {
    let filled = (usize::from(health) * HEALTH_BAR).div_ceil(100);
    let bar = "━".repeat(filled) + &"─".repeat(HEALTH_BAR - filled);
    Span::styled(bar, if health <= LOW_HEALTH { styles.danger } else { styles.good })
}
