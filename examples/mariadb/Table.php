<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use RuntimeException;

/** The source table: its columns and indexes, and its rows in the order of the primary key. */
final class Table
{
    public string $name;
    /** The name, quoted for SQL. */
    public string $sql;
    /** @var array<string, Column> */
    public array $columns = [];
    /** @var array<string, array{unique: bool, parts: list<array{column: Column, prefix: ?int}>}> */
    public array $indexes = [];
    /** @var list<Column> The primary key. */
    public array $key;

    private PDO $db;
    private int $batch;

    public function __construct(PDO $db, Options $options)
    {
        $this->db = $db;
        $this->name = $options->table;
        $this->sql = quote($this->name);
        $this->batch = $options->batch;

        foreach ($this->facts('COLUMNS', 'ORDER BY ORDINAL_POSITION') as $facts) {
            $this->columns[$facts['COLUMN_NAME']] = new Column($facts, $options);
        }
        if (!$this->columns) {
            throw new RuntimeException("there is no table {$this->name} in the database that --dsn names");
        }
        foreach ($options->binary as $name) {
            if (!($this->columns[$name]->becomesBinary ?? false)) {
                throw new RuntimeException("--binary: {$this->name} has no legacy text column $name");
            }
        }
        $trees = "AND INDEX_TYPE IN ('BTREE', 'HASH') ORDER BY INDEX_NAME, SEQ_IN_INDEX";
        foreach ($this->facts('STATISTICS', $trees) as $facts) {
            $this->indexes[$facts['INDEX_NAME']]['unique'] = $facts['NON_UNIQUE'] === '0';
            $this->indexes[$facts['INDEX_NAME']]['parts'][] = [
                'column' => $this->columns[$facts['COLUMN_NAME']],
                'prefix' => $facts['SUB_PART'] === null ? null : (int) $facts['SUB_PART'],
            ];
        }
        if (!isset($this->indexes['PRIMARY'])) {
            throw new RuntimeException("{$this->name} has no primary key, so a copy could not be resumed");
        }
        $this->key = array_column($this->indexes['PRIMARY']['parts'], 'column');
    }

    /**
     * This table's rows in a view of information_schema.
     *
     * @return list<array<string, ?string>>
     */
    public function facts(string $view, string $rest = ''): array
    {
        $query = $this->db->prepare(
            "SELECT * FROM information_schema.$view WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ? $rest"
        );
        $query->execute([$this->name]);
        return $query->fetchAll(PDO::FETCH_ASSOC);
    }

    /** @return array<string, Column> */
    public function convertedColumns(): array
    {
        return array_filter($this->columns, fn (Column $column): bool => $column->isConverted);
    }

    /** @return array<string, Column> */
    public function storedColumns(): array
    {
        return array_filter($this->columns, fn (Column $column): bool => !$column->isGenerated);
    }

    /**
     * @param array<string, ?string> $values by the name of the column
     * @return array<string, ?string>
     */
    public function convertValues(array $values): array
    {
        foreach ($values as $name => $value) {
            $values[$name] = $value === null ? null : $this->columns[$name]->convert($value);
        }
        return $values;
    }

    /**
     * The batch of rows that follows the key $after: each row's key in hex, a label for messages,
     * and the stored bytes of its converted columns.
     *
     * @param ?list<string> $after
     * @return list<array{key: list<string>, label: string, values: array<string, ?string>}>
     */
    public function batchAfter(?array $after, string $locking = ''): array
    {
        // (a, b) > (x, y) is spelt out, as the server uses no index for the short form.
        $condition = $after === null ? 'TRUE' : 'FALSE';
        $parameters = [];
        foreach ($after ?? [] as $index => $_) {
            $equal = array_map(fn (Column $c): string => "{$c->sql} = {$c->keySql()}", array_slice($this->key, 0, $index));
            $greater = "{$this->key[$index]->sql} > {$this->key[$index]->keySql()}";
            $condition .= ' OR ' . implode(' AND ', [...$equal, $greater]);
            array_push($parameters, ...array_slice($after, 0, $index + 1));
        }
        $converted = $this->convertedColumns();
        $raw = array_map(fn (Column $c): string => $c->rawSql(), [...$this->key, ...array_values($converted)]);
        $query = $this->db->prepare(
            'SELECT ' . implode(', ', $raw) . " FROM {$this->sql} WHERE $condition"
            . ' ORDER BY ' . implode(', ', array_column($this->key, 'sql')) . " LIMIT {$this->batch} $locking"
        );
        $query->execute($parameters);

        $rows = [];
        foreach ($query->fetchAll(PDO::FETCH_NUM) as $values) {
            /** @var list<?string> $values */
            /** @var list<string> $key */
            $key = array_splice($values, 0, count($this->key));
            $rows[] = [
                'key' => array_map('bin2hex', $key),
                'label' => implode('/', array_map([self::class, 'label'], $this->key, $key)),
                'values' => array_combine(array_keys($converted), $values),
            ];
        }
        return $rows;
    }

    /** The end of a SELECT of one row, whose parameters are that row's key. */
    public function fromRowSql(): string
    {
        $equal = array_map(fn (Column $column): string => "{$column->sql} = {$column->keySql()}", $this->key);
        return "FROM {$this->sql} WHERE " . implode(' AND ', $equal);
    }

    private static function label(Column $column, string $value): string
    {
        $text = $column->isConverted ? $column->convert($value) : $value;
        return preg_match('/^\P{Cc}*$/uD', $text) ? $text : '0x' . bin2hex($value);
    }
}
