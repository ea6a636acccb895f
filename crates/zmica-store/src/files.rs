//! Reading and replacing whole files.

use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{Builder, NamedTempFile};

use zmica_core::text::thousands;

/// As many as the system itself follows.
const MAX_LINKS: usize = 40;

/// The content of a text file: UTF-8, or what its byte order mark says.
#[derive(Debug)]
pub struct TextFile {
    /// Every kind of line ending is a line feed here, and bytes that are no text are U+FFFD.
    pub text: String,
    /// As the file had them, so that it can be written back the same.
    pub line_ending: &'static str,
    /// Says where the file is not in its encoding, if it is not.
    pub flaw: Option<String>,
}

impl TextFile {
    /// Reads a file of at most `limit` bytes.
    pub fn open(path: &Path, limit: u64) -> Result<TextFile> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        TextFile::read(file, &path.display().to_string(), limit)
    }

    /// As [`TextFile::open`], from any source. Messages call it `name`.
    pub fn read(source: impl Read, name: &str, limit: u64) -> Result<TextFile> {
        let mut bytes = Vec::new();
        source
            .take(limit + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() as u64 <= limit,
            "{name} is larger than the limit of {} bytes",
            thousands(limit)
        );
        let (raw, encoding, is_flawed) = encoding_rs::UTF_8.decode(&bytes);
        let text = raw.replace("\r\n", "\n").replace('\r', "\n");
        let flaw = is_flawed.then(|| {
            let line = 1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count();
            format!(
                "{name}: line {line}: the text is not {}; save the file as UTF-8",
                encoding.name()
            )
        });
        Ok(TextFile { line_ending: if raw.contains("\r\n") { "\r\n" } else { "\n" }, text, flaw })
    }

    /// Refuses a file with a flaw, whose text would be a guess.
    pub fn exact(self) -> Result<TextFile> {
        match self.flaw {
            Some(flaw) => bail!(flaw),
            None => Ok(self),
        }
    }
}

/// Makes `folder` and those above it. New ones are for their owner alone.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Makes a file for its owner alone, whole or not at all. One that is already there is left alone.
pub fn create_private_file(path: &Path, content: &[u8]) -> io::Result<()> {
    create_private_folder(folder_of(path))?;
    let mut draft = drafts().tempfile_in(folder_of(path))?;
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

/// Makes a file, unless it is there with this very content. It replaces no other.
pub fn add_file(path: &Path, content: &[u8]) -> Result<()> {
    if path.exists() {
        let is_same = fs::read(path).is_ok_and(|old| old == content);
        ensure!(is_same, "{} exists and holds something else", path.display());
        return Ok(());
    }
    replace_file(path, |file| file.write_all(content))
}

/// Refuses a file of secrets that others than its owner and root's group may use, as libpq does.
pub fn ensure_private(path: &Path) -> Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
        let forbidden = if file.uid() == 0 { 0o037 } else { 0o077 };
        ensure!(file.mode() & forbidden == 0, "others can read {}; chmod 600 it", path.display());
    }
    ensure!(path.is_file(), "{} is not a file", path.display());
    Ok(())
}

/// Whether no file may be made in `folder`.
pub fn is_read_only_folder(folder: &Path) -> bool {
    // On Windows the mark means nothing for a folder.
    if cfg!(unix) && fs::metadata(folder).is_ok_and(|folder| folder.permissions().readonly()) {
        return true;
    }
    drafts().tempfile_in(folder).is_err_and(|error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
    })
}

/// Tells a file from another that has taken its path. `None` if nothing is there.
pub(crate) fn file_number(path: &Path) -> Option<u64> {
    let file = fs::metadata(path).ok();
    #[cfg(unix)]
    return file.as_ref().map(std::os::unix::fs::MetadataExt::ino);
    // Elsewhere a file that is open cannot be replaced.
    #[cfg(not(unix))]
    return file.map(|_| 0);
}

/// Whether `path` is a device or a pipe, which is written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Gives `path` the content that `write` writes, or leaves it as it was.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    if is_stream(path) {
        let written = File::create(path).and_then(|mut stream| write(&mut stream));
        return written.with_context(|| cannot_write(path));
    }
    let mut draft = Draft::of(path)?;
    draft.write(write)?;
    draft.commit()
}

/// A new file that takes another's place once it is whole, and is deleted if it is dropped before.
/// Its own name is random, so that it harms no neighbour.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    /// As the user gave it.
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// It has the permissions of the file at `path`, if there is one. A link is written through.
    pub fn of(path: &Path) -> Result<Draft> {
        let old = fs::metadata(path).ok();
        let is_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(
            !is_a_folder && old.as_ref().is_none_or(|old| old.is_file()),
            "{}: it is not a file",
            cannot_write(path)
        );
        let permissions = old.map(|old| old.permissions());
        ensure!(
            !permissions.as_ref().is_some_and(|old| old.readonly()),
            "{} is read-only",
            path.display()
        );
        let begin = || -> io::Result<Draft> {
            let target = real_path(path)?;
            let file = drafts().make_in(folder_of(&target), |draft| File::create_new(draft))?;
            permissions.map(|old| file.as_file().set_permissions(old)).transpose()?;
            Ok(Draft { file, path: path.to_owned(), target })
        };
        begin().with_context(|| cannot_write(path))
    }

    /// The same draft, still empty, in a file that nobody but its owner has ever been able to open.
    pub fn private(self) -> Result<Draft> {
        let file = drafts().tempfile_in(folder_of(&self.target));
        Ok(Draft { file: file.with_context(|| cannot_write(&self.path))?, ..self })
    }

    /// Where it is until it is committed.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Adds what `write` writes.
    pub fn write(&mut self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        write(self.file.as_file_mut()).with_context(|| cannot_write(&self.path))
    }

    /// Puts it on the disk, and then in its place.
    pub fn commit(self) -> Result<()> {
        let Draft { file, path, target } = self;
        // Windows may refuse to rename a file that is open.
        let moved =
            file.as_file().sync_all().and_then(|()| Ok(file.into_temp_path().persist(target)?));
        moved.with_context(|| cannot_write(&path))
    }
}

fn drafts() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".zmica-draft-");
    builder
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// The one name of what `path` leads to, even if only its folder is there yet.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let path = behind_links(path)?;
        let name = path.file_name().ok_or(ErrorKind::NotFound)?;
        Ok(folder_of(&path).canonicalize()?.join(name))
    })
}

/// Where `path` leads, even if nothing is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}
