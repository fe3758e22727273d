--TEST--
A huge str_pad ends in PHP's own error
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip PHP counts memory only in its own allocator'); ?>
--INI--
memory_limit=32M
--FILE--
<?php
u8x_str_pad('a', PHP_INT_MAX >> 2, 'ж');
?>
--EXPECTF--
Fatal error: Allowed memory size of %d bytes exhausted%a
