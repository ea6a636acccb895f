//! A thread for each pilot or bot that plays on a screen, so that a slow one holds up nobody.

use std::collections::HashMap;
use std::sync::Weak;
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};
use tokio::sync::{mpsc, oneshot};

use super::Reporter;
use super::thinking::Thinking;
use crate::app::{Heard, PlayerJob, PlayerPlace, Reply, Thoughts, Ticket};
use zmica_core::game::Game;
use zmica_core::pilot::arena::ArenaView;
use zmica_core::pilot::{Forfeit, Thought, View};
use zmica_match::runner::CoreLoan;
use zmica_match::{SeatPlayer, Sight, Steerer, TimeoutFlag};

/// A slow pilot hands in what it has this often, so that the screen need not wait for a whole batch.
const HAND_IN_PERIOD: Duration = Duration::from_millis(8);

/// The pilots and bots of one session.
#[derive(Default)]
pub(super) struct PlayerThreads(HashMap<Ticket, Hired>);

/// Once it is dropped, the thread ends after the orders that it has.
struct Hired {
    orders: mpsc::UnboundedSender<(PlayerJob, Reporter)>,
    employer: Weak<()>,
    _ends_a_programs_wait: oneshot::Sender<()>,
}

impl PlayerThreads {
    pub(super) fn run(
        &mut self,
        ticket: Ticket,
        job: PlayerJob,
        thinking: &Thinking,
        reporter: Reporter,
    ) {
        let PlayerJob::Hire { steerer, place, employer } = job else {
            if let Some(hired) = self.0.get(&ticket) {
                let _game_is_over = hired.orders.send((job, reporter));
            }
            return;
        };
        let ((orders, to_do), (dismiss, dismissed)) =
            (mpsc::unbounded_channel(), oneshot::channel());
        let hired = Hired { orders, employer: employer.clone(), _ends_a_programs_wait: dismiss };
        self.0.insert(ticket, hired);
        // A bot thinks in a process of its own, so waiting for it takes nothing from the pilots.
        let thinking = if steerer.is_bot() { &Thinking::default() } else { thinking };
        thinking.spawn(move |thinking| {
            let mut builder = Builder::new_current_thread();
            // A server has many pilots, and they need no files.
            let built = if steerer.is_bot() { builder.enable_all() } else { &mut builder }.build();
            let runtime = match built {
                Ok(runtime) => runtime,
                Err(error) => return reporter.fail(&error.into()),
            };
            let mut player =
                runtime.block_on(async { SeatPlayer::start(&steerer, None, CoreLoan::default()) });
            let dismissed = matches!(steerer, Steerer::Program(_)).then_some(dismissed);
            let thinking = thinking.clone();
            let mut thread = PlayerThread { ticket, runtime, to_do, dismissed, employer, thinking };
            match place {
                PlayerPlace::Alone(game) => {
                    drop(reporter);
                    thread.play_alone(&mut player, *game)
                }
                PlayerPlace::Arena(view, seat) => {
                    thread.play_seat(&mut player, &view, seat, reporter)
                }
            };
            thread.runtime.block_on(async {
                let _server_is_gone = player.end(None).await;
                player.leave().await;
            });
        });
    }

    pub(super) fn dismiss_unemployed(&mut self) {
        self.0.retain(|_, hired| hired.employer.strong_count() > 0);
    }

    #[cfg(test)]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}

/// Its methods give `None` once the player is dismissed.
struct PlayerThread {
    ticket: Ticket,
    runtime: Runtime,
    to_do: mpsc::UnboundedReceiver<(PlayerJob, Reporter)>,
    /// For a program, which may be in the middle of a long silence.
    dismissed: Option<oneshot::Receiver<()>>,
    employer: Weak<()>,
    thinking: Thinking,
}

impl PlayerThread {
    fn wait<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let wait = async {
            match &mut self.dismissed {
                Some(dismissed) => {
                    tokio::select! { done = work => Some(done), _ = dismissed => None }
                }
                None => Some(work.await),
            }
        };
        self.thinking.in_turn(&self.employer, || self.runtime.block_on(wait))?
    }

    /// It plays its own copy of the game, ahead of the screen, until that is over or forfeited.
    fn play_alone(&mut self, player: &mut SeatPlayer, mut game: Game) -> Option<()> {
        self.wait(player.begin(Sight::Solo(View::of(&game)?)))?;
        while let (PlayerJob::Think(mut steps), reporter) =
            self.runtime.block_on(self.to_do.recv())?
        {
            while steps > 0 {
                let thoughts = self.wait(think(player, &mut game, steps))?;
                steps -= thoughts.len();
                let is_last =
                    game.outcome().is_some() || thoughts.last().is_none_or(Result::is_err);
                reporter.reply(Ok(Reply::new(self.ticket, thoughts)));
                self.employer.upgrade().filter(|_| !is_last)?;
            }
        }
        None
    }

    fn play_seat(
        &mut self,
        player: &mut SeatPlayer,
        first: &ArenaView,
        seat: usize,
        reporter: Reporter,
    ) -> Option<()> {
        self.wait(player.begin(Sight::Arena(first, seat)))?;
        reporter.reply(Ok(Reply::new(self.ticket, Heard::Ready)));
        drop(reporter);
        loop {
            let mut order = self.runtime.block_on(self.to_do.recv())?;
            while let Ok(later) = self.to_do.try_recv() {
                order = later;
            }
            match order {
                (PlayerJob::Ask(view), reporter) => {
                    let answer = self.wait(player.answer(Sight::Arena(&view, seat)))?;
                    let notes = self.runtime.block_on(player.mind()).notes;
                    let heard = Heard::Answer { turn: view.position.turn, answer, notes };
                    reporter.reply(Ok(Reply::new(self.ticket, heard)));
                }
                (PlayerJob::End(view), _) => {
                    return self.runtime.block_on(player.end(Some(Sight::Arena(&view, seat)))).ok();
                }
                _ => {}
            }
        }
    }
}

/// Up to `steps` moves: as many as [`HAND_IN_PERIOD`] allows, and at least one.
async fn think(player: &mut SeatPlayer, game: &mut Game, steps: usize) -> Thoughts {
    let began = Instant::now();
    let mut thoughts = Vec::new();
    while let Some(view) = View::of(game) {
        let (answer, mind) = (player.answer(Sight::Solo(view)).await, player.mind().await);
        match answer.direction {
            Ok(direction) => {
                thoughts.push(Ok(Thought { direction, mind }));
                game.step(direction);
            }
            Err(fault) => {
                thoughts.push(Err(Forfeit(fault.explained(TimeoutFlag::BotTimeout, &mind.notes))));
                break;
            }
        }
        if thoughts.len() == steps || began.elapsed() >= HAND_IN_PERIOD {
            break;
        }
    }
    thoughts
}
