//! Seeded random text.

/// Sebastiano Vigna's SplitMix64.
pub struct Rng(u64);

/// Bytes at the edges of table 3-7's ranges.
const EDGE_BYTES: &[u8] =
    b"\x00\x7F\x80\x8F\x90\x9F\xA0\xBF\xC0\xC1\xC2\xDF\xE0\xE1\xED\xEF\xF0\xF1\xF4\xF5\xF8\xFE\xFF";

/// Scripts and blocks that take different paths through the kernels.
const RANGES: &[(u32, u32)] = &[
    (0x20, 0x7E),
    (0x20, 0x7E),
    (0, 0xFF),
    (0x100, 0x2FF),
    (0x300, 0x36F),
    (0x370, 0x3FF),
    (0x400, 0x45F),
    (0x400, 0x58F),
    (0x590, 0x7FF),
    (0x900, 0x97F),
    (0xE00, 0x11FF),
    (0x1E00, 0x1FFF),
    (0x2000, 0x21FF),
    (0x2C00, 0x30FF),
    (0x4E00, 0xD7FF),
    (0xF900, 0xFFFF),
    (0x1_0400, 0x1_04FF),
    (0x1_F1E6, 0x1_F64F),
    (0, 0x10_FFFF),
];

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Up to `most` characters of `alphabet`.
    pub fn string_of(&mut self, alphabet: &[char], most: usize) -> String {
        (0..self.below(most + 1)).map(|_| self.pick(alphabet)).collect()
    }

    /// Valid text of exactly `len` bytes, in runs from a few scripts.
    pub fn text(&mut self, len: usize) -> String {
        let scripts = [RANGES[0], self.pick(RANGES), self.pick(RANGES)];
        let run_length = self.pick(&[2, 8, 100]);
        let (mut text, mut script) = (String::new(), self.pick(&scripts));
        while text.len() < len {
            if self.one_in(run_length) {
                script = self.pick(&scripts);
            }
            let c =
                char::from_u32(script.0 + self.below((script.1 - script.0 + 1) as usize) as u32);
            text.push(c.filter(|c| text.len() + c.len_utf8() <= len).unwrap_or('x'));
        }
        text
    }

    /// Exactly `len` bytes: valid text, or text with little or much damage.
    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = self.text(len + 3).into_bytes();
        bytes.truncate(len);
        for _ in 0..self.pick(&[0, 1, 1, 3, len]).min(len) {
            let at = self.below(len);
            bytes[at] = self.pick(EDGE_BYTES);
        }
        bytes
    }
}
