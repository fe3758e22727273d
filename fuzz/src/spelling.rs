//! A shorthand for text. Mutating raw bytes seldom makes a rare character or a long run; here one
//! byte names a character that some rule treats specially, and two repeat what came before.

use std::sync::LazyLock;

/// Over twice what a stream holds back.
const LONGEST: usize = 10_000;

/// The next byte stands for itself.
const LITERAL: u8 = 0xFE;
/// The next byte says how much to repeat, and how often.
const REPEAT: u8 = 0xFF;

/// What the bytes from 0x80 up stand for.
const SPECIAL: &str = "\
    éßİıŉǅǰȺΐΣσάΉᾳẞK\u{212B}ﬃ𐐀яЁжП\u{85}\u{A0}\u{AD}²½\u{FDFA}ｶ\u{FF9E}€\
    \u{300}\u{301}\u{306}\u{307}\u{308}\u{323}\u{328}\u{338}\u{344}\u{345}\u{34F}\u{5B0}\u{F73}\
    ệ\u{1D160}\u{1D165}\u{16D63}\u{16D67}\u{FB2C}\u{FA6C}\u{2F800}\
    \u{1100}\u{1161}\u{11A8}\u{115F}\u{1160}가각\u{3164}\
    ب\u{64E}\u{651}\u{600}कष\u{958}\u{93C}\u{93E}\u{94D}\u{9C7}\u{9BE}ก\u{E33}\u{E48}\u{1820}\u{180B}\
    \u{200B}\u{200C}\u{200D}\u{200E}\u{2000}\u{2028}\u{202A}\u{202C}\u{202E}\u{2066}\u{2069}\
    \u{FEFF}\u{FFFD}\u{FFFF}\u{E000}\u{378}\u{10FFFF}\u{3000}葛か\u{3099}\u{FE00}\u{E0100}\
    👩❤\u{FE0E}\u{FE0F}\u{20E3}\u{1F3FD}🇺🇦🏴\u{E0067}\u{E007F}ÐÑÃÂ°РС╨п";

static CHARS: LazyLock<Vec<char>> = LazyLock::new(|| SPECIAL.chars().collect());

pub fn expand(shorthand: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut bytes = shorthand.iter().copied();
    while let Some(byte) = bytes.next() {
        match byte {
            ..0x80 => text.push(byte),
            LITERAL => text.extend(bytes.next()),
            REPEAT => {
                let how = usize::from(bytes.next().unwrap_or(0));
                let tail = text[text.len().saturating_sub(how % 16 + 1)..].to_vec();
                let times =
                    [1, 2, 3, 5, 7, 8, 15, 16, 21, 31, 32, 63, 64, 125, 340, 1365][how / 16];
                text.extend(tail.repeat(times).iter().take(LONGEST.saturating_sub(text.len())));
            }
            _ => {
                let c = CHARS[usize::from(byte - 0x80) % CHARS.len()];
                text.extend(c.encode_utf8(&mut [0; 4]).bytes());
            }
        }
    }
    text
}
