//! Streams give what the one-shot functions give, however the text and the output are cut.

mod driver;
#[path = "../support/mod.rs"]
mod support;

use driver::{Driver, Job, Kind, Outcome};
use support::Rng;
use u8x::ffi::*;

const POLICIES: [u32; 4] = [U8X_STRICT, U8X_REPLACE, U8X_KEEP, U8X_DROP];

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
            text.extend(b"word word");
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
