//! The judge's way to a database that may fail. While it is away the ladder stands still.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::services::worker::{Service, Worker};
use zmica_match::runner::StopSwitch;
use zmica_store::{Database, Fault, Rejected, Store};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub(super) struct JudgeLink {
    worker: Worker<JudgeStore>,
    stop: StopSwitch,
}

struct JudgeStore {
    database: Database,
    store: Option<Store>,
}

impl Service for JudgeStore {}

impl JudgeStore {
    fn run<T>(&mut self, job: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        let open = self.store.take().filter(|store| !store.has_lost_its_file());
        let store = open.map_or_else(|| self.database.open(), Ok)?;
        let done = job(&store)?;
        self.store = Some(store);
        Ok(done)
    }
}

impl JudgeLink {
    pub(super) fn start(database: Database, stop: StopSwitch) -> JudgeLink {
        JudgeLink { worker: Worker::start(JudgeStore { database, store: None }), stop }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.is_pressed()
    }

    /// Repeats `job` until the database has taken it, or the judge is stopped.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        job: impl Fn(&Store) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let (job, mut has_said_so) = (Arc::new(job), false);
        loop {
            let job = Arc::clone(&job);
            let answer = self.worker.ask(move |store| store.run(&*job)).recv();
            match answer.context("the database's thread has failed")? {
                Err(error)
                    if error.is::<Fault>() && !error.is::<Rejected>() && !self.is_stopped() =>
                {
                    if !std::mem::replace(&mut has_said_so, true) {
                        tracing::warn!("the ladder waits for the database: {error:#}");
                    }
                    thread::sleep(RETRY_PAUSE);
                }
                answer => return answer,
            }
        }
    }
}
