//! The logo, the menu and the attract mode.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::app::fit::Scale;
use crate::app::screens::{MenuItem, Title};
use crate::app::{Shared, Window};
use crate::game::Mode;
use crate::league::TableId;
use crate::text::{ordinal, thousands};
use crate::ui::board::{self, Scene};
use crate::ui::parts::{centred, span, spread, window_of};
use crate::ui::{Canvas, big_text};

const ITEM_COLUMNS: u16 = Title::MENU_COLUMNS - 2;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, title: &Title) {
    let (look, cx) = (canvas.look, canvas.cx);
    let mut lines = big_text::logo(look);
    lines.iter_mut().for_each(|line| line.spans.insert(0, "  ".into()));
    if area.height > 20 {
        lines.extend([Line::styled("  the little snake arcade", look.dim), Line::default()]);
    }
    lines.extend(Title::menu(cx).into_iter().map(|item| {
        let is_selected = item == title.selected;
        let label = format!("{} {}", if is_selected { '►' } else { ' ' }, label(item));
        let detail =
            span(detail(item, cx) + " ", if is_selected { look.selected } else { look.dim });
        spread(label, detail, ITEM_COLUMNS).style(look.row(is_selected))
    }));

    let (scene, room) = (
        Scene::of_flight(&title.attract.flight, cx),
        window_of(area).minus(Title::MENU_COLUMNS, 3),
    );
    let size = scene.game.board().size();
    let scale = Scale::largest(size, room, look.theme).unwrap_or(Scale::Square);
    let (framed, menu_rows) = (scale.framed(size), lines.len() as u16);
    let all = centred(
        area,
        Window::new(Title::MENU_COLUMNS + framed.columns, framed.rows.max(menu_rows) + 2),
    );
    let upper = Rect { height: all.height.saturating_sub(2), ..all };
    canvas.lines(
        centred(Rect { width: ITEM_COLUMNS, ..upper }, Window::new(ITEM_COLUMNS, menu_rows)),
        lines,
    );
    board::framed(
        canvas,
        centred(Rect { x: all.x + Title::MENU_COLUMNS, width: framed.columns, ..upper }, framed),
        &scene,
        scale,
    );
    canvas.put(
        Rect { y: all.bottom().saturating_sub(1), height: 1, ..area },
        Line::raw(pitch(title.selected, cx)).centered(),
    );
}

fn label(item: MenuItem) -> &'static str {
    match item {
        MenuItem::Continue => "Continue",
        MenuItem::Play(mode) if mode == Mode::default() => "Play",
        MenuItem::Play(mode) => mode.title(),
        MenuItem::Mazes => "Mazes",
        MenuItem::Watch => "Watch",
        MenuItem::Race => "Race",
        MenuItem::Leaderboard => "Leaderboard",
        MenuItem::Replays => "Replays",
        MenuItem::Statistics => "Statistics",
        MenuItem::Settings => "Settings",
        MenuItem::Quit => "Quit",
    }
}

/// The player's rank in a mode, or another short fact.
fn detail(item: MenuItem, cx: &Shared) -> String {
    match (item, &cx.saved) {
        (MenuItem::Continue, Some(saved)) => format!("score {}", thousands(saved.replay.score)),
        (MenuItem::Play(mode), _) => {
            let ladder = cx.standings.ladder(&Title::table_of(mode, cx));
            match ladder.own_row(&cx.name) {
                Some(row) if !mode.has_rivals() => {
                    format!("best {}, {}", thousands(row.score), ordinal(row.rank))
                }
                Some(row) => ordinal(row.rank),
                None if !mode.has_rivals() => format!("Classic {}", cx.settings.board),
                None => "no rank yet".to_owned(),
            }
        }
        (MenuItem::Watch, _) => cx.driver.title().to_owned(),
        (MenuItem::Settings, _) => cx.name.to_string(),
        _ => String::new(),
    }
}

fn pitch(item: MenuItem, cx: &Shared) -> String {
    let pitch = match (item, &cx.saved) {
        (MenuItem::Continue, Some(saved)) => {
            return format!(
                "Go on with {}'s game of {}.",
                saved.replay.name,
                TableId::of(&saved.replay.setup).title()
            );
        }
        (MenuItem::Play(mode), _) => mode.pitch(),
        (MenuItem::Mazes, _) => "Classic between walls, with solid or wrapping edges.",
        (MenuItem::Watch, _) => "From the artificial idiot up to a pilot that never loses.",
        (MenuItem::Race, _) => "Two pilots side by side, on the same seed.",
        (MenuItem::Leaderboard, _) => "Where you stand among the league's simulated rivals.",
        (MenuItem::Replays, _) => "Watch a recent game again, or take it over.",
        (MenuItem::Statistics, _) => "Your games, your bests, and how you die.",
        (MenuItem::Settings, _) => "Name, board, speed, theme and keys.",
        (MenuItem::Quit | MenuItem::Continue, _) => "Back to the shell.",
    };
    pitch.to_owned()
}
