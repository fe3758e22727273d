//! Streams give what the one-shot functions give, however the text and the output are cut.

mod driver;
mod flush;
#[path = "../support/mod.rs"]
mod support;

use driver::{Driver, Job, Kind, Outcome};
use support::Rng;
use u8x::ffi::*;

const POLICIES: [u32; 4] = [U8X_STRICT, U8X_REPLACE, U8X_KEEP, U8X_DROP];
const POLICIES_BUT_KEEP: [u32; 3] = [U8X_STRICT, U8X_REPLACE, U8X_DROP];

/// Characters whose result depends on their neighbours, or is much longer than they are.
const TOUCHY: &str = "aIiJjeE  \n\r\t'.:ΣΣΑΗάΐήиЕёİßŉᾳ\u{1}\u{AD}\u{A0}\u{301}\u{301}\u{306}\u{307}\u{308}\
    \u{316}\u{327}\u{344}\u{345}\u{34F}\u{F73}\u{F77}\u{9C7}\u{9BE}\u{94D}क\u{1100}\u{1161}\u{11A8}가ㅏ\
    \u{200B}\u{200C}\u{200D}\u{202E}\u{202C}\u{2066}\u{2069}\u{FE0F}\u{FEFF}\u{FF9E}ｶﷺ㌀²½👩❤🏴\u{E0067}\
    \u{E007F}\u{1D160}\u{E000}";

const BAD_BYTES: [&[u8]; 8] =
    [b"\x80", b"\xCC", b"\x81", b"\xE2\x80", b"\xE0", b"\xED\xA0", b"\xF0\x9F\x91", b"\xFF"];

/// Text from a few touchy characters or from whole scripts, now and then long or damaged.
fn random_text(rng: &mut Rng) -> Vec<u8> {
    let len = if rng.one_in(40) { rng.below(3 * U8X_STREAM_HOLD_BACK) } else { rng.below(60) };
    if rng.one_in(4) {
        return rng.bytes(len);
    }
    let touchy: Vec<char> = TOUCHY.chars().collect();
    let alphabet: Vec<char> = (0..rng.pick(&[3, 6, 40])).map(|_| rng.pick(&touchy)).collect();
    let damage = rng.pick(&[usize::MAX, usize::MAX, len + 1, 5]);
    let mut text = Vec::new();
    while text.len() < len {
        if rng.one_in(damage) {
            text.extend(rng.pick(&BAD_BYTES));
        } else if rng.one_in(100) {
            // Keeps runs far below the limit.
            text.extend(b"word\nword");
        } else {
            text.extend(rng.pick(&alphabet).encode_utf8(&mut [0; 4]).bytes());
        }
    }
    text
}

/// Shares `rounds` random texts among the jobs.
fn check_random_chunkings(jobs: &[Job], rounds: usize, make: fn(&mut Rng, Job) -> Vec<u8>) {
    let mut rng = Rng::new(7);
    for &job in jobs {
        let mut driver = Driver::new(job);
        for _ in 0..rounds / jobs.len() {
            let text = make(&mut rng, job);
            let streamed = driver.run_randomly(&text, &mut rng);
            assert_eq!(streamed, job.at_once(&text), "{job:x?} on {}", text.escape_ascii());
        }
    }
}

/// Every kind with every policy and every set of further flags.
fn jobs(kinds: &[Kind], policies: &[u32], flag_sets: &[u32]) -> Vec<Job> {
    let mut jobs = Vec::new();
    for &kind in kinds {
        for policy in policies {
            jobs.extend(flag_sets.iter().map(|flags| Job(kind, policy | flags)));
        }
    }
    jobs
}

