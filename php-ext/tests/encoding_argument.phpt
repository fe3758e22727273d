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
foreach (['windows-1251', '', 'UTF-16', 'ASCII', "UTF-8\0"] as $name) {
    refuses('u8x_to_utf8()', fn () => u8x_strlen('жук', $name));
}
refuses('u8x_strtolower(): Argument #2 ($encoding) must be "UTF-8", "8bit" given', fn () => u8x_strtolower('a', '8bit'));
throws('TypeError', 'u8x_strlen()', fn () => u8x_strlen([]));
throws('ArgumentCountError', 'u8x_strlen()', fn () => u8x_strlen());
?>
--EXPECT--
ok
