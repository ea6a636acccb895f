//! Makes the copy of a hand-in that is run, so that the original is only ever read.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;

use super::entry_point::{EntryPoint, ProgramKind, some_names};
use super::language::HowItRuns;
use super::{HandIn, NotRunnable, archive};
use zmica_core::text::thousands;

const MOST_ZIPS_DEEP: usize = 3;
pub(super) const MOST_FOLDERS_DEEP: usize = 20;
/// What systems and tools leave behind, besides hidden files.
const LITTER: [&str; 7] =
    ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "site-packages", "target"];

/// How much more may be unpacked or copied.
#[derive(Debug)]
pub(super) struct SizeBudget {
    most_mb: u64,
    most_files: usize,
    pub(super) bytes: u64,
    files: usize,
}

impl SizeBudget {
    pub(super) const HAND_IN: SizeBudget =
        SizeBudget { most_mb: 64, most_files: 1000, bytes: 0, files: 0 };
    pub(super) const CLASS: SizeBudget =
        SizeBudget { most_mb: 1024, most_files: 50_000, bytes: 0, files: 0 };

    pub(super) const fn most_bytes(&self) -> u64 {
        self.most_mb << 20
    }

    /// For one file or folder.
    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), NotRunnable> {
        (self.bytes, self.files) = (self.bytes.saturating_add(bytes), self.files + 1);
        if self.bytes > self.most_bytes() {
            Err(refusal(format!("it is over the limit of {} MB", thousands(self.most_mb))))
        } else if self.files > self.most_files {
            Err(refusal(format!("it is over the limit of {} files", thousands(self.most_files))))
        } else {
            Ok(())
        }
    }

    /// A few lines of source can compile to any size. Only bytes count here, not files.
    pub(super) fn spend_on_compiled(&mut self, folder: &Path) -> Result<(), NotRunnable> {
        for entry in fs::read_dir(folder)? {
            let (path, facts) = entry.and_then(|it| Ok((it.path(), it.metadata()?)))?;
            self.bytes += facts.len();
            if self.bytes > self.most_bytes() {
                return Err(refusal(format!(
                    "compiled, it is over the limit of {} MB",
                    self.most_mb
                )));
            } else if facts.is_dir() {
                self.spend_on_compiled(&path)?;
            }
        }
        Ok(())
    }
}

pub(super) fn refusal(why: impl Into<String>) -> NotRunnable {
    NotRunnable::HandIn(why.into())
}

pub(super) fn too_deep() -> NotRunnable {
    refusal(format!("it is over the limit of {MOST_FOLDERS_DEEP} folders inside each other"))
}

pub(super) fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || LITTER.iter().any(|litter| litter.eq_ignore_ascii_case(&name))
}

/// In the system's temporary folder, and closed to other users.
pub(crate) fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("zmica-files-").tempdir()
}

/// Fills the new folder `to`. Zips are opened only until the student's program turns up, since
/// one beside it is its data. Also returns what is left of its budget.
pub(super) fn gather(hand_in: &HandIn, to: &Path) -> Result<(EntryPoint, SizeBudget), NotRunnable> {
    fs::create_dir(to)?;
    let mut copier = FileCopier { budget: SizeBudget::HAND_IN, files: Vec::new(), links: 0 };
    for part in &hand_in.parts {
        copier.copy(&part.path, &to.join(&part.name), 0)?;
    }
    let FileCopier { mut budget, mut files, links } = copier;
    for depth in 0.. {
        files.sort();
        let entry = EntryPoint::among(&files, &hand_in.starter)?;
        let zips: Vec<PathBuf> = files.extract_if(.., |file| archive::is_zip(file)).collect();
        if let Some(entry) =
            entry.filter(|it| zips.is_empty() || !it.is_last_resort(&hand_in.starter))
        {
            return Ok((entry, budget));
        }
        if zips.is_empty() {
            break;
        } else if depth == MOST_ZIPS_DEEP {
            let why = format!("it is over the limit of {MOST_ZIPS_DEEP} zips inside each other");
            return Err(refusal(why));
        }
        for zip in zips {
            // A folder of the same name takes its place.
            let file = File::open(&zip)?;
            fs::remove_file(&zip)?;
            files.extend(archive::unpack(file, &zip, &mut budget)?);
        }
    }
    let is_empty = |file: &PathBuf| file.metadata().is_ok_and(|facts| facts.len() == 0);
    Err(refusal(if links > 0 && files.is_empty() {
        "it is a link, and links are not followed".to_owned()
    } else if files.iter().all(is_empty) {
        "it is empty".to_owned()
    } else {
        format!("it has no program, only {}", some_names(files.iter().map(PathBuf::as_path), to))
    }))
}

struct FileCopier {
    budget: SizeBudget,
    files: Vec<PathBuf>,
    links: usize,
}

impl FileCopier {
    /// Leaves out links, which could point at anything of the teacher's.
    fn copy(&mut self, from: &Path, to: &Path, depth: usize) -> Result<(), NotRunnable> {
        let facts = from.symlink_metadata()?;
        self.budget.spend(if facts.is_file() { facts.len() } else { 0 })?;
        if facts.is_file() {
            io::copy(&mut File::open(from)?.take(facts.len()), &mut create(to)?)?;
            self.files.push(to.to_owned());
        } else if !facts.is_dir() {
            self.links += 1;
        } else if depth > MOST_FOLDERS_DEEP {
            return Err(too_deep());
        } else {
            fs::create_dir_all(to)?;
            for entry in fs::read_dir(from)? {
                let name = entry?.file_name();
                if !is_litter(&name) {
                    // A Mac stores `š` as two characters, and an import spells it as one.
                    let composed = name.to_str().map(|name| name.nfc().collect::<String>().into());
                    self.copy(&from.join(&name), &to.join(composed.unwrap_or(name)), depth + 1)?;
                }
            }
        }
        Ok(())
    }
}

/// A new file that can be run, whatever the mode of its original.
pub(super) fn create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    options.write(true).create_new(true).open(path)
}

/// A confined linker cannot change the mode of what it makes.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn make_runnable(program: &OsStr) -> io::Result<()> {
    #[cfg(unix)]
    if Path::new(program).is_absolute() && fs::symlink_metadata(program)?.is_file() {
        fs::set_permissions(program, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    }
    Ok(())
}

/// A shell stumbles over CRLF, `javac` over a byte order mark or a legacy encoding, and nearly
/// everything over UTF-16.
pub(super) fn tidy_sources(entry: &EntryPoint) -> io::Result<()> {
    let is_java = match entry.kind {
        ProgramKind::Source(language) if language.runs == HowItRuns::Jar => return Ok(()),
        ProgramKind::Compiled | ProgramKind::CompiledElsewhere => return Ok(()),
        ProgramKind::Source(language) => language.runs == HowItRuns::Java,
        ProgramKind::OtherScript(_) => false,
    };
    for path in entry.fellow_sources().chain([&entry.path]) {
        let bytes = fs::read(path)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let mut tidy =
            if is_malformed && !is_java { bytes.clone() } else { text.as_bytes().into() };
        tidy.dedup_by(|next, kept| {
            let is_line_end = (*kept, *next) == (b'\r', b'\n');
            *kept = if is_line_end { b'\n' } else { *kept };
            is_line_end
        });
        if tidy != bytes {
            fs::write(path, tidy)?;
        }
    }
    Ok(())
}
