//! The trait that every screen implements.

use std::any::Any;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::{Context, Dispatch, Reply, Show};
use crate::config::{Action, Key};
use crate::widgets::Window;
use zmica_core::game::Setup;

/// Where to go next.
pub(crate) enum Nav {
    /// Open a screen over this one, which is paused.
    Open(Box<dyn Screen>),
    /// Turn into another screen, which carries this one's game on.
    Become(Box<dyn Screen>),
    /// Leave every screen but the title, and open this one.
    Start(Box<dyn Screen>),
    Back,
    Title,
    Quit,
}

/// What a screen makes of the keyboard just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyboard {
    /// Each key stands for an action, and goes through the bindings.
    Actions,
    /// As [`Keyboard::Actions`], with the keys of a second person.
    TwoPeople,
    /// Enter and Esc go through the bindings. The rest, and pasted text, go to [`Screen::type_key`].
    Text,
    /// As [`Keyboard::Text`], but pasted text is ignored.
    AnyKey,
}

impl Keyboard {
    pub(crate) fn is_typing(self) -> bool {
        matches!(self, Keyboard::Text | Keyboard::AnyKey)
    }
}

/// A screen implements this and [`Keys`](super::Keys). Only the first two methods are required.
pub(crate) trait Screen: Dispatch + Any + Send {
    /// `area` is the window without the footer, and at least what [`Screen::needs`] asks for.
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context);

    /// What the help says under the keys, a paragraph at a time.
    fn about(&self) -> Vec<String>;

    /// Draws only the parts that a [`ScreenChange::Step`](super::ScreenChange::Step) has changed,
    /// and tells where they are. They may hold anything before. With none, all is drawn.
    fn draw_step(&mut self, _frame: &mut Frame<'_>, _area: Rect, _context: &Context) -> Vec<Rect> {
        Vec::new()
    }

    /// Asks for the data that the screen shows. It is called when the screen comes to the top, and
    /// while it is there whenever a score or the window's size has changed.
    fn load(&mut self, _context: &mut Context) {}

    /// Whether a visitor's screen, too, is loaded again when somebody scores. On a server that is
    /// many times a second.
    fn follows_rankings(&self) -> bool {
        false
    }

    /// What others see who watch this visitor.
    fn show(&self) -> Option<Show> {
        None
    }

    /// Every screen is offered every reply, and takes those that it has asked for.
    fn receive(&mut self, _reply: &mut Reply, _context: &mut Context) {}

    fn keyboard(&self) -> Keyboard {
        Keyboard::Actions
    }

    fn type_key(&mut self, _key: Key, _context: &mut Context) {}

    /// Returns the action that the click stands for, if any, which then goes the way of a key.
    fn click(&mut self, _position: Position, _context: &mut Context) -> Option<Action> {
        None
    }

    /// How often [`Screen::tick`] is wanted. `None` while nothing moves, which costs no CPU.
    fn tick_period(&self, _context: &Context) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _context: &mut Context) {}

    /// Whether a tick is one step of a snake, so that frames between ticks are worth drawing.
    fn glides(&self) -> bool {
        false
    }

    /// The screen is covered, or the program is suspended.
    fn pause(&mut self) {}

    /// The player is looking elsewhere. Only a game that they steer need mind.
    fn lose_attention(&mut self) {}

    /// The screen is being closed. Whatever must not be lost is handed to the store here.
    fn leave(&mut self, _context: &mut Context) {}

    /// The smallest window that the screen works in.
    fn needs(&self, _context: &Context) -> Window {
        Window::SMALLEST
    }

    /// Of the game on the screen, whose table the leaderboard opens on from here.
    fn setup(&self) -> Option<&Setup> {
        None
    }

    /// Whether the screen below shows around this one.
    fn is_overlay(&self) -> bool {
        false
    }

    fn has_footer(&self) -> bool {
        true
    }
}
