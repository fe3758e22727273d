//! Follows JavaScript source far enough to tell literals from code and comments (ECMA-262,
//! clause 12 and annex B.1.1), a character at a time.

use super::grammar::{Grammar, Slash};

/// How deep template literals may nest within each other's `${}`.
const MAX_TEMPLATES: usize = 64;

/// Stands for any character beyond ASCII but the next two kinds.
pub(super) const OTHER: u8 = 0x80;
/// Stands for white space beyond ASCII.
pub(super) const SPACE: u8 = 0x81;
/// Stands for U+2028 and U+2029.
pub(super) const SEPARATOR: u8 = 0x82;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Code,
    /// After a slash in code, until the next character shows whether it opens a comment.
    Slash,
    /// After `a<!--`: a comment in a script, but three operators in a module.
    HtmlOpener,
    LineComment,
    BlockComment,
    Quoted(u8),
    Template,
    Regex,
    RegexClass,
    RegexFlags,
}

/// The token being read in code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    None,
    /// Digits alone, which a dot does not end.
    Digits,
    Word,
    Sign,
}

/// One way to read the source.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Lexer {
    place: Place,
    token: Token,
    /// The end of the token, comment or literal so far, newest character in the low byte.
    recent: u128,
    is_escaped: bool,
    grammar: Grammar,
    templates: usize,
    /// For each open `${`, the depth of brackets inside it.
    substitutions: [usize; MAX_TEMPLATES],
}

impl Lexer {
    pub fn new() -> Self {
        Self {
            place: Place::Code,
            token: Token::None,
            recent: 0,
            is_escaped: false,
            grammar: Grammar::new(),
            templates: 0,
            substitutions: [0; MAX_TEMPLATES],
        }
    }

    /// Whether white space at this point belongs to a string, template or regular expression.
    pub fn is_in_literal(&self) -> bool {
        matches!(self.place, Place::Quoted(_) | Place::Template | Place::Regex | Place::RegexClass)
    }

    /// Whether a letter at this point belongs to a name.
    pub fn is_in_code(&self) -> bool {
        self.place == Place::Code
    }

    /// Whether what was read since the last call cannot be JavaScript.
    pub fn take_fault(&mut self) -> bool {
        core::mem::take(&mut self.grammar.is_broken)
    }

    /// Whether the source could end here.
    pub fn is_complete(&self) -> bool {
        matches!(self.place, Place::Code | Place::LineComment | Place::RegexFlags)
            && self.grammar.depth() == 0
    }

    /// Whether [`Self::choose`] must be called before `next` is fed.
    pub fn must_choose(&self, next: u8) -> bool {
        self.place == Place::HtmlOpener || self.place == Place::Slash && !b"/*".contains(&next)
    }

    /// Settles on the likelier meaning of the last sign, and returns the other reading if any.
    pub fn choose(&mut self) -> Option<Self> {
        let (opened, is_likely, is_sure) = match (self.place, self.grammar.slash()) {
            (Place::HtmlOpener, _) => (Place::LineComment, true, false),
            (_, Slash::Either { is_likely_regex }) => (Place::Regex, is_likely_regex, false),
            (_, slash) => (Place::Regex, slash == Slash::Regex, true),
        };
        let settle = |lexer: &mut Self, opens: bool| {
            if opens {
                lexer.enter(opened);
            } else {
                lexer.enter(Place::Code);
                (lexer.token, lexer.recent) = (Token::Sign, b'/'.into());
            }
        };
        let mut other = (!is_sure).then(|| self.clone());
        other.iter_mut().for_each(|other| settle(other, !is_likely));
        settle(self, is_likely);
        other
    }

    /// Takes the next character: ASCII or a stand-in. Gives `None` when templates nest too deep.
    pub fn feed(&mut self, byte: u8) -> Option<()> {
        debug_assert!(!self.must_choose(byte));
        match self.place {
            Place::Code => self.in_code(byte),
            Place::Slash if byte == b'*' => self.enter(Place::BlockComment),
            Place::Slash | Place::HtmlOpener => self.enter(Place::LineComment),
            Place::LineComment | Place::BlockComment => self.in_comment(byte),
            Place::RegexFlags if byte.is_ascii_alphabetic() => {}
            Place::RegexFlags => {
                self.enter(Place::Code);
                self.in_code(byte);
            }
            _ => self.in_literal(byte)?,
        }
        Some(())
    }

    fn enter(&mut self, place: Place) {
        (self.place, self.token, self.recent) = (place, Token::None, 0);
    }

    fn remember(&mut self, byte: u8) {
        self.recent = self.recent << 8 | u128::from(byte);
    }

    /// Whether `recent` is exactly `signs`.
    fn has_read(&self, signs: &[u8]) -> bool {
        self.recent == signs.iter().fold(0, |all, &byte| all << 8 | u128::from(byte))
    }

