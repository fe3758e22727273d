--TEST--
starts_with, ends_with, find_all and replace, and ignoring accents
--FILE--
<?php
require __DIR__ . '/check.inc';

$loosely = U8X_IGNORE_CASE | U8X_IGNORE_ACCENTS;
same(u8x_find('Un Café', 'cafe', $loosely), ['offset' => 3, 'length' => 5]);
same(u8x_find("за\u{301}мок", 'замок', U8X_IGNORE_ACCENTS), ['offset' => 0, 'length' => 12]);
same(u8x_find('мой', 'мои', U8X_IGNORE_ACCENTS), null);
same([u8x_key('Łódź', $loosely), u8x_equals('Søren', 'soren', $loosely)], ['lodz', true]);

same([u8x_starts_with('Straße 5', 'STRASSE', U8X_IGNORE_CASE), u8x_starts_with('Straße', 'STRASSE')], [true, false]);
same([u8x_ends_with('ФОТО.JPG', '.jpg', U8X_IGNORE_CASE), u8x_ends_with('ФОТО.JPG', '.jpg')], [true, false]);
same([u8x_starts_with('', ''), u8x_ends_with('a', ''), u8x_ends_with('', 'a')], [true, true, false]);
same([u8x_starts_with('ж', "\xD0"), u8x_ends_with('🇷🇺', '🇺', U8X_WHOLE_GRAPHEMES)], [false, false]);

same(u8x_find_all('Maße, MASSE', 'masse', U8X_IGNORE_CASE), [['offset' => 0, 'length' => 5], ['offset' => 7, 'length' => 5]]);
same(u8x_find_all('abc', 'x'), []);
foreach ([255, 256, 257, 1000] as $flags) {
    $found = u8x_find_all(str_repeat('🇺🇺', $flags), '🇺🇺', U8X_WHOLE_GRAPHEMES);
    same(array_column($found, 'offset'), range(0, 8 * ($flags - 1), 8));
}

same(u8x_replace('Die Straße, DIE STRASSE', 'STRASSE', 'Gasse', U8X_IGNORE_CASE, $count), 'Die Gasse, DIE Gasse');
same($count, 2);
same([u8x_replace('abc', '', 'x', 0, $count), $count], ['abc', 0]);
mt_srand(1);
for ($round = 0; $round < 2000; $round++) {
    [$subject, $search, $replace] = array_map(
        fn (int $length): string => implode(random_pieces(['a', 'ж', 'a', '中'], $length)),
        [mt_rand(0, 700), mt_rand(1, 3), mt_rand(0, 9)]
    );
    $expected = str_replace($search, $replace, $subject, $expectedCount);
    same([u8x_replace($subject, $search, $replace, 0, $count), $count], [$expected, $expectedCount]);
    same(count(u8x_find_all($subject, $search)), $expectedCount);
}

fails_at(1, U8X_ERR_INVALID_BYTE, fn () => u8x_replace("a\xFF", 'a', 'b'));
throws(U8x\TextException::class, 'At replacement byte 1', fn () => u8x_replace('aaa', 'a', "b\xFF"));
fails_at(2, U8X_ERR_INCOMPLETE, fn () => u8x_replace("\xD0-\x96", '-', '', U8X_KEEP));
same([u8x_replace("a\xFF", 'a', 'b', U8X_KEEP), u8x_replace("a\xFF", 'a', 'b', U8X_REPLACE)], ["b\xFF", "b\u{FFFD}"]);

$long = str_repeat('é', 100000);
same([u8x_starts_with($long, $long, U8X_CANONICAL), u8x_ends_with($long, $long, $loosely)], [true, true]);
refuses('Argument #2 ($needle) must have a key of at most', fn () => u8x_find_all($long, $long, U8X_CANONICAL));
refuses('Argument #2 ($search) must have a key of at most', fn () => u8x_replace($long, $long, '', U8X_CANONICAL));
refuses('Argument #2 ($needle) must not be empty', fn () => u8x_find_all('a', ''));
refuses('Argument #3 ($flags)', fn () => u8x_find_all('a', 'a', U8X_BACKWARDS));
refuses('Argument #4 ($flags)', fn () => u8x_replace('a', 'a', 'b', U8X_NFC));
foreach (['u8x_starts_with', 'u8x_ends_with', 'u8x_find_all'] as $function) {
    refuses('Argument #3 ($flags)', fn () => $function('a', 'a', U8X_NFC));
}
?>
--EXPECT--
ok
