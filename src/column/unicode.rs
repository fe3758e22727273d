//! Judges the values that are valid UTF-8: whether they are meant so, and whether they are garbled.

use super::excerpt::{self, excerpts};
use super::legacy::{Expectation, LegacyText};
use super::misread::{count_layers, peel_start, peel_to_bytes};
use super::reading::Reading;
use super::sample::Sample;
use super::shape::{CERTAIN_CHARACTERS, CERTAINTY, Controls, PROOF, lead_of_utf8, wide_characters};
use super::verdict::{Judgement, Verdict};
use crate::charset::Charset::{self, *};
use crate::repair::repair;
use crate::{Policy, Writer};

/// What a connection or a column may have taken UTF-8 for, the commonest first.
const TAKEN_FOR: [Charset; 12] = [
    Cp1252, Cp1251, Cp1250, Iso8859_2, Koi8R, Koi8U, Iso8859_9, Cp1256, Cp1257, Cp866, Cp850,
    MacRoman,
];

/// Within so many bits either way, a value could be UTF-8 or legacy text.
const TOSS_UP: i32 = 2;

#[derive(Clone)]
pub(super) struct UnicodeText {
    sample: Sample,
    has_long_value: bool,
    /// The values with a novel excerpt. The other counts are of these.
    examined: u32,
    /// Those that have a layer, by the charset that it is in.
    layered: [u32; TAKEN_FOR.len()],
    /// Those of them that are certainly garbled.
    proved_layered: [u32; TAKEN_FOR.len()],
    /// Those that are garbled otherwise.
    garbled: u32,
    /// Those that are binary data, taken for Windows-1252.
    binary: u32,
    /// The bytes that the text stands for in Windows-1252, which may be text in another charset.
    as_western: LegacyText,
}

impl UnicodeText {
    pub fn new() -> Self {
        Self {
            sample: Sample::new(),
            has_long_value: false,
            examined: 0,
            layered: [0; _],
            proved_layered: [0; _],
            garbled: 0,
            binary: 0,
            as_western: LegacyText::new(),
        }
    }

    pub fn add(&mut self, value: &[u8]) {
        let (mut western_layers, mut is_garbled) = (None, false);
        for excerpt in excerpts(value, true) {
            if self.sample.notice(excerpt, true) {
                self.sample.keep(excerpt);
                is_garbled = is_garbled || needs_repair(excerpt);
                let layers = western_layers.get_or_insert_with(|| layers_above_western(value));
                layers.inspect(|&layers| self.add_as_western(excerpt, layers));
            }
        }
        if western_layers.is_some() {
            self.examine(value, is_garbled);
        }
    }

    fn add_as_western(&mut self, excerpt: &[u8], layers: usize) {
        let room = &mut [0; excerpt::MAX_LEN];
        let mut bytes = Writer::new(room);
        if peel_to_bytes(excerpt, (Cp1252, layers), |byte| bytes.push_byte(byte)) {
            self.as_western.add(bytes.written());
        }
    }

    fn examine(&mut self, value: &[u8], is_garbled: bool) {
        self.examined += 1;
        self.has_long_value |= wide_characters(value) == CERTAIN_CHARACTERS;
        if Controls::of(value) == Controls::Binary && is_widened_noise(value) {
            self.binary += 1;
            return;
        }
        let mut is_explained = false;
        for (index, taken_for) in TAKEN_FOR.into_iter().enumerate() {
            if count_layers(value, taken_for) > 0 {
                let room = &mut [0; excerpt::MAX_LEN];
                let peeled = peel_start(value, (taken_for, 1), room);
                let is_proved = match wide_characters(peeled) {
                    CERTAIN_CHARACTERS => true,
                    // "220 В±10%" is good text.
                    ..3 if taken_for != Cp1252 => false,
                    _ => is_garbled && lead_of_utf8(peeled, taken_for) >= 0,
                };
                self.layered[index] += 1;
                self.proved_layered[index] += u32::from(is_proved);
                is_explained = true;
            }
        }
        self.garbled += u32::from(is_garbled && !is_explained);
    }

    fn leads(&self, rival: Charset) -> impl Iterator<Item = i32> {
        self.sample.excerpts().map(move |excerpt| lead_of_utf8(excerpt, rival))
    }

