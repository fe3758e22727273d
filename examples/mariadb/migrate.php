<?php

/**
 * Moves a table in CP1251, or another legacy charset, to a new table in utf8mb4.
 * The rows of the source table are only read. See docs/migration.md.
 */

declare(strict_types=1);

namespace Migration;

use InvalidArgumentException;
use PDO;
use RuntimeException;
use Throwable;

require __DIR__ . '/Column.php';
spl_autoload_register(function (string $class): void {
    require __DIR__ . '/' . substr($class, strlen(__NAMESPACE__) + 1) . '.php';
});

/** Fail rather than cut a value short, keep an id of 0, and keep daylight saving out of keys. */
const SESSION = "NAMES utf8mb4, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO', time_zone = '+00:00'";

const EXIT_FINE = 0;
const EXIT_FINDINGS = 1;
const EXIT_TROUBLE = 2;

function connect(Options $options): PDO
{
    $db = new PDO($options->dsn . ';charset=utf8mb4', $options->user, getenv('MYSQL_PWD') ?: null, [
        PDO::ATTR_ERRMODE => PDO::ERRMODE_EXCEPTION,
        PDO::ATTR_EMULATE_PREPARES => false,
        PDO::ATTR_STRINGIFY_FETCHES => true,
    ]);
    $db->exec('SET ' . SESSION);
    return $db;
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (in_array('--help', $arguments, true)) {
        echo Options::USAGE;
        return EXIT_FINE;
    }
    foreach (['u8x', 'pdo_mysql'] as $extension) {
        if (!extension_loaded($extension)) {
            throw new RuntimeException("the $extension extension is not loaded");
        }
    }
    $options = new Options($arguments);
    $db = connect($options);
    $table = new Table($db, $options);
    return perform($options->command, $db, $table) ? EXIT_FINE : EXIT_FINDINGS;
}

/** False if a problem was found. */
function perform(string $command, PDO $db, Table $table): bool
{
    if ($command === 'audit') {
        return (new Audit($db, $table))->run();
    }
    $hasStarted = (new Progress($db, $table->options))->hasStarted();
    if ($command === 'copy') {
        if (!$hasStarted && !(new Audit($db, $table))->run()) {
            return false;
        }
        (new Copy($db, $table))->run();
        return true;
    }
    if (!$hasStarted) {
        throw new RuntimeException("there is no copy {$table->options->target} to $command");
    }
    if ($command === 'sync') {
        return (new Sync($db, $table))->run();
    }
    return $command === 'verify' ? (new Verification($db, $table))->run() : (new Swap($db, $table))->run();
}

try {
    exit(main(array_slice($argv, 1)));
} catch (InvalidArgumentException $error) {
    fwrite(STDERR, "migrate: {$error->getMessage()}\n\n" . Options::USAGE);
} catch (Throwable $error) {
    fwrite(STDERR, 'migrate: ' . (extension_loaded('u8x') ? Findings::visible($error->getMessage()) : $error->getMessage()) . "\n");
}
exit(EXIT_TROUBLE);
