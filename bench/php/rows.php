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
