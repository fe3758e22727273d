//! Text that is hard to cut into grapheme clusters, and where `unicode-segmentation` cuts it.

use unicode_segmentation::UnicodeSegmentation;

use super::{Rng, data, std_pieces};

/// Characters that the rules of UAX #29 tie together, a group for each rule, in several byte lengths.
const GROUPS: &[&str] = &[
    "abc 1#",
    "\r\n\t\0\x7F\u{85}\u{AD}\u{200B}\u{2028}\u{E0001}a",
    "иe\u{301}\u{306}\u{483}\u{20E3}\u{1D165}\u{E0100}ж",
    "कषत\u{94D}\u{94D}\u{93C}\u{93E}\u{200C}\u{200D}अ\u{1CF5}\u{11A3A}\u{11A0B}",
    "\u{1100}\u{1161}\u{11A8}가각한\u{A960}\u{D7B0}\u{D7CB}\u{16D63}",
    "👩👍❤⌚©#\u{200D}\u{200D}\u{FE0F}\u{FE0E}\u{1F3FD}\u{E0067}☝",
    "🇰🇿🇺",
    "1#\u{FE0F}\u{20E3}a",
    "\u{600}\u{605}\u{D4E}\u{110BD}ب\u{64E}",
    "日本かナ\u{3099}、\u{FF9E}Ａｱ\u{17D8}𠀀",
    "กน\u{E33}\u{E49}—\u{FFFD}",
];

impl Rng {
    /// Valid text of about `len` bytes, in runs from a few groups of interacting characters.
    pub fn clusters(&mut self, len: usize) -> String {
        let groups = [(); 3].map(|()| Vec::from_iter(self.pick(GROUPS).chars()));
        let (switch, repeat) = (self.pick(&[1, 6, 60]), self.pick(&[10, 300]));
        let (mut text, mut group) = (String::new(), &groups[0]);
        while text.len() < len {
            if self.one_in(switch) {
                group = &groups[self.below(groups.len())];
            }
            let times = if self.one_in(repeat) { self.below(len.min(80)) } else { 1 };
            text.extend(std::iter::repeat_n(self.pick(group), times));
        }
        text
    }

    /// Up to about `most` bytes of such text or of any other, often with bad bytes.
    pub fn rough_clusters(&mut self, most: usize) -> Vec<u8> {
        let len = self.below(most + 1);
        if self.one_in(4) {
            return self.bytes(len);
        }
        let mut bytes = self.clusters(len).into_bytes();
        for _ in 0..self.pick(&[0, 0, 1, 5]) {
            let at = self.below(bytes.len() + 1);
            bytes.insert(at, self.pick(b"\x80\xBF\xCC\xE2\xF0\xFF"));
        }
        bytes
    }
}

/// The clusters of `text`, with each ill-formed subpart taken for U+FFFD.
pub fn oracle_clusters(text: &[u8]) -> Vec<&[u8]> {
    let (mut pieces, mut rest) = (std_pieces(text).into_iter(), text);
    let take = |cluster: &str| {
        let len: usize = pieces.by_ref().take(cluster.chars().count()).map(<[u8]>::len).sum();
        rest.split_off(..len).unwrap()
    };
    String::from_utf8_lossy(text).graphemes(true).map(take).collect()
}

/// 0, and the offset at which each piece ends.
pub fn boundaries(pieces: &[&[u8]]) -> Vec<usize> {
    let mut offsets = vec![0];
    for piece in pieces {
        offsets.push(offsets[offsets.len() - 1] + piece.len());
    }
    offsets
}

/// Each entry of `emoji-test.txt` with its status, such as `fully-qualified`.
pub fn emoji_tests() -> Vec<(String, String)> {
    let file = data("ucd/emoji-test.txt");
    let parse = |line: &str| {
        let (numbers, status) = line.split_once('#')?.0.split_once(';')?;
        let decode = |hex| char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap();
        Some((numbers.split_whitespace().map(decode).collect(), status.trim().to_owned()))
    };
    let entries: Vec<_> = file.lines().filter_map(parse).collect();
    assert!(entries.len() > 5000);
    entries
}
