//! Where a command's text goes: standard output, or the file that `-o` names.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::finding::{Failure, cause, name};
use crate::replace::{Replacement, Target};
use crate::terminal::Screen;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file appears only with [`Output::commit`]. On a terminal, control characters are escaped.
pub struct Output {
    channel: Channel,
    /// The regular file that is written to, or will be replaced.
    identity: Option<Handle>,
}

enum Channel {
    Stream(Box<dyn Write>),
    Terminal(Screen<Box<dyn Write>>),
    File { path: PathBuf, replacement: Box<Replacement> },
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("{}: {}", name(path), cause(&error)))
}

impl Output {
    /// `None` and `-` are standard output. Without `force`, a read-only file is refused.
    pub fn open(path: Option<&Path>, force: bool) -> Result<Self, Failure> {
        match path.filter(|&path| path != Path::new("-")) {
            Some(path) => Self::named(path, force).map_err(about(path)).map_err(Failure::Output),
            None => {
                let is_file = |out: &Handle| out.as_file().metadata().is_ok_and(|m| m.is_file());
                Ok(Self::stream(io::stdout(), Handle::stdout().ok().filter(is_file)))
            }
        }
    }

    fn stream(stream: impl Write + IsTerminal + 'static, identity: Option<Handle>) -> Self {
        let channel = match stream.is_terminal() {
            true => Channel::Terminal(Screen::new(Box::new(stream))),
            false => Channel::Stream(Box::new(stream)),
        };
        Self { channel, identity }
    }

    fn named(path: &Path, force: bool) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(Self::stream(File::create(path)?, None));
        }
        let replacement = Box::new(Replacement::new(Target::new(&follow_links(path)?)?, force)?);
        let identity = Handle::from_path(path).ok();
        Ok(Self { channel: Channel::File { path: path.into(), replacement }, identity })
    }

    /// Whether what is written is out at once, and cannot be taken back.
    pub fn is_stream(&self) -> bool {
        !matches!(self.channel, Channel::File { .. })
    }

    /// Whether this is the file that `open` gives.
    pub fn is_same_file(&self, open: impl FnOnce() -> io::Result<Handle>) -> bool {
        self.identity.as_ref().is_some_and(|own| open().is_ok_and(|other| *own == other))
    }

    pub fn commit(self) -> Result<(), Failure> {
        // Windows does not replace an open file.
        drop(self.identity);
        match self.channel {
            Channel::Stream(_) => Ok(()),
            Channel::Terminal(mut screen) => screen.flush(),
            Channel::File { path, replacement } => replacement.commit(None).map_err(about(&path)),
        }
        .map_err(Failure::Output)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.channel {
            // Standard output would keep a line until it ends.
            Channel::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Channel::Terminal(screen) => screen.write_all(bytes),
            Channel::File { path, replacement } => replacement.write(bytes).map_err(about(path)),
        }
        .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.channel {
            Channel::Terminal(screen) => screen.flush(),
            Channel::Stream(_) | Channel::File { .. } => Ok(()),
        }
    }
}

/// The result goes where a symbolic link points, as with a shell's `>`, even if nothing is there.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(destination) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name("").join(destination);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
