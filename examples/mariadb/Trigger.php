<?php

declare(strict_types=1);

namespace Migration;

use PDO;

/** A trigger of the source table, and the statements that make it again. */
final class Trigger
{
    public string $name;
    /** Its CREATE statement, in UTF-8 and read as the table's columns are. */
    public string $newSql;

    private string $oldSql;
    private string $charset;
    private string $collation;
    private string $mode;

    private function __construct(PDO $db, Table $table, string $name)
    {
        $this->name = $name;
        $db->exec('SET character_set_results = binary');
        /** @var array{string, string, string, string, string} $facts */
        $facts = $db->query('SHOW CREATE TRIGGER ' . quote($name))->fetchAll(PDO::FETCH_NUM)[0];
        $db->exec('SET character_set_results = utf8mb4');
        [, $this->mode, $this->oldSql, $this->charset, $this->collation] = $facts;

        // It came through the site's connection, so it lies as the columns in that charset do.
        $alike = array_filter($table->columns, fn (Column $c): bool => $c->declared === $this->charset && $c->isConverted);
        $readings = array_count_values(array_column($alike, 'reading'));
        arsort($readings);
        $reading = strpos($this->charset, 'utf8') === 0 ? 'UTF-8' : (string) (array_key_first($readings) ?? $this->charset);
        $this->newSql = u8x_column_convert($this->oldSql, $this->charset, $reading);
    }

    /** @return list<self> In the order in which they fire. */
    public static function on(PDO $db, Table $table): array
    {
        $query = $db->prepare(
            'SELECT TRIGGER_NAME FROM information_schema.TRIGGERS
            WHERE EVENT_OBJECT_SCHEMA = DATABASE() AND EVENT_OBJECT_TABLE = ? ORDER BY ACTION_ORDER'
        );
        $query->execute([$table->name]);
        /** @var list<string> $names */
        $names = $query->fetchAll(PDO::FETCH_COLUMN);
        return array_map(fn (string $name): self => new self($db, $table, $name), $names);
    }

    public function dropSql(): string
    {
        return 'DROP TRIGGER ' . quote($this->name);
    }

    /** @return list<string> */
    public function createSql(string $collation): array
    {
        return ["SET NAMES utf8mb4 COLLATE $collation, sql_mode = '{$this->mode}'", $this->newSql, 'SET ' . SESSION];
    }

    /** @return list<string> Statements that make it exactly as it was. */
    public function restoreSql(): array
    {
        return ["SET character_set_client = {$this->charset}, collation_connection = {$this->collation}, sql_mode = '{$this->mode}'", $this->oldSql, 'SET ' . SESSION];
    }
}
