<?php

/**
 * Moves a table in CP1251, or another legacy charset, to a new table in utf8mb4.
 * The source table is only read. See docs/migration.md.
 */

declare(strict_types=1);

namespace Migration;

use InvalidArgumentException;
use PDO;
use RuntimeException;
use Throwable;

require __DIR__ . '/Options.php';
require __DIR__ . '/Column.php';
require __DIR__ . '/Table.php';
require __DIR__ . '/Audit.php';
require __DIR__ . '/Copy.php';
require __DIR__ . '/Verification.php';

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
    // Fail rather than cut a value short, keep an id of 0, and keep daylight saving out of keys.
    $db->exec("SET sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO', time_zone = '+00:00'");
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
    $copy = new Copy($db, $table, $options);

    if ($options->command === 'verify') {
        if (!$copy->hasStarted()) {
            throw new RuntimeException("there is no copy {$options->target} to verify");
        }
        return (new Verification($db, $table, $options))->run() ? EXIT_FINE : EXIT_FINDINGS;
    }
    if ($options->command === 'audit' || !$copy->hasStarted()) {
        if (!(new Audit($db, $table))->run()) {
            return EXIT_FINDINGS;
        }
    }
    if ($options->command === 'copy') {
        $copy->run();
    }
    return EXIT_FINE;
}

try {
    exit(main(array_slice($argv, 1)));
} catch (InvalidArgumentException $error) {
    fwrite(STDERR, "migrate: {$error->getMessage()}\n\n" . Options::USAGE);
} catch (Throwable $error) {
    fwrite(STDERR, "migrate: {$error->getMessage()}\n");
}
exit(EXIT_TROUBLE);
