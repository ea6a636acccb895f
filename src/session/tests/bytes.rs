//! What a game sends to the terminal.

use ratatui::backend::Backend;
use ratatui::buffer::Buffer;
use ratatui_crossterm::CrosstermBackend;

use super::harness::Harness;
use crate::game::Mode;
use crate::session::backend::FrameBytes;

/// The backend is ours only for as long as it earns its code.
#[test]
fn our_backend_saves_at_least_a_quarter_of_the_stock_ones_bytes() {
    let mut harness = Harness::playing(Mode::CLASSIC);
    let mut shown: Buffer = harness.press("Right").buffer();
    let mut own = FrameBytes::new(harness.app.context.window);
    let mut stock_bytes = Vec::new();
    own.take_bytes();
    for _ in 0..20 {
        let next = harness.wait(1).buffer();
        own.draw(shown.diff(&next).into_iter()).unwrap();
        CrosstermBackend::new(&mut stock_bytes).draw(shown.diff(&next).into_iter()).unwrap();
        shown = next;
    }
    let (own, stock) = (own.take_bytes().len(), stock_bytes.len());
    println!("{} bytes a step against {}", own / 20, stock / 20);
    assert!(4 * own <= 3 * stock, "{own} bytes against {stock}");
}
