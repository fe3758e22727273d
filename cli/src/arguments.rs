//! The command line. Its comments become `--help`, the man page and the shell completions.

use std::ffi::OsString;
use std::path::{PathBuf, is_separator};
use std::{env, thread};

use clap::{Args, Parser, Subcommand, ValueEnum};
use same_file::Handle;
use u8x::charset::Charset;

use crate::iconv::{self, Named};

pub const EXIT_STATUS: &str = "0 if all is fine, 1 for findings (bad or doubtful text), 2 for trouble (usage, input, output).";

pub const BACKUP_SUFFIX: &str = "~";

/// Check, convert and clean text files
///
/// With iconv's options and no command, as in `u8x -f CP1251 -t UTF-8`, it converts as iconv does.
#[derive(Parser)]
#[command(name = "u8x", version = version(), after_help = format!("Exit status: {EXIT_STATUS}"))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

impl Arguments {
    pub fn read() -> Result<Self, clap::Error> {
        let mut words: Vec<OsString> = env::args_os().collect();
        let is_command = |word: &str| word == "help" || Command::has_subcommand(word);
        let is_iconv = iconv::is_call(words.get(1..).unwrap_or_default(), is_command);
        if is_iconv {
            words.insert(1, "convert".into());
        }
        let mut arguments = Self::try_parse_from(words)?;
        if let Command::Convert(convert) = &mut arguments.command {
            convert.is_iconv = is_iconv;
        }
        Ok(arguments)
    }
}

fn version() -> &'static str {
    format!("{} (Unicode {})", env!("CARGO_PKG_VERSION"), u8x::UNICODE_VERSION).leak()
}

#[derive(Subcommand)]
pub enum Command {
    /// Report each line that is not valid UTF-8
    Check(Check),
    /// Guess the charset of each file, or of each line
    Detect(Detect),
    /// Convert from one charset to another, by default from the best guess to UTF-8
    Convert(Convert),
    /// Bring text into a Unicode normalization form
    Normalize(Normalize),
    /// Change the case of text
    Case(Case),
    /// Remove controls and invisible characters from untrusted text, and normalize it
    Sanitize(Sanitize),
    /// Undo wrong decodings (mojibake)
    Repair(Rewriting),
    /// Escape JavaScript source to pure ASCII
    EscapeJs(Rewriting),
    /// Show each character with its bytes, code point and properties
    Inspect(Inspect),
    /// Audit a dump of MySQL or MariaDB, or convert it to utf8mb4
    #[command(subcommand)]
    Sql(crate::sql::Sql),
}

impl Command {
    pub fn is_silent(&self) -> bool {
        matches!(self, Self::Convert(convert) if convert.silent)
    }

    pub fn wants_json(&self) -> bool {
        match self {
            Self::Check(Check { sources, .. })
            | Self::Detect(Detect { sources, .. })
            | Self::Inspect(Inspect { sources, .. }) => sources.json,
            Self::Convert(Convert { rewriting, .. })
            | Self::Normalize(Normalize { rewriting, .. })
            | Self::Case(Case { rewriting, .. })
            | Self::Sanitize(Sanitize { rewriting, .. })
            | Self::Repair(rewriting)
            | Self::EscapeJs(rewriting) => rewriting.sources.json,
            Self::Sql(sql) => sql.dump().json,
        }
    }
}

#[derive(Args)]
pub struct Sources {
    /// Files and directories; none, or -, is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Read only the files that match GLOB, or lie in a directory that does; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub include: Vec<OsString>,
    /// Leave out the files and directories that match GLOB; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<OsString>,
    /// Also read what Git ignores, and nested repositories
    #[arg(long)]
    pub no_ignore: bool,
    /// Work on N files at once; 0 is one for each processor
    #[arg(short, long, value_name = "N", default_value_t = 0)]
    jobs: usize,
    /// Report in JSON, one object a line
    #[arg(long)]
    pub json: bool,
}

