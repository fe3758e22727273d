--TEST--
Only a string in a loop is held, and it is freed at the next call
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip PHP counts memory only in its own allocator'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';

function megabytes_in_use(): int
{
    return memory_get_usage() >> 20;
}

$text = str_repeat('ж', 2 << 20);
u8x_strlen($text);
u8x_substr($text, 100000, 5);
unset($text);
same(megabytes_in_use(), 0);

$text = str_repeat('я', 2 << 20);
for ($call = 0; $call < 20; $call++) {
    u8x_strlen($text);
}
unset($text);
same(megabytes_in_use(), 4, 'the cache is in use');
u8x_strlen(str_repeat('ж', 1000));
same(megabytes_in_use(), 0);

$text = str_repeat('я', 2 << 20);
$rows = array_map(fn (int $row): string => str_repeat('ж', 200 + $row), range(1, 12));
for ($call = 0; $call < 20; $call++) {
    u8x_strlen($text);
    foreach ($rows as $row) {
        for ($use = 0; $use < 10; $use++) {
            u8x_strlen($row);
        }
    }
}
unset($text);
same(megabytes_in_use(), 4, 'short strings in the loop do not push out the long one');
?>
--EXPECT--
ok
