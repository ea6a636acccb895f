//! What a game sends to the terminal.

use ratatui::backend::Backend;
use ratatui::buffer::Buffer;
use ratatui_crossterm::CrosstermBackend;

use super::harness::{Harness, plan};
use crate::app::{Event, Opening};
use crate::gameplay::GamePlan;
use crate::hosts::{AnsiEncoder, Frames};
use crate::widgets::Glide;
use zmica_core::game::{Mode, Step};
use zmica_core::pilot::{PilotKind, View};
use zmica_core::testing::variant;

/// The bytes of each step that eats nothing, with the frames on the way to it, through our
/// backend and through the stock one. A person steers as the champion would.
fn plain_steps(columns: u16, rows: u16, skipped_apples: u32) -> Vec<[usize; 2]> {
    let mut harness = Harness::playing(Mode::CLASSIC);
    let mut pilot = PilotKind::CHAMPION.make();
    let mut steer = |harness: &mut Harness| {
        let direction = pilot.steer(&View::of(harness.game()).unwrap()).unwrap();
        harness.press(&format!("{direction:?}"));
    };
    steer(harness.resize(columns, rows));
    while harness.game().apples() < skipped_apples {
        steer(&mut harness);
        harness.wait(1);
    }
    let mut own = Frames::<AnsiEncoder>::new(harness.app.context.window);
    let mut shown: Buffer = harness.buffer();
    let mut sizes = Vec::new();
    let mut send = |buffer: &Buffer| {
        own.next(|frame| {
            frame.buffer_mut().clone_from(buffer);
            vec![buffer.area]
        })
        .len()
    };
    send(&shown);
    for _ in 0..80 {
        let (was_plain, mut stock) = (harness.game().last_step() == Step::Plain, Vec::new());
        steer(&mut harness);
        let mut size = 0;
        for event in (0..Glide::PARTS).map(|part| Event::Glided(Glide(part))).chain([Event::Tick]) {
            let next = harness.send(event).buffer();
            size += send(&next);
            if next != shown {
                CrosstermBackend::new(&mut stock).draw(shown.diff(&next).into_iter()).unwrap();
            }
            shown = next;
        }
        if was_plain && harness.game().last_step() == Step::Plain {
            sizes.push([size, stock.len()]);
        }
    }
    sizes
}

/// The backend is ours only for as long as it earns its code.
#[test]
fn our_backend_saves_at_least_a_quarter_of_the_stock_ones_bytes() {
    let steps = plain_steps(80, 24, 10);
    let [own, stock] = [0, 1].map(|side| steps.iter().map(|sizes| sizes[side]).sum::<usize>());
    println!("{} bytes a step against {}", own / steps.len(), stock / steps.len());
    assert!(4 * own <= 3 * stock, "{own} bytes against {stock}");
}

#[test]
fn a_plain_step_with_its_gliding_is_under_400_bytes_at_any_length() {
    for (columns, rows, apples) in [(80, 24, 0), (80, 24, 200), (120, 36, 60), (160, 45, 200)] {
        let sizes: Vec<usize> =
            plain_steps(columns, rows, apples).iter().map(|[own, _]| *own).collect();
        let (mean, most) = (sizes.iter().sum::<usize>() / sizes.len(), sizes.iter().max().unwrap());
        println!("{columns}x{rows}, {apples} apples: {mean} bytes a step, at most {most}");
        assert!(*most < 400);
    }
}

#[test]
fn steps_leave_the_screen_as_a_whole_frame_would() {
    let twisted =
        GamePlan { variant: variant(3, &["walls", "bonus", "faster"]), ..plan(Mode::CLASSIC) };
    let plans = Mode::ALL.map(plan).into_iter().chain([twisted]);
    let looks = [
        ("default", 80, 24),
        ("mono", 60, 24),
        ("ascii", 80, 24),
        ("default", 44, 15),
        ("default", 120, 36),
    ];
    for (plan, (theme, columns, rows)) in plans.zip(looks) {
        let mut harness = Harness::themed(Opening::Play(plan), theme);
        let (mut shown, mut partial) = (harness.resize(columns, rows).buffer(), 0);
        let mut pilot = PilotKind::GREEDY.make();
        for _ in 0..120 {
            let Some(view) = View::of(harness.game()) else { break };
            let key = Event::Key(format!("{:?}", pilot.steer(&view).unwrap()).parse().unwrap());
            for event in [key, Event::Glided(Glide(1)), Event::Tick] {
                partial += usize::from(harness.send(event).draw_changes(&mut shown));
                assert_eq!(shown, harness.buffer());
            }
        }
        assert!(partial > 30, "{partial}");
    }
}
