<?php

declare(strict_types=1);

namespace Migration;

use InvalidArgumentException;

/** The command line. */
final class Options
{
    public const USAGE = <<<'TEXT'
        Usage: php migrate.php audit|copy|sync|verify|switch --dsn=DSN --table=NAME [option...]

          --dsn=DSN          such as mysql:unix_socket=/run/mysqld/mysqld.sock;dbname=site
          --user=NAME        the password comes from MYSQL_PWD
          --target=NAME      the new table (default: the old name and _utf8)
          --collation=NAME   default: utf8mb4_unicode_ci; _bin columns get utf8mb4_bin
          --from=CHARSET     what the legacy columns really hold, where they are declared wrongly
          --from=COL:WHAT    the same for one column, in the audit's words; separate several by commas
          --unless-utf8      leave values that are valid UTF-8 as they are
          --binary=COL,...   text columns that hold binary data: they become binary columns
          --mend-serialized  recount lengths in serialized data that were wrong before the copy
          --batch=ROWS       rows in one transaction (default: 1000)
          --max-batches=N    stop after so many; the next run goes on from there
          --with=TABLE,...   switch: other copied tables to switch in the same step

        Exit status: 0 for fine, 1 if a problem was found in the data, 2 for trouble.

        TEXT;

    private const WITH_VALUE = ['dsn', 'user', 'table', 'target', 'collation', 'from', 'binary', 'batch', 'max-batches', 'with'];
    /** What must not change between the runs of one copy. */
    private const SETTINGS = ['table', 'collation', 'from', 'unlessUtf8', 'binary'];

    public string $command;
    public string $dsn;
    public ?string $user;
    public string $table;
    public string $target;
    public string $collation;
    public ?string $from;
    public bool $unlessUtf8 = false;
    /** @var list<string> */
    public array $binary;
    public bool $mendsSerialized = false;
    /** @var list<string> */
    public array $with;
    public int $batch;
    public int $maxBatches;

    /** @param list<string> $arguments */
    public function __construct(array $arguments)
    {
        $this->command = array_shift($arguments) ?? '';
        if (!in_array($this->command, ['audit', 'copy', 'sync', 'verify', 'switch'], true)) {
            throw new InvalidArgumentException('the first argument must be audit, copy, sync, verify or switch');
        }
        $given = [];
        foreach ($arguments as $argument) {
            if ($argument === '--unless-utf8') {
                $this->unlessUtf8 = true;
            } elseif ($argument === '--mend-serialized') {
                $this->mendsSerialized = true;
            } elseif (preg_match('/^--([a-z-]+)=(.+)$/sD', $argument, $parts) && in_array($parts[1], self::WITH_VALUE, true)) {
                $isAdded = $parts[1] === 'from' && isset($given['from']) && strpos($given['from'] . $parts[2], ':') !== false;
                $given[$parts[1]] = $isAdded ? "{$given['from']},$parts[2]" : $parts[2];
            } else {
                throw new InvalidArgumentException("cannot read the option $argument");
            }
        }
        if (!isset($given['dsn'], $given['table'])) {
            throw new InvalidArgumentException('--dsn and --table are required');
        }
        $this->dsn = rtrim($given['dsn'], ';');
        $this->user = $given['user'] ?? null;
        $this->table = $given['table'];
        $this->target = $given['target'] ?? "{$this->table}_utf8";
        $this->collation = $given['collation'] ?? 'utf8mb4_unicode_ci';
        $this->from = $given['from'] ?? null;
        $this->binary = isset($given['binary']) ? explode(',', $given['binary']) : [];
        $this->with = isset($given['with']) ? explode(',', $given['with']) : [];
        $this->batch = self::positive('batch', $given['batch'] ?? '1000');
        $this->maxBatches = self::positive('max-batches', $given['max-batches'] ?? (string) PHP_INT_MAX);
        if (!preg_match('/^utf8mb4_\w+$/D', $this->collation)) {
            throw new InvalidArgumentException("{$this->collation} is not a collation of utf8mb4");
        }
    }

    /** @return array<string, string> What --from says, by column; under '' for the legacy columns. */
    public function readings(): array
    {
        $readings = [];
        foreach ($this->from === null ? [] : explode(',', $this->from) as $item) {
            $parts = explode(':', $item);
            $reading = array_pop($parts);
            $readings[implode(':', $parts)] = $reading;
        }
        return $readings;
    }

    /** The options that shape the copy, as they are stored with it. */
    public function settings(): string
    {
        $settings = array_intersect_key(get_object_vars($this), array_flip(self::SETTINGS));
        return json_encode($settings + array_filter(['mendsSerialized' => $this->mendsSerialized]), JSON_THROW_ON_ERROR);
    }

    /** These options, but for the copy $target, which was begun with $settings. */
    public function forCopy(string $target, string $settings): self
    {
        /** @var array{table: string, collation: string, from: ?string, unlessUtf8: bool, binary: list<string>, mendsSerialized: bool} $stored */
        $stored = json_decode($settings, true, 3, JSON_THROW_ON_ERROR) + ['mendsSerialized' => false];
        $other = clone $this;
        $other->target = $target;
        [
            'table' => $other->table,
            'collation' => $other->collation,
            'from' => $other->from,
            'unlessUtf8' => $other->unlessUtf8,
            'binary' => $other->binary,
            'mendsSerialized' => $other->mendsSerialized,
        ] = $stored;
        return $other;
    }

    private static function positive(string $name, string $value): int
    {
        $number = filter_var($value, FILTER_VALIDATE_INT, ['options' => ['min_range' => 1]]);
        if ($number === false) {
            throw new InvalidArgumentException("--$name must be a positive number, not $value");
        }
        return $number;
    }
}
