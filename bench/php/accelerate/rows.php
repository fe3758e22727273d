<?php
// What is measured: expressions of `$s`.

declare(strict_types=1);

require __DIR__ . '/../rows.php';

/** @return array<string, string> A call of each function that has a mirror or an attempt, if this PHP has it. */
function single_calls(): array
{
    $calls = [
        ...array_map(fn (string $call): string => "mb_$call", array_values(mirror_calls())),
        'mb_convert_encoding($s, "CP1251", "UTF-8")', 'normalizer_normalize($s)', 'normalizer_is_normalized($s)',
        'grapheme_strlen($s)', 'grapheme_substr($s, 2, 4)', 'grapheme_str_split($s, 2)', 'grapheme_extract($s, 4)',
        'grapheme_strpos($s, "ст")', 'grapheme_strrpos($s, " ")', 'grapheme_stripos($s, "Ст")',
        'grapheme_strripos($s, "E")', 'grapheme_strstr($s, " ")', 'grapheme_stristr($s, "Ст")',
    ];
    $named = array_combine(array_map(fn (string $call): string => explode('(', $call)[0], $calls), $calls);
    return array_filter($named, function_exists(...), ARRAY_FILTER_USE_KEY);
}

/** @return list<array{string, float, list<string>, array<string, string>}> Title, target, inputs, rows. */
function tables(): array
{
    $lengths = ['16 B ASCII', '16 B Russian', 'Sentences', 'A page'];
    $mbstring = 'mb_check_encoding($s), mb_strlen($s), mb_substr($s, 0, 40), mb_strtolower($s), mb_strtoupper($s),
        mb_convert_case($s, MB_CASE_TITLE), mb_strpos($s, "ст"), mb_stripos($s, "Ст"), mb_strwidth($s),
        mb_strimwidth($s, 0, 30, "…"), mb_convert_encoding($s, "CP1251", "UTF-8")';
    return [
        ['a mix of calls (target 5x)', 5.0, ['Sentences'], [
            'mix, mbstring alone' => "[$mbstring]",
            'mix, with intl' => "[$mbstring, Normalizer::normalize(\$s), grapheme_strlen(\$s), grapheme_substr(\$s, 0, 40)]",
        ]],
        ['whole programs', 0.9, ['Sentences'], [
            'symfony/string' => 'symfony_string($s)',
            "Laravel's Str" => 'laravel_str($s)',
            'league/commonmark' => 'commonmark($s)',
            'Twig' => 'twig($s)',
        ]],
        ['each function (target 0.9x)', 0.9, $lengths, single_calls()],
        ['other encodings, and text that goes to the original (target 0.9x)', 0.9, $lengths, [
            'mb_strlen, 8bit' => 'mb_strlen($s, "8bit")',
            'mb_substr, 8bit' => 'mb_substr($s, 2, 4, "8bit")',
            'mb_convert_encoding, UTF-16' => 'mb_convert_encoding($s, "UTF-16LE", "UTF-8")',
            'mb_strlen, a bad byte' => 'mb_strlen("$s\xFF")',
            'mb_strtolower, a capital sigma' => 'mb_strtolower("{$s}Σ")',
        ]],
    ];
}
