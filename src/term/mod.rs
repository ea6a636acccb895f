//! The terminal and the one async loop: events in, effects out, and a frame after each batch.

mod backend;
mod input;
mod modes;
mod output;
#[cfg(test)]
mod tests;
mod ticker;
mod workers;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chrono::Utc;
use ratatui::Terminal;
use tokio::sync::mpsc::{self, Receiver, UnboundedReceiver};

use crate::app::{App, Event, Opening, Report, Start, Window};
use crate::config::ConfigPaths;
use crate::os::{self, Signal};
use crate::ui;
use backend::Painter;
use input::Input;
use modes::Modes;
use output::{Output, Progress};
use ticker::Ticker;
use workers::Workers;

/// The events that are handled between two frames at most, so that a flood cannot freeze the screen.
const BATCH: usize = 4096;

/// Where the workers find the user's files.
#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub(crate) data: PathBuf,
    pub(crate) config: ConfigPaths,
}

/// Runs the arcade until it is left, and returns the exit code.
pub(crate) fn run(start: Start, opening: Opening, folders: Folders) -> Result<u8> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "the arcade needs a terminal; `zmica sim`, `rank` and `pipe` work without one"
    );
    let (signal, signals) = mpsc::unbounded_channel();
    let hang_up = signal.clone();
    os::on_signal(move |received| _ = signal.send(received)).context("cannot watch for signals")?;

    let modes = Modes::enter().context("cannot set the terminal up")?;
    let window = input::window()?;
    let app = App::new(start, opening, window, Utc::now());
    let mut terminal = Terminal::new(Painter::new(window))?;
    terminal.draw(|frame| ui::draw(&app, frame))?;
    let output = Output::start(terminal.backend_mut().take_bytes());

    os::on_hang_up(move || _ = hang_up.send(Signal::HANG_UP));
    let (report, reports) = mpsc::unbounded_channel();
    let workers = Workers::start(folders, report);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let (inputs, ticker) = (input::start(window), Ticker::default());
    let mut arcade = Arcade {
        app,
        terminal,
        modes,
        output,
        inputs,
        ticker,
        signals,
        reports,
        workers,
        exit_code: 0,
    };
    let played = runtime.block_on(arcade.play());

    // Whatever ended the loop, the game is recorded before the terminal is waited for.
    arcade.update(Event::Quit);
    let saved = arcade.workers.finish();
    arcade.output.finish(arcade.modes);
    played.and(saved).map(|()| arcade.exit_code)
}

struct Arcade {
    app: App,
    terminal: Terminal<Painter>,
    modes: Modes,
    output: Output,
    inputs: Receiver<Input>,
    ticker: Ticker,
    signals: UnboundedReceiver<Signal>,
    reports: UnboundedReceiver<Report>,
    workers: Workers,
    exit_code: u8,
}

/// Why the loop woke.
enum Wake {
    Input(Input),
    Signal(Signal),
    Report(Report),
    Tick,
    Output(Progress),
}

impl Arcade {
    async fn play(&mut self) -> Result<()> {
        self.update(Event::Started);
        while !self.app.has_quit() {
            let wake = self.wait().await;
            self.handle(wake)?;
            for _ in 1..BATCH {
                tokio::select! {
                    biased;
                    wake = self.wait() => self.handle(wake)?,
                    () = std::future::ready(()) => break,
                }
            }
            // A terminal that is behind gets one frame with all that it missed, when it is ready.
            if self.output.is_ready() && !self.app.has_quit() {
                self.terminal.draw(|frame| ui::draw(&self.app, frame))?;
                self.output.send(self.terminal.backend_mut().take_bytes());
            }
        }
        Ok(())
    }

    /// Keys come before the tick, so that a turn that has been typed is never a step late.
    async fn wait(&mut self) -> Wake {
        tokio::select! {
            biased;
            Some(signal) = self.signals.recv() => Wake::Signal(signal),
            progress = self.output.progress() => Wake::Output(progress),
            input = self.inputs.recv() => Wake::Input(input.unwrap_or(Input::Event(Event::Quit))),
            Some(report) = self.reports.recv() => Wake::Report(report),
            () = self.ticker.tick() => Wake::Tick,
        }
    }

    fn handle(&mut self, wake: Wake) -> Result<()> {
        match wake {
            Wake::Input(Input::Event(event)) => self.update(event),
            Wake::Input(Input::Suspend) | Wake::Signal(Signal::Suspend) => self.suspend()?,
            Wake::Input(Input::Repaint) => self.repaint()?,
            Wake::Signal(Signal::End(code)) => {
                self.exit_code = code;
                self.update(Event::Quit);
            }
            Wake::Report(report) => self.update(Event::Report(report)),
            Wake::Tick => self.update(Event::Tick),
            Wake::Output(Progress::Written) => {}
            Wake::Output(Progress::Stalled) => self.update(Event::Distracted),
            Wake::Output(Progress::Broken) => self.update(Event::Quit),
        }
        Ok(())
    }

    fn update(&mut self, event: Event) {
        for effect in self.app.update(event, Utc::now()) {
            self.workers.run(effect);
        }
        self.ticker.set_period(self.app.tick_period());
    }

    fn suspend(&mut self) -> Result<()> {
        self.update(Event::Suspended);
        self.output.drain();
        self.modes.suspend(|| !self.signals.is_empty()).context("cannot suspend")?;
        self.repaint()
    }

    fn repaint(&mut self) -> Result<()> {
        // A terminal that has gone reports no size, and the hang-up is on its way.
        let window: Window = input::window().unwrap_or(self.app.shared.window);
        self.terminal.backend_mut().resize(window);
        self.update(Event::Resized(window));
        Ok(self.terminal.resize(self.terminal.size()?.into())?)
    }
}
