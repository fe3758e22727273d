--TEST--
The orders that are built from CLDR's rules agree with ICU4C
--SKIPIF--
<?php
if (!extension_loaded('intl') || version_compare(INTL_ICU_VERSION, '70', '<')) die('skip needs intl with ICU 70 or later');
--FILE--
<?php
require __DIR__ . '/check.inc';

mt_srand(18);
$letters = u8x_str_split('abcdeghkmnopqstuwyzABGKMNSTáàâãäåȧæčđðęɛǧǥȟǩĸŋńñôõöőøœɔǫšßŧþüűžʒǯǀÄÅČĐƐƆÞẞŽʻ\'·' . "\u{301}\u{323}");
$strengths = [0 => Collator::TERTIARY, U8X_IGNORE_CASE => Collator::SECONDARY, U8X_IGNORE_CASE | U8X_IGNORE_ACCENTS => Collator::PRIMARY];
foreach (['de-AT-u-co-phonebk', 'haw', 'kl', 'lkt', 'ln', 'ln-u-co-phonetic', 'se', 'smn'] as $locale) {
    $icu = new Collator($locale);
    $icu->setAttribute(Collator::NORMALIZATION_MODE, Collator::ON);
    $words = $letters;
    while (count($words) < 6000) {
        $words[] = implode(random_pieces($letters, mt_rand(2, 3)));
    }
    foreach ($strengths as $flags => $strength) {
        $icu->setStrength($strength);
        u8x_sort($words, $locale, $flags);
        foreach (array_slice($words, 1) as $before => $word) {
            same(u8x_collate($words[$before], $word, $locale, $flags), $icu->compare($words[$before], $word), "$locale: $words[$before], $word");
        }
    }
}
?>
--EXPECT--
ok
