--TEST--
php://filter converts a file larger than memory_limit
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip PHP counts memory only in its own allocator'); ?>
--INI--
memory_limit=4M
--FILE--
<?php
require __DIR__ . '/check.inc';

$path = tempnam(sys_get_temp_dir(), 'u8x');
$expected = hash_init('crc32b');
for ($block = 0; $block < 64; $block++) {
    file_put_contents($path, str_repeat("\xC6\xD3\xCA\n", 1 << 16), FILE_APPEND);
    hash_update($expected, str_repeat("жук\n", 1 << 16));
}
same(hash_file('crc32b', "php://filter/read=u8x.to_utf8.CP1251|u8x.lower/resource=$path"), hash_final($expected));
unlink($path);
?>
--EXPECT--
ok