#[test]
fn an_unbounded_stream_takes_runs_of_any_length() {
    use u8x::stream::{Operation, Unbounded};
    let nfkc = u8x::normalize::Options::new(u8x::normalize::Form::Nfkc);
    let pairs = [
        (Operation::Sanitize(Default::default()), Kind::Sanitize),
        (Operation::Normalize(nfkc), Kind::Normalize(U8X_NFKC)),
        (Operation::Case(u8x::case::Case::Lower, Default::default()), Kind::Case(U8X_CASE_LOWER)),
    ];
    let mut rng = Rng::new(3);
    for (operation, kind) in pairs.into_iter().cycle().take(150) {
        let run = rng.pick(&["\u{301}\u{316}", "ﷺ ", "'"]).repeat(rng.below(5000));
        let start = rng.pick(&["aΣ", "a\u{202B}"]);
        let text = [start.as_bytes(), run.as_bytes(), &random_text(&mut rng)].concat();
        let (mut stream, mut outcome) = (Unbounded::new(operation).unwrap(), Outcome::default());
        for chunk in text.chunks(1 + rng.below(3000)) {
            outcome.output.extend(stream.feed(chunk).output);
        }
        let last = stream.finish();
        outcome.output.extend(last.output);
        outcome.failure = last.failure.map(|error| (-(error.kind as i32), error.offset));
        assert!(outcome == Job(kind, 0).at_once(&text), "{kind:?} on {}", text.escape_ascii());
    }
}

/// A run of `start` and then `filler`s passes at the limit, and is refused a little over it.
fn check_limit(job: Job, start: &str, filler: &str) {
    let before = "Some words\n";
    let text = |run_len: usize| {
        let run = filler.repeat((run_len - start.len()) / filler.len());
        format!("{before}{start}{run}\u{10400} and more").into_bytes()
    };
    let (longest, too_long) = (text(U8X_STREAM_HOLD_BACK), text(U8X_STREAM_HOLD_BACK + 8));
    let failure = Some((U8X_ERR_HOLD_BACK, before.len() as u64));
    let refusal = Outcome { failure, ..job.at_once(before.as_bytes()) };
    for (chunk, cap) in [(1, 4), (7, 100), (1000, 4), (100_000, 4), (100_000, 100_000)] {
        assert_eq!(job.evenly(&longest, chunk, cap), job.at_once(&longest), "{job:x?}");
        assert_eq!(job.evenly(&too_long, chunk, cap), refusal, "{job:x?}");
    }
}

fn success(output: &str) -> Outcome {
    Outcome { output: output.into(), failure: None }
}

#[test]
fn validating_and_scrubbing_equal_one_call() {
    let mut jobs = jobs(&[Kind::Scrub], &POLICIES, &[0]);
    jobs.push(Job(Kind::Validate, 0));
    check_random_chunkings(&jobs, 10_000, |rng, _| random_text(rng));
}

#[test]
fn case_mapping_equals_one_call() {
    let modes = [U8X_CASE_UPPER, U8X_CASE_LOWER, U8X_CASE_TITLE, U8X_CASE_FOLD].map(Kind::Case);
    let rules = [0, U8X_SIMPLE, U8X_LANG_TR, U8X_LANG_LT, U8X_LANG_EL, U8X_LANG_NL];
    check_random_chunkings(&jobs(&modes, &POLICIES, &rules), 100_000, |rng, _| random_text(rng));
}

#[test]
fn a_sigma_waits_for_what_follows_it_up_to_the_limit() {
    let job = Job(Kind::Case(U8X_CASE_LOWER), 0);
    assert_eq!(job.evenly("ΟΔΟΣ' ΟΔΟΣ'Α".as_bytes(), 1, 4), success("οδος' οδοσ'α"));
    check_limit(job, "Σ", "'");
}

#[test]
fn normalizing_equals_one_call() {
    let forms = [U8X_NFC, U8X_NFD, U8X_NFKC, U8X_NFKD, U8X_NFKC_CASEFOLD].map(Kind::Normalize);
    let mut all = jobs(&forms, &POLICIES, &[0]);
    all.extend(jobs(&forms[2..4], &POLICIES, &[U8X_KEEP_SUPER_SUB]));
    check_random_chunkings(&all, 40_000, |rng, _| random_text(rng));
}

#[test]
fn marks_wait_to_be_sorted_up_to_the_limit() {
    for form in [U8X_NFC, U8X_NFD, U8X_NFKC_CASEFOLD] {
        check_limit(Job(Kind::Normalize(form), 0), "é", "\u{301}\u{316}");
    }
}

