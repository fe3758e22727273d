<?php
// The function that hot.php calls, in a file that can be preloaded.

declare(strict_types=1);

function changed_in_place(string $text): string
{
    $results = mb_substr($text, 0) . '1';
    $results .= mb_strcut($text, 0) . '2';
    $results .= mb_strtolower($text) . '3';
    $results .= mb_convert_case($text, MB_CASE_FOLD) . '4';
    $results .= mb_strstr($text, 'ж') . mb_strrichr($text, 'ЖУК') . '5';
    $results .= mb_strimwidth($text, 0, 1000) . '6';
    $results .= mb_convert_encoding($text, 'UTF-8', 'UTF-8') . mb_scrub($text) . '7';
    return $results . Normalizer::normalize($text) . grapheme_substr($text, 0) . '8';
}

changed_in_place('жук');
