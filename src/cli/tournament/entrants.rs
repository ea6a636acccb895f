//! The bots of a tournament: hand-ins and lists, made ready to play, with names that differ.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use unicode_normalization::UnicodeNormalization;

use crate::cli::complain;
use crate::config::bot_list;
use zmica_core::pilot::PilotKind;
use zmica_core::pilot::arena::ArenaPilot;
use zmica_core::text::{file_name, printable, printable_lines, thousands};
use zmica_match::hand_ins::{BotPreparer, CommandOwner, HandIn, HandInRoster, NotRunnable};
use zmica_match::tournament::Entrant;
use zmica_match::{BotCommand, HttpBot, Steerer, is_url};

const MOST_ENTRANTS: usize = 5000;
/// Of all the hand-ins, once their own zips are unpacked.
const MOST_CLASS_MB: u64 = 4096;
/// With `-worst.json` it makes a file's name on any system.
const TITLE_BYTES: usize = 200;

pub(super) struct EntrantSearch<'a> {
    pub(super) timeout: Duration,
    pub(super) has_duels: bool,
    pub(super) threads: usize,
    pub(super) outputs: &'a [PathBuf],
    /// Set once the user has asked to stop.
    pub(super) signal: &'a OnceLock<u8>,
}

struct FoundEntrant {
    entrant: Entrant,
    /// What it is called if another has its name.
    longer_name: String,
}

