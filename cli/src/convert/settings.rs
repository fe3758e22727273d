//! What the options of `u8x convert` ask for.

use u8x::charset::{self, Charset};
use u8x::stream::Operation;
use u8x::{Error, Policy, Writer};

use crate::arguments::Convert;
use crate::finding::Failure;

pub struct Conversion {
    /// `None` stands for auto.
    pub from: Option<Charset>,
    pub to: Charset,
    pub by_line: bool,
    pub candidates: Vec<Charset>,
    /// For bad bytes in the input.
    pub policy: Policy,
    /// For characters that the target lacks, after any approximation.
    policy_for_missing: Policy,
    pub approximates: bool,
    pub decodes_entities: bool,
    pub keeps_declarations: bool,
    /// Whether it stands in for iconv, and so takes a named charset's text as text alone.
    pub mimics_iconv: bool,
    pub force: bool,
}

impl Conversion {
    pub fn new(arguments: &Convert) -> Result<Self, Failure> {
        let Convert { from, to, guessing, rewriting, .. } = arguments;
        let drops = arguments.drop || from.drops || to.drops;
        let policy = rewriting.policy(if drops { Policy::Drop } else { Policy::Strict });
        let approximates = to.approximates && to.charset != Charset::Utf8;
        // iconv writes `?` for what has no spelling. Over the only copy of a text, that takes --bad.
        let is_lenient = approximates && !drops && !arguments.names && !rewriting.overwrites();
        let policy_for_missing =
            if is_lenient { rewriting.policy(Policy::Replace) } else { policy };
        let (from, to) = (from.charset, to.charset);
        let refuse = |why: &str| Err(Failure::Usage(why.into()));
        if policy == Policy::Keep && to != Charset::Utf8 {
            return refuse("bad bytes can be kept only when converting to UTF-8");
        }
        if guessing.by_line && from.is_some_and(|from| from.is_wide() || from == Charset::Utf8) {
            return refuse("--by-line chooses among UTF-8 and legacy charsets: leave out -f");
        }
        let is_in_place = rewriting.edits() || arguments.names;
        if is_in_place && to != Charset::Utf8 && from != Some(Charset::Utf8) {
            return refuse(
                "in place, -f or -t must be UTF-8, or a second run would garble the text",
            );
        }
        let candidates = match from {
            Some(from) => vec![Charset::Ascii, Charset::Utf8, from],
            None => guessing.candidates(),
        };
        let writes_file = rewriting.output.as_ref().is_some_and(|path| path.as_os_str() != "-");
        Ok(Self {
            from,
            to,
            by_line: guessing.by_line,
            candidates,
            policy,
            policy_for_missing,
            approximates,
            decodes_entities: arguments.decode_entities,
            keeps_declarations: arguments.keep_declarations,
            mimics_iconv: from.is_some() && (arguments.is_iconv || !writes_file),
            force: rewriting.force,
        })
    }

    pub fn decoding(&self) -> charset::Options {
        charset::Options { policy: self.policy, ..Default::default() }
    }

    fn encoding(&self) -> charset::Options {
        charset::Options { policy: self.policy_for_missing, ..Default::default() }
    }

    /// Writes UTF-8 in the target charset.
    pub fn encode(&self, text: &[u8], out: &mut Writer) -> Result<(), Error> {
        let encode =
            if self.approximates { charset::from_utf8_translit } else { charset::from_utf8 };
        encode(text, self.to, self.encoding(), out)
    }

    /// The same for a stream.
    pub fn encoder(&self) -> Operation {
        let encoder =
            if self.approximates { Operation::FromUtf8Translit } else { Operation::FromUtf8 };
        encoder(self.to, self.encoding())
    }

    pub fn reads_wide(&self) -> bool {
        self.from.is_some_and(Charset::is_wide)
    }

    /// Whether valid UTF-8 is already what is wanted.
    pub fn writes_utf8(&self) -> bool {
        self.to == Charset::Utf8
    }
}
