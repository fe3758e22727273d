--TEST--
Grapheme functions, width and truncate keep clusters whole
--FILE--
<?php
require __DIR__ . '/check.inc';

$clusters = ["e\u{301}", "\r\n", '🇰🇿', '🇺🇦', "👩\u{200D}🔧", "क\u{94D}ष", "\u{1100}\u{1161}"];
$text = implode($clusters);
same(u8x_grapheme_strlen($text), 7);
same(u8x_grapheme_str_split($text), $clusters);
same(u8x_grapheme_str_split($text, 3), array_map('implode', array_chunk($clusters, 3)));
same(u8x_grapheme_str_split(str_repeat('🇰🇿', 700)), array_fill(0, 700, '🇰🇿'));
same(u8x_grapheme_str_split(''), []);
refuses('must be greater than 0', fn () => u8x_grapheme_str_split('a', 0));
foreach ([PHP_INT_MIN, -9, -3, 0, 2, 7, PHP_INT_MAX] as $start) {
    foreach ([-9, -2, 0, 1, 9, null] as $length) {
        same(u8x_grapheme_substr($text, $start, $length), implode(array_slice($clusters, max($start, -9), $length)));
    }
}
same(u8x_grapheme_strrev($text), implode(array_reverse($clusters)));
fails_at(1, U8X_ERR_INVALID_BYTE, fn () => u8x_grapheme_strrev("a\xFF"));
same(u8x_grapheme_strrev("a\xFF", U8X_REPLACE), "\u{FFFD}a");

same(u8x_width("e\u{301}日👩\u{200D}🔧"), 5);

$word = "и\u{306}日本";
same(u8x_truncate($word), $word);
same(u8x_truncate($word, 10, 4, 3, 5, '…'), $word);
same(u8x_truncate($word, 3), '');
same(u8x_truncate($word, 9), "и\u{306}日");
same(u8x_truncate($word, null, 2), "и\u{306}");
same(u8x_truncate($word, null, null, 2), "и\u{306}日");
same(u8x_truncate($word, null, null, null, 3, '…'), "и\u{306}…");
same(u8x_truncate($word, 0, null, null, null, '…'), '');
refuses('Argument #4 ($graphemes) must be greater than or equal to 0', fn () => u8x_truncate('a', 1, 1, -1));
?>
--EXPECT--
ok