impl EntrantSearch<'_> {
    /// `preparer` is called only if there is a program, since only that has to be confined.
    pub(super) fn entrants(
        &self,
        paths: &[PathBuf],
        preparer: impl FnOnce() -> Result<BotPreparer>,
    ) -> Result<Vec<Entrant>> {
        let (lists, classes): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.iter().cloned().partition(|path| is_list(path));
        let roster = HandInRoster::find(&classes, self.outputs)?;
        for (path, why) in &roster.skipped {
            complain(&anyhow!("skipped {path}: {why}"));
        }
        let mut listed = Vec::new();
        for list in &lists {
            listed.extend(bot_list::load(list, |name, bot| self.listed(name, bot, list))?);
        }
        let count = roster.hand_ins.len() + listed.len();
        ensure!(
            count <= MOST_ENTRANTS,
            "a tournament has at most {} bots",
            thousands(MOST_ENTRANTS)
        );
        ensure!(count > 0, "there is no bot to play");
        ensure!(count > 1 || !self.has_duels, "--arena needs at least two bots");
        let is_program =
            |found: &FoundEntrant| matches!(found.entrant.steerer, Steerer::Program(_));
        let mut found = Vec::new();
        if !roster.hand_ins.is_empty() || listed.iter().any(is_program) {
            let preparer = preparer()?;
            self.confine_listed(&mut listed, &classes, &preparer);
            found = self.prepare_all(&roster.hand_ins, &preparer)?;
        }
        found.extend(listed);
        Ok(told_apart(found))
    }

    fn prepare_all(
        &self,
        hand_ins: &[HandIn],
        preparer: &BotPreparer,
    ) -> Result<Vec<FoundEntrant>> {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} hand-ins")?;
        let bar = ProgressBar::new(hand_ins.len() as u64)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let total_bytes = AtomicU64::new(0);
        let prepare = |hand_in: &HandIn| {
            ensure!(self.signal.get().is_none(), "stopped");
            let ready = preparer.prepare(hand_in);
            let bytes = ready.as_ref().map_or(0, |bot| bot.bytes);
            ensure!(
                total_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes <= MOST_CLASS_MB << 20,
                "the hand-ins are over the limit of {} MB in all",
                thousands(MOST_CLASS_MB)
            );
            bar.inc(1);
            let command = ready.map(|bot| BotCommand::of_hand_in(bot, self.timeout));
            let (steerer, unmarked) = match command {
                Ok(command) => (Steerer::Program(command), None),
                Err(why) => not_playing(&why),
            };
            let source = Some(hand_in.source.clone());
            let entrant = Entrant { name: hand_in.name.clone(), source, steerer, unmarked };
            Ok(FoundEntrant { entrant, longer_name: hand_in.longer_name.clone() })
        };
        let results = Vec::from_iter(hand_ins.iter().map(|_| OnceLock::new()));
        let next = AtomicUsize::new(0);
        let work = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(hand_in) = hand_ins.get(index)
                && results[index].get_or_init(|| prepare(hand_in)).is_ok()
            {}
        };
        thread::scope(|scope| {
            for _ in 1..self.threads {
                let _fewer_will_do = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        // One is missing only after an error.
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn listed(&self, name: &str, bot: &str, list: &Path) -> Result<FoundEntrant> {
        ensure!(!name.is_empty(), "a bot needs a name");
        let in_arena = ArenaPilot::named(bot)?;
        let steerer = match (bot.parse::<PilotKind>(), in_arena) {
            (_, Some(pilot)) if self.has_duels => Steerer::Pilot(pilot),
            (Ok(pilot), _) if !self.has_duels => Steerer::SoloPilot(pilot),
            (Ok(pilot), _) => bail!("{pilot} only plays alone, so leave it out with --arena"),
            (_, Some(pilot)) => bail!("{pilot} only plays with --arena"),
            _ if is_url(bot) => HttpBot::connect(bot, self.timeout).map_or_else(
                |error| Steerer::Absent(printable(&format!("{error:#}"))),
                Steerer::Server,
            ),
            _ => {
                let folder = std::path::absolute(list)?.with_file_name("");
                Steerer::Program(BotCommand::in_folder(bot, &folder, self.timeout)?)
            }
        };
        let (name, source) =
            (printable(&name.nfc().collect::<String>()), Some(printable(&list.to_string_lossy())));
        Ok(FoundEntrant {
            longer_name: name.clone(),
            entrant: Entrant { name, source, steerer, unmarked: None },
        })
    }

    /// What one command names is kept from all the others.
    fn confine_listed(
        &self,
        listed: &mut [FoundEntrant],
        classes: &[PathBuf],
        preparer: &BotPreparer,
    ) {
        let named = listed.iter().flat_map(|found| match &found.entrant.steerer {
            Steerer::Program(command) => command.named_paths(),
            _ => Vec::new(),
        });
        let real = |path: &PathBuf| {
            path.canonicalize().ok().or_else(|| zmica_store::files::real_path(path).ok())
        };
        let class: Vec<PathBuf> =
            named.chain(classes.iter().chain(self.outputs).filter_map(real)).collect();
        for FoundEntrant { entrant, .. } in listed {
            if let Steerer::Program(command) = &mut entrant.steerer
                && let Err(why) = command.confine(preparer, CommandOwner::Student(&class))
            {
                (entrant.steerer, entrant.unmarked) = not_playing(&why);
            }
        }
    }
}

/// Its seat, and why it has no mark if that is the machine's fault.
fn not_playing(why: &NotRunnable) -> (Steerer, Option<String>) {
    let reason = printable_lines(&why.to_string());
    (Steerer::Absent(reason.clone()), matches!(why, NotRunnable::Machine(_)).then_some(reason))
}

fn is_list(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// What a student's files are called. A very long name loses its middle.
pub(super) fn file_title(name: &str) -> String {
    let title = file_name(name);
    if title.len() <= TITLE_BYTES {
        return title;
    }
    let (start, end) = (TITLE_BYTES / 2, title.len() - TITLE_BYTES / 2);
    [&title[..title.floor_char_boundary(start)], &title[title.ceil_char_boundary(end)..]].concat()
}

/// Those of one name get their longer names, and numbers if these are alike too. They differ as
/// names of files as well, so that no page replaces another.
fn told_apart(found: Vec<FoundEntrant>) -> Vec<Entrant> {
    let key = |name: &str| file_title(name).to_lowercase();
    let mut namesakes = BTreeMap::<String, Vec<usize>>::new();
    for (index, found) in found.iter().enumerate() {
        namesakes.entry(key(&found.entrant.name)).or_default().push(index);
    }
    let (mut entrants, longer_names): (Vec<Entrant>, Vec<String>) =
        found.into_iter().map(|found| (found.entrant, found.longer_name)).unzip();
    let mut taken: HashSet<String> =
        namesakes.extract_if(.., |_, same| same.len() == 1).map(|(key, _)| key).collect();
    for same in namesakes.values() {
        let mut message =
            format!("{} hand-ins are called `{}`:", same.len(), entrants[same[0]].name);
        let mut numbers = 2..;
        for &index in same {
            let (entrant, wanted) = (&mut entrants[index], &longer_names[index]);
            let numbered = numbers.by_ref().map(|number| format!("{wanted}-{number}"));
            let free =
                [wanted.clone()].into_iter().chain(numbered).find(|name| taken.insert(key(name)));
            entrant.name = free.unwrap_or_default();
            message += &format!(
                "\n  `{}` is {}",
                entrant.name,
                entrant.source.as_deref().unwrap_or_default()
            );
        }
        complain(&anyhow!(message));
    }
    entrants
}
