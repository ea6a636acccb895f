//! Runs other people's programs so that they can reach nothing but their own files.
//! `docs/bots/confinement.md` says what is promised, and how each promise is kept.

#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux/mod.rs"
)]
mod system;

pub use system::{Confined, give_way};

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

/// The memory of a bot, unless its user chooses another.
pub const USUAL_MEMORY_MB: u32 = 512;
pub(crate) const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// Under `/`, `/usr` and `/usr/local`. Not `src`, `etc` or `var`, where people keep their own things.
const SYSTEM_FOLDERS: [&str; 8] =
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
const SYSTEM_FILES: [&str; 10] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/nix/store",
];

/// Why programs cannot be confined here.
#[derive(Debug, thiserror::Error)]
#[error("this system cannot confine programs: {0}")]
pub struct CannotConfine(String);

/// Why a confined program was killed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("used more than its {0} MB of memory")]
    Memory(u32),
    #[error("kept more than {mb} MB or {files} files in its scratch folder")]
    Scratch { mb: u32, files: u32 },
    #[error("wrote more than {0} MB")]
    Output(u32),
}

/// What a program may use, with all that it starts.
#[derive(Clone, Copy, Debug)]
pub struct ResourceLimits {
    pub memory_mb: u32,
    /// Processes and threads at once.
    pub tasks: u32,
    pub scratch_mb: u32,
    pub scratch_files: u32,
    /// To files and pipes together.
    pub written_mb: u32,
}

impl ResourceLimits {
    pub const fn of_bot(memory_mb: u32) -> ResourceLimits {
        ResourceLimits {
            memory_mb,
            tasks: 64,
            scratch_mb: 64,
            scratch_files: 2000,
            written_mb: 256,
        }
    }

    pub const COMPILER: ResourceLimits = ResourceLimits {
        memory_mb: 2048,
        tasks: 256,
        scratch_mb: 512,
        scratch_files: 10_000,
        written_mb: 2048,
    };
}

/// What one program may reach, besides the system's programs and libraries.
#[derive(Clone, Debug, Default)]
pub struct Grants {
    /// Its own files and folders, to read and run.
    pub own: Vec<PathBuf>,
    /// Its language's files and folders, to read and run, but for what is private in them.
    pub installed: Vec<PathBuf>,
    /// Folders of which it may see the names only.
    pub listed: Vec<PathBuf>,
    /// Folders that come before the system's in its `PATH`.
    pub search_path: Vec<PathBuf>,
    /// It starts in its scratch folder, with a copy of what is in this one.
    pub start_with: Option<PathBuf>,
    /// Folders in which a compiler may write.
    pub outputs: Vec<PathBuf>,
}

/// Proof that this system can confine programs, and what all of them have in common.
#[derive(Clone, Debug)]
pub struct Confinement {
    memory_mb: u32,
    cores: Option<usize>,
    private: Arc<[PathBuf]>,
    system_files: Arc<[PathBuf]>,
}

impl Confinement {
    /// Confines a trivial program, to see that it can be done. Nothing in `private` can be read,
    /// even if it lies among a language's files.
    pub fn new(memory_mb: u32, private: &[PathBuf]) -> Result<Confinement, CannotConfine> {
        system::prepare()?;
        let temporary = std::env::temp_dir();
        let private: Arc<[PathBuf]> =
            private.iter().chain([&temporary]).map(|path| resolved(path)).collect();
        let folders = ["/", "/usr", "/usr/local"]
            .into_iter()
            .flat_map(|root| SYSTEM_FOLDERS.map(|folder| Path::new(root).join(folder)));
        let system_files = without(folders.chain(SYSTEM_FILES.map(PathBuf::from)), &private).into();
        let confinement = Confinement { memory_mb, cores: None, private, system_files };
        confinement.try_out().map_err(|error| CannotConfine(error.to_string()))?;
        Ok(confinement)
    }

    /// Each program will [`give_way`], and keep to so many cores.
    pub fn on_cores(self, cores: usize) -> Confinement {
        Confinement { cores: Some(cores), ..self }
    }

    pub fn of_bot(&self) -> ResourceLimits {
        ResourceLimits::of_bot(self.memory_mb)
    }

    pub fn sandbox(&self, mut grants: Grants, limits: ResourceLimits) -> Sandbox {
        grants.installed = without(grants.installed, &self.private);
        let (system_files, cores) = (self.system_files.clone(), self.cores);
        Sandbox { grants: Arc::new(grants), system_files, cores, limits }
    }

    fn try_out(&self) -> io::Result<()> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", "(:)"]).current_dir("/");
        let sandbox = self.sandbox(Grants::default(), ResourceLimits::of_bot(USUAL_MEMORY_MB));
        let mut confined = sandbox.apply(&mut command)?;
        let mut child = command.spawn()?;
        let (watched, status) = (confined.watch(child.id()), child.wait()?);
        watched?;
        if status.success() { Ok(()) } else { Err(io::Error::other(format!("sh: {status}"))) }
    }
}

/// How one program is confined, each time that it is started.
#[derive(Clone, Debug)]
pub struct Sandbox {
    grants: Arc<Grants>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    system_files: Arc<[PathBuf]>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    cores: Option<usize>,
    limits: ResourceLimits,
}

impl Sandbox {
    pub fn limits(&self) -> ResourceLimits {
        self.limits
    }

    /// Readies `command` for one spawn, as the leader of a new process group. Of its environment
    /// only what was set on it stays. Call [`Confined::watch`] right after the spawn.
    pub fn apply(&self, command: &mut Command) -> io::Result<Confined> {
        let confined = Confined::new(self, command)?;
        let own: Vec<(OsString, OsString)> = command
            .get_envs()
            .filter_map(|(key, value)| Some((key.into(), value?.into())))
            .collect();
        let search_path = self.grants.search_path.iter().cloned();
        let path = std::env::join_paths(search_path.chain(SYSTEM_PATH.map(PathBuf::from)));
        // Left alone, runtimes size their heaps and pools by the machine.
        let heap_mb = self.limits.memory_mb / 4 * 3;
        command
            .env_clear()
            .env("PATH", path.map_err(io::Error::other)?)
            .envs(["HOME", "TMPDIR"].map(|key| (key, confined.scratch_folder())))
            .envs([("LANG", "C.UTF-8"), ("OMP_NUM_THREADS", "1"), ("GOMAXPROCS", "2")])
            .env("GOMEMLIMIT", format!("{heap_mb}MiB"))
            .env("NODE_OPTIONS", format!("--max-old-space-size={heap_mb}"))
            .envs(own);
        if self.grants.start_with.is_some() {
            command.current_dir(confined.scratch_folder());
        }
        Ok(confined)
    }
}

/// Without links, also for a file that is yet to be written.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let found = path.ancestors().find_map(|existing| {
        Some(existing.canonicalize().ok()?.join(path.strip_prefix(existing).ok()?))
    });
    found.unwrap_or(path)
}

/// Those of `paths` that exist. A right reaches all that is beneath a folder, so one with something
/// private in it gives way to its other entries.
fn without(paths: impl IntoIterator<Item = PathBuf>, private: &[PathBuf]) -> Vec<PathBuf> {
    let mut left: Vec<PathBuf> =
        paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut allowed = Vec::new();
    while let Some(path) = left.pop() {
        if !private.iter().any(|private| private.starts_with(&path)) {
            allowed.push(path);
        } else if !private.contains(&path) {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            left.extend(entries.map(|entry| entry.path()).filter(|path| !path.is_symlink()));
        }
    }
    allowed.sort();
    allowed.dedup();
    allowed
}
