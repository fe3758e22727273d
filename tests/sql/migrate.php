<?php

/**
 * The cases of examples/mariadb. Expected text comes from the server's own conversion, and expected
 * serialized data from serialize(). Arguments: the server's socket and the extension.
 */

declare(strict_types=1);

require __DIR__ . '/support.php';

/** @return array{resource, resource} The process and its output. */
function start(string $arguments): array
{
    $command = [
        PHP_BINARY, '-d', "extension={$_SERVER['argv'][2]}", '-d', 'error_reporting=-1', '-d', 'display_errors=1',
        'examples/mariadb/migrate.php', ...str_getcsv($arguments, ' ', "'", ''),
        "--dsn=mysql:unix_socket={$_SERVER['argv'][1]};dbname=site", '--user=root',
    ];
    /** @var array{resource, resource} */
    return [proc_open($command, [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes), $pipes[1]];
}

/** Runs the script, which must end with $status and print each of $phrases. */
function migrate(string $arguments, int $status, string ...$phrases): string
{
    [$process, $pipe] = start($arguments);
    $output = (string) stream_get_contents($pipe);
    same(proc_close($process), $status, "status of $arguments:\n$output");
    same(preg_match('/^(PHP )?(Warning|Notice|Deprecated):/m', $output), 0, "diagnostics of $arguments:\n$output");
    says($output, ...$phrases);
    return $output;
}

foreach (['copy', 'lies', 'limits', 'switch'] as $part) {
    sql('DROP DATABASE IF EXISTS site', 'CREATE DATABASE site CHARACTER SET cp1251', 'USE site');
    require __DIR__ . "/migrate/$part.php";
}
sql('DROP DATABASE site');
