//! What a bot needs to read when all that is known of it is a command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry_point::{ProgramKind, kind_of};
use super::language::Language;
use super::{BotEnv, BotPreparer, NotRunnable};
use crate::confine::{Grants, Sandbox};

/// Whose command it is, which decides how much around its files counts as its own.
#[derive(Clone, Copy, Debug)]
pub enum CommandOwner<'a> {
    /// The user's: the code beside its files is its own too.
    User,
    /// A student's, in a list. A folder that holds any of these, which are all the class's files
    /// and results, is its own only if they are.
    Student(&'a [PathBuf]),
}

impl BotPreparer {
    /// The files and folders that `line` names, if it is run in `folder`.
    pub(crate) fn paths_in(line: &str, folder: &Path) -> Vec<PathBuf> {
        let (mut folder, mut paths) = (folder.to_owned(), Vec::new());
        let words = words_of(line);
        for (before, word) in [""].into_iter().chain(words.iter().map(String::as_str)).zip(&words) {
            let Ok(path) = located(word, &folder).canonicalize() else { continue };
            if before == "cd" {
                folder = path.clone();
            }
            paths.extend(Language::of_program(word).is_none().then_some(path));
        }
        paths
    }

    /// The sandbox and the variables for a command line that is run in `folder`, unless programs
    /// are trusted. It may read the files that it names, and the languages of those and its words.
    pub(crate) fn confine_line(
        &self,
        line: &str,
        folder: &Path,
        owner: CommandOwner<'_>,
    ) -> Result<Option<(Sandbox, BotEnv)>, NotRunnable> {
        let Some(confinement) = &self.confinement else { return Ok(None) };
        let (named, folder) = (BotPreparer::paths_in(line, folder), folder.canonicalize()?);
        let mut toolchains = Vec::new();
        for word in words_of(line) {
            let path = located(&word, &folder);
            match Language::of_program(&word) {
                Some(language) if !word.contains('/') => {
                    toolchains.push(self.toolchains.of(language)?)
                }
                Some(language) if path.is_file() && is_trusted(&path, owner) => {
                    toolchains.push(Arc::new(self.toolchains.at(language, &path)?));
                }
                _ => {}
            }
        }
        let mut grants = Grants::default();
        for path in &named {
            if let Some(Ok(Some((ProgramKind::Source(language), _)))) =
                path.is_file().then(|| kind_of(path))
                && language.is_interpreted()
            {
                toolchains.extend(self.toolchains.of(language));
            }
            grant(&mut grants, path, &folder, owner, &named);
        }
        let mut env = Vec::new();
        for toolchain in toolchains {
            let Grants { installed, search_path, .. } = toolchain.grants();
            grants.installed.extend(installed);
            grants.search_path.extend(search_path);
            env.extend(toolchain.env.iter().cloned());
            let java = toolchain.java_options(confinement.of_bot()).join(" ");
            env.extend((!java.is_empty()).then(|| ("JAVA_TOOL_OPTIONS", java.into())));
        }
        Ok(Some((confinement.sandbox(grants, confinement.of_bot()), env)))
    }
}

/// An interpreter is asked where it is, unconfined. One among the class's files may be anything.
fn is_trusted(program: &Path, owner: CommandOwner<'_>) -> bool {
    let CommandOwner::Student(class) = owner else { return true };
    let place = program.parent().and_then(|bin| bin.canonicalize().ok()).unwrap_or_default();
    let folders = class
        .iter()
        .filter_map(|path| if path.is_dir() { Some(path.as_path()) } else { path.parent() });
    !folders.into_iter().any(|folder| place.starts_with(folder))
}

/// A file's whole folder is the bot's own, unless that is a place for other things too.
fn grant(
    grants: &mut Grants,
    path: &Path,
    start: &Path,
    owner: CommandOwner<'_>,
    named: &[PathBuf],
) {
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let general = [Some(start.to_owned()), std::env::home_dir(), Some(std::env::temp_dir())];
    let is_general = general.iter().flatten().any(|place| place.starts_with(folder));
    let is_shared = match owner {
        CommandOwner::User => false,
        CommandOwner::Student(class) => {
            class.iter().any(|other| other.starts_with(folder) && !named.contains(other))
        }
    };
    if !is_general && !is_shared && (path.is_dir() || path.is_file()) {
        return grants.own.push(folder.to_owned());
    }
    grants.own.extend(path.is_file().then(|| path.to_owned()));
    if matches!(owner, CommandOwner::User) {
        let is_code = |other: &PathBuf| {
            Language::of_extension(other).is_some()
                || other.extension().is_some_and(|it| it == "class")
        };
        let beside = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        grants.own.extend(beside.filter(|other| is_code(other) && other.is_file()));
        grants.listed.push(folder.to_owned());
    }
}

/// Also split at the shell's operators, and before the value of `--flag=value`.
fn words_of(line: &str) -> Vec<String> {
    let words = shell_words::split(line).unwrap_or_default();
    let parts = |word: &str| -> Vec<String> {
        let parts = word.split([';', '&', '|', '(', ')', '=', '<']).filter(|part| *part != word);
        parts.chain([word]).filter(|part| !part.is_empty()).map(str::to_owned).collect()
    };
    words.iter().flat_map(|word| parts(word)).collect()
}

fn located(word: &str, folder: &Path) -> PathBuf {
    let in_home = word.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| folder.join(word), |(rest, home)| home.join(rest))
}
