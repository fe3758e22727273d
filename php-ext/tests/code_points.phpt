--TEST--
Code points convert both ways, singly and as whole strings
--FILE--
<?php
require __DIR__ . '/check.inc';

$text = "\0a\u{80}\u{7FF}\u{800}\u{FFFF}\u{10000}\u{10FFFF}";
$codePoints = [0, 0x61, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF];
same(u8x_code_points($text), $codePoints);
same(u8x_from_code_points($codePoints), $text);
same(implode(array_map('u8x_chr', $codePoints)), $text);
same(array_map('u8x_ord', preg_split('//u', $text, -1, PREG_SPLIT_NO_EMPTY)), $codePoints);
same(u8x_code_points(''), []);
same(u8x_from_code_points([]), '');

foreach ([-1, 0xD800, 0xDFFF, 0x110000, (1 << 32) + 0x41, PHP_INT_MIN] as $bad) {
    same(u8x_chr($bad), false);
    same(u8x_from_code_points([0x41, $bad], U8X_REPLACE), "A\u{FFFD}");
}
same(u8x_ord("\xD0"), false);
refuses('must not be empty', fn () => u8x_ord(''));

fails_at(2, U8X_ERR_OVERLONG, fn () => u8x_code_points("ж\xE0\x80\x80"));
same(u8x_code_points("a\xFFb", U8X_REPLACE), [0x61, 0xFFFD, 0x62]);
same(u8x_code_points("a\xFFb", U8X_DROP), [0x61, 0x62]);
refuses('($flags)', fn () => u8x_code_points('a', U8X_KEEP));

$letter = 0x416;
same(u8x_from_code_points(['key' => &$letter]), 'Ж');
fails_at(1, U8X_ERR_SURROGATE, fn () => u8x_from_code_points([0x416, 0xD800]));
throws('TypeError', 'must hold only integers, string given', fn () => u8x_from_code_points([1, '2']));
refuses('($flags)', fn () => u8x_from_code_points([], U8X_DROP | U8X_REPLACE));
?>
--EXPECT--
ok
