<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOStatement;

/** Compares the two tables byte for byte, to find what the site changed after it was copied. */
final class Verification
{
    private PDO $db;
    private Table $table;
    private string $target;

    public function __construct(PDO $db, Table $table, Options $options)
    {
        $this->db = $db;
        $this->table = $table;
        $this->target = $options->target;
    }

    /** Prints each difference; true if there is none. */
    public function run(): bool
    {
        [$match, $inputs] = $this->prepareMatch();
        $count = $problems = 0;
        for ($after = null; $rows = $this->table->batchAfter($after); $after = end($rows)['key']) {
            foreach ($rows as $row) {
                $converted = $this->table->convertValues($row['values']);
                $match->execute([...$row['key'], ...array_map(fn (string $name): ?string => $converted[$name], $inputs)]);
                if (!$match->fetchAll()) {
                    echo "problem: row {$row['label']} is missing from {$this->target} or differs there\n";
                    $problems++;
                }
            }
            $count += count($rows);
        }
        $copies = (int) $this->db->query('SELECT COUNT(*) FROM ' . quote($this->target))->fetchColumn();
        if ($copies !== $count) {
            echo "problem: {$this->table->name} has $count rows and {$this->target} has $copies\n";
            $problems++;
        }
        echo "verified $count rows of {$this->table->name}; problems: $problems\n";
        return $problems === 0;
    }

    /**
     * A query that finds the exact copy of a row. It takes the row's key, then the converted
     * values of the columns that are returned with it.
     *
     * @return array{PDOStatement, list<string>}
     */
    private function prepareMatch(): array
    {
        $columns = $this->table->storedColumns();
        $conditions = $inputs = [];
        foreach ($columns as $column) {
            $wanted = $column->isConverted ? '?' : $column->newValueSql("old.{$column->sql}");
            $tests = ["CAST(new.{$column->sql} AS BINARY) <=> CAST($wanted AS BINARY)"];
            if (in_array($column, $this->table->key, true)) {
                // The comparison of bytes can use no index.
                $tests[] = "new.{$column->sql} = $wanted";
            }
            array_push($conditions, ...$tests);
            array_push($inputs, ...array_fill(0, $column->isConverted ? count($tests) : 0, $column->name));
        }
        $old = 'SELECT ' . implode(', ', array_column($columns, 'sql')) . ' ' . $this->table->fromRowSql();
        $query = "SELECT 1 FROM ($old) AS old JOIN " . quote($this->target) . ' AS new ON ' . implode(' AND ', $conditions);
        /** @var PDOStatement $statement */
        $statement = $this->db->prepare($query);
        return [$statement, $inputs];
    }
}