impl Sources {
    pub fn threads(&self) -> usize {
        match self.jobs {
            0 => thread::available_parallelism().map_or(1, usize::from),
            jobs => jobs,
        }
    }
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("edits").multiple(true).args(["in_place", "dry_run", "diff"]))]
pub struct Rewriting {
    /// Write to FILE, once the result is complete, instead of standard output
    #[arg(short, long, value_name = "FILE", conflicts_with = "edits")]
    pub output: Option<PathBuf>,
    /// Replace each file that changes, atomically
    #[arg(short, long)]
    in_place: bool,
    /// Show what --in-place would change, and change nothing
    #[arg(short = 'n', long)]
    dry_run: bool,
    /// Show the lines that change, decoded; without --in-place, change nothing
    #[arg(long)]
    pub diff: bool,
    /// Keep each replaced file under its name and SUFFIX, by default ~
    #[arg(long, value_name = "SUFFIX", num_args = 0..=1, require_equals = true, requires = "edits")]
    #[arg(default_missing_value = BACKUP_SUFFIX, value_parser = suffix)]
    pub backup: Option<String>,
    /// Accept what is reported as doubtful, and replace read-only files
    #[arg(long)]
    pub force: bool,
    /// Remove the byte order mark from the start of UTF-8
    #[arg(long)]
    pub strip_bom: bool,
    /// What to do with bad bytes, and with characters that the target charset lacks
    #[arg(long, value_name = "POLICY")]
    pub bad: Option<Policy>,
    #[command(flatten)]
    pub sources: Sources,
}

impl Rewriting {
    pub fn policy(&self, default: u8x::Policy) -> u8x::Policy {
        self.bad.map_or(default, Into::into)
    }

    /// Whether the files themselves are changed, or would be.
    pub fn edits(&self) -> bool {
        self.in_place || self.dry_run || self.diff
    }

    /// The same, or whether `-o` names an input.
    pub fn overwrites(&self) -> bool {
        let Some(output) = self
            .output
            .as_ref()
            .filter(|path| path.is_file())
            .and_then(|path| Handle::from_path(path).ok())
        else {
            return self.edits();
        };
        let named = self.sources.paths.iter().filter(|path| path.is_file()).map(Handle::from_path);
        self.edits() || named.chain([Handle::stdin()]).flatten().any(|input| input == output)
    }

    pub fn is_dry(&self) -> bool {
        self.dry_run || self.diff && !self.in_place
    }
}

#[derive(Args)]
pub struct Check {
    /// Report only the first bad line of each file
    #[arg(long)]
    pub first: bool,
    /// Also report valid text that was once decoded in the wrong charset
    #[arg(long)]
    pub mojibake: bool,
    /// Check what Git has staged for the next commit, not the working copies
    #[arg(long, conflicts_with = "no_ignore")]
    pub staged: bool,
    #[command(flatten)]
    pub sources: Sources,
}

#[derive(Args)]
pub struct Guessing {
    /// Guess the charset of each line by itself
    #[arg(long)]
    pub by_line: bool,
    /// The legacy charsets to choose from, separated by commas; UTF-8 is always among them
    #[arg(long, value_name = "CHARSETS", value_delimiter = ',', value_parser = iconv::charset)]
    candidates: Vec<Charset>,
}

impl Guessing {
    /// Empty for the library's default ones.
    pub fn candidates(&self) -> Vec<Charset> {
        match &self.candidates[..] {
            [] => Vec::new(),
            listed => [&[Charset::Ascii, Charset::Utf8], listed].concat(),
        }
    }
}

