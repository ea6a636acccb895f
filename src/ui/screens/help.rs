//! The keys of the screen below, and a few words about it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use crate::app::Command;
use crate::app::screens::{Behaviour, Screen};
use crate::text::pad;
use crate::ui::Canvas;
use crate::ui::parts::span;

const COLUMNS: u16 = 80;
const KEY_COLUMNS: usize = 15;
const LABEL_COLUMNS: usize = 20;

pub(in crate::ui) fn draw(canvas: &mut Canvas<'_>, area: Rect, screen: &Screen) {
    let (look, cx) = (canvas.look, canvas.cx);
    let mut commands = screen.commands(cx);
    commands.extend(Command::EVERYWHERE);
    let entry = |command: &Command| {
        let keys = command.key_sets(&cx.settings.keys).join(" ");
        [
            span(format!("{keys:>KEY_COLUMNS$}  "), look.accent),
            span(pad(command.label, LABEL_COLUMNS), look.text),
        ]
    };
    let rows = commands.len().div_ceil(if area.width >= COLUMNS - 2 { 2 } else { 1 });
    let row =
        |index: usize| Line::from_iter(commands.iter().skip(index).step_by(rows).flat_map(entry));
    let mut text = Text::from_iter((0..rows).map(row));
    for paragraph in about(screen) {
        text.extend([Line::default(), Line::from(paragraph)]);
    }
    canvas.popup(area, "Help", look.accent, COLUMNS, text);
}

fn about(screen: &Screen) -> Vec<String> {
    let words = match screen {
        Screen::Play(_) => {
            "The autopilot can take over at any time. What you scored alone is ranked first; the rest of that game is not."
        }
        Screen::Watch(_) => {
            "A game that one pilot steers from its start is ranked under the pilot's name. The line ahead of the head is its plan."
        }
        Screen::Race(_) => "The higher score wins, or the fewer steps to it. Races are not ranked.",
        Screen::Leaderboard(_) => {
            "Each player keeps their best, and on equal scores the earlier ranks higher. In a season every simulated rival plays once more."
        }
        Screen::Viewer(_) => "Taking over starts an unranked game from the moment shown.",
        Screen::Mazes(_) => {
            "Your own .nsnake files go in the levels folder beside the settings file."
        }
        Screen::SettingsScreen(_) => "Each change is saved at once.",
        Screen::Statistics(_) => "Only what a person steered alone is counted.",
        _ => {
            "Steer the snake to the apples with the arrow keys, and keep off the walls and its own body."
        }
    };
    let mode = screen.run().map(|run| run.table.mode);
    mode.map(|mode| format!("{} {}", mode.pitch(), mode.scoring()))
        .into_iter()
        .chain([words.to_owned()])
        .collect()
}
