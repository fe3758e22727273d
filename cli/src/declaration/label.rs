//! The names of charsets as files spell them.

use regex::bytes::Regex;
use u8x::charset::Charset;

/// Who reads a declaration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// XML, HTML and CSS.
    Markup,
    /// gettext.
    Catalog,
    /// Interpreters and editors.
    Comment,
}

/// The names of Emacs and Python that the library does not know.
const OTHER_NAMES: [(&str, Charset); 15] = [
    ("utf-8-", Charset::Utf8),
    ("utf_8_", Charset::Utf8),
    ("mule-utf-8", Charset::Utf8),
    ("cyrillic-koi8", Charset::Koi8R),
    ("cyrillic-iso-8bit", Charset::Iso8859_5),
    ("greek-iso-8bit", Charset::Iso8859_7),
    ("hebrew-iso-8bit", Charset::Iso8859_8),
    ("thai-tis620", Charset::Tis620),
    ("euc-japan", Charset::EucJp),
    ("japanese-iso-8bit", Charset::EucJp),
    ("japanese-shift-jis", Charset::ShiftJis),
    ("euc-korea", Charset::EucKr),
    ("korean-iso-8bit", Charset::EucKr),
    ("chinese-iso-8bit", Charset::Gbk),
    ("chinese-big5", Charset::Big5),
];

/// Compiles a pattern of bytes that ignores case, in which `LABEL` captures a charset's name.
pub fn pattern(source: &str) -> Regex {
    let label = r"([a-z0-9](?:[\w.-]*[a-z0-9])?(?::19\d\d\b)?)";
    Regex::new(&format!("(?i-u){}", source.replace("LABEL", label))).unwrap()
}

/// The length of the name in `label`, and its charset if that is known. `None` if it is no name.
pub fn read(label: &[u8], kind: Kind) -> Option<(usize, Option<Charset>)> {
    // Emacs appends the line ends.
    let bare = ["-unix", "-dos", "-mac"].iter().find_map(|end| label.strip_suffix(end.as_bytes()));
    let name = bare.filter(|_| kind == Kind::Comment).unwrap_or(label).to_ascii_lowercase();
    let other = || OTHER_NAMES.iter().find(|(other, _)| name.starts_with(other.as_bytes()));
    let charset = Charset::from_label(&name).or_else(|| Some(other()?.1));
    let is_name = match kind {
        _ if charset.is_some() => true,
        // The word that a new catalog has in place of a name.
        Kind::Markup | Kind::Catalog => name != b"charset",
        // "# Transcoding: off" is a comment like any other.
        Kind::Comment => !name.iter().all(u8::is_ascii_alphabetic),
    };
    is_name.then_some((name.len(), charset.filter(|&charset| charset != Charset::Binary)))
}

/// The name to put in place of `old`.
pub fn spell(charset: Charset, kind: Kind, old: &[u8]) -> String {
    match kind {
        Kind::Catalog => charset.iconv_name().replace("windows-", "CP").to_ascii_uppercase(),
        Kind::Markup if old.iter().any(u8::is_ascii_uppercase) => charset.name().into(),
        // Emacs takes lower case only.
        Kind::Markup | Kind::Comment => charset.name().to_ascii_lowercase(),
    }
}
