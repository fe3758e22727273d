<?php

declare(strict_types=1);

namespace Migration;

use Generator;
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
    public Options $options;

    private PDO $db;
    private ?string $definition = null;

    public function __construct(PDO $db, Options $options)
    {
        $this->db = $db;
        $this->name = $options->table;
        $this->sql = quote($this->name);
        $this->options = $options;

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
        foreach (array_diff_key($options->readings(), ['' => true]) as $name => $_) {
            if (($this->columns[$name]->declared ?? null) === null) {
                throw new RuntimeException("--from: {$this->name} has no column of strings $name");
            }
        }
        $trees = "AND INDEX_TYPE IN ('BTREE', 'HASH') AND COLUMN_NAME IS NOT NULL ORDER BY INDEX_NAME, SEQ_IN_INDEX";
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

    public function definition(bool $anew = false): string
    {
        if ($anew || $this->definition === null) {
            $this->definition = (string) $this->db->query("SHOW CREATE TABLE {$this->sql}")->fetchColumn(1);
        }
        return $this->definition;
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
     * The converted values of a row, as parameters for a statement.
     *
     * @param array<string, ?string> $values by the name of the column
     * @return array<string, ?string>
     */
    public function parameters(array $values): array
    {
        foreach ($values as $name => $value) {
            $column = $this->columns[$name];
            $values[$name] = $value === null ? null : $column->parameter($column->convert($value));
        }
        return $values;
    }

    /**
     * All rows, a batch at a time.
     *
     * @param ?array<string, string> $selected as for batchAfter()
     * @return Generator<non-empty-list<array{key: list<string>, label: string, values: array<string, ?string>}>>
     */
    public function batches(?array $selected = null): Generator
    {
        for ($after = null; $rows = $this->batchAfter($after, '', $selected); $after = end($rows)['key']) {
            yield $rows;
        }
    }

    /**
     * The batch of rows that follows the key $after: each row's key in hex, a label for messages,
     * and the stored bytes of its converted columns, or else the $selected expressions.
     *
     * @param ?list<string> $after
     * @param ?array<string, string> $selected
     * @return list<array{key: list<string>, label: string, values: array<string, ?string>}>
     */
    public function batchAfter(?array $after, string $locking = '', ?array $selected = null): array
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
        $order = implode(', ', array_column($this->key, 'sql'));
        $rest = "FROM {$this->sql} WHERE $condition ORDER BY $order LIMIT {$this->options->batch} $locking";
        return $this->fetch($rest, $parameters, $selected);
    }

    /**
     * The row with this key, if it is still there, which is locked until the transaction ends.
     *
     * @param list<string> $key
     * @return ?array{key: list<string>, label: string, values: array<string, ?string>}
     */
    public function lockRow(array $key): ?array
    {
        return $this->fetch($this->fromRowSql() . ' LOCK IN SHARE MODE', $key, null)[0] ?? null;
    }

    /**
     * @param list<string> $parameters
     * @param ?array<string, string> $selected
     * @return list<array{key: list<string>, label: string, values: array<string, ?string>}>
     */
    private function fetch(string $rest, array $parameters, ?array $selected): array
    {
        $selected ??= array_map(fn (Column $column): string => $column->valueSql(), $this->convertedColumns());
        $keys = array_map(fn (Column $column): string => $column->rawKeySql(), $this->key);
        $query = $this->db->prepare('SELECT ' . implode(', ', [...$keys, ...array_values($selected)]) . " $rest");
        $query->execute($parameters);

        $rows = [];
        foreach ($query->fetchAll(PDO::FETCH_NUM) as $values) {
            /** @var list<?string> $values */
            /** @var list<string> $key */
            $key = array_splice($values, 0, count($this->key));
            $rows[] = [
                'key' => array_map('bin2hex', $key),
                'label' => implode('/', array_map([self::class, 'label'], $this->key, $key)),
                'values' => array_combine(array_keys($selected), $values),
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

    /** What the server stores for text that a definition shows in UTF-8, such as a default. */
    public function storedBytes(Column $column, string $text): string
    {
        $query = $this->db->prepare("SELECT CAST(CONVERT(? USING {$column->declared}) AS BINARY)");
        $query->execute([$text]);
        return (string) $query->fetchAll(PDO::FETCH_COLUMN)[0];
    }

    private static function label(Column $column, string $value): string
    {
        $text = $column->isConverted ? $column->convert($value, U8X_REPLACE) : $value;
        return preg_match('/^\P{Cc}*$/uD', $text) ? $text : '0x' . bin2hex($value);
    }
}
