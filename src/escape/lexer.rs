//! Follows JavaScript source far enough to tell literals from code and comments (ECMA-262,
//! clause 12), a character at a time.
//!
//! Only a parser can always tell a division from a regular expression. Here a slash divides after
//! a name, a literal, `]`, `++`, `--`, or a `)` that does not close the head of a statement.

use crate::base::word_list::has_word;

/// How deep template literals may nest within each other's `${}`.
pub(super) const MAX_TEMPLATES: usize = 64;

/// Keywords that an expression follows.
const BEFORE_EXPRESSION: &str =
    "await case default delete do else extends in instanceof new of return throw typeof void yield";

/// Keywords that a head in parentheses and then a statement follow.
const BEFORE_HEAD: &str = "for if while with";

/// Stands for any character beyond ASCII that is not white space.
pub(super) const OTHER: u8 = 0x80;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Code,
    /// After a slash in code, until the next character shows what it opens.
    Slash,
    LineComment,
    BlockComment,
    Quoted(u8),
    Template,
    Regex,
    RegexClass,
}

/// What the last token means for the next one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    Operator,
    Value,
    Dot,
    HeadKeyword,
}

pub(super) struct Lexer {
    place: Place,
    after: After,
    /// The last four characters, newest in the low byte; zero just after a change of place.
    recent: u32,
    is_escaped: bool,
    /// The end of the word being read, newest character in the low byte.
    word: u128,
    /// A bit for each open parenthesis, innermost lowest: whether it holds a statement's head.
    heads: u128,
    /// The open braces within each open `${`.
    braces: [usize; MAX_TEMPLATES],
    templates: usize,
}

impl Lexer {
    pub fn new() -> Self {
        Self {
            place: Place::Code,
            after: After::Operator,
            recent: 0,
            is_escaped: false,
            word: 0,
            heads: 0,
            braces: [0; MAX_TEMPLATES],
            templates: 0,
        }
    }

    /// Whether white space at this point belongs to a string, template or regular expression.
    pub fn is_in_literal(&self) -> bool {
        match self.place {
            Place::Code | Place::LineComment | Place::BlockComment => false,
            Place::Slash => self.after != After::Value,
            _ => true,
        }
    }

    /// Takes the next character: ASCII or [`OTHER`]. Gives `None` when templates nest too deep.
    #[inline(never)]
    pub fn feed(&mut self, byte: u8) -> Option<()> {
        let before = self.place;
        self.recent = self.recent << 8 | u32::from(byte);
        match self.place {
            Place::Code => self.in_code(byte),
            Place::Slash if byte == b'/' => self.place = Place::LineComment,
            Place::Slash if byte == b'*' => self.place = Place::BlockComment,
            Place::Slash => {
                self.place = if self.after == After::Value { Place::Code } else { Place::Regex };
                self.after = After::Operator;
                self.recent = 0;
                return self.feed(byte);
            }
            Place::LineComment if matches!(byte, b'\n' | b'\r') => self.place = Place::Code,
            Place::BlockComment if self.just_read(b"*/") => self.place = Place::Code,
            Place::LineComment | Place::BlockComment => {}
            _ => self.in_literal(byte)?,
        }
        if self.place != before {
            self.recent = 0;
        }
        Some(())
    }

    fn in_code(&mut self, byte: u8) {
        if byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'_' | b'\\' | b'#' | OTHER) {
            self.word = self.word << 8 | u128::from(byte);
            return;
        }
        self.end_word();
        match byte {
            b'!' if self.just_read(b"#!") => self.place = Place::LineComment,
            b'-' if self.just_read(b"<!--") => self.place = Place::LineComment,
            b'/' => self.place = Place::Slash,
            b'"' | b'\'' => self.place = Place::Quoted(byte),
            b'`' => self.place = Place::Template,
            b' ' | b'\t'..=b'\r' => {}
            _ => self.after = self.punctuator(byte),
        }
    }

    fn end_word(&mut self) {
        if self.word == 0 {
            return;
        }
        let bytes = self.word.to_be_bytes();
        let word = &bytes[self.word.leading_zeros() as usize / 8..];
        self.word = 0;
        self.after = match self.after {
            After::Dot => After::Value,
            After::HeadKeyword if word == b"await" => After::HeadKeyword,
            _ if has_word(BEFORE_HEAD, word) => After::HeadKeyword,
            _ if has_word(BEFORE_EXPRESSION, word) => After::Operator,
            _ => After::Value,
        };
    }

    fn punctuator(&mut self, byte: u8) -> After {
        let innermost = self.templates.wrapping_sub(1);
        match (byte, self.braces.get(innermost).copied()) {
            (b'{', Some(_)) => self.braces[innermost] += 1,
            (b'}', Some(0)) => {
                self.templates -= 1;
                self.place = Place::Template;
            }
            (b'}', Some(_)) => self.braces[innermost] -= 1,
            (b'(', _) => {
                self.heads = self.heads << 1 | u128::from(self.after == After::HeadKeyword)
            }
            (b')', _) => {
                let was_head = self.heads & 1 == 1;
                self.heads >>= 1;
                return if was_head { After::Operator } else { After::Value };
            }
            (b']', _) => return After::Value,
            _ if self.just_read(b"++") || self.just_read(b"--") => return After::Value,
            // The dot of `1./2` ends a number.
            (b'.', _) if ((self.recent >> 8) as u8).is_ascii_digit() => return After::Value,
            (b'.', _) if !self.just_read(b"...") => return After::Dot,
            _ => {}
        }
        After::Operator
    }

    fn in_literal(&mut self, byte: u8) -> Option<()> {
        if self.is_escaped {
            // CR LF after a backslash is one line continuation.
            self.is_escaped = false;
            self.recent = if byte == b'\r' { self.recent } else { 0 };
            return Some(());
        }
        match (self.place, byte) {
            (_, b'\\') => self.is_escaped = true,
            (Place::Template, b'{') if self.just_read(b"${") => {
                *self.braces.get_mut(self.templates)? = 0;
                self.templates += 1;
                (self.place, self.after) = (Place::Code, After::Operator);
            }
            (Place::Template, b'`') | (Place::Regex, b'/') => self.end_literal(),
            (Place::Template, _) => {}
            (Place::Quoted(quote), _) if byte == quote => self.end_literal(),
            (Place::Regex, b'[') => self.place = Place::RegexClass,
            (Place::RegexClass, b']') => self.place = Place::Regex,
            // No literal but a template runs past its line, which also confines a misread slash.
            (_, b'\n' | b'\r') if !self.just_read(b"\\\r\n") => self.end_literal(),
            _ => {}
        }
        Some(())
    }

    fn end_literal(&mut self) {
        (self.place, self.after) = (Place::Code, After::Value);
    }

    fn just_read(&self, signs: &[u8]) -> bool {
        self.recent.to_be_bytes().ends_with(signs)
    }
}
