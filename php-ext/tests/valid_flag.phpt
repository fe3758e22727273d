--TEST--
The valid-UTF-8 flag is never left on ill-formed bytes
--FILE--
<?php
require __DIR__ . '/check.inc';

/** PCRE skips its check of a flagged string. */
function expect_ill_formed(string $text, int $length): void
{
    same(u8x_check_encoding($text), false);
    same(preg_match('//u', $text), false);
    same(u8x_strlen($text), $length);
}

function flagged(int $letters): string
{
    $text = str_repeat('ж', $letters);
    u8x_check_encoding($text);
    return $text;
}

foreach ([3, 3000] as $letters) {
    $text = flagged($letters);
    $text[0] = 'a';
    expect_ill_formed($text, $letters + 1);

    $text = flagged($letters);
    $text .= "\x80";
    expect_ill_formed($text, $letters + 1);

    $text = flagged($letters);
    $text[2 * $letters] = "\x80";
    expect_ill_formed($text, $letters + 1);

    $text = flagged($letters);
    $text ^= str_repeat("\x40\0", $letters);
    expect_ill_formed($text, 2 * $letters);

    expect_ill_formed(u8x_substr(flagged($letters), 1, null, '8bit'), $letters);
    expect_ill_formed(u8x_strtoupper(flagged($letters) . "\x80", null, U8X_KEEP), $letters + 1);
    expect_ill_formed(u8x_strtolower(flagged($letters) . "\x80", null, U8X_KEEP), $letters + 1);

    $text = flagged($letters) . "\x80";
    u8x_strtolower($text);
    u8x_scrub($text);
    expect_ill_formed($text, $letters + 1);
}
?>
--EXPECT--
ok
