//! Bots that have been built from what was handed in, kept for their next games.

use std::collections::VecDeque;
use std::fs;
use std::sync::{Arc, Mutex};

use super::MOVE_TIME;
use crate::confine::Confinement;
use crate::hand_ins::{BotPreparer, HandIn, NotRunnable, private_folder};
use crate::{BotCommand, lock};

/// Past this, the bots that have not played for longest are deleted, and built again when wanted.
const MOST_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug)]
pub struct BuiltBot {
    pub command: BotCommand,
    pub digest: [u8; 32],
    bytes: u64,
}

/// Everything on it is confined. Bots are known by a `Key` of the caller's.
#[derive(Debug)]
pub struct BotShelf<Key> {
    confinement: Confinement,
    preparer: Mutex<Arc<BotPreparer>>,
    /// The latest to be used is last.
    bots: Mutex<VecDeque<(Key, BuiltBot)>>,
}

impl<Key: PartialEq> BotShelf<Key> {
    pub fn new(confinement: Confinement) -> BotShelf<Key> {
        let preparer = Mutex::new(Arc::new(BotPreparer::new(Some(confinement.clone()))));
        BotShelf { confinement, preparer, bots: Mutex::default() }
    }

    /// Unpacks and compiles, which may take minutes. `file_name` has no folder in it.
    pub fn build(&self, file_name: &str, source: &[u8]) -> Result<BuiltBot, NotRunnable> {
        let folder = private_folder()?;
        let path = folder.path().join(file_name);
        if path.parent() != Some(folder.path()) {
            return Err(NotRunnable::HandIn("its name is not that of a file".to_owned()));
        }
        fs::write(&path, source)?;
        let preparer = Arc::clone(&lock(&self.preparer));
        let ready = preparer.prepare(&HandIn::at(&path)).inspect_err(|why| {
            // A preparer would remember for good that a language is missing.
            if let NotRunnable::Machine(_) = why {
                *lock(&self.preparer) = Arc::new(BotPreparer::new(Some(self.confinement.clone())));
            }
        })?;
        let (digest, bytes) = (ready.digest()?, ready.bytes);
        Ok(BuiltBot { command: BotCommand::of_hand_in(ready, MOVE_TIME), digest, bytes })
    }

    pub fn get(&self, key: &Key) -> Option<BotCommand> {
        let mut bots = lock(&self.bots);
        let index = bots.iter().position(|(known, _)| known == key)?;
        let found = bots.remove(index)?;
        Some(bots.push_back_mut(found).1.command.clone())
    }

    pub fn get_or_build(
        &self,
        key: Key,
        file_name: &str,
        source: &[u8],
    ) -> Result<BotCommand, NotRunnable> {
        if let Some(command) = self.get(&key) {
            return Ok(command);
        }
        let bot = self.build(file_name, source)?;
        let mut bots = lock(&self.bots);
        let command = bots.push_back_mut((key, bot)).1.command.clone();
        while bots.iter().map(|(_, bot)| bot.bytes).sum::<u64>() > MOST_BYTES {
            bots.pop_front();
        }
        Ok(command)
    }

    /// The files of the others go when their last game has ended.
    pub fn retain(&self, is_wanted: impl Fn(&Key) -> bool) {
        lock(&self.bots).retain(|(key, _)| is_wanted(key));
    }
}