    fn in_code(&mut self, byte: u8) {
        let is_in_word =
            byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'_' | b'\\' | b'#' | OTHER);
        self.grammar.is_broken |= self.recent as u8 == b'\\' && byte != b'u';
        match (self.token, byte) {
            (Token::Digits, b'0'..=b'9' | b'_') => {}
            (Token::Digits, b'.') => self.token = Token::Word,
            (Token::Digits | Token::Word, _) if is_in_word => self.token = Token::Word,
            (Token::Word, b'!') if self.has_read(b"#") => return self.enter(Place::LineComment),
            (Token::Sign, b'>') if self.has_read(b"--") && self.grammar.is_new_line => {
                return self.enter(Place::LineComment);
            }
            (Token::Sign, b'-') if self.has_read(b"<!-") => {
                let is_doubtful = self.grammar.follows_value();
                return self.enter(if is_doubtful {
                    Place::HtmlOpener
                } else {
                    Place::LineComment
                });
            }
            (Token::Sign, _) if self.sign_goes_on(byte) => {}
            _ => return self.start_token(byte, is_in_word),
        }
        self.remember(byte);
    }

    /// Of the longer punctuators, only those matter that their last sign would misrepresent.
    fn sign_goes_on(&self, byte: u8) -> bool {
        match byte {
            b'+' | b'<' => self.has_read(&[byte]),
            b'-' => self.has_read(b"-") || self.has_read(b"<!"),
            b'.' => self.has_read(b".") || self.has_read(b".."),
            b'!' => self.has_read(b"<"),
            b'>' => self.has_read(b"="),
            _ => false,
        }
    }

    fn start_token(&mut self, byte: u8, is_in_word: bool) {
        // This is how `/a/;` fails when it is read as two divisions.
        self.grammar.is_broken |= self.has_read(b"/") && b";,)]}".contains(&byte);
        self.end_token();
        match byte {
            b'\n' | b'\r' | SEPARATOR => self.grammar.is_new_line = true,
            b' ' | b'\t' | 0x0B | 0x0C | SPACE => {}
            b'/' => self.enter(Place::Slash),
            b'"' | b'\'' => self.enter(Place::Quoted(byte)),
            b'`' => self.enter(Place::Template),
            b'}' if self.substitutions[..self.templates].last() == Some(&self.grammar.depth()) => {
                self.grammar.sign(b"}");
                self.templates -= 1;
                self.substitutions[self.templates] = 0;
                self.enter(Place::Template);
            }
            b'(' | b')' | b'[' | b']' | b'{' | b'}' => self.grammar.sign(&[byte]),
            b'0'..=b'9' => (self.token, self.recent) = (Token::Digits, byte.into()),
            _ if is_in_word => (self.token, self.recent) = (Token::Word, byte.into()),
            _ => (self.token, self.recent) = (Token::Sign, byte.into()),
        }
    }

    fn end_token(&mut self) {
        let bytes = self.recent.to_be_bytes();
        let text = &bytes[self.recent.leading_zeros() as usize / 8..];
        match self.token {
            Token::None => {}
            Token::Sign => self.grammar.sign(text),
            // Only the end of a long word is at hand, and its digits make it no number.
            Token::Word if text.len() == bytes.len() => self.grammar.name(),
            Token::Digits | Token::Word => self.grammar.word(text),
        }
        self.enter(Place::Code);
    }

    fn in_comment(&mut self, byte: u8) {
        let ends_line = matches!(byte, b'\n' | b'\r' | SEPARATOR);
        self.grammar.is_new_line |= ends_line;
        match self.place {
            Place::LineComment if ends_line => self.enter(Place::Code),
            Place::BlockComment if byte == b'/' && self.has_read(b"*") => self.enter(Place::Code),
            _ => self.recent = byte.into(),
        }
    }

    fn in_literal(&mut self, byte: u8) -> Option<()> {
        if core::mem::take(&mut self.is_escaped) {
            // CR LF after a backslash is one line continuation.
            self.recent = if byte == b'\r' { byte.into() } else { 0 };
            return Some(());
        }
        let before = core::mem::replace(&mut self.recent, byte.into()) as u8;
        match (self.place, byte) {
            (_, b'\\') => self.is_escaped = true,
            (Place::Template, b'{') if before == b'$' => {
                self.grammar.sign(b"${");
                *self.substitutions.get_mut(self.templates)? = self.grammar.depth();
                self.templates += 1;
                self.enter(Place::Code);
            }
            (Place::Template, b'`') => self.end_literal(Grammar::value, Place::Code),
            (Place::Template, _) => {}
            (Place::Quoted(quote), _) if byte == quote => {
                self.end_literal(Grammar::name, Place::Code)
            }
            (Place::Regex, b'/') => self.end_literal(Grammar::value, Place::RegexFlags),
            (Place::Regex, b'[') => self.place = Place::RegexClass,
            (Place::RegexClass, b']') => self.place = Place::Regex,
            (_, b'\n') if before == b'\r' => {}
            // No literal but a template runs past its line.
            (_, b'\n' | b'\r') => {
                self.end_literal(Grammar::value, Place::Code);
                (self.grammar.is_broken, self.grammar.is_new_line) = (true, true);
            }
            _ => {}
        }
        Some(())
    }

    fn end_literal(&mut self, take: fn(&mut Grammar), next: Place) {
        take(&mut self.grammar);
        self.enter(next);
    }
}
