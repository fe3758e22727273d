//! Choosing the bytes of a needle that the vector filter looks for.

use super::kernel::{Filter, Probe, REACH};
use crate::Language;
use crate::compare::table::VARIANTS;
use crate::compare::{Comparison, Folded};

/// A filter that passes every place where `needle`, a key of about `len` bytes, may match
/// ordinary characters.
///
/// The probes are the last bytes of the first character, the last within reach, and one between.
/// A last letter that would need an alarm, as `s` does, is left out if enough come before it.
#[inline(always)]
pub(super) fn filter_for(mut needle: Folded, len: usize, comparison: Comparison) -> Filter {
    const ENOUGH: usize = 4;
    let is_turkish = comparison.language == Language::Turkish;
    let (mut probes, mut end, mut count) = ([Probe::ANY; 3], 0, 0);
    // A character that folds to several covers two neighbours in the needle, or one of its ends.
    let (mut alarms, mut begun) = (0, u8::MAX);
    while let Some(unit) = needle.next() {
        let (unit_len, last_byte) = unit.len_and_last_byte();
        let start = end;
        end += unit_len;
        let variants =
            unit.char().filter(|_| comparison.ignore_case).map_or(0, |c| VARIANTS.get(c));
        let [free_bits, whole, leading, trailing] = variants.to_le_bytes();
        alarms |= begun & trailing;
        // Turkish folds I, which is one byte, to ı, which is two: too often for an alarm.
        if end > REACH
            || is_turkish && unit.code == u32::from('ı')
            || count >= ENOUGH && whole | leading != 0 && needle.is_finished()
        {
            return Filter { probes, alarms };
        }
        let probe = Probe::new(end - 1, last_byte, free_bits);
        probes = [
            if start == 0 { probe } else { probes[0] },
            if 2 * start < len.min(REACH) { probe } else { probes[1] },
            probe,
        ];
        // In Turkish, i is the whole folding of İ.
        alarms |= whole | if is_turkish { leading } else { 0 };
        (begun, count) = (leading, count + 1);
    }
    Filter { probes, alarms: alarms | begun }
}
