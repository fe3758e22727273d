//! The upper halves of the single-byte charsets, read byte by byte from glibc's iconv.

use std::ffi::CString;
use std::ptr;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use crate::emit::{array, list};

/// The slots of the hash table that the encoder searches; see src/charset/page.rs.
const SLOTS: usize = 128;

/// A page lists the characters from here up apart from the others.
const FIRST_FAR: char = '\u{4000}';

/// The iconv names of the legacy charsets, in the order of `Charset`.
pub fn iconv_names() -> Vec<String> {
    let windows = (1250..=1258).map(|number| format!("CP{number}"));
    let others = ["KOI8-R", "KOI8-U", "CP866", "MAC-CYRILLIC", "RK1048", "PT154"].map(String::from);
    let iso = (1..=11).chain(13..=16).map(|part| format!("ISO-8859-{part}"));
    let later = ["CP437", "CP850", "CP852", "CP855", "CP874", "TIS-620", "MACINTOSH"];
    windows.chain(others).chain(iso).chain(later.map(String::from)).collect()
}

/// The characters of bytes 80 to FF. A hole in 80 to 9F is the C1 control of the same number.
pub fn high_half(iconv_name: &str) -> [Option<char>; 128] {
    std::array::from_fn(|index| {
        let byte = 0x80 + index as u8;
        match (iconv_name, byte) {
            // Here glibc departs from Apple's table, which browsers and Python follow.
            ("MACINTOSH", 0xC6) => Some('\u{2206}'),
            ("MACINTOSH", 0xF0) => Some('\u{F8FF}'),
            _ => iconv_char(iconv_name, &[byte]).or((byte < 0xA0).then_some(char::from(byte))),
        }
    })
}

/// The one character that `bytes` stand for.
pub fn iconv_char(iconv_name: &str, bytes: &[u8]) -> Option<char> {
    let name = CString::new(iconv_name).unwrap();
    let (mut input, mut output) = (bytes.to_vec(), [0u8; 4]);
    let (mut from, mut from_left) = (input.as_mut_ptr().cast(), input.len());
    let (mut to, mut to_left) = (output.as_mut_ptr().cast(), output.len());
    // SAFETY: the names end in NUL, each pointer comes with the length of its array, and the
    // descriptor is checked before use.
    unsafe {
        let descriptor = libc::iconv_open(c"UTF-32BE".as_ptr(), name.as_ptr());
        assert!(
            descriptor as isize != -1,
            "this iconv lacks {iconv_name}; the tables come from glibc's"
        );
        libc::iconv(descriptor, &mut from, &mut from_left, &mut to, &mut to_left);
        // CP1255 and CP1258 hold a letter back in case a mark follows.
        libc::iconv(descriptor, ptr::null_mut(), ptr::null_mut(), &mut to, &mut to_left);
        libc::iconv_close(descriptor);
    }
    (to_left == 0).then(|| char::from_u32(u32::from_be_bytes(output)).unwrap())
}

/// How much it matters that the vector encoder knows `c`: letters, then punctuation, then the rest.
fn weight(c: char) -> u8 {
    let category = CodePointMapData::<GeneralCategory>::new().get(c);
    let is = |group: GeneralCategoryGroup| group.contains(category);
    match category {
        GeneralCategory::Control => 1,
        GeneralCategory::ModifierLetter | GeneralCategory::ModifierSymbol => 2,
        _ if c < 'À' && is(GeneralCategoryGroup::Letter) => 4,
        _ if is(GeneralCategoryGroup::Letter) || is(GeneralCategoryGroup::Mark) => 200,
        GeneralCategory::DashPunctuation
        | GeneralCategory::InitialPunctuation
        | GeneralCategory::FinalPunctuation
        | GeneralCategory::SpaceSeparator => 50,
        _ if is(GeneralCategoryGroup::Punctuation) => 12,
        _ => 4,
    }
}

/// A character as the encoder sees it.
struct Entry {
    byte: u8,
    /// The last two bytes of its UTF-8.
    key: u8,
    last: u8,
    weight: u8,
}

/// What a key adds to the last byte to give the slot: by its low nibble, then by its high nibble.
type Shifts = [u8; 32];

