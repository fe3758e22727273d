--TEST--
Case mapping follows SpecialCasing.txt, and takes language and policy flags
--FILE--
<?php
require __DIR__ . '/check.inc';

same(u8x_strtolower('ПРИВЕТ, İ ΟΔΟΣ'), "привет, i\u{307} οδος");
same(u8x_strtoupper('straße ǆ'), 'STRASSE Ǆ');
same(u8x_ucfirst('ǆß'), 'ǅß');
same(u8x_lcfirst('ЖЖ'), 'жЖ');
same(u8x_ucfirst(''), '');
same(
    array_map(fn (int $mode): string => u8x_convert_case('ßa Σ', $mode), range(0, 7)),
    ['SSA Σ', 'ßa σ', 'Ssa Σ', 'ssa σ', 'ßA Σ', 'ßa σ', 'ßa Σ', 'ßa σ']
);
same(u8x_strtolower('Σ' . str_repeat('.', 500) . 'Σ'), 'σ' . str_repeat('.', 500) . 'ς');

same(u8x_strtoupper('iı', null, U8X_LANG_TR), 'İI');
same(u8x_convert_case('ijssel', U8X_CASE_TITLE, null, U8X_LANG_NL), 'IJssel');
same(u8x_ucfirst('istanbul', null, U8X_LANG_TR), 'İstanbul');
same(u8x_strtoupper('ß', null, U8X_SIMPLE), 'ß');

foreach ([0, 1000] as $repeats) {
    [$upper, $lower] = [str_repeat('Я', $repeats), str_repeat('я', $repeats)];
    same(u8x_strtolower("$upper\xFFA"), "$lower\u{FFFD}a");
    same(u8x_strtolower("$lower\xFF"), "$lower\u{FFFD}");
    same(u8x_strtolower("$upper\xFFA", null, U8X_KEEP), "$lower\xFFa");
    same(u8x_strtolower("$upper\xFFA", null, U8X_DROP), "{$lower}a");
    fails_at(2 * $repeats, U8X_ERR_INVALID_BYTE, fn () => u8x_strtolower("$lower\xFF", null, U8X_STRICT));
    foreach ([U8X_LANG_TR | U8X_LANG_LT, U8X_KEEP | U8X_DROP, 1 << 32, -1, 1] as $flags) {
        refuses('Argument #3 ($flags)', fn () => u8x_strtolower($lower, null, $flags));
    }
}
refuses('U8X_CASE_*', fn () => u8x_convert_case('a', 8));
refuses('U8X_CASE_*', fn () => u8x_convert_case('a', 1 << 32));
?>
--EXPECT--
ok
