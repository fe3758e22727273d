//! Words, line breaks and Russian in ASCII, against ICU4C and the crates.
//!
//! Usage: words [LIBRARY]

#![allow(clippy::undocumented_unsafe_blocks, reason = "each pointer comes with its length")]

use std::ffi::{CStr, c_char, c_int};
use std::hint::black_box;
use std::path::Path;
use std::ptr::null_mut;
use std::time::Duration;

use icu_segmenter::{LineSegmenter, WordSegmenter, WordSegmenterBorrowed};
use regex::Regex;
use u8x_bench::data::data;
use u8x_bench::library::{Library, Missing};
use u8x_bench::markdown::{figure, marked, print_heading, print_row};
use u8x_bench::stopwatch::best_times_of;
use unicode_segmentation::UnicodeSegmentation;

const BUDGET: Duration = Duration::from_millis(120);
/// Long enough that no branch is learnt.
const TEXT_BYTES: usize = 200_000;
/// The offsets that u8x stores in one call. The peers only count.
const CAP: usize = 1024;
const U8X_REPLACE: u32 = 1 << 5;

const PROSE: [(&str, &str); 4] =
    [("Russian", "ru"), ("German", "de"), ("French", "fr"), ("Greek", "el")];
const ARTICLES: [&str; 18] = [
    "arabic",
    "chinese",
    "czech",
    "english",
    "esperanto",
    "french",
    "german",
    "greek",
    "hebrew",
    "hindi",
    "japanese",
    "korean",
    "persian",
    "portuguese",
    "russian",
    "thai",
    "turkish",
    "vietnamese",
];

