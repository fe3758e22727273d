<?php
// What is measured.

declare(strict_types=1);

/** @return array<string, Contest> The rows with a target of 10x in bulk and 2x on short strings. */
function headline_rows(bool $bulk): array
{
    $substr = $bulk ? 'substr($s, strlen($s) >> 2, strlen($s) >> 3)' : 'substr($s, 2, 4)';
    $russian = 'u8x_from_utf8($s, "CP1251", U8X_REPLACE)';
    return [
        'strlen' => Contest::mirror('strlen($s)'),
        'strlen, flagged' => Contest::mirror('strlen($s)', true),
        'substr' => Contest::mirror($substr),
        'substr, flagged' => Contest::mirror($substr, true),
        'strtolower' => Contest::mirror('strtolower($s)'),
        'strtoupper' => Contest::mirror('strtoupper($s)'),
        'fold' => Contest::mirror('convert_case($s, MB_CASE_FOLD)'),
        'stripos' => Contest::mirror($bulk ? 'stripos($s, "Съешь ещё")' : 'stripos($s, "Ст")'),
        'normalize' => new Contest('u8x_normalize($s)', 'normalizer_normalize($s)'),
        'grapheme_strlen' => new Contest('u8x_grapheme_strlen($s)', 'grapheme_strlen($s)'),
        'from-cp1251' => new Contest(
            'u8x_to_utf8($s, "CP1251")',
            'mb_convert_encoding($s, "UTF-8", "CP1251")',
            $russian,
        ),
        'to-cp1251' => new Contest(
            'u8x_from_utf8($s, "CP1251")',
            'mb_convert_encoding($s, "CP1251", "UTF-8")',
            "u8x_to_utf8($russian, 'CP1251')",
        ),
    ];
}

/** @return array<string, string> A call of every mirror, by name. None may be under 0.9x. */
function mirror_calls(): array
{
    $calls = [
        'strlen($s)', 'substr($s, -5, 3)', 'strcut($s, 3, strlen($s) >> 1)', 'str_split($s, 2)', 'ord($s)',
        'chr(strlen($s) % 64 + 1040)', 'check_encoding($s)', 'scrub($s)', 'strtolower($s)', 'strtoupper($s)',
        'convert_case($s, MB_CASE_TITLE)', 'ucfirst($s)', 'lcfirst($s)', 'strpos($s, "ст")', 'strrpos($s, " ")',
        'stripos($s, "the")', 'strripos($s, "Ст")', 'strstr($s, " ")', 'stristr($s, "Ст")', 'strrchr($s, "e")',
        'strrichr($s, "E")', 'substr_count($s, " ")', 'trim($s)', 'ltrim($s, " «вп")', 'rtrim($s, ".,!")',
        'str_pad($s, strlen($s) + 4, ".")', 'strwidth($s)', 'strimwidth($s, 0, strlen($s) >> 2, "…")',
    ];
    return array_combine(array_map(fn (string $call): string => explode('(', $call)[0], $calls), $calls);
}

/** @return array<string, string> Loops over `$s`, with `%1$s` for the functions' prefix. */
function loop_codes(): array
{
    return [
        'substr-loop' => 'for ($i = 0; $i < %1$sstrlen($s); $i++) { %1$ssubstr($s, $i, 1); }',
        'strpos-loop' => 'for ($i = 0; ($i = %1$sstrpos($s, " ", $i)) !== false; $i++);',
    ];
}

/**
 * The jobs that no vector kernel does alone.
 * @return array<string, array{string, string, list<string>, float}> The call, what is first done to
 *     the text, the languages and the target.
 */
function slow_path_rows(): array
{
    $cp1251 = 'u8x_from_utf8($s, "CP1251", U8X_REPLACE)';
    $garbled = fn (string $charset): string => "u8x_to_utf8(\$s, '$charset', U8X_REPLACE)";
    return [
        'by-line' => ['u8x_to_utf8($s, "auto", U8X_BY_LINE)', $cp1251, ['ru', 'uk'], 0.3],
        'repair' => ['u8x_repair($s)', '$s', ['ru', 'de', 'cs'], 2],
        'repair, garbled as CP1252' => ['u8x_repair($s)', $garbled('CP1252'), ['ru', 'de'], 0.3],
        'repair, garbled as CP1251' => ['u8x_repair($s)', $garbled('CP1251'), ['ru'], 0.3],
        'skeleton' => ['u8x_skeleton($s)', '$s', ['ru', 'de', 'cs', 'el'], 1.5],
        'turkish-upper' => ['u8x_strtoupper($s, null, U8X_LANG_TR)', '$s', ['tr'], 5],
        'turkish-lower' => ['u8x_strtolower($s, null, U8X_LANG_TR)', 'u8x_strtoupper($s, null, U8X_LANG_TR)', ['tr'], 5],
        'resizing-upper' => ['u8x_strtoupper($s)', '$s', ['tr', 'de'], 5],
    ];
}
