<?php

/** @return array<string, string> Ill-formed strings that this PHP has flagged as valid, by cause. */
function forged_strings(int $repeats): array
{
    $strings = [];
    if (extension_loaded('mbstring')) {
        $strings['entity'] = mb_decode_numericentity(str_repeat('a&#xD800;b', $repeats), [0, 0x10FFFF, 0, 0x1FFFFF], 'UTF-8');
        $strings['UCS-2'] = mb_convert_encoding(str_repeat("\0a\xD8\0\0b", $repeats), 'UTF-8', 'UCS-2BE');
        $strings['header'] = mb_decode_mimeheader(str_repeat('=?UCS-2BE?B?AGHYAABi?=', $repeats));
    }
    if (extension_loaded('sodium')) {
        $counter = str_repeat("\x7Faж", $repeats) . strrev('bb');
        preg_match('//u', $counter);
        sodium_increment($counter);
        $strings['sodium'] = $counter;
    }
    return array_filter($strings, fn (string $s): bool => preg_match('//u', $s) !== preg_match('//u', strrev(strrev($s))));
}
