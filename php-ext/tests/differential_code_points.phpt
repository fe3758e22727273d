--TEST--
Case, width and trimming agree with mbstring on every character that PHP knows
--SKIPIF--
<?php if ((intdiv(PHP_VERSION_ID, 100) !== 802 && PHP_VERSION_ID < 80500) || !extension_loaded('mbstring')) die('skip the reference is the mbstring of PHP 8.2 or 8.5'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';

function is_newer_than_php(string $text): bool
{
    return preg_match('/\p{Cn}/u', $text) === 1;
}

/** The characters of Unicode 14, which PHP 8.2 has, whose case or width had changed by 17. */
function has_changed_since_php(int $code): bool
{
    $wider = [[0x2630, 0x2637], [0x268A, 0x268F], [0x4DC0, 0x4DFF], [0x1D300, 0x1D356], [0x1D360, 0x1D376]];
    return PHP_VERSION_ID < 80500 && (in_array($code, [0x295, 0x1FD3, 0x1FE3, 0xFB05, 0x1171E], true)
        || array_filter($wider, fn (array $range): bool => $code >= $range[0] && $code <= $range[1]));
}

$names = array_filter(['ord', 'strwidth', 'trim'], fn (string $name): bool => function_exists("mb_$name"));
for ($code = 0; $code <= 0x110000; $code++) {
    $char = mb_chr($code);
    same(u8x_chr($code), $char);
    if ($char === false || is_newer_than_php($char) || has_changed_since_php($code)) {
        continue;
    }
    foreach ($names as $name) {
        same(("u8x_$name")($char), ("mb_$name")($char), "$name $code");
    }
    // A few old letters have got a new capital.
    if (is_newer_than_php(u8x_strtoupper($char))) {
        continue;
    }
    // In title case, the letters after it show whether the character is cased or case-ignorable.
    foreach (range(MB_CASE_UPPER, MB_CASE_FOLD_SIMPLE) as $mode) {
        same(u8x_convert_case("{$char}a{$char}a", $mode), mb_convert_case("{$char}a{$char}a", $mode), "mode $mode");
    }
}
?>
--EXPECT--
ok
