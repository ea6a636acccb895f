//! A server's ladder. Here bots are handed in, and lent to people to play against. The games
//! between them are the [`judge`]'s, a process that shares only the database with this one.

mod judge;
mod judge_process;
mod work_folder;

pub(crate) use judge::run_judge;
pub(crate) use judge_process::JudgeProcess;
pub(crate) use work_folder::WorkFolder;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chrono::Utc;
use tokio::sync::{Semaphore, oneshot};

use super::{Reporter, Services, from_store};
use crate::app::{Reply, Ticket};
use zmica_core::pilot::arena::ArenaPilot;
use zmica_core::pilot::bot_name;
use zmica_match::Steerer;
use zmica_match::confine::Confinement;
use zmica_match::hand_ins::NotRunnable;
use zmica_match::ladder::{BotShelf, FIRST_RATING, FIRST_RATING_ERROR, trial};
use zmica_store::{
    BotSource, HandedIn, LadderBot, NewBot, PersonId, Store, StoreReader, VersionId,
};

/// Of a file that is handed in.
pub(crate) const MOST_SOURCE_BYTES: usize = 2 << 20;
/// Hand-ins that are being sent, wait or are on trial.
const MOST_HAND_INS: usize = 50;
/// The people who may play bots at once, for each of the ladder's cores.
const LOANS_A_CORE: usize = 8;
const NO_LADDER: &str = "this server runs no bots; its owner can start it with --bots";

pub(crate) struct LadderOptions {
    pub(crate) confinement: Confinement,
    pub(crate) cores: usize,
    pub(crate) submissions_a_day: u32,
}

/// A bot's author, and the digest of its files.
type ShelfKey = (PersonId, Option<[u8; 32]>);

fn shelf_key(bot: &LadderBot) -> ShelfKey {
    (bot.player, bot.digest)
}

pub(super) struct LadderService {
    shelf: BotShelf<ShelfKey>,
    submissions_a_day: u32,
    handing_in: Mutex<HashSet<PersonId>>,
    /// For a build or a trial. With one more than the cores, one slow compiler holds up nobody.
    benches: Semaphore,
    loans: Arc<Semaphore>,
}

/// A member's place among those who are handing in.
struct HandInTurn<'a>(&'a LadderService, PersonId);

impl Drop for HandInTurn<'_> {
    fn drop(&mut self) {
        self.0.handing_in.lock().unwrap_or_else(PoisonError::into_inner).remove(&self.1);
    }
}

impl LadderService {
    fn take_turn(&self, author: PersonId) -> Result<HandInTurn<'_>> {
        let mut authors = self.handing_in.lock().unwrap_or_else(PoisonError::into_inner);
        ensure!(authors.len() < MOST_HAND_INS, "too many are handing in just now; try again soon");
        ensure!(authors.insert(author), "your last submission is still on trial");
        Ok(HandInTurn(self, author))
    }

    /// It may take minutes, so it has a thread of its own and not one of those that read files.
    async fn on_a_bench<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&BotShelf<ShelfKey>) -> T + Send + 'static,
    ) -> Result<T> {
        let _bench = self.benches.acquire().await?;
        let (ladder, (answer, answered)) = (Arc::clone(self), oneshot::channel());
        thread::Builder::new().spawn(move || _ = answer.send(work(&ladder.shelf)))?;
        answered.await.ok().context("the server has a fault")
    }
}

/// Puts the pilots that have a rating on the ladder.
fn set_marks(store: &Store) -> Result<Vec<(VersionId, ArenaPilot)>> {
    let rated = ArenaPilot::ALL.iter().filter_map(|&pilot| Some((pilot, pilot.ladder_rating?)));
    let set = |(pilot, rating): (ArenaPilot, u32)| {
        Ok((store.set_mark(&bot_name(pilot.name), rating.into(), Utc::now())?, pilot))
    };
    rated.map(set).collect()
}

impl Services {
    /// Without this, nothing that a visitor sends is ever run.
    pub(crate) fn open_ladder(&mut self, options: LadderOptions) {
        let LadderOptions { confinement, cores, submissions_a_day } = options;
        drop(self.change_store(set_marks));
        let ladder = LadderService {
            shelf: BotShelf::new(confinement),
            submissions_a_day,
            handing_in: Mutex::default(),
            benches: Semaphore::new(cores + 1),
            loans: Arc::new(Semaphore::new(LOANS_A_CORE * cores)),
        };
        self.ladder = Some(Arc::new(ladder));
    }

