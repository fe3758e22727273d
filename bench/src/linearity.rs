//! Shows that ten times the input costs ten times the time, on ordinary text and on the texts
//! that make simple algorithms quadratic.

use std::time::Duration;

use crate::contender::{Backend, Scratch};
use crate::job::Job;
use crate::library::{Library, Missing};
use crate::markdown;
use crate::rows::Operation;
use crate::stopwatch::best_times;

const SMALL: usize = 100_000;
const LARGE: usize = 10 * SMALL;
/// Quadratic time would give 100; leaving a cache can give more than 10.
const WORST_LINEAR_RATIO: f64 = 20.0;

const OPERATIONS: [(&str, Operation); 19] = [
    ("length", Operation::Length),
    ("code-points", Operation::CodePoints),
    ("scrub", Operation::Scrub),
    ("lower", Operation::Lower),
    ("upper", Operation::Upper),
    ("title", Operation::Title),
    ("fold", Operation::Fold),
    ("nfc", Operation::Nfc),
    ("nfd", Operation::Nfd),
    ("nfkc", Operation::Nfkc),
    ("find", Operation::Find),
    ("find-canonical", Operation::FindCanonical),
    ("graphemes", Operation::Graphemes),
    ("width", Operation::Width),
    ("from-cp1251", Operation::FromCp1251),
    ("to-cp1251", Operation::ToCp1251),
    ("sanitize", Operation::Sanitize),
    ("skeleton", Operation::Skeleton),
    ("repair", Operation::Repair),
];

/// The names that select a row of this table.
pub fn keys() -> impl Iterator<Item = &'static str> {
    OPERATIONS.into_iter().map(|(key, _)| key)
}

/// Each kind of text, `count` characters long.
fn jobs(ordinary: &str, count: usize) -> [(&'static str, Job); 7] {
    let repeated = |pattern: &str| pattern.chars().cycle().take(count).collect::<String>();
    let job = |text: String| Job::of(text.as_bytes(), "сраМ".into());
    let bad_bytes: Vec<u8> = [0xFF, 0x80, 0xC0, 0xE2].into_iter().cycle().take(count).collect();
    // The needle grows with the text, or a search that takes their product would look linear.
    let half_needle = "Я".repeat(count / 500);
    [
        ("Ordinary", job(repeated(ordinary))),
        ("Bad bytes", Job::of(&bad_bytes, "сраМ".into())),
        // One cluster, with combining classes out of order, after a sigma that looks past them.
        ("Marks", job(format!("ΑΣ{}", repeated("\u{301}\u{316}\u{327}\u{345}")))),
        ("Flags", job(repeated("🇺🇦"))),
        ("Joined emoji", job(repeated("👩\u{200D}"))),
        ("Length-changing", job(repeated("ΐİȺßŉıﬃ"))),
        ("Near match", Job::of(repeated("я").as_bytes(), format!("{half_needle}Ю{half_needle}"))),
    ]
}

/// Prints the table, and returns a line for each miss.
pub fn print(
    library: &Library,
    backend: Backend,
    ordinary: &str,
    is_wanted: impl Fn(&str) -> bool,
    time: Option<Duration>,
) -> Result<Vec<String>, String> {
    let (small_jobs, large_jobs) = (jobs(ordinary, SMALL), jobs(ordinary, LARGE));
    println!("## Linear time\n");
    println!(
        "The time for {LARGE} characters over the time for {SMALL} ({}), then the milliseconds for \
         the former. Over {WORST_LINEAR_RATIO} is a miss.\n",
        backend.title()
    );
    markdown::print_heading(&["Operation"], small_jobs.iter().map(|(name, _)| name.to_string()));

    let mut misses = Vec::new();
    for (key, operation) in OPERATIONS.into_iter().filter(|(key, _)| is_wanted(key)) {
        let mut cells = vec![key.to_string()];
        let contender = match library.contender(operation, backend, true) {
            Ok(contender) => contender,
            Err(Missing(symbol)) => {
                markdown::print_row([key.into(), format!("skipped: no `{symbol}`")]);
                continue;
            }
        };
        for ((name, small), (_, large)) in small_jobs.iter().zip(&large_jobs) {
            let (small, large) = (small.calls(), large.calls());
            let mut scratch = Scratch::for_calls(&large);
            contender
                .fingerprints(&large, &mut scratch)
                .map_err(|code| format!("{key} fails with error {code} on the text \"{name}\""))?;
            let budget = time.unwrap_or(Duration::from_millis(40));
            let times =
                best_times(&[(&contender, &small), (&contender, &large)], &mut scratch, budget);
            let ratio = times[1] / times[0];
            let is_miss = ratio > WORST_LINEAR_RATIO;
            if is_miss {
                misses.push(format!(
                    "{key}, linear time on \"{name}\": {ratio:.1}x for ten times the input"
                ));
            }
            let ratio = markdown::marked(format!("{ratio:.1}x"), is_miss);
            cells.push(format!("{ratio}, {}", markdown::figure(times[1] * 1e3)));
        }
        markdown::print_row(cells);
    }
    println!();
    Ok(misses)
}
