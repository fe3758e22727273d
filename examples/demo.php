<?php

// The main job from PHP: code points, length, substring, case and bad bytes. demo.c does the same.
//
//     php -d extension=u8x demo.php

declare(strict_types=1);

function show(string $label, string $result): void
{
    printf("%-14s%s\n", $label, $result);
}

$text = 'Привет, Straße';
$broken = "caf\xE9 noir";

printf("From PHP %s: u8x %s\n", PHP_VERSION, phpversion('u8x'));
show('text', $text);
show('length', sprintf('%d characters in %d bytes', u8x_strlen($text), strlen($text)));
show('code points', vsprintf('U+%04X U+%04X U+%04X ...', u8x_code_points($text)));
show('last six', u8x_substr($text, -6));

show('lower', u8x_strtolower($text));
show('upper', u8x_strtoupper($text));
show('Turkish upper', u8x_strtoupper('istanbul', null, U8X_LANG_TR));

$fault = u8x_diagnose($broken);
if ($fault !== null) {
    show('bad byte', "at offset {$fault['offset']}");
}
show('scrubbed', u8x_scrub($broken));
