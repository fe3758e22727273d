//! Judging and converting the values of database columns.

#[path = "../support/mod.rs"]
mod support;

#[cfg(all(feature = "east-asian", target_env = "gnu"))]
mod accuracy;
#[cfg(all(feature = "east-asian", target_env = "gnu"))]
mod cases;
#[allow(dead_code)]
#[path = "../charset/iconv.rs"]
mod iconv;

use u8x::charset::Charset;
use u8x::column::{Reading, ServerCharset, Survey, Verdict};
use u8x::{ErrorKind, Policy};

use iconv::Iconv;

fn charset(name: &str) -> ServerCharset {
    ServerCharset::from_name(name.as_bytes()).unwrap()
}

/// `text` as glibc encodes it, if that can be undone.
fn encoded(text: &str, label: &str) -> Option<Vec<u8>> {
    let legacy = Charset::from_label(label.as_bytes()).unwrap();
    let bytes = Iconv::open(Charset::Utf8, legacy)?.convert(text.as_bytes())?;
    (Iconv::open(legacy, Charset::Utf8)?.convert(&bytes)? == text.as_bytes()).then_some(bytes)
}

/// What the server makes of `bytes` that a client sends as `latin1` or `cp1251`.
fn misread(bytes: &[u8], client: &str) -> Vec<u8> {
    let iconv = Iconv::open(charset(client).standard().unwrap(), Charset::Utf8).unwrap();
    let lacking = |byte| if client == "latin1" { char::from(byte) } else { '?' }.to_string().into();
    bytes.iter().flat_map(|&byte| iconv.convert(&[byte]).unwrap_or_else(|| lacking(byte))).collect()
}

fn judge(declared: &str, values: &[Vec<u8>], neighbour: Option<Charset>) -> Verdict {
    let mut survey = Survey::new(charset(declared));
    values.iter().for_each(|value| survey.add(value));
    survey.judge(neighbour)
}

fn convert(
    reading: Reading,
    declared: &str,
    value: &[u8],
    policy: Policy,
) -> Result<Vec<u8>, ErrorKind> {
    let converted =
        u8x::collect(0, |out| reading.convert(value, charset(declared), policy, out).map(drop));
    converted.map_err(|error| error.kind)
}
