//! Replaces a file atomically: the new text goes to a temporary file beside it, which is synced
//! and then renamed. Whenever the process ends, the name has all of the old text or all of the new.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::finding::cause;
use crate::platform;
use crate::temporary::Temporary;

const CREATING: &str = "create a temporary file in its directory";
const OWNING: &str = "keep its owner";

fn failed(what: &'static str) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("cannot {what}: {}", cause(&error)))
}

/// A name and what it stood for before the work began.
#[derive(Clone)]
pub struct Target {
    pub path: PathBuf,
    /// `None` if there was no such file.
    before: Option<Metadata>,
}

impl Target {
    pub fn new(path: &Path) -> io::Result<Self> {
        let before = match fs::symlink_metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        Ok(Self { path: path.into(), before })
    }

    pub fn exists(&self) -> bool {
        self.before.is_some()
    }

    fn directory(&self) -> &Path {
        self.path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
    }

    /// A rename would succeed whatever the file's own permissions say.
    fn refuse_read_only(&self, force: bool) -> io::Result<()> {
        let Some(before) = self.before.as_ref().filter(|_| !force) else { return Ok(()) };
        let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
        if before.permissions().readonly()
            || File::options().write(true).open(&self.path).is_err_and(is_denied)
        {
            return Err(io::Error::other("read-only; --force replaces it"));
        }
        Ok(())
    }

    /// Fails as [`Replacement::new`] would, with a file that never gets a name.
    pub fn rehearse(&self, force: bool) -> io::Result<()> {
        self.refuse_read_only(force)?;
        self.pass_owner(&tempfile::tempfile_in(self.directory()).map_err(failed(CREATING))?)
    }

    fn pass_owner(&self, new: &File) -> io::Result<()> {
        let Some(before) = &self.before else { return Ok(()) };
        platform::copy_owner(before, new).map_err(failed(OWNING))
    }

    /// Fails unless the name still stands for the same.
    fn refuse_changed(&self) -> io::Result<()> {
        let state = |target: &Self| {
            let file = target.before.as_ref()?;
            Some((
                platform::file_number(file),
                file.len(),
                file.modified().ok(),
                file.permissions(),
            ))
        };
        if state(&Self::new(&self.path)?) != state(self) {
            return Err(io::Error::other("changed by another program meanwhile; left as it is"));
        }
        Ok(())
    }
}

/// The future content of a file. Dropping it leaves no trace.
pub struct Replacement {
    target: Target,
    temporary: Temporary,
}

impl Replacement {
    pub fn new(target: Target, force: bool) -> io::Result<Self> {
        target.refuse_read_only(force)?;
        // Private until it has the old file's permissions.
        let temporary =
            Temporary::new(target.directory(), target.exists()).map_err(failed(CREATING))?;
        target.pass_owner(temporary.file())?;
        Ok(Self { target, temporary })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.temporary.file().write_all(bytes)
    }

    /// Writes the first `count` bytes of the old file.
    pub fn keep(&mut self, count: u64) -> io::Result<()> {
        if count > 0 {
            io::copy(&mut File::open(&self.target.path)?.take(count), &mut self.temporary.file())?;
        }
        Ok(())
    }

    /// With `backup`, which must be a free name, the old content stays there.
    pub fn commit(self, backup: Option<&Path>) -> io::Result<()> {
        self.seal()?;
        if let (Some(backup), Some(before)) = (backup, &self.target.before) {
            let mut copy = Self::new(self.target.clone(), true)?;
            copy.keep(before.len())?;
            copy.temporary.file().set_modified(before.modified()?)?;
            copy.seal()?;
            copy.temporary.persist(backup, false).map_err(failed("make its backup"))?;
            self.target.refuse_changed()?;
        }
        self.temporary.persist(&self.target.path, self.target.exists())
    }

    /// All but the renaming.
    fn seal(&self) -> io::Result<()> {
        let new = self.temporary.file();
        if let Some(before) = &self.target.before {
            platform::copy_attributes(&self.target.path, new)
                .map_err(failed("keep its access list"))?;
            new.set_permissions(before.permissions())?;
        }
        new.sync_all()?;
        self.target.refuse_changed()
    }
}