    /// Tries a member's bot, and makes it theirs if it passes. `source` is awaited only once the
    /// attempt has been allowed and counted.
    pub(crate) async fn hand_in(
        &self,
        player: PersonId,
        file_name: String,
        source: impl Future<Output = Result<Vec<u8>>>,
    ) -> Result<HandedIn> {
        let ladder = self.ladder.as_ref().context(NO_LADDER)?;
        let (_turn, most) = (ladder.take_turn(player)?, ladder.submissions_a_day);
        self.change_store(move |store| store.count_attempt(player, most, Utc::now())).await?;
        let source = BotSource { player, file_name: file_name.clone(), bytes: source.await? };
        ensure!(
            !source.bytes.is_empty(),
            "standard input is empty; try: bot submit {file_name} < {file_name}"
        );
        let tried = ladder.on_a_bench(|shelf| {
            let bot = shelf.build(&source.file_name, &source.bytes)?;
            let (log, digest) = (trial(&bot.command)?, bot.digest);
            let (rating, rating_error) = (FIRST_RATING, FIRST_RATING_ERROR);
            Ok(NewBot { source, digest, log, rating, rating_error })
        });
        match tried.await? {
            Ok(new) => self.change_store(|store| store.hand_in(new, Utc::now())).await,
            Err(NotRunnable::HandIn(why)) => bail!("{file_name} is not on the ladder: {why}"),
            Err(NotRunnable::Machine(why)) => {
                tracing::warn!("a bot cannot be tried here: {why:?}");
                bail!("this server cannot run {file_name}: {why}")
            }
        }
    }

    /// Tells whether there was one.
    pub(crate) async fn withdraw_bot(&self, author: PersonId) -> Result<bool> {
        self.change_store(move |store| store.withdraw_bot(author)).await
    }

    /// The reply is a `Result<Steerer, String>`.
    pub(super) fn lend_bot(&self, ticket: Ticket, author: PersonId, reporter: Reporter) {
        let reply = move |lent: Result<Steerer>| {
            reporter.reply(Ok(Reply::new(ticket, lent.map_err(|error| format!("{error:#}")))));
        };
        let Some(ladder) = self.ladder.clone() else {
            return reply(Err(anyhow!("only a server that is started with --bots runs them")));
        };
        let services = self.clone();
        tokio::spawn(async move { reply(services.bot_to_lend(&ladder, author).await) });
    }

    async fn bot_to_lend(&self, ladder: &Arc<LadderService>, author: PersonId) -> Result<Steerer> {
        const GONE: &str = "that bot has left the ladder";
        let loan = Arc::clone(&ladder.loans).try_acquire_owned();
        let loan = loan.ok().context("too many are playing bots just now; try again soon")?;
        let bots = self.ask_store(StoreReader::ladder).await?;
        ladder.shelf.retain(|key| bots.iter().any(|bot| shelf_key(bot) == *key));
        let bot = bots.into_iter().find(|bot| bot.player == author).context(GONE)?;
        let (key, version) = (shelf_key(&bot), bot.version);
        let command = match ladder.shelf.get(&key) {
            Some(command) => command,
            None => {
                let source = self.ask_store(move |store| store.source_of_version(version)).await?;
                let BotSource { file_name, bytes, .. } = source.context(GONE)?;
                let built =
                    ladder.on_a_bench(move |shelf| shelf.get_or_build(key, &file_name, &bytes));
                // A compiler's complaint would quote the source.
                built.await?.ok().context("this server cannot run that bot")?
            }
        };
        Ok(Steerer::Program(command.lent(bot.seat_name(), loan)))
    }

    /// It is made even if nobody waits for it.
    fn change_store<T: Send + 'static, C>(
        &self,
        change: C,
    ) -> impl Future<Output = Result<T>> + use<T, C>
    where
        C: FnOnce(&Store) -> Result<T> + Send + 'static,
    {
        let (answer, answered) = oneshot::channel();
        self.spool.run(|spool| spool.pass_on(|store| _ = answer.send(store.write(change))));
        from_store(answered)
    }
}
