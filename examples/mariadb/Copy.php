<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOException;
use PDOStatement;
use RuntimeException;

/**
 * Creates the new table and fills it. Each batch commits together with the key of its last row,
 * so a run that is killed at any moment goes on where it stopped.
 */
final class Copy
{
    private const PROGRESS = 'u8x_migration';

    private PDO $db;
    private Table $table;
    private Options $options;
    private string $targetSql;

    public function __construct(PDO $db, Table $table, Options $options)
    {
        $this->db = $db;
        $this->table = $table;
        $this->options = $options;
        $this->targetSql = quote($options->target);
    }

    /** Whether an earlier run made the new table. A table of other origin is never written to. */
    public function hasStarted(): bool
    {
        if (!$this->exists($this->options->target)) {
            return false;
        }
        $settings = $this->exists(self::PROGRESS) ? $this->progress('settings') : false;
        if ($settings === false) {
            throw new RuntimeException("the table {$this->options->target} exists already; choose another --target");
        }
        if ($settings !== $this->settings()) {
            throw new RuntimeException("{$this->options->target} was begun with other options: $settings");
        }
        return true;
    }

    public function run(): void
    {
        if (!$this->hasStarted()) {
            $this->createTarget();
        }
        $insert = $this->prepareInsert();
        $copied = 0;
        for ($batch = 0; $batch < $this->options->maxBatches; $batch++) {
            $count = $this->copyBatch($insert);
            $copied += $count;
            if ($count < $this->options->batch) {
                echo "copied $copied rows; {$this->options->target} is complete with {$this->finish()} rows\n";
                return;
            }
        }
        echo "copied $copied rows; run again to go on\n";
    }

    /** The table is shaped under another name first, as a schema change cannot be rolled back. */
    private function createTarget(): void
    {
        $this->db->exec('CREATE TABLE IF NOT EXISTS ' . self::PROGRESS . ' (
            target VARCHAR(64) PRIMARY KEY, settings TEXT NOT NULL, last_key TEXT NOT NULL
        ) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin');
        $this->db->prepare('REPLACE INTO ' . self::PROGRESS . " VALUES (?, ?, 'null')")
            ->execute([$this->options->target, $this->settings()]);

        $changes = [
            'ENGINE = InnoDB',
            'ROW_FORMAT = DYNAMIC',
            "DEFAULT CHARACTER SET utf8mb4 COLLATE {$this->options->collation}",
        ];
        $definition = $this->db->query("SHOW CREATE TABLE {$this->table->sql}")->fetchColumn(1);
        foreach ($this->table->columns as $column) {
            if ($column->isLegacy) {
                $changes[] = "MODIFY {$column->sql} {$column->newType()}" . self::attributes($column, $definition);
            }
        }
        $draft = self::PROGRESS . '_' . md5($this->options->target);
        $this->db->exec("CREATE OR REPLACE TABLE $draft LIKE {$this->table->sql}");
        $this->db->exec("ALTER TABLE $draft " . implode(', ', $changes));
        $this->db->exec("RENAME TABLE $draft TO {$this->targetSql}");
    }

    /** What follows the type and charset in a column's definition: NOT NULL, DEFAULT and the like. */
    private static function attributes(Column $column, string $definition): string
    {
        $head = preg_quote("  {$column->sql} {$column->fullType}", '/');
        if (!preg_match("/^$head(?: CHARACTER SET \\w+)?(?: COLLATE \\w+)?(.*?),?$/m", $definition, $match)) {
            throw new RuntimeException("cannot find the column {$column->name} in SHOW CREATE TABLE");
        }
        return $match[1];
    }

    /** Only converted text comes through PHP. BLOBs, numbers and dates never leave the server. */
    private function prepareInsert(): PDOStatement
    {
        $columns = $this->table->storedColumns();
        $values = array_map(fn (Column $column): string => $column->isConverted ? '?' : $column->sql, $columns);
        /** @var PDOStatement */
        return $this->db->prepare(
            "INSERT INTO {$this->targetSql} (" . implode(', ', array_column($columns, 'sql')) . ')'
            . ' SELECT ' . implode(', ', $values) . ' ' . $this->table->fromRowSql()
        );
    }

    private function copyBatch(PDOStatement $insert): int
    {
        $this->db->beginTransaction();
        // The lock makes a second run wait for this batch instead of copying it again.
        $after = json_decode($this->progress('last_key', 'FOR UPDATE'), true, 2, JSON_THROW_ON_ERROR);
        $rows = $this->table->batchAfter($after, 'LOCK IN SHARE MODE');
        foreach ($rows as $row) {
            $values = array_values($this->table->convertValues($row['values']));
            try {
                $insert->execute([...$values, ...$row['key']]);
            } catch (PDOException $error) {
                throw new RuntimeException("row {$row['label']}: {$error->getMessage()}", 0, $error);
            }
            $after = $row['key'];
        }
        $this->db->prepare('UPDATE ' . self::PROGRESS . ' SET last_key = ? WHERE target = ?')
            ->execute([json_encode($after), $this->options->target]);
        $this->db->commit();
        return count($rows);
    }

    /** Checks the number of rows and returns it. */
    private function finish(): int
    {
        [$source, $target] = $this->db
            ->query("SELECT (SELECT COUNT(*) FROM {$this->table->sql}), (SELECT COUNT(*) FROM {$this->targetSql})")
            ->fetchAll(PDO::FETCH_NUM)[0];
        if ($source !== $target) {
            throw new RuntimeException(
                "{$this->table->name} has $source rows and {$this->options->target} has $target: one changed during the copy"
            );
        }
        // Otherwise the ids of rows deleted from the end would be given out again.
        $nextId = $this->table->facts('TABLES')[0]['AUTO_INCREMENT'];
        if ($nextId !== null) {
            $this->db->exec("ALTER TABLE {$this->targetSql} AUTO_INCREMENT = $nextId");
        }
        return (int) $target;
    }

    /** The options that must not change between the runs of one copy. */
    private function settings(): string
    {
        $names = array_flip(['table', 'collation', 'from', 'unlessUtf8', 'binary']);
        return json_encode(array_intersect_key(get_object_vars($this->options), $names), JSON_THROW_ON_ERROR);
    }

    /** @return string|false */
    private function progress(string $column, string $locking = '')
    {
        $query = $this->db->prepare("SELECT $column FROM " . self::PROGRESS . " WHERE target = ? $locking");
        $query->execute([$this->options->target]);
        return $query->fetchAll(PDO::FETCH_COLUMN)[0] ?? false;
    }

    private function exists(string $table): bool
    {
        $query = $this->db->prepare('SELECT 1 FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ?');
        $query->execute([$table]);
        return $query->fetchAll() !== [];
    }
}
