--TEST--
On PHP 7.4 a polyfill can declare ValueError, and its class is then thrown
--SKIPIF--
<?php if (PHP_VERSION_ID >= 80000) die('skip PHP 8 has its own ValueError'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';

throws('Error', 'must not be empty', fn () => u8x_ord(''));
spl_autoload_register(function (string $name): void {
    class ValueError extends Error
    {
    }
});
throws('ValueError', 'u8x_ord(): Argument #1 ($string) must not be empty', fn () => u8x_ord(''));
?>
--EXPECT--
ok
