--TEST--
A result that is too large ends in PHP's own error, which shutdown functions outlive
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip PHP counts memory only in its own allocator'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';

$php = escapeshellarg(getenv('TEST_PHP_EXECUTABLE')) . ' ' . getenv('TEST_PHP_EXTRA_ARGS');
foreach ([
    'u8x_str_pad("a", PHP_INT_MAX >> 2, "ж")',
    'u8x_str_pad("a", 20000000, "ж")',
    'u8x_str_split(str_repeat("ж", 9000000))',
    'u8x_str_split(str_repeat("ж", 900000))',
    'u8x_grapheme_str_split(str_repeat("ж", 12000000), 2000)',
    'u8x_code_points(str_repeat("a", 25000000))',
    'u8x_code_points(str_repeat("a", 3000000))',
    'u8x_substr(str_repeat("a", 25000000), 1)',
    'u8x_strtoupper(str_repeat("ΐ", 5000000))',
    'u8x_normalize(str_repeat("\u{FDFA}", 4000000), U8X_NFKC)',
    'u8x_truncate(str_repeat("a", 25000000), 24000000, null, null, null, "…")',
    'file_put_contents("php://filter/write=u8x.nfkc/resource=/dev/null", str_repeat("\u{FDFA}", 4000000))',
] as $call) {
    $script = "register_shutdown_function(function (): void { echo count(u8x_str_split('жук')); }); $call; echo 'went on';";
    // In some locales escapeshellarg() drops bytes that are not ASCII.
    $argument = escapeshellarg('eval(hex2bin("' . bin2hex($script) . '"));');
    $output = [];
    exec("$php -d memory_limit=32M -d display_errors=1 -d log_errors=0 -r $argument 2>&1", $output, $status);
    $output = trim(implode("\n", $output));
    // Closing an open filter may meet the limit once more, after the shutdown functions.
    same([$status, preg_match('/^Fatal error: Allowed memory size of \d+ bytes exhausted.*\n3$/m', $output)], [255, 1], "$call: $output");
}
?>
--EXPECT--
ok
