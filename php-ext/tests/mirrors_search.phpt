--TEST--
The strpos and strstr families match whole characters only
--FILE--
<?php
require __DIR__ . '/check.inc';

$text = 'Жук, жук и ЖУК';
same(u8x_strpos($text, 'ук'), 1);
same(u8x_strpos($text, 'ук', 2), 6);
same(u8x_strpos($text, 'ук', -3), false);
same(u8x_strpos($text, '', 14), 14);
same(u8x_strrpos($text, 'ук'), 6);
same(u8x_strrpos($text, 'ук', -8), 6);
same(u8x_strrpos($text, 'ук', -9), 1);
same(u8x_strrpos($text, 'ук', 7), false);
same(u8x_stripos($text, 'ЖУК', 1), 5);
same(u8x_strripos($text, 'жук'), 11);
same(u8x_stripos("\u{212A}\u{212A}a", 'kA'), 1);
same(u8x_stripos('straße', 'ss'), false);
foreach (['u8x_strpos', 'u8x_strrpos', 'u8x_stripos', 'u8x_strripos'] as $function) {
    foreach ([15, -15, PHP_INT_MAX, PHP_INT_MIN] as $outside) {
        refuses('Argument #3 ($offset) must be contained', fn () => $function($text, 'a', $outside));
    }
    same($function('Ж', "\x96"), false);
    same($function("\x80\x80Ж\x96", "\x96"), 3);
}
same(u8x_strpos('ЖЖ', "\x96", 0, '8bit'), 1);
same(u8x_strrpos('ЖЖ', "\x96", 0, '8bit'), 3);
same(u8x_stripos('жA', 'a', 0, '8bit'), 2);
refuses('u8x_to_utf8', fn () => u8x_stripos('a', 'a', 0, 'CP1251'));

same(u8x_strstr($text, 'жук'), 'жук и ЖУК');
same(u8x_strstr($text, 'жук', true), 'Жук, ');
same(u8x_stristr($text, 'жук', true), '');
same(u8x_strrchr($text, 'ук'), 'ук и ЖУК');
same(u8x_strrichr($text, 'ук'), 'УК');
same(u8x_strstr($text, 'x'), false);

same(u8x_substr_count('жжжжж', 'жж'), 2);
same(u8x_substr_count("Ж\x96", "\x96"), 1);
refuses('must not be empty', fn () => u8x_substr_count('a', ''));
?>
--EXPECT--
ok
