--TEST--
$encoding is UTF-8 whatever default_charset says, and other names point to u8x_to_utf8
--INI--
default_charset=windows-1251
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach ([null, 'UTF-8', 'utf-8', 'utf8', 'UTF8'] as $name) {
    same(u8x_strlen('жук', $name), 3);
}
foreach (['windows-1251', '', 'UTF-16', "UTF-8\0"] as $name) {
    refuses('u8x_to_utf8()', fn () => u8x_strlen('жук', $name));
}
refuses('u8x_strtolower(): Argument #2 ($encoding) must be "UTF-8", "8bit" or "ASCII", "SJIS" given', fn () => u8x_strtolower('a', 'SJIS'));

// The values of mbstring.
foreach (['8bit', 'binary', 'ASCII', 'us-ascii'] as $name) {
    same([u8x_strlen('жук', $name), u8x_strwidth('日', $name), u8x_strcut('жук', 1, 2, $name)], [6, 3, "\xB6\xD1"]);
    same([u8x_str_split('жa', 1, $name), u8x_stripos('жAb', 'B', 0, $name)], [["\xD0", "\xB6", 'a'], 3]);
    same([u8x_strstr('жab', 'b', true, $name), u8x_str_pad('ж', 4, '.', STR_PAD_LEFT, $name)], ['жa', '..ж']);
}
same([u8x_strtoupper("caf\xE9 \xFF", '8bit'), u8x_strtoupper("caf\xE9", 'ASCII')], ["CAF\xC9 ?", 'CAF?']);
same([u8x_scrub("\xE9", '8bit'), u8x_scrub('aж', 'ASCII'), u8x_check_encoding("\xE9", '8bit')], ["\xE9", 'a??', true]);
same([u8x_ord("\xE9", '8bit'), u8x_ord("\xE9", 'ASCII'), u8x_chr(0xE9, '8bit'), u8x_chr(0xE9, 'ASCII')], [0xE9, false, "\xE9", false]);
same([u8x_trim("\xA0a ", null, '8bit'), u8x_trim("\xA0a ", null, 'ASCII')], ['a', "\xA0a"]);

same(u8x_strtoupper("caf\xE9", 'ASCII', U8X_KEEP), "CAF\xE9");
fails_at(3, U8X_ERR_INVALID_BYTE, fn () => u8x_strtoupper("caf\xE9", 'ASCII', U8X_STRICT));
throws('TypeError', 'u8x_strlen()', fn () => u8x_strlen([]));
throws('ArgumentCountError', 'u8x_strlen()', fn () => u8x_strlen());
?>
--EXPECT--
ok
