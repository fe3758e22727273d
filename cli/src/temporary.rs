//! Temporary files that neither an error nor Ctrl-C leaves behind.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

use crate::platform;

const PREFIX: &str = ".u8x-";
const RANDOM_LENGTH: usize = 10;
const SUFFIX: &str = ".tmp";

/// Those of this process.
static LIVING: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn living() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    LIVING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The guard keeps other threads from making more.
fn remove_all() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    let living = living();
    for path in living.iter() {
        let _ = fs::remove_file(path);
    }
    living
}

pub fn is_temporary(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.len() == PREFIX.len() + RANDOM_LENGTH + SUFFIX.len()
        && name.starts_with(PREFIX.as_bytes())
        && name.ends_with(SUFFIX.as_bytes())
}

/// Removes a temporary file unless a living process holds its lock.
pub fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    if file.try_lock().is_ok() { fs::remove_file(path) } else { Ok(()) }
}

pub struct Temporary {
    file: NamedTempFile,
    /// Dropped after the file.
    _entry: Entry,
}

struct Entry(PathBuf);

impl Drop for Entry {
    fn drop(&mut self) {
        living().remove(&self.0);
    }
}

impl Temporary {
    pub fn new(directory: &Path, is_private: bool) -> io::Result<Self> {
        static WATCH: Once = Once::new();
        // If this fails, the next run tidies up, as it does after a kill.
        WATCH.call_once(|| drop(platform::before_interruption(remove_all)));
        let mut builder = tempfile::Builder::new();
        if !is_private {
            platform::use_usual_mode(&mut builder);
        }
        builder.prefix(PREFIX).rand_bytes(RANDOM_LENGTH).suffix(SUFFIX);
        let mut living = living();
        let file = builder.tempfile_in(directory)?;
        living.insert(file.path().into());
        drop(living);
        // Some file systems have no locks, and there nothing counts as abandoned.
        let _ = file.as_file().try_lock();
        Ok(Self { _entry: Entry(file.path().into()), file })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Gives the file its final name.
    pub fn persist(self, path: &Path, may_replace: bool) -> io::Result<()> {
        let persisted =
            if may_replace { self.file.persist(path) } else { self.file.persist_noclobber(path) };
        persisted.map(drop).map_err(|failure| failure.error)
    }
}