unsafe extern "C" {
    fn peer_icu_words(s: *const u8, len: usize) -> isize;
    fn peer_icu_line_breaks(s: *const u8, len: usize) -> isize;
    fn peer_icu_russian_to_ascii(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
}

struct Ours {
    words: unsafe extern "C" fn(*const u8, usize, *mut usize, *mut usize, usize) -> isize,
    line_breaks: unsafe extern "C" fn(*const u8, usize, *mut usize, *mut u8, usize) -> isize,
    scheme: unsafe extern "C" fn(*const c_char) -> c_int,
    to_ascii:
        unsafe extern "C" fn(c_int, *const u8, usize, *mut u8, usize, u32, *mut usize) -> isize,
}

impl Ours {
    fn load(library: &Library) -> Result<Self, Missing> {
        unsafe {
            Ok(Self {
                words: library.function("u8x_words")?,
                line_breaks: library.function("u8x_line_breaks")?,
                scheme: library.function("u8x_scheme")?,
                to_ascii: library.function("u8x_to_ascii")?,
            })
        }
    }
}

/// The number of segments that `store` finds, given the rest of the text and room for their ends.
fn walk(mut text: &[u8], mut store: impl FnMut(&[u8], *mut usize) -> isize) -> usize {
    let (mut ends, mut count) = ([0; CAP], 0);
    loop {
        let stored = store(text, ends.as_mut_ptr()) as usize;
        count += stored;
        if stored < CAP {
            return count;
        }
        text = &text[ends[CAP - 1]..];
    }
}

/// One input's speeds, in bytes a second.
struct Race {
    ours: f64,
    peer: f64,
    peer_name: &'static str,
}

type Runner<'a> = (&'static str, &'a mut dyn FnMut() -> usize);

impl Race {
    /// The first runner is ours, and must give the number that is `expected`, if any is.
    fn run(text: &str, expected: Option<usize>, runners: &mut [Runner]) -> Self {
        assert!(
            expected.is_none_or(|number| number == runners[0].1()),
            "u8x differs from its referee"
        );
        let mut tasks: Vec<_> =
            runners.iter_mut().map(|(_, run)| || _ = black_box(run())).collect();
        let mut tasks: Vec<&mut dyn FnMut()> = tasks.iter_mut().map(|task| task as _).collect();
        let times = best_times_of(&mut tasks, BUDGET);
        let best = (1..times.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).expect("a peer");
        let speed = |index: usize| text.len() as f64 / times[index];
        Self { ours: speed(0), peer: speed(best), peer_name: runners[best].0 }
    }

    fn ratio(&self) -> f64 {
        self.ours / self.peer
    }

    fn print(&self, job: &str, input: &str, target: f64) {
        let ratio = marked(format!("{}x", figure(self.ratio())), self.ratio() < target);
        let (ours, peer) = (figure(self.ours / 1e6), figure(self.peer / 1e6));
        print_row([
            job.into(),
            input.into(),
            self.peer_name.into(),
            ours,
            peer,
            ratio,
            format!("{target}x"),
        ]);
    }
}

fn words(ours: &Ours, text: &str) -> Race {
    // `unicode_words` has another idea of a letter, which takes in some marks.
    let counts = Regex::new(r"[\pL\pN]").expect("a pattern");
    let expected = text.split_word_bounds().filter(|segment| counts.is_match(segment)).count();
    let mut starts = [0; CAP];
    let by_icu4x = |segmenter: WordSegmenterBorrowed| {
        segmenter
            .segment_str(text)
            .iter_with_word_type()
            .filter(|(_, kind)| kind.is_word_like())
            .count()
    };
    Race::run(
        text,
        Some(expected),
        &mut [
            ("u8x", &mut || {
                walk(text.as_bytes(), |rest, ends| unsafe {
                    (ours.words)(rest.as_ptr(), rest.len(), starts.as_mut_ptr(), ends, CAP)
                })
            }),
            ("unicode-segmentation", &mut || text.unicode_words().count()),
            ("ICU4X", &mut || {
                by_icu4x(WordSegmenter::new_for_non_complex_scripts(Default::default()))
            }),
            ("ICU4X neo", &mut || {
                by_icu4x(WordSegmenter::new_neo_for_non_complex_scripts(Default::default()))
            }),
            ("ICU4C", &mut || {
                unsafe { peer_icu_words(text.as_ptr(), text.len()) }.try_into().expect("ICU")
            }),
        ],
    )
}

fn line_breaks(ours: &Ours, text: &str) -> Race {
    let neo = LineSegmenter::new_neo_for_non_complex_scripts(Default::default());
    let stable = LineSegmenter::new_for_non_complex_scripts(Default::default());
    Race::run(
        text,
        Some(neo.segment_str(text).skip(1).count()),
        &mut [
            ("u8x", &mut || {
                walk(text.as_bytes(), |rest, ends| unsafe {
                    (ours.line_breaks)(rest.as_ptr(), rest.len(), ends, null_mut(), CAP)
                })
            }),
            ("ICU4X neo", &mut || neo.segment_str(text).skip(1).count()),
            ("ICU4X", &mut || stable.segment_str(text).count()),
            ("unicode-linebreak", &mut || unicode_linebreak::linebreaks(text).count()),
            ("ICU4C", &mut || {
                unsafe { peer_icu_line_breaks(text.as_ptr(), text.len()) }.try_into().expect("ICU")
            }),
        ],
    )
}

/// The crates have no schemes, so it is the general table that is held to `any_ascii`.
fn to_ascii(ours: &Ours, scheme: &CStr, text: &str) -> Race {
    let (mut room, mut icu_room) = (vec![0; 2 * text.len()], vec![0; 2 * text.len()]);
    let mut spell = |scheme: &CStr| unsafe {
        let (scheme, dst) = ((ours.scheme)(scheme.as_ptr()), room.as_mut_ptr());
        (ours.to_ascii)(scheme, text.as_ptr(), text.len(), dst, room.len(), U8X_REPLACE, null_mut())
            as usize
    };
    assert_eq!(spell(c""), any_ascii::any_ascii(text).len(), "u8x differs from any_ascii");
    Race::run(
        text,
        None,
        &mut [
            ("u8x", &mut || spell(scheme)),
            ("any_ascii", &mut || any_ascii::any_ascii(text).len()),
            ("deunicode", &mut || deunicode::deunicode(text).len()),
            ("ICU4C", &mut || {
                unsafe {
                    peer_icu_russian_to_ascii(
                        text.as_ptr(),
                        text.len(),
                        icu_room.as_mut_ptr(),
                        icu_room.len(),
                    )
                }
                .try_into()
                .expect("ICU")
            }),
        ],
    )
}

/// Whole lines from the start of a file of the data folder.
fn start_of(file: &str) -> String {
    let mut len = 0;
    let fits = |line: &&str| {
        len += line.len();
        len <= TEXT_BYTES
    };
    data(file).split_inclusive('\n').take_while(fits).collect()
}

/// Prints a row for each language's prose, one for all the articles, and one for the worst of them.
fn print_job(job: &str, race: impl Fn(&str) -> Race, on_prose: f64, on_markup: f64) {
    for (language, code) in PROSE {
        race(&start_of(&format!("sentences/{code}.txt"))).print(
            job,
            &format!("{language} prose"),
            on_prose,
        );
    }
    let articles = ARTICLES.map(|name| (name, race(&start_of(&format!("corpus/mars-{name}.txt")))));
    let mean = |speed: fn(&Race) -> f64| {
        articles.len() as f64 / articles.iter().map(|(_, race)| 1.0 / speed(race)).sum::<f64>()
    };
    let all = Race {
        ours: mean(|race| race.ours),
        peer: mean(|race| race.peer),
        peer_name: "each one's best",
    };
    all.print(job, "markup in 18 languages", on_markup);
    let (name, worst) =
        articles.iter().min_by(|a, b| a.1.ratio().total_cmp(&b.1.ratio())).expect("a race");
    worst.print(job, &format!("the worst of those, mars-{name}"), 1.0);
}

fn main() -> Result<(), String> {
    let path = std::env::args().nth(1).unwrap_or("dist/libu8x.so".into());
    let library = Library::open(Path::new(&path))?;
    let ours = Ours::load(&library).map_err(|name| format!("{path} lacks {}", name.0))?;

    println!("## Words, line breaks and ASCII\n");
    println!("In MB/s. u8x validates and stores every offset; the peers only count.\n");
    let columns = ["u8x", "Peer", "Ratio", "Target"];
    print_heading(&["Job", "Text", "Best peer"], columns.into_iter().map(String::from));
    print_job("words", |text| words(&ours, text), 8.0, 8.0);
    print_job("line breaks", |text| line_breaks(&ours, text), 5.0, 1.5);
    let russian = start_of("sentences/ru.txt");
    for (name, scheme) in
        [("general", c""), ("ru-icao", c"ru-icao"), ("ru-gost", c"ru-gost"), ("ru-bgn", c"ru-bgn")]
    {
        to_ascii(&ours, scheme, &russian).print(&format!("to ASCII, {name}"), "Russian prose", 4.0);
    }
    println!();
    Ok(())
}
