//! Comparing, sort keys and sorting against ICU4C, on words drawn from natural sentences.
//!
//! Usage: collate [LIBRARY]

#![allow(clippy::undocumented_unsafe_blocks, reason = "each pointer comes with its length")]

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use u8x_bench::data::data;
use u8x_bench::library::{Library, Missing};
use u8x_bench::markdown::{figure, marked, print_heading, print_row};
use u8x_bench::peers::icu;
use u8x_bench::stopwatch::best_times_of;

const WORDS: usize = 100_000;
const BUDGET: Duration = Duration::from_millis(600);

const RUSSIAN: &str = "sentences/ru.txt";
const GERMAN: &str = "sentences/de.txt";
const CZECH: &str = "sentences/cs.txt";
const VIETNAMESE: &str = "sentences-world/vi.txt";

const INPUTS: [(&str, &CStr, &[&str]); 5] = [
    ("Russian", c"ru", &[RUSSIAN]),
    ("German", c"de", &[GERMAN]),
    ("Czech", c"cs", &[CZECH]),
    ("Vietnamese", c"vi", &[VIETNAMESE]),
    ("mixed", c"", &[RUSSIAN, GERMAN, CZECH, VIETNAMESE, "sentences/el.txt", "sentences/fr.txt"]),
];

type Icu = *const c_void;
type Starts = *const *const u8;

unsafe extern "C" {
    fn icu_collator_open(locale: *const c_char) -> Icu;
    fn icu_collate(icu: Icu, a: *const u8, a_len: usize, b: *const u8, b_len: usize) -> c_int;
    fn icu_sort_key(icu: Icu, s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
    fn icu_sort_by_comparing(
        icu: Icu,
        strings: Starts,
        lengths: *const usize,
        count: usize,
        order: *mut usize,
    );
    fn icu_sort_by_keys(
        icu: Icu,
        strings: Starts,
        lengths: *const usize,
        count: usize,
        order: *mut usize,
        keys: *mut u8,
        cap: usize,
    );
}

struct Ours {
    locale: unsafe extern "C" fn(*const c_char) -> c_int,
    collate:
        unsafe extern "C" fn(c_int, *const u8, usize, *const u8, usize, u32, *mut c_int) -> c_int,
    sort_key: unsafe extern "C" fn(c_int, *const u8, usize, *mut u8, usize, u32) -> isize,
    sort: unsafe extern "C" fn(
        c_int,
        Starts,
        *const usize,
        usize,
        *mut usize,
        *mut u8,
        usize,
        u32,
    ) -> c_int,
}

impl Ours {
    fn load(library: &Library) -> Result<Self, Missing> {
        unsafe {
            Ok(Self {
                locale: library.function("u8x_locale")?,
                collate: library.function("u8x_collate")?,
                sort_key: library.function("u8x_sort_key")?,
                sort: library.function("u8x_sort")?,
            })
        }
    }
}

/// Words drawn evenly from the files' vocabularies, one a line.
fn draw_words(files: &[&str]) -> String {
    let texts: Vec<String> = files.iter().map(|file| data(file)).collect();
    let words = texts
        .iter()
        .map(|text| text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()));
    let vocabularies: Vec<Vec<&str>> =
        words.map(|words| Vec::from_iter(BTreeSet::from_iter(words))).collect();
    let mut seed = 1_u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    };
    let draw = |_| {
        let vocabulary = &vocabularies[below(vocabularies.len())];
        vocabulary[below(vocabulary.len())]
    };
    (0..WORDS).map(draw).collect::<Vec<_>>().join("\n")
}

/// One language's words, and both libraries set up for it.
struct Contest<'a> {
    name: &'a str,
    ours: &'a Ours,
    locale: c_int,
    icu: Icu,
}

