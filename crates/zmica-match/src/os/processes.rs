//! A process and all beneath it, as Linux shows them under `/proc`. Elsewhere they use nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The unit of the times in `stat`, on every architecture that Rust builds for.
const CLOCK_TICK: Duration = Duration::from_millis(10);
/// Where the user and system times of a process and of its ended children begin, after its name.
const TIMES_FROM: usize = 11;

/// A process, by the folders of its threads. One that has ended uses nothing.
pub(crate) struct FamilyMember {
    id: u32,
    threads: Vec<PathBuf>,
}

pub(crate) fn family(leader: u32) -> Vec<FamilyMember> {
    let (mut members, mut left) = (Vec::new(), vec![leader]);
    while let Some(id) = left.pop() {
        let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let member = FamilyMember { id, threads: threads.map(|thread| thread.path()).collect() };
        left.extend(member.children());
        members.push(member);
    }
    members
}

impl FamilyMember {
    pub(crate) fn children(&self) -> Vec<u32> {
        let lists: String = self.threads.iter().map(|path| read(path.join("children"))).collect();
        lists.split_whitespace().flat_map(str::parse).collect()
    }

    /// With the children that it has waited for.
    pub(crate) fn cpu_time(&self) -> Duration {
        let stat = read(format!("/proc/{}/stat", self.id));
        let times = after_name(&stat).split(' ').skip(TIMES_FROM).take(4);
        CLOCK_TICK * times.flat_map(str::parse::<u32>).sum()
    }

    /// Whether any thread has a core, or waits for one.
    pub(crate) fn is_runnable(&self) -> bool {
        self.threads.iter().any(|thread| after_name(&read(thread.join("stat"))).starts_with('R'))
    }
}

/// What confinement sets limits to.
#[cfg(target_os = "linux")]
impl FamilyMember {
    pub(crate) fn first_thread_of(id: u32) -> FamilyMember {
        FamilyMember { id, threads: vec![format!("/proc/{id}/task/{id}").into()] }
    }

    pub(crate) fn tasks(&self) -> usize {
        self.threads.len()
    }

    /// In kB, and not counting files that it has mapped.
    pub(crate) fn memory(&self) -> u64 {
        sum(&self.about_memory("status"), &["RssAnon", "RssShmem", "VmSwap", "VmPTE"])
    }

    /// As [`FamilyMember::memory`], but with only its share of what it has in common with its
    /// forks. This is slow to read.
    pub(crate) fn share_of_memory(&self) -> u64 {
        match &*self.about_memory("smaps_rollup") {
            "" => self.memory(),
            shares => {
                sum(shares, &["Pss_Anon", "Pss_Shmem", "SwapPss"])
                    + sum(&self.about_memory("status"), &["VmPTE"])
            }
        }
    }

    /// In bytes, by calls or through a mapping, and with the children that it has waited for.
    pub(crate) fn written(&self) -> u64 {
        let counts = read(format!("/proc/{}/io", self.id));
        sum(&counts, &["wchar"]).max(sum(&counts, &["write_bytes"]))
    }

    /// Its first thread may have ended, and then shows no memory.
    fn about_memory(&self, file: &str) -> String {
        self.threads.last().map(|thread| read(thread.join(file))).unwrap_or_default()
    }
}

/// A process chooses its own name, which need not be text.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn after_name(stat: &str) -> &str {
    stat.rsplit_once(") ").map_or("", |(_, fields)| fields)
}

/// Of the numbers on those lines that begin with one of `names`.
#[cfg(target_os = "linux")]
fn sum(text: &str, names: &[&str]) -> u64 {
    let fields = text.lines().filter_map(|line| line.split_once(':'));
    let values = fields.filter(|(name, _)| names.contains(name));
    values.filter_map(|(_, value)| value.split_whitespace().next()?.parse::<u64>().ok()).sum()
}
