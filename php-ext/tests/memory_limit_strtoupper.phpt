--TEST--
A huge strtoupper ends in PHP's own error
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip PHP counts memory only in its own allocator'); ?>
--INI--
memory_limit=32M
--FILE--
<?php
u8x_strtoupper(str_repeat('ΐ', 5000000));
?>
--EXPECTF--
Fatal error: Allowed memory size of %d bytes exhausted%a
