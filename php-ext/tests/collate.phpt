--TEST--
Alphabetical order: comparing, keys, and the names of locales
--FILE--
<?php
require __DIR__ . '/check.inc';

$orders = [
    ['', 0, ['role', 'Role', 'rôle', 'z', 'ёж', 'ель', 'я', "\xFF"]],
    ['ru_RU.UTF-8', 0, ['я', 'a']],
    ['sv', 0, ['z', 'å', 'ä', 'ö']],
    ['de-u-co-phonebk', 0, ['Mueller', 'Müller', 'Muffler']],
    ['fr-CA', 0, ['cote', 'côte', 'coté']],
    ['', U8X_NUMERIC, ['file9', 'file10']],
    ['', U8X_IGNORE_PUNCTUATION, ['death', 'de luge', 'demark']],
];
foreach ($orders as [$locale, $flags, $words]) {
    foreach ($words as $i => $a) {
        foreach ($words as $j => $b) {
            same(u8x_collate($a, $b, $locale, $flags), $i <=> $j, "$a, $b");
            same(strcmp(u8x_sort_key($a, $locale, $flags), u8x_sort_key($b, $locale, $flags)) <=> 0, $i <=> $j);
        }
    }
}
same(u8x_collate('é', "e\u{301}"), 0);
same(u8x_collate('é', 'É', '', U8X_IGNORE_CASE), 0);
same(u8x_collate('é', 'e', '', U8X_IGNORE_ACCENTS), 0);
same(u8x_check_encoding(u8x_sort_key('я')), false);
same(u8x_sort_key(str_repeat('ﷺ', 5000)) > u8x_sort_key(str_repeat('ﷺ', 4999)), true);
same(preg_match('/^[\d.]+-\d+$/', u8x_collation_version()), 1);

refuses('Argument #3 ($locale) must be a locale\'s name', fn () => u8x_collate('a', 'b', 'Swedish'));
refuses('Argument #2 ($locale) must be a locale\'s name', fn () => u8x_sort_key('a', "sv\0"));
refuses('must name an order that this library has, "zh" given', fn () => u8x_collate('a', 'b', 'zh'));
refuses('Argument #4 ($flags)', fn () => u8x_collate('a', 'b', '', U8X_LANG_TR));
refuses('Argument #3 ($flags)', fn () => u8x_sort_key('a', '', -1));
?>
--EXPECT--
ok
