<?php

/** Runs the dumper, the client and u8x, whose paths are the arguments of the test. */

declare(strict_types=1);

/**
 * @param list<string> $command
 * @return array{int, string, string} The exit status, standard output and standard error.
 */
function run(array $command, string $input = ''): array
{
    [$in, $out, $errors] = [tmpfile(), tmpfile(), tmpfile()];
    fwrite($in, $input);
    rewind($in);
    $status = proc_close(proc_open($command, [$in, $out, $errors], $pipes));
    rewind($out);
    rewind($errors);
    return [$status, (string) stream_get_contents($out), (string) stream_get_contents($errors)];
}

/** @return list<string> */
function connected(string $program): array
{
    return [$program, '--no-defaults', "--socket={$_SERVER['argv'][1]}", '--user=root'];
}

function dump(string $options): string
{
    [$status, $dump, $errors] = run([...connected($_SERVER['argv'][3]), ...explode(' ', $options)]);
    same($status, 0, "dumping with $options: $errors");
    return $dump;
}

/** The client's own charset is a wrong one, so the script must name its own. */
function load(string $script, string ...$options): void
{
    $client = [...connected($_SERVER['argv'][2]), '--default-character-set=latin1', '--comments', ...$options];
    [$status, , $errors] = run($client, $script);
    same($status, 0, 'loading: ' . substr($errors, -2000));
}

/** @return array{int, string, string} */
function u8xSql(string $command, string $dump, string $plan = ''): array
{
    file_put_contents($path = "{$_SERVER['argv'][5]}/plan.toml", $plan);
    return run([$_SERVER['argv'][4], 'sql', ...explode(' ', $command), '-', "--plan=$path"], $dump);
}

/** Also checks that the result is UTF-8, and that a second conversion changes nothing. */
function convert(string $dump, string $what, string $plan = ''): string
{
    [$status, $converted, $errors] = u8xSql('convert', $dump, $plan);
    same($status, 0, "converting $what: $errors");
    same(mb_check_encoding($converted, 'UTF-8'), true, "$what comes out in UTF-8");
    foreach (array_unique(['', $plan]) as $again) {
        [$status, $twice, $errors] = u8xSql('convert', $converted, $again);
        same([$status, explode("\n", $twice)], [0, explode("\n", $converted)], "converting $what again: $errors");
    }
    return $converted;
}

/** The lines that a report asks to have in the plan. */
function planIn(string $report): string
{
    preg_match_all('/^    (".*" = \{.*\})$/m', $report, $lines);
    return implode("\n", array_unique($lines[1]));
}
