--TEST--
equals, compare, key and find share one idea of what is equal
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach ([
    ["\u{212B}", "A\u{30A}", U8X_CANONICAL],
    ['Straße', 'STRASSE', U8X_IGNORE_CASE],
    ['ﬁ²', 'fi2', U8X_COMPATIBLE],
    ['Алёна', 'алена', U8X_IGNORE_CASE | U8X_LANG_RU],
] as [$a, $b, $flags]) {
    same([u8x_equals($a, $b), u8x_equals($a, $b, $flags)], [false, true], $a);
    same(u8x_compare($a, $b, $flags), 0);
    same(u8x_key($a, $flags), u8x_key($b, $flags));
    same(u8x_find("-- $a --", $b, $flags), ['offset' => 3, 'length' => strlen($a)]);
    same(u8x_find("-- $a --", $b), null);
}
same([u8x_compare('a', 'B'), u8x_compare('a', 'B', U8X_IGNORE_CASE)], [1, -1]);

same(u8x_find('ж ж ж', 'ж', 0, 1)['offset'], 3);
same(u8x_find('ж ж ж', 'ж', 0, -2)['offset'], 6);
same(u8x_find('ж ж ж', 'ж', U8X_BACKWARDS)['offset'], 6);
same(u8x_find("e\u{301}e", 'e', U8X_WHOLE_GRAPHEMES)['offset'], 3);
refuses('Argument #4 ($offset)', fn () => u8x_find('ж', 'ж', 0, 3));
$long = str_repeat('é', 100000);
refuses('Argument #2 ($needle) must have a key of at most', fn () => u8x_find($long, $long, U8X_CANONICAL));

foreach ([U8X_STRICT, U8X_REPLACE, U8X_KEEP, U8X_DROP] as $policy) {
    same([u8x_equals('a', 'A', U8X_IGNORE_CASE | $policy), u8x_compare("a\xFF", 'a', $policy)], [true, 1]);
    same(u8x_find("\xFFa", 'a', $policy), ['offset' => 1, 'length' => 1]);
}

foreach (['u8x_equals', 'u8x_compare', 'u8x_find'] as $function) {
    refuses('Argument #3 ($flags)', fn () => $function('a', 'a', U8X_NFC));
}
fails_at(1, U8X_ERR_INVALID_BYTE, fn () => u8x_key("a\xFF"));
?>
--EXPECT--
ok
