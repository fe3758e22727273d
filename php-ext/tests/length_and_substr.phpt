--TEST--
strlen and substr count an ill-formed subpart as one character and keep its bytes
--FILE--
<?php
require __DIR__ . '/check.inc';

same(u8x_strlen(''), 0);
same(u8x_strlen("aж€😀\0"), 5);
same(u8x_strlen("\x80\x80\xE2\x82x\xF0\x9F\x98"), 5);
same(u8x_strlen('aж€😀', '8bit'), 10);

same(u8x_substr('Привет', 1, 3), 'рив');
same(u8x_substr('Привет', -2), 'ет');
same(u8x_substr('Привет', 2, -1), 'иве');
same(u8x_substr('Привет', -9, 2), 'Пр');
same(u8x_substr('Привет', 4, -3), '');
same(u8x_substr('Привет', 7), '');
same(u8x_substr('Привет', 1, PHP_INT_MAX), 'ривет');
same(u8x_substr('Привет', PHP_INT_MAX, PHP_INT_MAX), '');
same(u8x_substr('Привет', -PHP_INT_MAX, -PHP_INT_MAX), '');
same(u8x_substr("a\xE2\x82b", 1, 1), "\xE2\x82");
same(u8x_substr('Жa', 1, null, '8bit'), "\x96a");
same(u8x_substr('Жa', -9, -1, '8bit'), 'Ж');
refuses('Argument #2 ($start) must be between', fn () => u8x_substr('a', PHP_INT_MIN));
refuses('Argument #3 ($length) must be between', fn () => u8x_substr('a', 0, PHP_INT_MIN));
?>
--EXPECT--
ok
