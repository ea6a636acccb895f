//! What carries effects out, off the loop. A process has one set of [`Services`], and each session
//! has a [`Connection`] to it.

mod allowance;
#[cfg(feature = "server")]
mod announcer;
mod connection;
mod field;
mod ladder;
mod league;
mod lobby;
mod members;
mod pilot_marks;
mod players;
mod shared_match;
mod spool_worker;
mod store_link;
mod store_worker;
mod tables;
#[cfg(test)]
mod tests;
mod thinking;
mod visitor;
#[cfg(feature = "server")]
mod webhook;
mod worker;
mod writes;

pub(crate) use allowance::Allowance;
pub(crate) use connection::Connection;
pub(crate) use ladder::{JudgeProcess, LadderOptions, MOST_SOURCE_BYTES, WorkFolder, run_judge};
#[cfg(feature = "server")]
pub(crate) use webhook::Webhook;

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

use crate::app::{LeagueJob, Rankings, Reply, Report, Role, StoreWrite};
use crate::config::ConfigPaths;
use league::LeagueWorker;
use lobby::Lobby;
use members::Members;
use pilot_marks::KnownMarks;
use spool_worker::{SpoolPlace, SpoolWorker};
use store_link::{Away, StoreLink};
use store_worker::StoreWorker;
use tables::Tables;
use thinking::Thinking;
use worker::{Service, Worker};
use zmica_core::league::{Calendar, LeagueZone};
use zmica_store::{Access, Account, Database, KeyFingerprint, Locked, StoreReader, Unreachable};

/// How often a server looks for a season that its owner has played, or for a database to start.
const LEAGUE_POLL: Duration = Duration::from_millis(500);
/// How long the end of the program waits for a season. It is saved whole or not at all.
const LEAGUE_PATIENCE: Duration = Duration::from_secs(2);
/// How long anything waits for the store.
const STORE_PATIENCE: Duration = Duration::from_secs(10);
/// How long a key that is known to be a member's waits for the latest of their account.
const MEMBERS_PATIENCE: Duration = Duration::from_secs(1);

impl Service for ConfigPaths {}

/// Where the user's files are.
#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub(crate) data: PathBuf,
    pub(crate) config: ConfigPaths,
}

/// The way back to the session that asked. A job holds on to it until it is done.
#[derive(Clone, Debug)]
pub(crate) struct Reporter(pub(crate) UnboundedSender<Report>);

impl Reporter {
    fn reply(&self, reply: Result<Reply>) {
        match reply {
            Ok(reply) => self.send(Report::Reply(reply)),
            Err(error) if error.is::<Away>() => self.send(Report::Unanswered),
            Err(error) => self.fail(&error),
        }
    }

    fn fail(&self, error: &anyhow::Error) {
        self.send(Report::Failed(format!("{error:#}")));
    }

    fn send(&self, report: Report) {
        let _session_has_ended = self.0.send(report);
    }
}

/// Clones share the same threads and tables.
#[derive(Clone)]
pub(crate) struct Services {
    tables: Tables,
    members: Members,
    /// The way to the store leads through it.
    spool: Worker<SpoolWorker>,
    is_server: bool,
    league: Worker<LeagueWorker>,
    files: Worker<ConfigPaths>,
    pilot_marks: Worker<KnownMarks>,
    lobby: Lobby,
    field: field::FieldEntrance,
    ladder: Option<Arc<ladder::LadderService>>,
    /// For the pilots of all visitors together.
    thinking: Thinking,
}

impl Services {
    /// For this machine's own terminal. Nothing is read before the first effect asks for it.
    pub(crate) fn start(folders: Folders) -> Result<Services> {
        Services::start_for(&Database::Folder(folders.data.clone()), &folders, Access::Arcade, None)
    }

    /// For a server. It waits for a database that is not there yet, and returns when the tables are
    /// full. From then on they follow the database. Without a `zone` the league keeps its own.
    pub(crate) fn serve(
        database: &Database,
        folders: &Folders,
        zone: Option<&LeagueZone>,
    ) -> Result<Services> {
        let mut has_said_so = false;
        loop {
            match Services::start_for(database, folders, Access::Server, zone) {
                Err(error) if error.is::<Unreachable>() || error.is::<Locked>() => {
                    if !std::mem::replace(&mut has_said_so, true) {
                        tracing::warn!("waiting for the database: {error:#}");
                    }
                    thread::sleep(LEAGUE_POLL);
                }
                started => return started,
            }
        }
    }

    fn start_for(
        database: &Database,
        folders: &Folders,
        access: Access,
        zone: Option<&LeagueZone>,
    ) -> Result<Services> {
        let (tables, members, is_server) =
            (Tables::new(), Members::default(), access == Access::Server);
        let (confirm, confirmations) = mpsc::channel();
        let link = StoreLink::new(database.clone(), folders.data.clone(), access, confirm);
        let mut store = StoreWorker::new(link, tables.clone(), members.clone());
        let mut league =
            LeagueWorker::new(database, is_server.then_some(LEAGUE_POLL), tables.clone());
        is_server.then(|| league.run(LeagueJob::Refresh)).transpose()?;
        let secret = is_server.then(|| store.begin_serving(zone)).transpose()?;
        let place = SpoolPlace { data: folders.data.clone(), secret };
        let mut spool = SpoolWorker::new(place, Worker::start(store), confirmations)?;
        if is_server {
            spool.recover().context("games would have nowhere to wait for the database")?;
        }
        let (spool, cores) =
            (Worker::start(spool), thread::available_parallelism().map_or(1, usize::from));
        if is_server {
            // What was waiting is in the tables before anybody can look.
            let (done, is_done) = mpsc::channel::<()>();
            spool.run(|spool| {
                spool.pass_on(move |store| {
                    store.settle();
                    drop(done);
                })
            });
            let _done_or_away = is_done.recv_timeout(STORE_PATIENCE);
            spool.run(|spool| spool.pass_on(|store| store.refresh(None)));
        } else {
            spool.run(|spool| _ = spool.recover());
        }
        Ok(Services {
            tables,
            members,
            spool,
            is_server,
            league: Worker::start(league),
            files: Worker::start(folders.config.clone()),
            pilot_marks: Worker::start(KnownMarks::default()),
            lobby: Lobby::default(),
            field: field::FieldEntrance::default(),
            ladder: None,
            thinking: Thinking::default().within(cores as f64 / 2.0),
        })
    }

