//! Every file that a command writes. A path is checked before the work starts, and a file is
//! replaced only if it is an earlier output of the same kind.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde_json::{Map, Value};

use zmica_core::replay::{MAX_FILE_BYTES, Round};
use zmica_core::text::file_name;
use zmica_match::OfficialGame;
use zmica_store::files::{self, Draft};

#[derive(Clone, Copy, Debug, Args)]
pub(super) struct OutputArgs {
    /// Replace any file that is in the way of an output
    #[arg(long)]
    force: bool,
}

/// What an output holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct OutputKind {
    /// As in "is not a replay".
    pub(super) name: &'static str,
    /// Knows an earlier output by its text. With `None` only `--force` replaces a file.
    pub(super) is_earlier: Option<fn(&str) -> bool>,
}

impl OutputKind {
    pub(super) const REPLAY: OutputKind =
        OutputKind { name: "a replay", is_earlier: Some(|text| game_in(text).is_some()) };
    pub(super) const GAME: OutputKind =
        OutputKind { name: "a Battlesnake game", is_earlier: Some(OfficialGame::begins) };
    pub(super) const MARKS: OutputKind = OutputKind {
        name: "a sheet of results",
        is_earlier: Some(|text| {
            let headings = Vec::from_iter(text.lines().take(1).flat_map(|line| line.split(',')));
            ["rank", "name", "mean_score", "forfeits"].iter().all(|ours| headings.contains(ours))
        }),
    };
    pub(super) const RESULTS_PAGE: OutputKind = OutputKind {
        name: "a page of results",
        is_earlier: Some(|text| {
            text.starts_with("<!doctype html>") && text.contains("<title>Zmica tournament</title>")
        }),
    };
}

/// The fields of a replay file, but for when it was played and how long its bots took.
fn game_in(text: &str) -> Option<Map<String, Value>> {
    let mut fields: Map<String, Value> = serde_json::from_str(text).ok()?;
    fields.remove("played_at")?;
    fields.remove("game_id");
    for player in fields.get_mut("players").and_then(Value::as_array_mut).into_iter().flatten() {
        player.as_object_mut()?.remove("answers");
    }
    ["version", "rules", "seed", "board"].iter().all(|&f| fields.contains_key(f)).then_some(fields)
}

/// The outputs of one command, of which no two may have the same path.
pub(super) struct Outputs {
    force: bool,
    taken: Vec<(&'static str, PathBuf)>,
}

impl OutputArgs {
    pub(super) fn begin(self) -> Outputs {
        Outputs { force: self.force, taken: Vec::new() }
    }
}

impl Outputs {
    /// Fails if the file could not be written now. Nothing is changed. Messages name the `flag`.
    pub(super) fn file(
        &mut self,
        flag: &'static str,
        path: &Path,
        kind: OutputKind,
    ) -> Result<OutputFile> {
        let file = OutputFile { path: path.to_owned(), kind, force: self.force };
        if !files::is_stream(path) {
            file.draft().context(flag)?;
            self.take(flag, path)?;
        }
        Ok(file)
    }

    /// Makes the folder, and fails if no file could be written in it.
    pub(super) fn folder(&mut self, flag: &'static str, path: &Path) -> Result<OutputFolder> {
        // A folder above it may be missing still, and then no other output has its path.
        if files::real_path(path).is_ok() {
            self.take(flag, path)?;
        }
        fs::create_dir_all(path)
            .with_context(|| format!("{flag}: cannot make the folder {}", path.display()))?;
        ensure!(!files::is_read_only_folder(path), "{flag}: {} is read-only", path.display());
        Ok(OutputFolder { path: path.to_owned(), force: self.force })
    }

    fn take(&mut self, flag: &'static str, path: &Path) -> Result<()> {
        let real = files::real_path(path).context(flag)?;
        if let Some((other, _)) = self.taken.iter().find(|(_, taken)| *taken == real) {
            bail!("{other} and {flag} both name {}", path.display());
        }
        self.taken.push((flag, real));
        Ok(())
    }
}

#[derive(Debug)]
pub(super) struct OutputFile {
    path: PathBuf,
    kind: OutputKind,
    force: bool,
}

impl OutputFile {
    /// Writes the whole file, or leaves what was there.
    pub(super) fn write(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        self.ensure_replaceable()?;
        files::replace_file(&self.path, write)
    }

