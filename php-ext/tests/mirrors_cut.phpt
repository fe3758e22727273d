--TEST--
strcut, str_split, the trims, str_pad, strwidth and strimwidth
--FILE--
<?php
require __DIR__ . '/check.inc';

same(u8x_strcut('Привет', 1, 5), 'Пр');
same(u8x_strcut('Привет', -3), 'ет');
same(u8x_strcut('Привет', PHP_INT_MIN, -3), 'Прив');
same(u8x_strcut("\x80\x80\x80", 1, 1), "\x80");

same(u8x_str_split(''), []);
same(u8x_str_split("aж\xE2\x82😀"), ['a', 'ж', "\xE2\x82", '😀']);
same(u8x_str_split('Привет!', 3), ['При', 'вет', '!']);
foreach ([255, 256, 257, 1000] as $count) {
    same(u8x_str_split(str_repeat('ж€', $count), 2), array_fill(0, $count, 'ж€'));
}
refuses('must be greater than 0', fn () => u8x_str_split('a', 0));
refuses('is too large', fn () => u8x_str_split('a', PHP_INT_MAX));

same(u8x_trim("\u{3000}\0 a b\u{A0}\n"), 'a b');
same(u8x_ltrim('««a»', '«»'), 'a»');
same(u8x_rtrim('««a»', '«»'), '««a');
same(u8x_trim(' a ', ''), ' a ');
same(u8x_rtrim("Ж\x96", "\x96"), 'Ж');

same(u8x_str_pad('ж', 3), 'ж  ');
same(u8x_str_pad('ж', 4, '€😀', STR_PAD_LEFT), '€😀€ж');
same(u8x_str_pad('ж', 4, '€😀', STR_PAD_BOTH), '€ж€😀');
same(u8x_str_pad('ж', -1, ''), 'ж');
foreach (range(120, 135) as $length) {
    same(u8x_str_pad('a', $length, 'я'), 'a' . str_repeat('я', $length - 1));
}
refuses('must not be empty', fn () => u8x_str_pad('a', 2, ''));
refuses('STR_PAD_LEFT', fn () => u8x_str_pad('a', 2, ' ', 3));
throws('Error', 'String size overflow', fn () => u8x_str_pad('a', PHP_INT_MAX, '😀'));

same(u8x_strwidth("aж日ｱe\u{301}\xFF"), 8);
same(u8x_strimwidth('日本語です', 1, 7, '…'), '本語で…');
same(u8x_strimwidth('日本語', -2, 4, '…'), '本語');
same(u8x_strimwidth('日本語', 0, 1, '...'), '...');
same(count(notices_of(fn () => same(u8x_strimwidth('abcd', 1, -1), 'bc'))), 1);
refuses('Argument #2 ($start) is out of range', fn () => u8x_strimwidth('abc', 4, 1));
refuses('Argument #3 ($width) is out of range', fn () => @u8x_strimwidth('abc', 0, PHP_INT_MIN));
?>
--EXPECT--
ok