/// Gives each slot to the weightiest character that falls into it.
fn place<'a>(entries: &'a [Entry], shifts: &Shifts) -> [Option<&'a Entry>; SLOTS] {
    let mut slots: [Option<&Entry>; SLOTS] = [None; SLOTS];
    for entry in entries {
        let shift = shifts[usize::from(entry.key & 15)] + shifts[16 + usize::from(entry.key >> 4)];
        let slot = &mut slots[(usize::from(entry.last) + usize::from(shift)) % SLOTS];
        if slot.is_none_or(|holder| holder.weight < entry.weight) {
            *slot = Some(entry);
        }
    }
    slots
}

/// Searches for the shifts that place the most weight: from several fixed starting points, it
/// sets one shift at a time to its best value until none improves.
fn best_shifts(entries: &[Entry]) -> Shifts {
    let score = |shifts: &Shifts| -> u32 {
        place(entries, shifts).iter().flatten().map(|entry| u32::from(entry.weight)).sum()
    };
    let is_used = |index: &usize| {
        entries
            .iter()
            .any(|entry| [entry.key & 15, 16 + (entry.key >> 4)].contains(&(*index as u8)))
    };
    let used: Vec<usize> = (0..32).filter(is_used).collect();
    let climb = |start: usize| {
        let mut shifts = [0; 32];
        used.iter().for_each(|&index| shifts[index] = (start * (index + 1) * 16 / 3 % SLOTS) as u8);
        loop {
            let before = score(&shifts);
            for &index in &used {
                let with =
                    |shift| std::array::from_fn(|at| if at == index { shift } else { shifts[at] });
                shifts = (0..SLOTS as u8).map(with).max_by_key(score).unwrap();
            }
            if score(&shifts) == before {
                return shifts;
            }
        }
    };
    (0..24).map(climb).max_by_key(score).unwrap()
}

/// The lead byte that most of the three-byte characters share, and the characters that the
/// vector encoder could therefore handle.
fn entries(chars: &[Option<char>; 128]) -> (u8, Vec<Entry>) {
    let utf8: Vec<(u8, char, Vec<u8>)> = (0x80..=0xFF)
        .zip(chars)
        .filter_map(|(byte, c)| c.map(|c| (byte, c, c.to_string().into_bytes())))
        .collect();
    let count = |lead: &u8| utf8.iter().filter(|(_, _, bytes)| bytes[0] == *lead).count();
    let long_lead = (0xE0..=0xEF).max_by_key(count).unwrap();
    let entry = |(byte, c, bytes): &(u8, char, Vec<u8>)| match bytes[..] {
        [lead, _, _] if lead != long_lead => None,
        [.., key, last] => Some(Entry { byte: *byte, key, last, weight: weight(*c) }),
        _ => panic!("byte {byte:02X} decodes to ASCII"),
    };
    (long_lead, utf8.iter().filter_map(entry).collect())
}

/// A `Page`, and a comment that names it.
fn page(name: &str, chars: [Option<char>; 128]) -> String {
    let far: Vec<String> = (0x80..=0xFF_u8)
        .zip(chars)
        .filter_map(|(byte, c)| Some((byte, c.filter(|&c| c >= FIRST_FAR)?)))
        .map(|(byte, c)| format!("({byte:#X}, '{}')", c.escape_unicode()))
        .collect();
    let far = if far.is_empty() { String::new() } else { format!(".with_far(&{})", list(far)) };
    let chars = chars.map(|c| c.filter(|&c| c < FIRST_FAR));
    let (long_lead, entries) = entries(&chars);
    let shifts = best_shifts(&entries);
    let slots = place(&entries, &shifts).map(|slot| slot.map_or(0, |entry| entry.byte));
    let unplaced: String = (0x80..=0xFF)
        .zip(chars)
        .filter_map(|(byte, c)| c.filter(|&c| !slots.contains(&byte) && weight(c) > 4))
        .map(|c| format!(" {:04X}", u32::from(c)))
        .collect();
    let remark = if unplaced.is_empty() { "" } else { "; letters and punctuation without a slot:" };
    format!(
        "// {name}{remark}{unplaced}\nPage::new({}, {long_lead:#X}, {}, {}){far}",
        list(chars.map(|c| format!("{:#06X}", c.map_or(0, u32::from)))),
        list(shifts.chunks(16).map(list)),
        list(slots),
    )
}

pub fn generate() -> String {
    let pages = iconv_names().into_iter().map(|name| page(&name, high_half(&name)));
    format!(
        "use crate::charset::page::Page;\n\n\
         pub(crate) static ASCII: Page = Page::new([0; 128], 0xE0, [[0; 16]; 2], [0; 128]);\n\n\
         /// The legacy charsets, in the order of `Charset`.\n{}",
        array("PAGES", "Page", pages),
    )
}
