<?php

// Two transcripts of every code point are held at once.
ini_set('memory_limit', '1G');

/** What a script prints, errors included, in a new PHP like this one with further options. */
function output_of(string $options, string $script, string $arguments = ''): string
{
    $php = escapeshellarg(getenv('TEST_PHP_EXECUTABLE')) . ' ' . getenv('TEST_PHP_EXTRA_ARGS');
    return (string) shell_exec("$php $options " . escapeshellarg(__DIR__ . "/$script") . " $arguments 2>&1; echo status $?");
}

/** Checks that the script succeeds, and prints the same with u8x.accelerate on and off. */
function same_on_and_off(string $options, string $script, string $arguments = ''): void
{
    $off = explode("\n", output_of("$options -d u8x.accelerate=0", $script, $arguments));
    $on = explode("\n", output_of("$options -d u8x.accelerate=1", $script, $arguments));
    same([count($off) > 2, $off[count($off) - 2], count($on)], [true, 'status 0', count($off)], $options);
    foreach (array_diff_assoc($off, $on) as $line => $wanted) {
        same($on[$line] ?? null, $wanted);
    }
}
