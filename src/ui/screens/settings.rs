//! The list of settings, and the live preview.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Text};

use crate::app::fit::Scale;
use crate::app::screens::{Field, SettingsScreen};
use crate::app::{Shared, Window, key_label};
use crate::text::pad;
use crate::ui::Canvas;
use crate::ui::board::{self, Scene};
use crate::ui::parts::{first_shown, span, typed, window_of};

const LIST_COLUMNS: u16 = 36;
const LABEL_COLUMNS: usize = 18;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, screen: &SettingsScreen) {
    let (look, cx, page) =
        (canvas.look, canvas.cx, canvas.page(area, "Settings", Window::new(90, 36)));
    let [list, side] = page.layout(
        &Layout::horizontal([Constraint::Length(LIST_COLUMNS), Constraint::Fill(1)])
            .spacing(if page.width > 70 { 4 } else { 0 }),
    );
    let fields = Field::all();
    let first = first_shown(screen.selected, fields.len(), list.height);
    let rows = fields.iter().enumerate().skip(first).map(|(index, &field)| {
        let (label, value) = describe(field, cx);
        let (label, is_selected) =
            (format!(" {}", pad(&label, LABEL_COLUMNS)), index == screen.selected);
        match (&screen.text_field, is_selected) {
            (Some(field), true) => Line::from_iter(
                [span(label, look.accent)].into_iter().chain(typed(field, 17, look)),
            ),
            (None, true) if screen.awaits_key => {
                Line::from(vec![span(label, look.accent), span(" press a key ", look.selected)])
            }
            (None, true) => {
                Line::styled(pad(&(label + &value), LIST_COLUMNS.into()), look.selected)
            }
            (_, false) => Line::from(vec![span(label, look.dim), span(value, look.text)]),
        }
    });
    canvas.lines(list, rows);

    let scene = Scene::of_flight(&screen.preview.flight, cx);
    let size = scene.game.board().size();
    let scale =
        Scale::largest(size, window_of(side).minus(0, 4), look.theme).unwrap_or(Scale::Square);
    let framed = scale.framed(size);
    board::framed(
        canvas,
        Rect { width: framed.columns, height: framed.rows, ..side },
        &scene,
        scale,
    );
    let note = match screen.text_field.as_ref().and_then(|field| field.problem.clone()) {
        Some(problem) => Text::styled(problem, look.danger),
        None => Text::styled(explain(screen.field()), look.dim),
    };
    canvas.prose(
        Rect {
            y: side.y + framed.rows + 1,
            height: side.height.saturating_sub(framed.rows),
            ..side
        },
        note,
    );
}

fn describe(field: Field, cx: &Shared) -> (String, String) {
    let settings = &cx.settings;
    let choice = |value: &dyn ToString| format!("◄ {} ►", value.to_string());
    let (label, value) = match field {
        Field::Name => ("Name", cx.name.to_string()),
        Field::Board => ("Board", choice(&settings.board)),
        Field::Speed => ("Speed", choice(&settings.speed)),
        Field::Edges => ("Edges", choice(&settings.edges.id())),
        Field::Pilot => ("Pilot", choice(&settings.pilot)),
        Field::Theme => ("Theme", choice(&cx.theme.id)),
        Field::Ghost => ("Ghost", choice(&if settings.ghost { "on" } else { "off" })),
        Field::Keys(action) => {
            let keys: Vec<String> = settings.keys.keys(action).map(key_label).collect();
            return (format!("Key: {}", action.id().replace('_', " ")), keys.join(" "));
        }
    };
    (label.to_owned(), value)
}

fn explain(field: Field) -> &'static str {
    match field {
        Field::Name => "Your name in the leaderboard.",
        Field::Board => {
            "Classic's size in cells; fit fills the window. Each size has its own table."
        }
        Field::Speed => "From 1, at 200 ms a step, to 10, at 30 ms.",
        Field::Edges => "With wrap, the snake passes through the border.",
        Field::Pilot => "The pilot that takes over your game, and that Watch starts with.",
        Field::Theme => "Your own go in the themes folder beside the settings file.",
        Field::Ghost => "Today's best run plays beside you in Champions League.",
        Field::Keys(_) => "Enter, then the new key. The arrows, Enter and Esc always work.",
    }
}
