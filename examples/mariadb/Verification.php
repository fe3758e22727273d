<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOStatement;
use U8x\TextException;

/** Compares the two tables byte for byte, to find what the site changed after it was copied. */
final class Verification
{
    private PDO $db;
    private Table $table;
    private string $target;
    /** @var list<string> The column of each parameter that follows the key. */
    private array $inputs = [];
    /** The end of a SELECT that finds, as `new`, the exact copy of one row. */
    private string $fromCopySql;

    public function __construct(PDO $db, Table $table)
    {
        $this->db = $db;
        $this->table = $table;
        $this->target = $table->options->target;

        $columns = $table->storedColumns();
        $conditions = [];
        foreach ($columns as $column) {
            $new = $column->copySql("new.{$column->sql}");
            $wanted = $column->isConverted ? $column->parameterSql() : $column->newValueSql("old.{$column->sql}");
            // As text, a FLOAT has only six digits.
            $isInexact = in_array($column->type, ['float', 'double'], true);
            $tests = [$isInexact ? "$new <=> $wanted" : "CAST($new AS BINARY) <=> CAST($wanted AS BINARY)"];
            if (in_array($column, $table->key, true)) {
                // The comparison of bytes can use no index.
                $tests[] = "new.{$column->sql} = $wanted";
            }
            array_push($conditions, ...$tests);
            array_push($this->inputs, ...array_fill(0, $column->isConverted ? count($tests) : 0, $column->name));
        }
        $old = 'SELECT ' . implode(', ', array_column($columns, 'sql')) . ' ' . $table->fromRowSql();
        $this->fromCopySql = "FROM ($old) AS old JOIN " . quote($this->target) . ' AS new ON ' . implode(' AND ', $conditions);
    }

    /** Prints each difference; true if there is none. */
    public function run(): bool
    {
        // A faithful copy of a wrong reading is garbage all the same.
        $findings = new Findings(false);
        (new Contents($this->table, $findings))->check();

        $match = $this->prepare('SELECT 1');
        $count = 0;
        foreach ($this->table->batches() as $rows) {
            foreach ($rows as $row) {
                if (!$this->finds($match, $row)) {
                    $findings->report('problem', "row {$row['label']} is missing from {$this->target} or differs there");
                }
            }
            $count += count($rows);
        }
        $copies = (int) $this->db->query('SELECT COUNT(*) FROM ' . quote($this->target))->fetchColumn();
        if ($copies !== $count) {
            $findings->report('problem', "{$this->table->name} has $count rows and {$this->target} has $copies");
        }
        echo "verified $count rows of {$this->table->name}; problems: {$findings->problems}\n";
        return $findings->problems === 0;
    }

    /** A statement for finds(), which begins with $head and selects from `new`. */
    public function prepare(string $head): PDOStatement
    {
        /** @var PDOStatement */
        return $this->db->prepare("$head {$this->fromCopySql}");
    }

    /**
     * Runs the statement, and tells whether the row has an exact copy.
     *
     * @param array{key: list<string>, label: string, values: array<string, ?string>} $row
     */
    public function finds(PDOStatement $statement, array $row): bool
    {
        try {
            $parameters = $this->table->parameters($row['values']);
        } catch (TextException $error) {
            return false;
        }
        $statement->execute([...$row['key'], ...array_map(fn (string $name): ?string => $parameters[$name], $this->inputs)]);
        return $statement->columnCount() > 0 ? $statement->fetchAll() !== [] : $statement->rowCount() > 0;
    }
}
