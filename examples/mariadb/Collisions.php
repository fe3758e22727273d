<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOStatement;

/**
 * Finds rows that a unique index would hold equal. Only the server knows what its collation does,
 * so the converted keys go to a temporary table, where GROUP BY finds the equal ones.
 */
final class Collisions
{
    private PDO $db;
    /** @var array<string, array{table: string, parts: list<string>, inputs: list<string>, insert: PDOStatement}> By index. */
    private array $trials = [];

    public function __construct(PDO $db, Table $source)
    {
        $this->db = $db;
        $db->exec('SET max_sort_length = 65536');
        foreach ($source->indexes as $name => $index) {
            $changes = fn (Column $column): bool => $column->isRedefined || $column->isConverted;
            if (!$index['unique'] || !array_filter(array_column($index['parts'], 'column'), $changes)) {
                continue;
            }
            $table = 'u8x_trial_' . count($this->trials);
            $parts = $definitions = $values = $inputs = [];
            foreach ($index['parts'] as $number => ['column' => $column, 'prefix' => $prefix]) {
                $stored = $column->newValueSql($column->sql);
                $value = $column->isConverted ? $column->parameterSql() : $stored;
                // A value that outgrows its column is reported by the audit, not by the server.
                $prefix ??= $column->isConverted ? $column->length : null;
                $parts[] = "part$number";
                $definitions[] = "$stored AS part$number";
                $values[] = $prefix === null ? $value : "LEFT($value, $prefix)";
                if ($column->isConverted) {
                    $inputs[] = $column->name;
                }
            }
            $db->exec(
                "CREATE TEMPORARY TABLE $table (label TEXT CHARACTER SET utf8mb4) SELECT "
                . implode(', ', $definitions) . " FROM {$source->sql} LIMIT 0"
            );
            /** @var PDOStatement $insert */
            $insert = $db->prepare("INSERT INTO $table SELECT ?, " . implode(', ', $values) . ' ' . $source->fromRowSql());
            $this->trials[$name] = compact('table', 'parts', 'inputs', 'insert');
        }
    }

    /**
     * @param array{key: list<string>, label: string, values: array<string, ?string>} $row
     * @param array<string, ?string> $parameters its converted values
     */
    public function add(array $row, array $parameters): void
    {
        foreach ($this->trials as ['inputs' => $inputs, 'insert' => $insert]) {
            $values = array_map(fn (string $name): ?string => $parameters[$name], $inputs);
            $insert->execute([$row['label'], ...$values, ...$row['key']]);
        }
    }

    public function report(Findings $findings): void
    {
        foreach ($this->trials as $index => ['table' => $table, 'parts' => $parts]) {
            $key = implode(', ', $parts);
            $groups = $this->db->query(
                "SELECT GROUP_CONCAT(label, ' ', JSON_ARRAY($key) SEPARATOR ' and ') FROM $table"
                . ' WHERE ' . implode(' IS NOT NULL AND ', $parts) . " IS NOT NULL GROUP BY $key HAVING COUNT(*) > 1"
            );
            foreach ($groups->fetchAll(PDO::FETCH_COLUMN) as $rows) {
                $findings->report('problem', "unique index $index would hold these rows equal: $rows");
            }
        }
    }
}
