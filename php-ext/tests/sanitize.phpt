--TEST--
sanitize, is_blank, skeleton, is_mixed_script and char_info
--FILE--
<?php
require __DIR__ . '/check.inc';

same(u8x_sanitize("a\0\u{202E}и\u{306}\xFF"), "aй\u{FFFD}");
same(u8x_sanitize(str_repeat("\xFF\x01", 3000)), str_repeat("\u{FFFD}", 3000));
same(u8x_sanitize(" a \n b ", U8X_NAME), 'a b');
same([u8x_sanitize("\u{E000}"), u8x_sanitize("\u{E000}", U8X_ALLOW_PRIVATE_USE)], ['', "\u{E000}"]);
same([u8x_sanitize("\u{378}"), u8x_sanitize("\u{378}", U8X_ALLOW_UNASSIGNED)], ['', "\u{378}"]);
fails_at(1, U8X_ERR_INVALID_BYTE, fn () => u8x_sanitize("a\xFF", U8X_STRICT));
refuses('Argument #2 ($flags)', fn () => u8x_sanitize('a', U8X_KEEP));

same(array_map('u8x_is_blank', ['', " \u{200B}\u{3164}", ' a']), [true, true, false]);
same(u8x_skeleton('раура1'), u8x_skeleton('paypal'));
fails_at(0, U8X_ERR_INVALID_BYTE, fn () => u8x_skeleton("\xFF"));
same(array_map('u8x_is_mixed_script', ['pаypal', 'paypal', '日本語のテキスト']), [true, false, false]);

same(u8x_char_info(0x439), [
    'code_point' => 0x439,
    'kind' => 'assigned',
    'category' => 'Ll',
    'script' => 'Cyrillic',
    'script_code' => 'Cyrl',
    'plane' => 0,
    'combining_class' => 0,
    'decomposition' => "и\u{306}",
    'decomposition_tag' => 'canonical',
]);
same(u8x_char_info(0xB2)['decomposition_tag'], 'super');
same(u8x_char_info(0x301)['combining_class'], 230);
same([u8x_char_info(0xD800)['kind'], u8x_char_info(0xD800)['decomposition']], ['surrogate', null]);
same([u8x_char_info(0x10FFFF)['kind'], u8x_char_info(0x10FFFF)['plane']], ['noncharacter', 16]);
foreach ([-1, 0x110000, 1 << 32] as $outside) {
    refuses('must be between 0 and 0x10FFFF', fn () => u8x_char_info($outside));
}
?>
--EXPECT--
ok