    pub(super) fn write_game(&self, round: &Round) -> Result<()> {
        self.write(|file| write_game(round, file))
    }

    /// For the results of a run that was cut short. They go beside earlier ones, not over them.
    pub(super) fn write_unfinished(
        &self,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        if !self.has_content() {
            return self.write(write);
        }
        let beside = free_path(&self.path);
        files::replace_file(&beside, write)?;
        let (kept, beside) = (self.path.display(), beside.display());
        super::complain(&anyhow!("{kept} is as it was; the unfinished results are in {beside}"));
        Ok(())
    }

    /// Another game of this name is kept, under a name with a number.
    fn add(
        &self,
        write: impl FnOnce(&mut File) -> io::Result<()>,
        is_same: impl FnOnce(&str) -> bool,
    ) -> Result<()> {
        let mut draft = self.draft()?;
        draft.write(write)?;
        if !self.force && self.has_content() && !is_same(&self.earlier_text()?) {
            fs::rename(&self.path, free_path(&self.path))
                .with_context(|| format!("cannot move {} aside", self.path.display()))?;
        }
        draft.commit()
    }

    /// For a writer that needs a path, or a file that only its owner may read.
    pub(super) fn draft(&self) -> Result<Draft> {
        self.ensure_replaceable()?;
        Draft::of(&self.path)
    }

    /// Nothing is lost with an empty file, such as `mktemp` makes.
    fn has_content(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() > 0)
    }

    fn ensure_replaceable(&self) -> Result<()> {
        if self.force || !self.has_content() {
            return Ok(());
        }
        let (path, kind) = (self.path.display(), self.kind.name);
        let Some(is_earlier) = self.kind.is_earlier else {
            bail!("{path} exists; to replace it with {kind}, give --force");
        };
        ensure!(
            is_earlier(&self.earlier_text()?),
            "{path} exists and is not {kind}; name another file, or give --force to replace it"
        );
        Ok(())
    }

    fn earlier_text(&self) -> Result<String> {
        let mut bytes = Vec::new();
        File::open(&self.path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", self.path.display()))?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

#[derive(Debug)]
pub(super) struct OutputFolder {
    path: PathBuf,
    force: bool,
}

impl OutputFolder {
    /// The file `title`.`extension` in it. The title may be any text.
    pub(super) fn file(&self, title: &str, extension: &str, kind: OutputKind) -> OutputFile {
        let path = self.path.join(format!("{}.{extension}", file_name(title)));
        OutputFile { path, kind, force: self.force }
    }

    /// Writes `title`.json.
    pub(super) fn add_replay(&self, title: &str, json: &str) -> Result<()> {
        let file = self.file(title, "json", OutputKind::REPLAY);
        file.add(|file| writeln!(file, "{json}"), |earlier| game_in(earlier) == game_in(json))
    }

    /// Writes `title`.jsonl.
    pub(super) fn add_game(&self, title: &str, round: &Round) -> Result<()> {
        let is_same = |earlier: &str| {
            OfficialGame::read(earlier).is_ok_and(|earlier| earlier.round.is_same_game(round))
        };
        self.file(title, "jsonl", OutputKind::GAME).add(|file| write_game(round, file), is_same)
    }
}

fn write_game(round: &Round, file: &mut File) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    OfficialGame::write(round, &mut out)?;
    out.flush()
}

/// For `marks.csv`, the first of `marks.1.csv`, `marks.2.csv` and so on that is not taken.
fn free_path(path: &Path) -> PathBuf {
    let extension = path.extension().unwrap_or_default();
    let numbered =
        |number: u64| path.with_extension(number.to_string()).with_added_extension(extension);
    let is_free = |path: &PathBuf| fs::symlink_metadata(path).is_err();
    (1..).map(numbered).find(is_free).expect("a folder has only so many files")
}
