//! Escaping JavaScript. `tests/scripts/escape_js.sh` runs the results in Node.

use super::support::{Rng, all_chars, check_contract, check_every_cap};
use super::*;

fn escaper(flags: u32) -> impl Rewriter {
    // SAFETY: the callers pass what the header allows.
    move |s, len, dst, cap| unsafe { u8x_escape_js(s, len, dst, cap, flags) }
}

fn check(source: &str, expected: &str) {
    check_every_cap(source.as_bytes(), Ok(expected.as_bytes()), escaper(0));
}

#[test]
fn characters_become_utf16_escapes() {
    check("var é=\"ж😀\";", r#"var \u00e9="\u0436\ud83d\ude00";"#);
    let text: String = all_chars().skip(0x80).collect();
    let escapes: String = text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    assert!(call(format!("'{text}'").as_bytes(), escaper(0)) == Ok(format!("'{escapes}'").into()));
}

#[test]
fn an_escaping_backslash_is_not_doubled() {
    check(r#""\ж \\ж \\\😀""#, r#""\u0436 \\\u0436 \\\ud83d\ude00""#);
    check("'a\\\u{2028}b\u{2028}'", "'a\\\nb\\u2028'");
}

#[test]
fn white_space_between_tokens_stays_white_space() {
    check("\u{FEFF}var\u{A0}a = '\u{A0}' // ж\u{2029}b", "var a = '\\u00a0' // \\u0436\nb");
    check("a /\u{A0}2; x = /\u{A0}/", "a / 2; x = /\\u00a0/");
}

#[test]
fn a_name_takes_a_character_above_u_ffff_in_braces() {
    check("var 𠮷 = '𠮷'", r"var \u{20bb7} = '\ud842\udfb7'");
    check("😀", r"\ud83d\ude00");
}

#[test]
fn a_slash_is_read_as_a_parser_reads_it() {
    let nested = format!("if ({}a{}) /'/.test(b);", "(".repeat(200), ")".repeat(200));
    let starts = [
        "a+++/'/.test(b);",
        "for(;;){break\n/'/.test(b)}",
        "x:for(;;){continue x\n/'/.test(b)}",
        "x=_s2.default/2+'/';",
        "x=1.5.in/2+'/';",
        "x=\n++/'/.lastIndex;",
        "x={}/2+'/';",
        "x=function(){}/2+'/';",
        "function f(){}/'/.test(b);",
        "var a\n/'/.test(b);",
        "import a from 'a'\n/'/.test(b);",
        "x=a<<!--b+'/';",
        "a\n--> `\n",
        "/*\n*/--> `\n",
        "x=a-->b+'/';",
        &nested,
    ];
    for start in starts {
        check(&format!("{start}y='a\u{A0}b',\u{A0}z"), &format!("{start}y='a\\u00a0b', z"));
    }
}

#[test]
fn a_doubt_that_decides_a_spelling_is_an_error() {
    // `yield` is a keyword in a generator, and a variable elsewhere.
    let source = "yield /\u{A0}a/g".as_bytes();
    let result = u8x::collect(0, |out| u8x::escape::escape_js(source, u8x::Policy::Strict, out));
    assert_eq!(result, Err(u8x::Error { kind: u8x::ErrorKind::Ambiguous, offset: 7 }));
    assert_eq!(call(source, escaper(0)), Err(U8X_ERR_AMBIGUOUS));
    check("yield /ж/g;\u{A0}'\u{A0}'", r"yield /\u0436/g; '\u00a0'");
}

#[test]
fn bad_bytes_follow_the_policy() {
    assert_eq!(call(b"'\xFF'", escaper(0)), Err(U8X_ERR_INVALID_BYTE));
    assert_eq!(call(b"'\xFF'", escaper(U8X_KEEP)).unwrap(), b"'\xFF'");
    let mut rng = Rng::new(1);
    let pieces: [&[u8]; 8] = [b"\\", b"'", b"/", b"\n", b"\xFF", b"\xC2", b"\xA0", b"\xEF\xBB\xBF"];
    for _ in 0..20_000 {
        let source = (0..rng.below(8)).map(|_| rng.pick(&pieces)).collect::<Vec<_>>().concat();
        let replaced = String::from_utf8_lossy(&source).into_owned();
        for (policy, scrubbed) in [(U8X_DROP, well_formed(&source)), (U8X_REPLACE, replaced)] {
            let escaped = call(&source, escaper(policy)).unwrap();
            assert!(escaped.is_ascii() && escaped.len() <= source.len() * 6);
            assert_eq!(Ok(escaped), call(scrubbed.as_bytes(), escaper(0)));
        }
    }
}

#[test]
fn templates_nest_up_to_the_limit() {
    assert!(call("`${".repeat(64).as_bytes(), escaper(0)).is_ok());
    assert_eq!(call("`${".repeat(65).as_bytes(), escaper(0)), Err(U8X_ERR_TOO_DEEP));
}

#[test]
fn bad_arguments_are_refused() {
    check_contract(escaper(0));
    assert_eq!(call(b"a", escaper(U8X_BY_LINE)), Err(U8X_ERR_ARGUMENT));
}
