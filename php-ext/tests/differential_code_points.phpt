--TEST--
Case, width and trimming agree with PHP 8.5's mbstring on every character that PHP knows
--SKIPIF--
<?php if (PHP_VERSION_ID < 80500 || !extension_loaded('mbstring')) die('skip the reference is the mbstring of PHP 8.5'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';

function is_newer_than_php(string $text): bool
{
    return preg_match('/\p{Cn}/u', $text) === 1;
}

for ($code = 0; $code <= 0x110000; $code++) {
    $char = mb_chr($code);
    same(u8x_chr($code), $char);
    if ($char === false || is_newer_than_php($char)) {
        continue;
    }
    foreach (['ord', 'strwidth', 'trim'] as $name) {
        same(("u8x_$name")($char), ("mb_$name")($char), "$name $code");
    }
    // Unicode 18 gave a few old letters a new capital.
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
