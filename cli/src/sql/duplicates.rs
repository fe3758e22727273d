//! Finds the repeated ones among any number of numbers, in bounded memory: an external merge sort.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

/// 16 MiB of numbers.
const RUN: usize = 1 << 20;

pub struct Duplicates {
    run_length: usize,
    latest: Vec<u128>,
    /// Temporary files of `run_length` sorted numbers each.
    runs: Vec<File>,
}

impl Default for Duplicates {
    fn default() -> Self {
        Self { run_length: RUN, latest: Vec::new(), runs: Vec::new() }
    }
}

type Run = Box<dyn Iterator<Item = io::Result<u128>>>;

impl Duplicates {
    pub fn add(&mut self, number: u128) -> io::Result<()> {
        self.latest.push(number);
        if self.latest.len() == self.run_length {
            self.latest.sort_unstable();
            let mut file = BufWriter::new(tempfile::tempfile()?);
            self.latest.drain(..).try_for_each(|number| file.write_all(&number.to_ne_bytes()))?;
            file.rewind()?;
            self.runs.push(file.into_inner()?);
        }
        Ok(())
    }

    /// Passes `repeated` each number that was added before, in ascending order.
    pub fn finish(mut self, mut repeated: impl FnMut(u128)) -> io::Result<()> {
        self.latest.sort_unstable();
        let read = |file| -> Run {
            let (mut file, mut bytes) = (BufReader::new(file), [0; 16]);
            let next = move |_| file.read_exact(&mut bytes).map(|()| u128::from_ne_bytes(bytes));
            Box::new((0..self.run_length).map(next))
        };
        let mut runs: Vec<_> = self.runs.into_iter().map(read).collect();
        runs.push(Box::new(self.latest.into_iter().map(Ok)));

        let mut heads = BinaryHeap::new();
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(run.next().transpose()?.map(|number| Reverse((number, index))));
        }
        let mut last = None;
        while let Some(Reverse((number, index))) = heads.pop() {
            if last.replace(number) == Some(number) {
                repeated(number);
            }
            heads.extend(runs[index].next().transpose()?.map(|number| Reverse((number, index))));
        }
        Ok(())
    }
}

#[test]
fn repeats_are_found_within_and_across_runs() {
    let mut duplicates = Duplicates { run_length: 4, ..Duplicates::default() };
    for number in [9, 3, 3, 1, 8, 7, 6, 5, 4, 9, 2, 0, 9, 10] {
        duplicates.add(number).unwrap();
    }
    let mut repeated = Vec::new();
    duplicates.finish(|number| repeated.push(number)).unwrap();
    assert_eq!(repeated, [3, 9, 9]);
}
