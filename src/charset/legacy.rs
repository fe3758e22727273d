//! The single-byte charsets: kernels convert the runs, and this deals with what stops them.

use super::cluster::Cluster;
use super::kernel::decode::decode_defined;
use super::kernel::encode::encode_common;
use super::page::Page;
use super::table::{ASCII, PAGES};
use super::{Charset, Lacking};
use crate::{Error, ErrorKind, Policy, Writer, utf8};

impl Charset {
    #[inline]
    pub(crate) fn page(self) -> Option<&'static Page> {
        match self {
            Self::Ascii => Some(&ASCII),
            _ => PAGES.get((self as usize).wrapping_sub(Self::Cp1250 as usize)),
        }
    }

    /// The character that `byte` stands for; `None` if it is undefined, or if this is not a
    /// single-byte charset.
    #[inline]
    pub fn decode_byte(self, byte: u8) -> Option<char> {
        self.page()?.decode(byte)
    }

    /// The byte that stands for exactly `c`, in a single-byte charset that has one.
    #[inline]
    pub fn encode_char(self, c: char) -> Option<u8> {
        self.page()?.encode(c)
    }
}

/// One copy of the decoder serves the rare paths.
#[inline(never)]
fn first_unit(text: &[u8]) -> utf8::Unit {
    utf8::decode(text)
}

#[inline]
pub(crate) fn decode(
    text: &[u8],
    page: &Page,
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    match decode_defined(text, page, out) {
        at if at == text.len() => Ok(()),
        at => decode_from_hole(text, at, page, policy, out),
    }
}

#[cold]
fn decode_from_hole(
    text: &[u8],
    mut at: usize,
    page: &Page,
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    while let Some(&byte) = text.get(at) {
        if let Some(c) = page.decode(byte) {
            out.push_char(c);
            at += 1 + decode_defined(&text[at + 1..], page, out);
            continue;
        }
        let policy = policy.for_undefined(&text[at..], |byte| page.decode(byte).is_none());
        out.ill_formed(policy, &[byte], ErrorKind::UndefinedByte, at)?;
        at += 1;
    }
    Ok(())
}

#[inline]
pub(super) fn encode(
    text: &[u8],
    page: &Page,
    policy: Policy,
    lacking: Lacking,
    out: &mut Writer,
) -> Result<(), Error> {
    match encode_common(text, page, out) {
        at if at == text.len() => Ok(()),
        at => encode_from_rare(text, at, page, policy, lacking, out),
    }
}

#[cold]
fn encode_from_rare(
    text: &[u8],
    mut at: usize,
    page: &Page,
    policy: Policy,
    lacking: Lacking,
    out: &mut Writer,
) -> Result<(), Error> {
    let mut cluster = Cluster::default();
    // From here to `at`, each character was written as it stood, and `cluster` has not seen it.
    let mut exact_from = 0;
    loop {
        at += encode_present(&text[at..], page, out);
        if at == text.len() {
            return Ok(());
        }
        let (unit, exact) = (first_unit(&text[at..]), &text[exact_from..at]);
        let mut end = at + unit.len;
        let fault = match unit.value {
            Ok(c) if cluster.respell(exact, c, page, out) => None,
            Ok(c) => match compose_with_next(c, &text[end..], page, policy) {
                Some((composite, len)) => {
                    cluster.write(composite, page, out);
                    end += len;
                    None
                }
                None => Some(ErrorKind::Unmappable),
            },
            Err(_) if policy.joins_neighbours() => {
                cluster.follow(exact);
                None
            }
            Err(why) => Some(why),
        };
        if let Some(why) = fault {
            let has = |c| page.encode(c).is_some();
            let write = |c| out.push_byte(page.encode(c).unwrap_or(b'?'));
            match lacking.stand_in((text, at), policy, has, write) {
                Some(after) => end = after,
                None if policy.leaves_trace(why.at(at))? => out.push_byte(b'?'),
                None => {}
            }
            cluster = Cluster::default();
        }
        (at, exact_from) = (end, end);
    }
}

/// A missing letter may be there with its mark: CP866 has `Ї` but no `І`. Returns that spelling
/// and how much of `rest` it takes in.
fn compose_with_next(
    c: char,
    rest: &[u8],
    page: &Page,
    policy: Policy,
) -> Option<(Cluster, usize)> {
    let (offset, next) = utf8::units(rest).find(|&(_, unit)| policy.seen(unit).is_some())?;
    Some((Cluster::spelling_of(c, next.value.ok()?, page)?, offset + next.len))
}

/// Converts up to the first character that the page lacks, and returns how many bytes that was.
fn encode_present(text: &[u8], page: &Page, out: &mut Writer) -> usize {
    let mut at = 0;
    loop {
        let unit = first_unit(&text[at..]);
        let Some(byte) = unit.value.ok().and_then(|c| page.encode(c)) else { return at };
        out.push_byte(byte);
        at += unit.len;
        at += encode_common(&text[at..], page, out);
    }
}

/// Converts without respelling or replacing anything, or gives up part of the way.
pub(crate) fn encode_exactly(text: &[u8], page: &Page, policy: Policy, out: &mut Writer) -> bool {
    let mut rest = text;
    loop {
        rest = &rest[encode_present(rest, page, out)..];
        let unit = first_unit(rest);
        if rest.is_empty() || policy.seen(unit).is_some() {
            return rest.is_empty();
        }
        rest = &rest[unit.len..];
    }
}

/// Converts each character as it stands, by `page` or else by `other`. False at one that has no byte.
pub(crate) fn encode_or(
    mut text: &[u8],
    page: &Page,
    other: impl Fn(char) -> Option<u8>,
    out: &mut Writer,
) -> bool {
    loop {
        text = &text[encode_present(text, page, out)..];
        let unit = utf8::decode(text);
        let Some(byte) = unit.value.ok().and_then(&other) else { return text.is_empty() };
        out.push_byte(byte);
        text = &text[unit.len..];
    }
}

/// Whether the well-formed characters of `text` begin with those that `bytes` stand for.
pub(super) fn starts_with(text: &[u8], page: &Page, bytes: &[u8]) -> bool {
    let mut chars = utf8::units(text).filter_map(|(_, unit)| unit.value.ok());
    bytes.iter().all(|&byte| chars.next().is_some_and(|c| page.decode(byte) == Some(c)))
}
