//! Data that a screen asks for, and has some time later.

use std::any::Any;
use std::sync::Arc;

use anyhow::Result;

use super::{
    Context, Crowd, Effect, LobbyJob, Query, Rankings, Reply, SavedFile, StoreJob, StoreWrite,
    Ticket,
};
use crate::config::ConfigPaths;
use zmica_core::game::Setup;
use zmica_core::pilot::PilotMark;
use zmica_match::Steerer;
use zmica_store::{PersonId, StoreReader};

/// A value that is loaded off the loop. While it is loaded again the old one stays on show, and
/// only the reply to the latest request replaces it.
#[derive(Debug)]
pub(crate) struct Loaded<T> {
    value: Option<T>,
    awaited: Option<Ticket>,
}

impl<T> Default for Loaded<T> {
    fn default() -> Loaded<T> {
        Loaded { value: None, awaited: None }
    }
}

impl Loaded<Crowd> {
    /// Asks who else is online, and for the names of up to `most` of them.
    pub(crate) fn ask_lobby(&mut self, context: &mut Context, most: usize) {
        let ticket = *self.awaited.insert(context.new_ticket());
        context.ask(Effect::Lobby(LobbyJob::List { ticket, most }));
    }
}

impl Loaded<Vec<PilotMark>> {
    pub(crate) fn ask_pilots(&mut self, context: &mut Context, setup: Setup) {
        let ticket = *self.awaited.insert(context.new_ticket());
        context.ask(Effect::PilotMarks(ticket, Box::new(setup)));
    }
}

impl Loaded<Result<Steerer, String>> {
    pub(crate) fn ask_for_bot(&mut self, context: &mut Context, author: PersonId) {
        let ticket = *self.awaited.insert(context.new_ticket());
        context.ask(Effect::LendBot(ticket, author));
    }
}

impl Loaded<SavedFile> {
    pub(crate) fn ask_to_save(&mut self, context: &mut Context, name: String, content: Vec<u8>) {
        let ticket = *self.awaited.insert(context.new_ticket());
        context.ask(Effect::SaveFile { ticket, name, content });
    }
}

impl<T: Any + Send> Loaded<T> {
    /// `None` until the first reply.
    pub(crate) fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub(crate) fn take(&mut self) -> Option<T> {
        self.value.take()
    }

    /// An error is shown to the player, and leaves the value as it was.
    pub(crate) fn ask_store(
        &mut self,
        context: &mut Context,
        query: impl FnOnce(&StoreReader) -> Result<T> + Send + 'static,
    ) {
        let query = self.awaiting(context, query);
        context.ask(Effect::Store(StoreJob::Query(query)));
    }

    /// `T` is the reply that the variant of `write` names.
    pub(crate) fn ask_write(&mut self, context: &mut Context, write: StoreWrite) {
        let ticket = *self.awaited.insert(context.new_ticket());
        context.ask(Effect::Store(StoreJob::Write(ticket, write)));
    }

    pub(crate) fn ask_rankings(
        &mut self,
        context: &mut Context,
        query: impl FnOnce(&Rankings) -> T + Send + 'static,
    ) {
        let query = self.awaiting(context, |rankings| Ok(query(rankings)));
        context.ask(Effect::Rank(query));
    }

    pub(crate) fn ask_files(
        &mut self,
        context: &mut Context,
        query: impl FnOnce(&ConfigPaths) -> T + Send + 'static,
    ) {
        let query = self.awaiting(context, |paths| Ok(query(paths)));
        context.ask(Effect::Files(query));
    }

    pub(crate) fn ask_aside(
        &mut self,
        context: &mut Context,
        query: impl FnOnce() -> T + Send + 'static,
    ) {
        let query = self.awaiting(context, |()| Ok(query()));
        context.ask(Effect::Aside(query));
    }

    pub(crate) fn ask_thinker(
        &mut self,
        context: &mut Context,
        employer: &Arc<()>,
        thought: impl FnOnce() -> T + Send + 'static,
    ) {
        let query = self.awaiting(context, |()| Ok(thought()));
        context.ask(Effect::Think(query, Arc::downgrade(employer)));
    }

    pub(crate) fn is_awaited(&self) -> bool {
        self.awaited.is_some()
    }

    /// Takes `reply` if it is the awaited one, and tells whether it was.
    pub(crate) fn receive(&mut self, reply: &mut Reply) -> bool {
        let Some(value) = self.awaited.and_then(|ticket| reply.take(ticket)) else { return false };
        self.value = Some(value);
        self.awaited = None;
        true
    }

    fn awaiting<Source>(
        &mut self,
        context: &mut Context,
        query: impl FnOnce(&Source) -> Result<T> + Send + 'static,
    ) -> Query<Source> {
        let ticket = *self.awaited.insert(context.new_ticket());
        Box::new(move |source| Ok(Reply::new(ticket, query(source)?)))
    }
}
