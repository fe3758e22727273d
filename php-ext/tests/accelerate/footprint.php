<?php
// Names the calls that stage a long Russian text in another form, as the originals do.

declare(strict_types=1);

$text = str_repeat('Съешь же ещё этих мягких булок — «да» выпей чаю. ', 20000);
$calls = [
    'normalizer_is_normalized' => fn () => normalizer_is_normalized($text),
    'Normalizer::isNormalized' => fn () => Normalizer::isNormalized($text),
    'grapheme_strlen' => fn () => grapheme_strlen($text),
    'grapheme_substr' => fn () => grapheme_substr($text, 5, 5),
    'grapheme_stripos' => fn () => grapheme_stripos($text, 'ЧАЮ'),
    'mb_stripos' => fn () => mb_stripos($text, 'ЧАЮ'),
];
$before = memory_get_peak_usage();
foreach ($calls as $name => $call) {
    $call();
    echo memory_get_peak_usage() - $before > strlen($text) / 2 ? "$name\n" : '';
}