impl Contest<'_> {
    /// `times` are ours and then the peer's, in seconds; `scale` makes them the row's unit.
    fn report(&self, job: &str, times: &[f64], scale: f64, target: Option<f64>) {
        let peer = times[1..].iter().copied().fold(f64::MAX, f64::min);
        let ratio = marked(
            format!("{}x", figure(peer / times[0])),
            target.is_some_and(|target| peer / times[0] < target),
        );
        let figures = [
            figure(times[0] * scale),
            figure(peer * scale),
            ratio,
            target.map_or(String::new(), |target| format!("{target}x")),
        ];
        print_row([job.into(), self.name.into()].into_iter().chain(figures));
    }

    fn compare(&self, job: &str, words: &[&str], target: Option<f64>) {
        let ours = |pair: &[&str]| unsafe {
            let mut order = 2;
            (self.ours.collate)(
                self.locale,
                pair[0].as_ptr(),
                pair[0].len(),
                pair[1].as_ptr(),
                pair[1].len(),
                0,
                &mut order,
            );
            order
        };
        let peer = |pair: &[&str]| unsafe {
            icu_collate(self.icu, pair[0].as_ptr(), pair[0].len(), pair[1].as_ptr(), pair[1].len())
        };
        assert!(
            words.windows(2).all(|pair| ours(pair) == peer(pair)),
            "{}: the orders differ",
            self.name
        );
        let mut run_ours = || _ = black_box(words.windows(2).map(ours).sum::<c_int>());
        let mut run_peer = || _ = black_box(words.windows(2).map(peer).sum::<c_int>());
        let times = best_times_of(&mut [&mut run_ours, &mut run_peer], BUDGET);
        self.report(job, &times, 1e9 / words.len() as f64, target);
    }

    /// Returns the length of our keys against the peer's.
    fn keys(&self, words: &[&str]) -> f64 {
        let (mut our_key, mut peer_key, mut our_bytes, mut peer_bytes) =
            ([0; 1024], [0; 1024], 0, 0);
        let mut ours = |word: &&str| unsafe {
            (self.ours.sort_key)(
                self.locale,
                word.as_ptr(),
                word.len(),
                our_key.as_mut_ptr(),
                our_key.len(),
                0,
            )
        };
        let mut peer = |word: &&str| unsafe {
            icu_sort_key(self.icu, word.as_ptr(), word.len(), peer_key.as_mut_ptr(), peer_key.len())
        };
        let mut run_ours = || our_bytes = words.iter().map(&mut ours).sum();
        let mut run_peer = || peer_bytes = words.iter().map(&mut peer).sum();
        let times = best_times_of(&mut [&mut run_ours, &mut run_peer], BUDGET);
        self.report("sort key, ns", &times, 1e9 / words.len() as f64, Some(5.0));
        our_bytes as f64 / peer_bytes as f64
    }

    /// Returns the order.
    fn sort(&self, words: &[&str]) -> Vec<usize> {
        let (strings, lengths): (Vec<_>, Vec<_>) =
            words.iter().map(|word| (word.as_ptr(), word.len())).unzip();
        let (strings, lengths, count) = (strings.as_ptr(), lengths.as_ptr(), words.len());
        let [mut ours, mut by_comparing, mut by_keys] = [(); 3].map(|()| vec![0; count]);
        let (mut scratch, mut keys) = (vec![0; count * 32 + 8], vec![0; count * 128]);
        let mut run_ours = || unsafe {
            (self.ours.sort)(
                self.locale,
                strings,
                lengths,
                count,
                ours.as_mut_ptr(),
                scratch.as_mut_ptr(),
                scratch.len(),
                0,
            );
        };
        let mut run_comparing = || unsafe {
            icu_sort_by_comparing(self.icu, strings, lengths, count, by_comparing.as_mut_ptr())
        };
        let mut run_keys = || unsafe {
            icu_sort_by_keys(
                self.icu,
                strings,
                lengths,
                count,
                by_keys.as_mut_ptr(),
                keys.as_mut_ptr(),
                keys.len(),
            )
        };
        let times = best_times_of(&mut [&mut run_ours, &mut run_comparing, &mut run_keys], BUDGET);
        assert!(ours == by_comparing && ours == by_keys, "{}: the orders differ", self.name);
        self.report("sort, ms", &times, 1e3, Some(3.0));
        ours
    }
}

fn main() -> Result<(), String> {
    let path = std::env::args().nth(1).unwrap_or("dist/libu8x.so".into());
    let ours = Ours::load(&Library::open(Path::new(&path))?)
        .map_err(|name| format!("{path} lacks {}", name.0))?;

    println!("## Alphabetical order\n");
    println!(
        "{WORDS} words, against ICU4C {} with each locale's defaults. It sorts by comparing",
        icu::version()
    );
    println!(
        "or by keys, whichever is faster. Neighbours are different words that sort side by side.\n"
    );
    print_heading(
        &["Job", "Words"],
        ["u8x", "ICU4C", "Ratio", "Target"].into_iter().map(String::from),
    );
    let mut key_lengths = Vec::new();
    for (name, tag, files) in INPUTS {
        let (locale, icu) =
            unsafe { ((ours.locale)(tag.as_ptr()), icu_collator_open(tag.as_ptr())) };
        assert!(locale >= 0 && !icu.is_null(), "no order for {name}");
        let (contest, text) = (Contest { name, ours: &ours, locale, icu }, draw_words(files));
        let words: Vec<&str> = text.lines().collect();
        contest.compare("compare at random, ns", &words, Some(2.0));
        let length = contest.keys(&words);
        key_lengths.push(format!("{name} {}", marked(figure(length), length > 1.2)));
        let mut sorted: Vec<&str> =
            contest.sort(&words).into_iter().map(|index| words[index]).collect();
        sorted.dedup();
        contest.compare("compare neighbours, ns", &sorted, None);
    }
    println!("\nThe length of the keys against ICU's (at most 1.2): {}.\n", key_lengths.join(", "));
    Ok(())
}
