<?php
// The crafted texts. Every call is tried on every one of them, so a new text tests all functions.

declare(strict_types=1);

/** Long enough for quadratic time to stand far above the limit. */
const TEXT_BYTES = 32 * 1024;

function filled(string $pattern, int $bytes = TEXT_BYTES): string
{
    return str_repeat($pattern, intdiv($bytes, strlen($pattern)));
}

/** @param list<string> $pieces In an order that no branch predictor learns. */
function shuffled(array $pieces): string
{
    mt_srand(1);
    for ($text = ''; strlen($text) < TEXT_BYTES;) {
        $text .= $pieces[mt_rand(0, count($pieces) - 1)];
    }
    return $text;
}

/** @return list<string> One mark of each combining class, in falling order. */
function one_mark_of_each_class(): array
{
    $marks = [];
    foreach ([...range(0x300, 0xD7FF), ...range(0xE000, 0x1FFFF)] as $codePoint) {
        $marks[u8x_char_info($codePoint)['combining_class']] ??= (string) u8x_chr($codePoint);
    }
    unset($marks[0]);
    krsort($marks);
    return array_values($marks);
}

/** @return array<string, string> */
function crafted_texts(): array
{
    $marks = one_mark_of_each_class();
    $classes = implode($marks);
    // Without the marks that fold or map to letters, which would end the run.
    $oneRun = implode(array_filter($marks, fn (string $mark): bool => $mark !== "\u{345}"));
    $amidClasses = fn (string $filler): string => "I$oneRun" . filled($filler) . $oneRun;
    return [
        '55 classes, then U+0344' => "a$classes" . filled("\u{344}"),
        '55 classes in turn' => 'a' . filled($classes),
        '55 classes at random' => 'a' . shuffled($marks),
        '55 classes on each letter' => filled("a$classes"),
        'U+0344 amid all classes' => $amidClasses("\u{344}"),
        'U+0305 amid all classes' => $amidClasses("\u{305}"),
        'U+0345 amid all classes' => $amidClasses("\u{345}"),
        'U+0F73 amid all classes' => $amidClasses("\u{F73}"),
        'U+FF9E amid all classes' => $amidClasses("\u{FF9E}"),
        'U+0902 amid all classes' => $amidClasses("\u{902}"),
        'soft hyphens amid all classes' => $amidClasses("\u{AD}"),
        'bad bytes amid all classes' => $amidClasses("\xCC"),
        'marks out of order' => filled("I\u{301}\u{323}"),
        'one long run of accents' => 'ΑΣ' . filled("\u{301}"),
        'U+0F71' => "\u{FB2}" . filled("\u{F71}") . "\u{F80}",
        'U+FDFA' => filled("\u{FDFA}"),
        'U+FDFA with marks' => filled("\u{FDFA}\u{301}\u{323}"),
        'squared words' => filled("\u{3316}"),
        'U+2A0C' => filled("\u{2A0C}"),
        'Greek with three marks' => filled("\u{1F82}"),
        'letters that change length' => shuffled(['ΐ', 'İ', 'Ⱥ', 'ß', 'ŉ', 'ı', 'ﬃ', 'i', 'I', 'Σ']),
        'capital I' => filled('I'),
        'small yo' => filled('ё'),
        'Hangul vowels' => filled("\u{1161}"),
        'Hangul syllables' => filled("각\u{11A8}"),
        'vowel signs that pair up' => "\u{1611E}" . filled("\u{16121}"),
        'flags' => filled('🇺🇺'),
        'joined emoji' => filled("👩\u{200D}"),
        'conjuncts' => filled("क\u{94D}"),
        'joiners' => 'ب' . filled("\u{200D}") . 'ب',
        'nested embeddings' => filled(str_repeat("\u{202B}", 124) . str_repeat("\u{2066}\u{2069}", 130) . "\u{202C}"),
        'unclosed embeddings' => filled("\u{202B}a"),
        'controls' => shuffled(["\0", "\x1B", "\r", "\x0B", 'a']),
        'letters with rules for context' => shuffled(['γ', 'Υ', 'ι', 'τ', 'Е', 'Я', "'", ' ']),
        'an entity that never ends' => '&#' . filled('0'),
        'a character of each plane' => shuffled(array_map(fn (int $plane): string => (string) u8x_chr($plane << 16 | 0x4E00), range(0, 16))),
        'one letter' => filled('a'),
        'spaces' => filled(' '),
        'one-letter words' => shuffled(['a', 'A', ' ', '.', "'", '-', '1', "\n"]),
        'digits' => filled('0'),
        'many scripts' => shuffled(['a', 'я', '中', '😀', "\u{301}", 'ب']),
        'signs of many blocks' => shuffled(['§', '—', '→', '😀', '。', "\u{301}"]),
        'bad bytes' => shuffled(["\xFF", "\x80", "\xE2", "\xF0\x9F", 'a', "\u{301}"]),
        'any bytes' => shuffled(array_map(chr(...), range(1, 255))),
        'one-byte lines' => filled("\xE0\n"),
        'short lines in two charsets' => shuffled(["\xE4\xE0\n", "\xC4\xC1\n", "да\n", "\xE9t\n"]),
        'U+FDFA after an accent' => 'é' . filled("\u{FDFA}"),
        'mojibake' => shuffled(['Ð¿', 'Ã©', 'Ã', 'Ñ', 'Р°', ' ', 'â€', 'ÃƒÂ©']),
        'doubtful words between bad bytes, then ASCII' => filled("ìèð\xFF", TEXT_BYTES >> 1) . "\n" . filled('a', TEXT_BYTES >> 1),
        'doubtful words between bad bytes, then mojibake' => filled("ìèð\xFF", TEXT_BYTES >> 1) . "\n" . filled('Ã© ', TEXT_BYTES >> 1),
        'script punctuation' => shuffled(['/', '`${', '}', "'", '(', ')', '\\', 'é', '&#', '&#1241;']),
        'serialized strings' => 'a:3000:{' . str_repeat("i:0;s:1:\"\xE0\";", 3000) . '}',
        'serialized strings, 32 stale layers' => str_repeat('s:0:"', 32) . 'a:3000:{'
            . str_repeat('i:0;s:0:"";";', 3000) . '}' . str_repeat('";', 32),
        'serialized strings that start like data' => 'a:3000:{' . str_repeat('i:0;s:0:"a:9999:{i:0;s:0:"";', 3000),
        'serialized strings without ends' => 'a:2:{' . filled('i:0;s:9:"é";'),
    ];
}

/**
 * Needles that match everywhere in `$text`, and that fail only at one end or in the middle.
 * @return list<string>
 */
function needles_for(string $text): array
{
    $part = fn (int $length): string => u8x_substr(u8x_strcut($text, TEXT_BYTES / 2, 4 * $length), 0, $length);
    $unit = u8x_substr(u8x_key($part(1), U8X_COMPATIBLE | U8X_KEEP), 1, 1);
    return [$unit ?: $part(1), $part(12) . '#', '#' . $part(12), $part(12), $part(200) . '#' . $part(200)];
}
