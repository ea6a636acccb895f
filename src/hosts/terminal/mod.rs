//! This process's own terminal as the host of a session, with its modes, its signals and its
//! panic hook.

mod capabilities;
mod input;
mod modes;
mod output;

pub(crate) use capabilities::capabilities;

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chrono::Utc;
use tokio::sync::mpsc::{self, Receiver, UnboundedReceiver};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::app::Start;
use crate::app::event_loop::{self, Host, Input};
use crate::app::{App, Event, Opening};
use crate::hosts::Typed;
use crate::os::{self, Signal};
use crate::services::{Folders, Services};
use crate::widgets::Window;
use modes::Modes;
use output::{FrameProgress, FrameWriter};

const UNNOTICED_WAIT: Duration = Duration::from_millis(400);

/// Runs the arcade until it is left, and returns the exit code.
pub(crate) fn run(start: Start, opening: Opening, folders: Folders) -> Result<u8> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "the arcade needs a terminal; `zmica sim`, `rank` and `pipe` work without one"
    );
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let mut terminal = LocalTerminal::open()?;
    let services = Services::start(folders)?;
    let app = App::new(start, opening, terminal.window, Utc::now());
    runtime.block_on(event_loop::run(app, &mut terminal, &services));

    let LocalTerminal { modes, output, signals, exit_code, .. } = terminal;
    runtime.block_on(finish(services, || output.finish(modes), signals)).and(exit_code)
}

/// Waits until the games are on the disk. If that takes a while it says so, on a terminal that
/// `restore` has given back, and Ctrl-C ends the wait.
async fn finish(
    services: Services,
    restore: impl FnOnce(),
    mut signals: UnboundedReceiver<Signal>,
) -> Result<()> {
    let (done, mut saved) = oneshot::channel();
    thread::spawn(move || done.send(services.finish()));
    let promptly = timeout(UNNOTICED_WAIT, &mut saved).await;
    restore();
    if let Ok(result) = promptly {
        return result?;
    }
    let _terminal_is_gone = writeln!(io::stderr(), "Waiting to save the scores. Ctrl-C gives up.");
    loop {
        tokio::select! {
            result = &mut saved => return result?,
            Some(signal) = signals.recv() => ensure!(
                signal != Signal::INTERRUPT,
                "interrupted; the last score may not have been saved"
            ),
        }
    }
}

struct LocalTerminal {
    modes: Modes,
    output: FrameWriter,
    typed: Receiver<Typed>,
    signals: UnboundedReceiver<Signal>,
    window: Window,
    /// Set while the app is told of a Ctrl-Z, so that it has paused before the process stops.
    is_about_to_suspend: bool,
    exit_code: Result<u8>,
}

impl LocalTerminal {
    fn open() -> Result<LocalTerminal> {
        let (signal, signals) = mpsc::unbounded_channel();
        let hang_up = signal.clone();
        os::on_signal(move |received| _ = signal.send(received))
            .context("cannot watch for signals")?;
        os::on_hang_up(move || _ = hang_up.send(Signal::HANG_UP));
        let modes = Modes::enter().context("cannot set the terminal up")?;
        let window = modes::window().unwrap_or(Window::USUAL);
        Ok(LocalTerminal {
            modes,
            output: FrameWriter::start(),
            typed: input::start()?,
            signals,
            window,
            is_about_to_suspend: false,
            exit_code: Ok(0),
        })
    }

    fn on_signal(&mut self, signal: Signal) -> Event {
        match signal {
            Signal::Suspend => {
                self.is_about_to_suspend = os::can_suspend();
                Event::Suspended
            }
            Signal::Resized => self.repaint(),
            Signal::End(code) => {
                self.exit_code = Ok(code);
                Event::Quit
            }
        }
    }

    /// Returns when the job is in the foreground again.
    fn suspend(&mut self) -> Event {
        self.output.drain();
        match self.modes.suspend(|| !self.signals.is_empty()) {
            // The shell has the terminal, and is ending this job: nothing more may be drawn.
            Ok(()) if let Ok(signal) = self.signals.try_recv() => self.on_signal(signal),
            Ok(()) => self.repaint(),
            Err(error) => {
                self.exit_code = Err(error).context("cannot suspend");
                Event::Quit
            }
        }
    }

    fn repaint(&mut self) -> Event {
        // A terminal that has gone reports no size, and the hang-up is on its way.
        self.window = modes::window().unwrap_or(self.window);
        Event::Resized(self.window)
    }
}

impl Host for LocalTerminal {
    type Encoder = super::AnsiEncoder;

    async fn next(&mut self) -> Input {
        if std::mem::take(&mut self.is_about_to_suspend) {
            return Input::Event(self.suspend());
        }
        let event = tokio::select! {
            biased;
            Some(signal) = self.signals.recv() => self.on_signal(signal),
            progress = self.output.progress() => match progress {
                FrameProgress::Written => return Input::CaughtUp,
                FrameProgress::Stalled => Event::Distracted,
                FrameProgress::Broken => Event::Quit,
            },
            typed = self.typed.recv() => match typed {
                Some(Typed::Event(event)) => event,
                Some(Typed::Suspend) => self.on_signal(Signal::Suspend),
                Some(Typed::Repaint) => self.repaint(),
                None => Event::Quit,
            },
        };
        Input::Event(event)
    }

    fn is_ready(&mut self) -> bool {
        self.output.is_ready()
    }

    fn show(&mut self, frame: Vec<u8>) {
        self.output.send(frame);
    }
}
