//! Replaces a file atomically: the new text goes to a temporary file beside it, which is synced
//! and then renamed. Whenever the process ends, the name has all of the old text or all of the new.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::report::cause;

const PREFIX: &str = ".u8x-";
const RANDOM_LENGTH: usize = 10;
const SUFFIX: &str = ".tmp";

pub fn is_temporary(name: &OsStr) -> bool {
    let name = name.as_bytes();
    name.len() == PREFIX.len() + RANDOM_LENGTH + SUFFIX.len()
        && name.starts_with(PREFIX.as_bytes())
        && name.ends_with(SUFFIX.as_bytes())
}

/// Removes a temporary file unless a living process holds its lock.
pub fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    if file.try_lock().is_ok() { fs::remove_file(path) } else { Ok(()) }
}

fn failed(what: &'static str) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("cannot {what}: {}", cause(&error)))
}

/// The future content of `path`. Dropping it leaves no trace.
pub struct Replacement {
    path: PathBuf,
    temporary: NamedTempFile,
}

impl Replacement {
    pub fn new(path: &Path) -> io::Result<Self> {
        // Private until it has the old file's mode; a new file gets the usual one.
        let mode = if path.exists() { 0o600 } else { 0o666 };
        let temporary = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LENGTH)
            .suffix(SUFFIX)
            .permissions(Permissions::from_mode(mode))
            .tempfile_in(path.parent().unwrap_or(path))
            .map_err(failed("create a temporary file in its directory"))?;
        // Some file systems have no locks, and there nothing counts as abandoned.
        let _ = temporary.as_file().try_lock();
        Ok(Self { path: path.into(), temporary })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.temporary.as_file().write_all(bytes)
    }

    /// With `expected`, refuses to replace a file that is no longer in that state.
    pub fn commit(self, expected: Option<&Metadata>) -> io::Result<()> {
        let new = self.temporary.as_file();
        if let Ok(old) = fs::metadata(&self.path) {
            let owner = |metadata: &Metadata| (metadata.uid(), metadata.gid());
            if owner(&new.metadata()?) != owner(&old) {
                fchown(new, Some(old.uid()), Some(old.gid())).map_err(failed("keep its owner"))?;
            }
            copy_attributes(&self.path, new);
            new.set_permissions(old.permissions())?;
        }
        new.sync_all()?;
        if let Some(expected) = expected {
            let state = |file: &Metadata| (file.ino(), file.len(), file.modified().ok());
            if state(&fs::symlink_metadata(&self.path)?) != state(expected) {
                return Err(io::Error::other(
                    "changed by another program meanwhile; left as it is",
                ));
            }
        }
        self.temporary.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }
}

/// Access lists and security labels, as far as the user may set them.
fn copy_attributes(from: &Path, to: &File) {
    for name in xattr::list(from).into_iter().flatten() {
        if let Ok(Some(value)) = xattr::get(from, &name) {
            let _ = xattr::FileExt::set_xattr(to, &name, &value);
        }
    }
}

/// Compares new text with a file, and starts a [`Replacement`] only where they part.
pub struct Edit<'a> {
    path: &'a Path,
    original: File,
    before: Metadata,
    is_dry: bool,
    /// The bytes that are the same so far; `None` once the texts have parted.
    same: Option<u64>,
    replacement: Option<Replacement>,
}

impl<'a> Edit<'a> {
    pub fn new(path: &'a Path, original: &File, is_dry: bool) -> io::Result<Self> {
        let (before, original) = (original.metadata()?, original.try_clone()?);
        Ok(Self { path, original, before, is_dry, same: Some(0), replacement: None })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Some(same) = self.same {
            let mut old = vec![0; bytes.len()];
            let end = same + bytes.len() as u64;
            if end <= self.before.len() {
                self.original.read_exact_at(&mut old, same)?;
                if old == bytes {
                    self.same = Some(end);
                    return Ok(());
                }
            }
            self.part()?;
        }
        self.replacement.as_mut().map_or(Ok(()), |replacement| replacement.write(bytes))
    }

    fn part(&mut self) -> io::Result<()> {
        if let (Some(same), false) = (self.same.take(), self.is_dry) {
            let replacement = self.replacement.insert(Replacement::new(self.path)?);
            io::copy(&mut File::open(self.path)?.take(same), &mut replacement.temporary.as_file())?;
        }
        Ok(())
    }

    /// Whether the text written differs from the file.
    pub fn differs(&self) -> bool {
        self.same != Some(self.before.len())
    }

    /// Replaces the file by the text written, unless this is a dry run.
    pub fn commit(mut self) -> io::Result<()> {
        self.part()?;
        self.replacement.map_or(Ok(()), |replacement| replacement.commit(Some(&self.before)))
    }
}
