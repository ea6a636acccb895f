//! The games under way, for a progress bar or a screen. A screen can also set their pace.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::watch;

use super::{CoreLoan, LiveBoard};
use crate::lock;

/// How long the end of a game stays on show.
const ENDING: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct LiveGame {
    pub(super) number: u64,
    pub seed: u64,
    pub entrants: Vec<usize>,
    /// The seats that have forfeited.
    pub forfeits: Vec<usize>,
    pub turns: u64,
    pub is_over: bool,
    pub board: LiveBoard,
}

/// One tick of the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beat {
    pub steps: usize,
    pub length: Duration,
}

#[derive(Debug)]
pub struct LiveGames {
    /// One for all games, or one for each entrant. Each has the earliest game that is under way.
    places: Mutex<Vec<Option<Arc<LiveGame>>>>,
    is_watched: bool,
    /// `None` while games wait for no beat.
    beats: watch::Sender<Option<Beat>>,
}

impl LiveGames {
    /// Games that are watched move only at each [`LiveGames::beat`].
    pub fn new(places: usize, is_watched: bool) -> LiveGames {
        let beats = watch::Sender::new(is_watched.then(Beat::default));
        LiveGames { places: Mutex::new(vec![None; places]), is_watched, beats }
    }

    pub fn games(&self) -> Vec<Option<Arc<LiveGame>>> {
        lock(&self.places).clone()
    }

    /// Lets the games move on.
    pub fn beat(&self, beat: Beat) {
        self.beats
            .send_if_modified(|latest| latest.as_mut().map(|latest| *latest = beat).is_some());
    }

    /// From now on no game waits to be seen.
    pub fn hurry(&self) {
        self.beats.send_replace(None);
    }

    pub(crate) fn is_paced(&self) -> bool {
        self.beats.borrow().is_some()
    }

    pub(super) fn show(&self, game: LiveGame) {
        let mut places = lock(&self.places);
        let place = game.entrants[0] % places.len();
        if places[place].as_ref().is_none_or(|shown| shown.is_over || game.number <= shown.number) {
            places[place] = Some(Arc::new(game));
        }
    }

    pub(super) fn pace(&self) -> GamePace {
        let beats = self.is_watched.then(|| self.beats.subscribe());
        GamePace { beats, steps_left: if self.is_watched { 0 } else { usize::MAX } }
    }
}

/// What one game waits for between its moves. No bot's clock runs meanwhile.
pub(super) struct GamePace {
    beats: Option<watch::Receiver<Option<Beat>>>,
    /// Before the next beat.
    steps_left: usize,
}

impl GamePace {
    pub(super) fn is_watched(&self) -> bool {
        self.beats.is_some()
    }

    pub(super) fn step(&mut self) {
        self.steps_left = self.steps_left.saturating_sub(1);
    }

    pub(super) fn is_due(&self) -> bool {
        self.steps_left == 0
    }

    pub(super) async fn wait(&mut self, core: &CoreLoan) {
        if self.is_due() {
            self.steps_left = self.next_beat(core).await.map_or(usize::MAX, |beat| beat.steps);
        }
        tokio::task::yield_now().await;
    }

    pub(super) async fn hold_ending(&mut self, core: &CoreLoan) {
        let mut shown = Duration::ZERO;
        while shown < ENDING
            && let Some(beat) = self.next_beat(core).await
        {
            shown += beat.length;
        }
    }

    async fn next_beat(&mut self, core: &CoreLoan) -> Option<Beat> {
        let beats = self.beats.as_mut().filter(|beats| beats.borrow().is_some())?;
        core.give_back();
        beats.changed().await.ok()?;
        *beats.borrow_and_update()
    }
}
