--TEST--
An unchanged string is returned without a copy, even a passing one
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip PHP counts memory only in its own allocator'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';

$text = str_repeat('жук ', 1 << 19);
$peak = memory_get_peak_usage();
$results = [
    u8x_strtolower($text),
    u8x_convert_case($text, U8X_CASE_FOLD),
    u8x_scrub($text),
    u8x_substr($text, 0),
    u8x_substr($text, 0, null, '8bit'),
];
same(memory_get_peak_usage() - $peak < 100000, true);

$before = memory_get_usage();
$results[] = u8x_lcfirst($text);
same(memory_get_usage() - $before < 100000, true);
same(array_unique($results), [$text]);
?>
--EXPECT--
ok