#[derive(Args)]
pub struct Detect {
    #[command(flatten)]
    pub guessing: Guessing,
    #[command(flatten)]
    pub sources: Sources,
}

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Convert {
    /// The charset of the input, or auto; //IGNORE may follow
    #[arg(
        short,
        long,
        visible_alias = "from-code",
        value_name = "CHARSET",
        default_value = "auto"
    )]
    #[arg(value_parser = iconv::source, conflicts_with = "candidates")]
    pub from: Named<Option<Charset>>,
    /// The charset of the output; //IGNORE and //TRANSLIT may follow
    #[arg(short, long, visible_alias = "to-code", value_name = "CHARSET", default_value = "UTF-8")]
    #[arg(value_parser = iconv::target)]
    pub to: Named<Charset>,
    /// Leave out what cannot be converted, as --bad drop does
    #[arg(short = 'c', conflicts_with = "bad")]
    pub drop: bool,
    #[command(flatten)]
    pub guessing: Guessing,
    /// Report no findings and no warnings; the exit status is the same
    #[arg(short, long)]
    pub silent: bool,
    /// Leave declarations such as <meta charset> as they are
    #[arg(long)]
    pub keep_declarations: bool,
    /// Turn numeric entities above U+007F, such as &#1241;, into their characters
    #[arg(long)]
    pub decode_entities: bool,
    /// Rename files and directories, and leave what they hold as it is
    #[arg(long, conflicts_with_all = ["output", "diff", "backup", "strip_bom", "decode_entities"])]
    pub names: bool,
    /// List the charsets
    #[arg(short, long, exclusive = true)]
    pub list: bool,
    /// Whether the command's name was left out.
    #[arg(skip)]
    pub is_iconv: bool,
    #[command(flatten)]
    pub rewriting: Rewriting,
}

#[derive(Args)]
pub struct Normalize {
    /// The normalization form
    #[arg(short, long, default_value = "nfc", ignore_case = true)]
    pub form: Form,
    /// With nfkc and nfkd, leave superscripts, subscripts and fractions alone
    #[arg(long)]
    pub keep_super_sub: bool,
    #[command(flatten)]
    pub rewriting: Rewriting,
}

#[derive(Args)]
pub struct Case {
    /// The case to change to
    pub case: CaseName,
    /// Follow the rules of a language
    #[arg(short, long, alias = "lang")]
    pub language: Option<Language>,
    /// Map one character to one, without regard to context
    #[arg(long)]
    pub simple: bool,
    #[command(flatten)]
    pub rewriting: Rewriting,
}

#[derive(Args)]
pub struct Sanitize {
    /// Make one line of it, with white space collapsed and trimmed
    #[arg(long)]
    pub name: bool,
    /// Replace characters above U+FFFF, for MySQL's utf8mb3
    #[arg(long)]
    pub bmp_only: bool,
    /// Keep private use characters
    #[arg(long)]
    pub allow_private_use: bool,
    /// Keep unassigned code points
    #[arg(long)]
    pub allow_unassigned: bool,
    #[command(flatten)]
    pub rewriting: Rewriting,
}

#[derive(Args)]
pub struct Inspect {
    /// Inspect TEXT instead of files
    #[arg(short, long, conflicts_with = "paths", allow_hyphen_values = true)]
    pub text: Option<OsString>,
    #[command(flatten)]
    pub sources: Sources,
}

/// Declares the words that an option takes, each standing for the library's value of that name.
macro_rules! choices {
    ($name:ident => $library:ty { $($(#[$attribute:meta])* $variant:ident),* $(,)? }) => {
        #[derive(Clone, Copy, ValueEnum)]
        pub enum $name {
            $($(#[$attribute])* $variant),*
        }

        impl From<$name> for $library {
            fn from(choice: $name) -> Self {
                match choice {
                    $($name::$variant => Self::$variant),*
                }
            }
        }
    };
}

choices!(Policy => u8x::Policy { Strict, Replace, Keep, Drop });
choices!(Form => u8x::normalize::Form { Nfc, Nfd, Nfkc, Nfkd, NfkcCasefold });
choices!(CaseName => u8x::case::Case { Lower, Upper, Title, Fold });
choices!(Language => u8x::Language {
    #[value(name = "tr", alias = "az")]
    Turkish,
    #[value(name = "lt")]
    Lithuanian,
    #[value(name = "el")]
    Greek,
    #[value(name = "nl")]
    Dutch,
});

fn suffix(text: &str) -> Result<String, &'static str> {
    let is_part_of_name = !text.is_empty() && !text.contains(is_separator);
    is_part_of_name.then(|| text.into()).ok_or("a suffix has at least one character, and no slash")
}
