--TEST--
The normalization forms give the examples of UAX #15
--FILE--
<?php
require __DIR__ . '/check.inc';

$forms = [
    U8X_NFC => "\u{1E9B}\u{323}",
    U8X_NFD => "\u{17F}\u{323}\u{307}",
    U8X_NFKC => "\u{1E69}",
    U8X_NFKD => "s\u{323}\u{307}",
    U8X_NFKC_CASEFOLD => "\u{1E69}",
];
foreach ($forms as $form => $expected) {
    foreach ([1, 2000] as $count) {
        same(u8x_normalize(str_repeat("\u{1E9B}\u{323}", $count), $form), str_repeat($expected, $count));
        same(u8x_normalize(str_repeat($expected, $count), $form), str_repeat($expected, $count));
    }
    same(u8x_is_normalized($expected, $form), true);
    same(u8x_is_normalized("\u{212B}", $form), false);
}
same(u8x_normalize("и\u{306}"), 'й');
same(u8x_normalize('m² ﬁ', U8X_NFKC, U8X_KEEP_SUPER_SUB), 'm² fi');
same(strlen(u8x_normalize(str_repeat("\u{FDFA}", 80), U8X_NFKC)), 80 * 33);

same(u8x_is_normalized("\xFF"), false);
foreach (['', str_repeat('a', 1000)] as $start) {
    fails_at(strlen($start) + 2, U8X_ERR_INCOMPLETE, fn () => u8x_normalize("{$start}ж\xD0"));
    same(u8x_normalize("$start\xFF", U8X_NFC, U8X_KEEP), "$start\xFF");
    refuses('Argument #3 ($flags)', fn () => u8x_normalize($start, U8X_NFC, U8X_NFD));
    same(u8x_concat_normalized("{$start}и", "\u{306}$start"), "{$start}й$start");
}
foreach ([0, U8X_REPLACE, (1 << 32) + U8X_NFC] as $form) {
    refuses('Argument #2 ($form)', fn () => u8x_normalize('a', $form));
    refuses('Argument #2 ($form)', fn () => u8x_is_normalized('a', $form));
}
same(u8x_concat_normalized("a\u{301}", "\u{323}", U8X_NFD), "a\u{323}\u{301}");
fails_at(3, U8X_ERR_INVALID_BYTE, fn () => u8x_concat_normalized('ab', "c\xFF"));
?>
--EXPECT--
ok
