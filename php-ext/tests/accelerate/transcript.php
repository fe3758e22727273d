<?php
// Prints what calls of mbstring and intl do, to be compared with u8x.accelerate on and off.
// Usage: transcript.php calls SEED ROUNDS | code-points STEP

declare(strict_types=1);

require __DIR__ . '/arguments.php';

/**
 * The result or the exception, the notices, and the state that the call leaves behind.
 * @param list<mixed> $arguments
 */
function effects(string $function, array $arguments): string
{
    $notices = [];
    set_error_handler(function (int $level, string $message) use (&$notices): bool {
        $notices[] = "$level $message";
        return true;
    });
    $next = null;
    if ($function === 'grapheme_extract' && count($arguments) === 5) {
        $next = &$arguments[4];
    }
    try {
        // Called by PHP itself, a function coerces its arguments whatever strict_types says.
        $result = (new ReflectionFunction(Closure::fromCallable($function)))->invokeArgs($arguments);
    } catch (Throwable $thrown) {
        $result = get_class($thrown) . ': ' . $thrown->getMessage();
    }
    restore_error_handler();
    $intl = extension_loaded('intl') ? intl_get_error_message() : '';
    $illegal = extension_loaded('mbstring') ? mb_get_info('illegal_chars') : 0;
    return serialize([$result, $next, $notices, $intl, $illegal]);
}

function change_settings(): void
{
    $encoding = pick(['UTF-8', 'UTF-8', 'UTF-8', 'UTF-8', 'Windows-1251', 'SJIS', 'EUC-JP']);
    mt_rand(0, 1) ? mb_internal_encoding($encoding) : ini_set('default_charset', $encoding);
    mb_substitute_character(pick([0x3F, 0xFFFD, 'none', 'long']));
}

function print_calls(int $seed, int $rounds): void
{
    mt_srand($seed);
    $calls = array_filter(argument_makers(), 'is_callable', ARRAY_FILTER_USE_KEY);
    for ($round = 0; $round < $rounds * count($calls); $round++) {
        if (extension_loaded('mbstring') && mt_rand(0, 200) === 0) {
            change_settings();
        }
        $function = pick(array_keys($calls));
        $arguments = spoiled($calls[$function](new Sample()));
        echo $function, ' ', addcslashes(serialize($arguments) . ' => ' . effects($function, $arguments), "\0..\37"), "\n";
    }
}

/** @return list<mixed> What every function that depends on Unicode's data makes of a character. */
function treatment_of(string $char, int $code): array
{
    $results = [mb_chr($code), mb_ord($char), mb_strlen($char), mb_check_encoding($char), mb_scrub($char)];
    array_push($results, mb_strwidth($char), mb_strimwidth("$char$char$char", 0, 3, '.'), mb_stripos("x$char", $char));
    foreach (range(MB_CASE_UPPER, MB_CASE_FOLD_SIMPLE) as $mode) {
        $results[] = mb_convert_case("Ж'{$char}ж $char{$char}Ж.$char", $mode);
    }
    foreach (array_filter(['mb_trim', 'mb_ucfirst', 'mb_lcfirst'], 'function_exists') as $function) {
        $results[] = $function("{$char}Жж");
    }
    foreach ($code < 0x2700 ? CHARSETS : [] as $charset) {
        array_push($results, mb_convert_encoding($char, $charset), mb_convert_encoding(chr($code % 256), 'UTF-8', $charset));
    }
    $marked = "e{$char}\u{323}\u{301} $char$char \u{1100}$char\u{11A8}";
    foreach ([Normalizer::NFC, Normalizer::NFD, Normalizer::NFKC, Normalizer::NFKD, Normalizer::NFKC_CF] as $form) {
        array_push($results, Normalizer::normalize($marked, $form), Normalizer::isNormalized($char, $form));
    }
    foreach (["ж$char$char{$char}ж\r$char\n", "👩$char\u{200D}$char 🇦$char 각$char", "त\u{94D}{$char}त$char\u{93C}त"] as $text) {
        array_push($results, grapheme_strlen($text), grapheme_substr($text, 1, -1));
    }
    if ($code < 0x2700) {
        $alphabet = implode(SEARCHABLE);
        array_push($results, grapheme_strpos($alphabet, $char), grapheme_stripos($alphabet, $char), grapheme_strripos($alphabet, $char));
    }
    return $results;
}

/** Prints every character of the alphabets, and each `$step`th after them. */
function print_code_points(int $step): void
{
    for ($code = 0; $code < 0x110000; $code += $code < 0x600 ? 1 : $step) {
        $char = IntlChar::chr($code);
        if ($code < 0xD800 || $code > 0xDFFF) {
            printf("U+%04X %s\n", $code, md5(serialize(treatment_of($char, $code))));
        }
    }
}

$argv[1] === 'calls' ? print_calls((int) $argv[2], (int) $argv[3]) : print_code_points((int) $argv[2]);
