//! Choosing the bytes of a needle that the vector filter looks for.

use crate::Language;
use crate::compare::{Folded, Options};
use crate::simd::kernels::search::{Filter, Probe, REACH};
use crate::tables::compare::VARIANTS;

/// A filter that passes every place where `needle`, a key, may match ordinary characters.
///
/// The probes are the last bytes of the first character, the last within reach, and one between.
#[inline]
pub(super) fn filter_for(needle: Folded, options: Options) -> Filter {
    let mut probes = [Probe::ANY; REACH];
    let (mut count, mut len, mut alarms) = (0, 0, 0);
    for unit in needle {
        let (unit_len, last_byte) = unit.len_and_last_byte();
        len += unit_len;
        // Turkish folds I, which is one byte, to ı, which is two: too often for an alarm.
        let may_shift = options.language == Language::Turkish && unit.code == u32::from('ı');
        if len > REACH || may_shift {
            break;
        }
        let variants = unit.char().filter(|_| options.ignore_case).map_or(0, |c| VARIANTS.get(c));
        let [free_bits, unit_alarms] = variants.to_le_bytes();
        probes[count % REACH] =
            Probe { offset: len as u8 - 1, free_bits, value: last_byte | free_bits };
        (count, alarms) = (count + 1, alarms | unit_alarms);
    }
    Filter {
        probes: [0, count / 2, count.saturating_sub(1)].map(|index| probes[index % REACH]),
        alarms,
    }
}
