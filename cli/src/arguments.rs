//! The command line. Its comments become `--help`, the man page and the shell completions.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use u8x::charset::Charset;

pub const EXIT_STATUS: &str = "0 if all is fine, 1 for findings (bad or doubtful text), 2 for trouble (usage, input, output).";

/// Check, convert and clean text files
#[derive(Parser)]
#[command(name = "u8x", version = version(), after_help = format!("Exit status: {EXIT_STATUS}"))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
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
}

impl Command {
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
        }
    }
}

#[derive(Args)]
pub struct Sources {
    /// Files and directories; none, or -, is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Also read what .gitignore excludes
    #[arg(long)]
    pub no_ignore: bool,
    /// Report in JSON, one object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Rewriting {
    /// Write to FILE, once the result is complete, instead of standard output
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["in_place", "dry_run"])]
    pub output: Option<PathBuf>,
    /// Replace each file that changes, atomically
    #[arg(short, long)]
    pub in_place: bool,
    /// Show what --in-place would change, and change nothing
    #[arg(short = 'n', long)]
    pub dry_run: bool,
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
        self.in_place || self.dry_run
    }
}

#[derive(Args)]
pub struct Check {
    /// Report only the first bad line of each file
    #[arg(long)]
    pub first: bool,
    #[command(flatten)]
    pub sources: Sources,
}

#[derive(Args)]
pub struct Guessing {
    /// Guess the charset of each line by itself
    #[arg(long)]
    pub by_line: bool,
    /// The legacy charsets to choose from, separated by commas; UTF-8 is always among them
    #[arg(long, value_name = "CHARSETS", value_delimiter = ',', value_parser = charset)]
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
pub struct Convert {
    /// The charset of the input, or auto
    #[arg(short, long, alias = "from-code", value_name = "CHARSET", default_value = "auto")]
    #[arg(value_parser = source_charset, conflicts_with = "candidates")]
    pub from: SourceCharset,
    /// The charset of the output
    #[arg(short, long, alias = "to-code", value_name = "CHARSET", default_value = "UTF-8")]
    #[arg(value_parser = target_charset)]
    pub to: TargetCharset,
    /// Leave out what cannot be converted, as --bad drop does
    #[arg(short = 'c', conflicts_with = "bad")]
    pub drop: bool,
    #[command(flatten)]
    pub guessing: Guessing,
    /// Accept the best guess at doubtful lines
    #[arg(long)]
    pub force: bool,
    /// List the charsets
    #[arg(short, long, exclusive = true)]
    pub list: bool,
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

/// `None` stands for auto.
#[derive(Clone, Copy)]
pub struct SourceCharset(pub Option<Charset>);

#[derive(Clone, Copy)]
pub struct TargetCharset {
    pub charset: Charset,
    /// The name ended in iconv's `//IGNORE`.
    pub drops: bool,
}

fn charset(label: &str) -> Result<Charset, String> {
    Charset::from_label(label.as_bytes())
        .filter(|&charset| charset != Charset::Binary)
        .ok_or_else(|| "unknown charset; `u8x convert --list` shows the known ones".into())
}

fn source_charset(label: &str) -> Result<SourceCharset, String> {
    if label.eq_ignore_ascii_case("auto") {
        return Ok(SourceCharset(None));
    }
    charset(label.trim_end_matches('/')).map(Some).map(SourceCharset)
}

fn target_charset(label: &str) -> Result<TargetCharset, String> {
    let (name, suffix) = label.split_once("//").unwrap_or((label, ""));
    let drops = suffix.eq_ignore_ascii_case("IGNORE");
    if !drops && !suffix.is_empty() {
        return Err(
            "//IGNORE is the only suffix; --bad replace writes ? for what is missing".into()
        );
    }
    Ok(TargetCharset { charset: charset(name)?, drops })
}