    pub(crate) fn calendar(&self) -> Calendar {
        self.tables.rankings.borrow().standings.calendar.clone()
    }

    pub(crate) fn rankings(&self) -> watch::Receiver<Rankings> {
        self.tables.rankings.subscribe()
    }

    /// A question from outside of any screen. An error is fit for a visitor to read.
    pub(crate) fn ask_store<T: Send + 'static, Q>(
        &self,
        question: Q,
    ) -> impl Future<Output = Result<T>> + use<T, Q>
    where
        Q: FnOnce(&StoreReader) -> Result<T> + Send + 'static,
    {
        let (answer, answered) = oneshot::channel();
        let read = move |store: &mut StoreWorker| {
            store.read(question, None, |found| _ = answer.send(found))
        };
        self.spool.run(|spool| spool.pass_on(read));
        from_store(answered)
    }

    /// A change from outside of any screen. It is made even if nobody waits for its reply, a `T`.
    pub(crate) fn write<T: Any>(
        &self,
        author: Role,
        write: StoreWrite,
    ) -> impl Future<Output = Result<T>> + use<T> {
        let (answer, answered) = oneshot::channel();
        self.begin_write(author, write, |reply| _ = answer.send(reply));
        async {
            Ok(*from_store(answered).await?.downcast().ok().context("a reply of another type")?)
        }
    }

    fn begin_write(
        &self,
        author: Role,
        write: StoreWrite,
        answer: impl FnOnce(Result<Box<dyn Any + Send>>) + Send + 'static,
    ) {
        let job = move |store: &mut StoreWorker| {
            answer(store.write(|store| writes::apply(write, author, store)))
        };
        self.spool.run(|spool| spool.pass_on_from_disk(job));
    }

    /// The account that has `key`. A member is known also while the database is away or busy.
    pub(crate) async fn member_of(&self, key: &KeyFingerprint) -> Result<Option<Account>> {
        let (known, key) = (self.members.with_key(key), key.clone());
        let latest = self.ask_store(move |store| store.account_of(&key));
        if known.is_none() {
            return latest.await;
        }
        Ok(timeout(MEMBERS_PATIENCE, latest).await.ok().and_then(Result::ok).unwrap_or(known))
    }

    /// As the server last read them. It goes through every key, so it is for leagues with a list.
    pub(crate) fn keys_of(&self, person: zmica_store::PersonId) -> Vec<KeyFingerprint> {
        self.members.keys_of(person)
    }

    /// Whether every game so far is safe: on this machine's disk, or in the database.
    pub(crate) async fn has_kept_all(&self) -> bool {
        let _database_has_had_its_turn =
            timeout(MEMBERS_PATIENCE, self.ask_store(|_| Ok(()))).await;
        let (answer, answered) = oneshot::channel();
        self.spool.run(|spool| _ = answer.send(Ok(spool.write())));
        from_store(answered).await.unwrap_or(false)
    }

    /// Waits until every game and setting is on the disk. A server's games may stay in its spool
    /// until its next start. A database that stays locked takes [`STORE_PATIENCE`] to give up on.
    pub(crate) fn finish(self) -> Result<()> {
        let stored = self.finish_store(STORE_PATIENCE);
        let is_safe = self.spool.ask(SpoolWorker::write).recv_timeout(STORE_PATIENCE) == Ok(true);
        let _done = self.files.ask(|_| ()).recv();
        let _done_or_too_slow = self.league.ask(|_| ()).recv_timeout(LEAGUE_PATIENCE);
        match stored {
            Err(error) if is_safe && self.is_server => {
                tracing::warn!("games may wait on this disk until the next start: {error:#}");
                Ok(())
            }
            stored if is_safe => {
                stored.context("a score could not be saved yet, and waits for the next start")
            }
            stored => stored.context("a score could not be saved"),
        }
    }

    fn finish_store(&self, patience: Duration) -> Result<()> {
        let deadline = Instant::now() + patience;
        loop {
            let (answer, answered) = mpsc::channel();
            self.spool
                .run(|spool| spool.pass_on_from_disk(move |store| _ = answer.send(store.finish())));
            match answered.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Err(error)) if error.is::<Locked>() => {}
                Ok(stored) => return stored,
                Err(RecvTimeoutError::Timeout) if self.is_server => return Err(Away.into()),
                Err(RecvTimeoutError::Timeout) => return Err(Locked.into()),
                Err(panicked) => return Err(panicked.into()),
            }
        }
    }
}

async fn from_store<T>(answered: oneshot::Receiver<Result<T>>) -> Result<T> {
    timeout(STORE_PATIENCE, answered).await.map_err(|_| Away)?.map_err(|_| Away)?
}
