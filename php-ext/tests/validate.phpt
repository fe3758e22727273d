--TEST--
check_encoding, diagnose and scrub follow table 3-7 of the Unicode Standard
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach (["\x80", "\xC0\xAF", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xF8", "\xFF", "\xD0"] as $bad) {
    same(u8x_check_encoding("ж$bad"), false);
    same(u8x_diagnose("ж$bad")['offset'], 2);
}
same(u8x_check_encoding("\0ж\u{FFFF}"), true);
same(u8x_diagnose('ж'), null);
same(array_keys(u8x_diagnose("\xFF")), ['offset', 'length', 'reason']);
same(u8x_diagnose("a\xF0\x9F\x98!")['length'], 3);
same(stripos(u8x_diagnose("\xED\xA0\x80")['reason'], 'surrogate') !== false, true);

// The example of table 3-8.
same(u8x_scrub("\xC0\xAF\xE0\x80\xBF\xF0\x81\x82A"), str_repeat("\u{FFFD}", 8) . 'A');
same(u8x_scrub(str_repeat("\xFF", 5000)), str_repeat("\u{FFFD}", 5000));

same(u8x_check_encoding("a\x7F", 'ASCII'), true);
same(u8x_check_encoding('ж', 'ascii'), false);
same(u8x_check_encoding(12), true);
throws('TypeError', 'array|string|null', fn () => u8x_check_encoding(new stdClass()));
same(count(notices_of(fn () => u8x_check_encoding())), 1);
?>
--EXPECT--
ok
