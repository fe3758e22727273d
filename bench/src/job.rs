//! The work of one timing.

use std::ops::Range;

use crate::contender::Call;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Bulk,
    /// Strings of about this many bytes of UTF-8.
    Short(usize),
}

/// All the calls of one timing, with their texts side by side in memory.
pub struct Job {
    pub shape: Shape,
    bytes: Vec<u8>,
    calls: Vec<(Range<usize>, String)>,
}

impl Job {
    pub fn new(shape: Shape) -> Self {
        Self { shape, bytes: Vec::new(), calls: Vec::new() }
    }

    /// A single call.
    pub fn of(text: &[u8], needle: String) -> Self {
        Self { shape: Shape::Bulk, bytes: text.to_vec(), calls: vec![(0..text.len(), needle)] }
    }

    /// Adds a call on `text` for each needle.
    pub fn push(&mut self, text: &[u8], needles: Vec<String>) {
        let range = self.bytes.len()..self.bytes.len() + text.len();
        self.bytes.extend_from_slice(text);
        self.calls.extend(needles.into_iter().map(|needle| (range.clone(), needle)));
    }

    pub fn calls(&self) -> Vec<Call<'_>> {
        let numbered = self.calls.iter().enumerate();
        numbered
            .map(|(number, (range, needle))| {
                let text = &self.bytes[range.clone()];
                Call {
                    number,
                    text,
                    valid_text: simdutf8::basic::from_utf8(text).ok(),
                    needle: needle.as_bytes(),
                    start: bytecount::num_chars(text).saturating_sub(1),
                }
            })
            .collect()
    }
}
