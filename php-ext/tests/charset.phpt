--TEST--
Text converts to and from legacy charsets, inside serialized data too
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach (['CP1251' => "\xE6\xF3\xEA", 'koi8-r' => "\xD6\xD5\xCB", 'cp866' => "\xA6\xE3\xAA"] as $label => $bytes) {
    foreach ([1, 5000] as $count) {
        same(u8x_to_utf8(str_repeat($bytes, $count), $label), str_repeat('жук', $count));
        same(u8x_from_utf8(str_repeat('жук', $count), $label), str_repeat($bytes, $count));
        same(u8x_check_encoding(u8x_from_utf8(str_repeat('жук', $count), $label)), false);
    }
}
same(u8x_to_utf8(str_repeat("\x88", 5000), 'CP1251'), str_repeat('€', 5000));
same(u8x_to_utf8("\xFF\xFE\x36\x04", 'UTF-16'), 'ж');
same(u8x_to_utf8('жук', 'CP1251', U8X_UNLESS_UTF8), 'жук');
same(u8x_from_utf8('ж日', 'CP1251', U8X_BOM_MARKED), "\u{FEFF}ж日");
same(u8x_to_utf8("\u{FEFF}ж日", 'CP1251', U8X_BOM_MARKED), 'ж日');
same(u8x_from_utf8('ж日', 'CP1251', U8X_REPLACE), "\xE6?");
fails_at(2, U8X_ERR_UNMAPPABLE, fn () => u8x_from_utf8('ж日', 'CP1251'));
fails_at(1, U8X_ERR_UNDEFINED_BYTE, fn () => u8x_to_utf8("a\xA5", 'ISO-8859-3'));

refuses('Argument #2 ($from) must be a known charset, "klingon" given', fn () => u8x_to_utf8('a', 'klingon'));
refuses('null bytes', fn () => u8x_to_utf8('a', "CP1251\0"));
refuses('Argument #2 ($to) cannot be "auto"', fn () => u8x_from_utf8('a', 'auto'));
fails_at(0, U8X_ERR_BINARY, fn () => u8x_to_utf8('a', 'binary'));
refuses('Argument #2 ($from) cannot be "UTF-16"', fn () => u8x_convert_serialized('N;', 'utf16'));
refuses('Argument #3 ($flags)', fn () => u8x_from_utf8('a', 'CP1251', U8X_KEEP));
throws('ArgumentCountError', 'u8x_from_utf8', fn () => u8x_from_utf8('a'));

same(u8x_convert_serialized(serialize(["\xE6" => ["\xF3\xEA", 1]]), 'CP1251'), serialize(['ж' => ['ук', 1]]));
fails_at(0, U8X_ERR_SYNTAX, fn () => u8x_convert_serialized('?', 'CP1251'));

same('"' . u8x_escape_js(str_repeat('ж😀', 500)) . '"', json_encode(str_repeat('ж😀', 500)));
fails_at(1, U8X_ERR_INVALID_BYTE, fn () => u8x_escape_js("a\xFF"));
same(thrown_by(fn () => u8x_escape_js("yield /\u{A0}a/g"))->getCode(), U8X_ERR_AMBIGUOUS);
?>
--EXPECT--
ok
