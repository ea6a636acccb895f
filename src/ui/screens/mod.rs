//! One file for each screen of `app/screens/`, and for their larger parts.

mod game_over;
mod help;
mod leaderboard;
mod mazes;
mod mind;
mod play;
mod player_card;
mod race;
mod replays;
mod screensaver;
mod settings;
mod statistics;
mod title;
mod viewer;
mod watch;

pub(super) use help::draw as help;

use ratatui::layout::Rect;

use super::Canvas;
use crate::app::screens::Screen;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, screen: &Screen) {
    match screen {
        Screen::Title(screen) => title::draw(canvas, area, screen),
        Screen::Play(screen) => play::draw(canvas, area, screen),
        Screen::Watch(screen) => watch::draw(canvas, area, screen),
        Screen::Race(screen) => race::draw(canvas, area, screen),
        Screen::Screensaver(screen) => screensaver::draw(canvas, area, screen),
        Screen::Leaderboard(screen) => leaderboard::draw(canvas, area, screen),
        Screen::Replays(screen) => replays::draw(canvas, area, screen),
        Screen::Viewer(screen) => viewer::draw(canvas, area, screen),
        Screen::Mazes(screen) => mazes::draw(canvas, area, screen),
        Screen::SettingsScreen(screen) => settings::draw(canvas, area, screen),
        Screen::Statistics(screen) => statistics::draw(canvas, area, screen),
        Screen::Help(_) => {}
    }
}
