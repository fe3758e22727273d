//! Times contenders in turns and keeps the best time of each, so that all meet the same
//! noise and the noise drops out.

use std::time::Duration;

use crate::contender::{Call, Contender, Scratch};

/// A timing shorter than this would measure the clock and the vector units waking up.
const SHORTEST_TIMING: Duration = Duration::from_micros(150);
const FEWEST_TIMINGS: u32 = 3;

struct Record {
    best: Duration,
    spent: Duration,
    timings: u32,
    repeats: u32,
}

/// The time that this thread has run. On a busy machine the wall clock would favour the quick,
/// since only a short timing escapes being interrupted.
fn processor_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live `timespec`.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    assert_eq!(status, 0, "this system has no clock for a thread's time");
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// For each entry, the seconds that its calls take. Together they run for about `budget`.
pub fn best_times(
    entries: &[(&Contender, &[Call])],
    scratch: &mut Scratch,
    budget: Duration,
) -> Vec<f64> {
    let choose = |index: usize| entries[index].0.choose_backend();
    let run = |index: usize| {
        entries[index].0.run(entries[index].1, scratch);
    };
    take_turns(entries.len(), budget, choose, run)
}

/// For each task, the seconds that it takes. Together they run for about `budget`.
pub fn best_times_of(tasks: &mut [&mut dyn FnMut()], budget: Duration) -> Vec<f64> {
    take_turns(tasks.len(), budget, |_| (), |index| tasks[index]())
}

fn take_turns(
    count: usize,
    budget: Duration,
    prepare: impl Fn(usize),
    mut run: impl FnMut(usize),
) -> Vec<f64> {
    let share = budget / count.max(1) as u32;
    let mut records: Vec<Record> = (0..count)
        .map(|_| Record { best: Duration::MAX, spent: Duration::ZERO, timings: 0, repeats: 1 })
        .collect();
    // The turn goes to whoever has had the least time, which spreads the few timings of a slow
    // contender over the same period as the many of a quick one.
    while let Some((record, index)) = records
        .iter_mut()
        .zip(0..)
        .filter(|(record, _)| record.spent < share || record.timings < FEWEST_TIMINGS)
        .min_by_key(|(record, _)| record.spent)
    {
        prepare(index);
        let start = processor_time();
        for _ in 0..record.repeats {
            run(index);
        }
        let elapsed = processor_time() - start;
        record.best = record.best.min(elapsed / record.repeats);
        record.spent += elapsed;
        record.timings += 1;
        if elapsed < SHORTEST_TIMING {
            record.repeats *= 2;
        }
    }
    records.iter().map(|record| record.best.as_secs_f64()).collect()
}