    /// By how many bits the values together are likelier as UTF-8 than as `rival`.
    pub fn lead_over(&self, rival: Charset) -> i32 {
        if self.has_long_value { CERTAINTY } else { self.leads(rival).sum() }
    }

    /// Among values in `legacy`: whether some are UTF-8, and whether each can be told.
    pub fn judge_among(&self, legacy: Charset) -> Option<Judgement> {
        // In East Asian charsets, one short word in fifty is valid by chance.
        let proof = if legacy.is_single_byte() { PROOF } else { 2 * PROOF };
        let is_proved = self.has_long_value || self.leads(legacy).any(|lead| lead >= proof);
        let is_unclear = || self.leads(legacy).any(|lead| lead.abs() < TOSS_UP);
        is_proved.then(|| if is_unclear() { Judgement::Mixed } else { Judgement::Other })
    }

    /// What became of the text before it was stored, given that it is UTF-8.
    pub fn judge(&self, neighbour: Option<Charset>) -> Verdict {
        let as_it_is = Reading::of(Utf8);
        if self.binary > 0 {
            return Verdict::new(Judgement::Doubtful, Reading::misread(Binary, Cp1252));
        }
        let expected = Expectation { declared: Some(Cp1252), is_deliberate: true, neighbour };
        let western = self.as_western.judge(expected);
        match western.map(|found| (found.judgement, found.charset, found.stranger)) {
            Some((judgement, actual, stranger)) if actual != Cp1252 && actual != Binary => {
                let reading = Reading::misread(actual, Cp1252);
                return match stranger {
                    Some(_) => Verdict::new(Judgement::Mixed, Reading { utf8: true, ..reading }),
                    None => Verdict::new(judgement, reading),
                };
            }
            _ => {}
        }
        match self.judge_layers() {
            Some(verdict) => verdict,
            None if self.garbled > 0 => {
                Verdict::new(Judgement::Mixed, Reading { garbled: true, ..as_it_is })
            }
            None => Verdict::new(Judgement::Declared, as_it_is),
        }
    }

    fn judge_layers(&self) -> Option<Verdict> {
        let evidence = |&index: &usize| (self.proved_layered[index], self.layered[index]);
        let best = (0..TAKEN_FOR.len()).rev().max_by_key(evidence)?;
        let (taken_for, is_everywhere) = (TAKEN_FOR[best], self.layered[best] == self.examined);
        let reading = Reading { utf8: !is_everywhere, ..Reading::misread(Utf8, taken_for) };
        let is_likely = || {
            let room = &mut [0; excerpt::MAX_LEN];
            let peeled = peel_start(self.sample.text(), (taken_for, 1), room);
            (taken_for == Cp1252 || wide_characters(peeled) > 1)
                && lead_of_utf8(peeled, taken_for) >= PROOF
        };
        match self.proved_layered[best] {
            0 if self.examined > 0 && is_everywhere && is_likely() => {
                Some(Verdict::new(Judgement::Doubtful, reading))
            }
            0 => None,
            _ => Some(Verdict::new(Judgement::Other, reading)),
        }
    }
}

fn needs_repair(excerpt: &[u8]) -> bool {
    repair(excerpt, Policy::Keep, &mut Writer::new(&mut [])).is_ok_and(|steps| !steps.is_empty())
}

/// The layers of `value`, if all the characters under them are in Windows-1252.
fn layers_above_western(value: &[u8]) -> Option<usize> {
    let layers = count_layers(value, Cp1252);
    // A layer over a letter or two may be chance, and what is under it noise.
    let is_clear = layers == 0 || wide_characters(value) == CERTAIN_CHARACTERS;
    (is_clear && peel_to_bytes(value, (Cp1252, layers), drop)).then_some(layers)
}

/// Whether `value` stands for bytes of which many are high, as in a picture.
fn is_widened_noise(value: &[u8]) -> bool {
    let (mut all, mut high) = (0, 0);
    let count = |byte: u8| (all, high) = (all + 1, high + usize::from(!byte.is_ascii()));
    peel_to_bytes(value, (Cp1252, 0), count) && 5 * high >= all
}