#[test]
fn the_longest_run_passes_among_the_characters_that_grow_most() {
    let job = Job(Kind::Normalize(U8X_NFKD), 0);
    let (ligatures, run) = ("ﷺ".repeat(2000), "\u{F77}".repeat(U8X_STREAM_HOLD_BACK / 3 - 1));
    let marks = "\u{F73}".repeat(U8X_STREAM_HOLD_BACK / 3 - 1);
    let text = [&ligatures, &run, &ligatures, &marks, &ligatures].map(String::as_bytes).concat();
    for (chunk, cap) in [(1, 4), (300, 4), (100_000, 4), (100_000, 20_000), (100_000, 1 << 20)] {
        assert_eq!(job.evenly(&text, chunk, cap), job.at_once(&text));
    }
}

/// Every charset but "auto" and "binary".
fn charsets() -> impl Iterator<Item = i32> {
    (U8X_CHARSET_BINARY + 1..100).filter(|&charset| !u8x_charset_name(charset).is_null())
}

/// Text in the job's charset, perhaps marked, damaged or cut off; or else any bytes.
fn random_legacy_text(rng: &mut Rng, job: Job) -> Vec<u8> {
    const MARKS: [&[u8]; 5] =
        [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", b"\xFF\xFE\0\0", b"\0\0\xFE\xFF"];
    let mut text = random_text(rng);
    if let (Kind::ToUtf8(charset), false) = (job.0, rng.one_in(3)) {
        text = Job(Kind::FromUtf8(charset), U8X_REPLACE).at_once(&text).output;
    }
    if rng.one_in(3) {
        text.splice(..0, rng.pick(&MARKS).iter().copied());
    }
    if !text.is_empty() && rng.one_in(3) {
        let at = rng.below(text.len());
        text[at] = rng.pick(&[0x98, 0xD8, 0xDC]);
        text.truncate(text.len() - rng.below(2));
    }
    text
}

#[test]
fn converting_to_utf8_equals_one_call() {
    let kinds: Vec<Kind> = charsets().map(Kind::ToUtf8).collect();
    let mut all = jobs(&kinds, &POLICIES, &[0, U8X_BOM_MARKED]);
    // Streams refuse the flags that the one-shot function refuses.
    all.retain(|&job| {
        assert_eq!(job.init(&mut vec![0; u8x_stream_size()]) == U8X_OK, job.is_valid(), "{job:x?}");
        job.is_valid()
    });
    check_random_chunkings(&all, 60_000, random_legacy_text);
}

#[test]
fn converting_from_utf8_equals_one_call() {
    let kinds: Vec<Kind> = charsets().map(Kind::FromUtf8).collect();
    let jobs = jobs(&kinds, &POLICIES_BUT_KEEP, &[0]);
    check_random_chunkings(&jobs, 40_000, |rng, _| random_text(rng));
}

#[cfg(feature = "transliterate")]
#[test]
fn approximating_equals_one_call_wherever_capitals_and_marks_are_cut() {
    let kinds: Vec<Kind> = charsets().map(Kind::FromUtf8).collect();
    let jobs = jobs(&kinds, &POLICIES_BUT_KEEP, &[U8X_TRANSLIT]);
    check_random_chunkings(&jobs, 20_000, |rng, _| {
        let alphabet = Vec::from_iter("ЩЩЯщAa1½ \nи\u{306}\u{AD}\u{1112}\u{1161}日😀𐐉".chars());
        let mut text = rng.string_of(&alphabet, 20).into_bytes();
        if rng.one_in(4) {
            text.insert(rng.below(text.len() + 1), 0xFF);
        }
        text
    });
    let (job, shout) =
        (Job(Kind::FromUtf8(U8X_CHARSET_ASCII), U8X_TRANSLIT), "A1".repeat(U8X_STREAM_HOLD_BACK));
    assert_eq!(job.evenly(shout.as_bytes(), 1001, 64), success(&shout));
}

#[test]
fn east_asian_charsets_equal_one_call_wherever_a_character_or_an_escape_is_cut() {
    const TEXT: [&str; 14] = [
        "あ", "か", "\u{3099}", "表", "¥", "ｱ", "\u{1112}", "\u{1161}", "\u{11AB}", "한", "😀",
        "a", "\n", "\x1B",
    ];
    const BYTES: [&[u8]; 14] = [
        b"\x1B$B", b"\x1B(B", b"\x1B(I", b"\x1B(J", b"\x1B", b"(", b"$", b"0", b"\\", b"\n",
        b"\x81", b"\x8F", b"\xB0", b"\xFF",
    ];
    let charsets = U8X_CHARSET_SHIFT_JIS..=U8X_CHARSET_EUC_KR;
    let reading: Vec<Kind> = charsets.clone().map(Kind::ToUtf8).collect();
    check_random_chunkings(&jobs(&reading, &POLICIES, &[0]), 20_000, |rng, _| {
        (0..rng.below(20)).flat_map(|_| rng.pick(&BYTES)).copied().collect()
    });
    let writing: Vec<Kind> = charsets.map(Kind::FromUtf8).collect();
    check_random_chunkings(&jobs(&writing, &POLICIES_BUT_KEEP, &[0]), 20_000, |rng, _| {
        let piece =
            |rng: &mut Rng| if rng.one_in(20) { b"\xFF" } else { rng.pick(&TEXT).as_bytes() };
        (0..rng.below(20)).flat_map(|_| piece(rng)).copied().collect()
    });
}

#[test]
fn a_long_line_of_kanji_is_not_held_back() {
    let text = "日本語".repeat(U8X_STREAM_HOLD_BACK);
    for charset in U8X_CHARSET_SHIFT_JIS..=U8X_CHARSET_GB18030 {
        let encoded = Job(Kind::FromUtf8(charset), 0).evenly(text.as_bytes(), 1001, 64).output;
        assert_eq!(Job(Kind::ToUtf8(charset), 0).evenly(&encoded, 1001, 64), success(&text));
    }
}

#[test]
fn a_letter_waits_for_its_marks_on_the_way_to_a_legacy_charset() {
    let job = Job(Kind::FromUtf8(U8X_CHARSET_CP1251), U8X_REPLACE);
    assert_eq!(job.evenly("и\u{306}е\u{308}".as_bytes(), 1, 4).output, b"\xE9\xB8");
    check_limit(job, "и", "\u{301}");
}

#[test]
fn modes_that_need_the_whole_text_are_refused() {
    for job in [
        Job(Kind::ToUtf8(U8X_CHARSET_AUTO), 0),
        Job(Kind::ToUtf8(U8X_CHARSET_AUTO), U8X_BY_LINE),
        Job(Kind::ToUtf8(U8X_CHARSET_CP1251), U8X_BY_LINE),
        Job(Kind::ToUtf8(U8X_CHARSET_CP1251), U8X_UNLESS_UTF8),
        Job(Kind::FromUtf8(U8X_CHARSET_CP1251), U8X_BOM_MARKED),
    ] {
        assert_eq!(job.init(&mut vec![0; u8x_stream_size()]), U8X_ERR_UNSUPPORTED, "{job:x?}");
    }
}

#[test]
fn sanitizing_equals_one_call() {
    let allowing = U8X_ALLOW_PRIVATE_USE | U8X_ALLOW_UNASSIGNED;
    let modes = [0, U8X_NAME, U8X_BMP_ONLY, U8X_NAME | U8X_BMP_ONLY, allowing];
    let jobs = jobs(&[Kind::Sanitize], &POLICIES_BUT_KEEP, &modes);
    check_random_chunkings(&jobs, 40_000, |rng, _| random_text(rng));
}

#[test]
fn sanitizing_holds_marks_back_up_to_the_limit() {
    check_limit(Job(Kind::Sanitize, 0), "é", "\u{301}\u{316}");
}

#[test]
fn a_line_feed_releases_all_that_was_held_back() {
    let kinds = [
        Kind::Scrub,
        Kind::Case(U8X_CASE_LOWER),
        Kind::Case(U8X_CASE_TITLE),
        Kind::Normalize(U8X_NFC),
        Kind::Normalize(U8X_NFKC_CASEFOLD),
        Kind::Sanitize,
        Kind::ToUtf8(U8X_CHARSET_CP1251),
        Kind::FromUtf8(U8X_CHARSET_CP1251),
    ];
    let mut rng = Rng::new(8);
    for job in jobs(&kinds, &[U8X_REPLACE, U8X_DROP], &[0]) {
        for _ in 0..200 {
            let line = [random_text(&mut rng), b"\n".into()].concat();
            assert_eq!(
                Driver::new(job).feed(&line),
                job.at_once(&line),
                "{job:x?} on {}",
                line.escape_ascii()
            );
        }
    }
}

/// Greek upper case is left out: its runs are whole words.
#[test]
#[ignore = "needs the test data"]
fn real_text_passes_even_with_no_spaces_or_lines() {
    let modes = [U8X_CASE_UPPER, U8X_CASE_TITLE].map(Kind::Case);
    let mut all = jobs(&modes, &[0], &[0, U8X_LANG_LT]);
    all.extend([U8X_NFC, U8X_NFKD, U8X_NFKC_CASEFOLD].map(|form| Job(Kind::Normalize(form), 0)));
    all.extend(jobs(&[Kind::Sanitize], &[0], &[0, U8X_NAME]));
    all.push(Job(Kind::FromUtf8(U8X_CHARSET_CP1251), U8X_REPLACE));
    let languages = ["greek", "hindi", "thai", "korean", "chinese", "persian", "vietnamese"];
    let names = languages.map(|language| format!("mars-{language}"));
    let mut rng = Rng::new(9);
    for name in names.iter().map(String::as_str).chain(["lipsum-emoji"]) {
        let text = support::data(&format!("corpus/{name}.txt"));
        let text: String = text.chars().filter(|c| !c.is_ascii()).take(10_000).collect();
        for &job in &all {
            let streamed = Driver::new(job).run_randomly(text.as_bytes(), &mut rng);
            assert_eq!(streamed.failure, None, "{job:x?} on {name}");
            assert!(streamed == job.at_once(text.as_bytes()), "{job:x?} on {name}");
        }
    }
}

#[test]
fn validating_needs_no_output_buffer() {
    let job = Job(Kind::Validate, 0);
    assert_eq!(job.evenly("Привет".as_bytes(), 3, 0), success(""));
    assert_eq!(job.evenly(b"ab\xD0", 1, 0).failure, Some((U8X_ERR_INCOMPLETE, 2)));
}

#[test]
fn the_text_before_an_error_comes_first_and_the_error_stays() {
    let mut driver = Driver::new(Job(Kind::Scrub, U8X_STRICT));
    assert_eq!(driver.feed(b"one "), success("one "));
    let failure = (U8X_ERR_CUT_SHORT, 8);
    assert_eq!(
        driver.feed(b"two \xE2\x82!"),
        Outcome { failure: Some(failure), ..success("two ") }
    );
    assert_eq!(driver.step(Some((b"three", &mut 0)), 100), Err(failure));
    assert_eq!(driver.step(None, 100), Err(failure));
    assert_eq!(driver.run(b"anew", || 2, || 4), success("anew"));
}

#[test]
fn output_is_never_cut_inside_a_character() {
    let text = "aЖ€😀".repeat(300);
    for cap in U8X_STREAM_MIN_OUTPUT..20 {
        let (mut driver, mut index) = (Driver::new(Job(Kind::Scrub, 0)), 0);
        while index < text.len() {
            let bytes = driver.step(Some((text.as_bytes(), &mut index)), cap).unwrap();
            assert!(String::from_utf8(bytes).is_ok_and(|piece| !piece.is_empty()));
        }
    }
}

#[test]
fn offsets_go_past_four_gigabytes() {
    let (mut driver, chunk) = (Driver::new(Job(Kind::Validate, 0)), vec![b'a'; 1 << 20]);
    (0..4097).for_each(|_| assert_eq!(driver.feed(&chunk), success("")));
    assert_eq!(driver.feed(b"a\xFF").failure, Some((U8X_ERR_INVALID_BYTE, (4097 << 20) + 1)));
}
