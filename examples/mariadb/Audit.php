<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOStatement;
use U8x\TextException;

/** Reads the whole source table and reports what a copy would run into. */
final class Audit
{
    private const BYTES_PER_CHARACTER = 4;
    /** InnoDB's limit on one column of an index in the COMPACT and REDUNDANT row formats. */
    private const OLD_INDEX_LIMIT = 767;
    /** Its limit on a whole index in the DYNAMIC format, which the new table has. */
    private const INDEX_LIMIT = 3072;
    private const EXAMPLES = 5;
    /** Controls other than white space and escape, as in u8x_convert_serialized(). */
    private const BINARY = '/[\x00-\x08\x0E-\x1A\x1C-\x1F\x7F]/';

    private PDO $db;
    private Table $table;
    private int $problems = 0;
    /** @var array<string, bool> The columns with a byte beyond ASCII. */
    private array $beyondAscii = [];
    /** @var array<string, array{level: string, count: int, rows: list<string>}> By message. */
    private array $findings = [];

    public function __construct(PDO $db, Table $table)
    {
        $this->db = $db;
        $this->table = $table;
    }

    /** Prints the findings; true if none of them stands in the way of a copy. */
    public function run(): bool
    {
        $trials = $this->createTrials();
        $count = 0;
        for ($after = null; $rows = $this->table->batchAfter($after); $after = end($rows)['key']) {
            $this->db->beginTransaction();
            foreach ($rows as $row) {
                $this->checkRow($row, $trials);
            }
            $this->db->commit();
            $count += count($rows);
        }

        foreach (array_diff_key($this->table->convertedColumns(), $this->beyondAscii) as $column) {
            $this->report('note', "column {$column->name} holds only ASCII");
        }
        foreach ($this->findings as $message => ['level' => $level, 'count' => $found, 'rows' => $examples]) {
            $this->report($level, "$message; rows: " . implode(', ', $examples) . " ($found in all)");
        }
        foreach ($trials as $index => $trial) {
            $this->reportCollisions((string) $index, $trial['table'], $trial['parts']);
        }
        $this->reportLongIndexes();
        if ($this->table->facts('TABLE_CONSTRAINTS', "AND CONSTRAINT_TYPE = 'FOREIGN KEY'")) {
            $this->report('warning', 'foreign keys are not copied: add them to the new table');
        }
        echo "audited $count rows of {$this->table->name}; problems: {$this->problems}\n";
        return $this->problems === 0;
    }

    /**
     * Only the server knows what its collation holds equal. So the converted keys of each unique
     * index go to a temporary table with the new collation, where GROUP BY finds the equal ones.
     *
     * @return array<string, array{table: string, parts: list<string>, inputs: list<string>, insert: PDOStatement}>
     */
    private function createTrials(): array
    {
        $this->db->exec('SET max_sort_length = 65536');
        $trials = [];
        foreach ($this->table->indexes as $name => $index) {
            $columns = array_column($index['parts'], 'column');
            if (!$index['unique'] || !array_filter(array_column($columns, 'isLegacy'))) {
                continue;
            }
            $table = 'u8x_trial_' . count($trials);
            $parts = $definitions = $values = $inputs = [];
            foreach ($index['parts'] as $number => ['column' => $column, 'prefix' => $prefix]) {
                $stored = $column->newValueSql($column->sql);
                $value = $column->isConverted ? '?' : $stored;
                // A value that outgrows its column is reported by checkValue(), not by the server.
                $prefix ??= $column->isConverted ? $column->length : null;
                $parts[] = "part$number";
                $definitions[] = "$stored AS part$number";
                $values[] = $prefix === null ? $value : "LEFT($value, $prefix)";
                if ($column->isConverted) {
                    $inputs[] = $column->name;
                }
            }
            $this->db->exec(
                "CREATE TEMPORARY TABLE $table (label TEXT CHARACTER SET utf8mb4) SELECT "
                . implode(', ', $definitions) . " FROM {$this->table->sql} LIMIT 0"
            );
            /** @var PDOStatement $insert */
            $insert = $this->db->prepare(
                "INSERT INTO $table SELECT ?, " . implode(', ', $values) . ' ' . $this->table->fromRowSql()
            );
            $trials[$name] = compact('table', 'parts', 'inputs', 'insert');
        }
        return $trials;
    }

    /**
     * @param array{key: list<string>, label: string, values: array<string, ?string>} $row
     * @param array<string, array{inputs: list<string>, insert: PDOStatement}> $trials
     */
    private function checkRow(array $row, array $trials): void
    {
        $converted = [];
        foreach ($row['values'] as $name => $value) {
            $converted[$name] = $value === null ? null : $this->checkValue($this->table->columns[$name], $value, $row['label']);
        }
        foreach ($trials as ['inputs' => $inputs, 'insert' => $insert]) {
            $values = array_map(fn (string $name): ?string => $converted[$name], $inputs);
            $insert->execute([$row['label'], ...$values, ...$row['key']]);
        }
    }

    /** Returns the value as text that the server will take. */
    private function checkValue(Column $column, string $value, string $row): string
    {
        $found = fn (string $level, string $what) => $this->count($level, "column {$column->name} $what", $row);
        if (!u8x_check_encoding($value, 'ASCII')) {
            $this->beyondAscii[$column->name] = true;
            if (u8x_check_encoding($value)) {
                $found('warning', 'holds text that is valid UTF-8 already (see --unless-utf8)');
            }
        }
        // Serialized objects have NUL bytes in their property names, and are text all the same.
        $serialized = $column->convertSerialized($value);
        if ($serialized === null && Column::looksSerialized($value)) {
            $found('warning', 'holds broken serialized data, which is converted as plain text');
        }
        try {
            $text = $serialized ?? $column->convert($value);
        } catch (TextException $error) {
            $found('problem', 'holds bytes that its charset does not define');
            return bin2hex($value);
        }
        if ($serialized === null ? preg_match(self::BINARY, $value) : !u8x_check_encoding($serialized)) {
            $found('problem', "holds binary data (see --binary={$column->name})");
            return u8x_scrub($text);
        }
        if (strpos($column->type, 'char') !== false && u8x_strlen($text) > $column->length) {
            $found('problem', 'is too narrow for serialized data whose lengths gain digits');
        }
        return $text;
    }

    /** @param list<string> $parts */
    private function reportCollisions(string $index, string $table, array $parts): void
    {
        $key = implode(', ', $parts);
        $groups = $this->db->query(
            "SELECT GROUP_CONCAT(label, ' ', JSON_ARRAY($key) SEPARATOR ' and ') FROM $table"
            . ' WHERE ' . implode(' IS NOT NULL AND ', $parts) . " IS NOT NULL GROUP BY $key HAVING COUNT(*) > 1"
        );
        foreach ($groups->fetchAll(PDO::FETCH_COLUMN) as $rows) {
            $this->report('problem', "unique index $index would hold these rows equal: " . u8x_scrub($rows));
        }
    }

    private function reportLongIndexes(): void
    {
        foreach ($this->table->indexes as $name => $index) {
            $sizes = [0];
            foreach ($index['parts'] as ['column' => $column, 'prefix' => $prefix]) {
                $sizes[] = $column->isConverted ? ($prefix ?? $column->length) * self::BYTES_PER_CHARACTER : 0;
            }
            if (array_sum($sizes) > self::INDEX_LIMIT) {
                $this->report('problem', sprintf(
                    'index %s would take %d bytes, past the limit of %d: index a prefix',
                    $name,
                    array_sum($sizes),
                    self::INDEX_LIMIT
                ));
            } elseif (max($sizes) > self::OLD_INDEX_LIMIT) {
                $this->report('warning', sprintf(
                    'index %s has a column of %d bytes, past %d: it needs ROW_FORMAT=DYNAMIC, on replicas too',
                    $name,
                    max($sizes),
                    self::OLD_INDEX_LIMIT
                ));
            }
        }
    }

    private function count(string $level, string $message, string $row): void
    {
        $this->findings[$message] ??= ['level' => $level, 'count' => 0, 'rows' => []];
        if (++$this->findings[$message]['count'] <= self::EXAMPLES) {
            $this->findings[$message]['rows'][] = $row;
        }
    }

    private function report(string $level, string $message): void
    {
        $this->problems += $level === 'problem' ? 1 : 0;
        echo "$level: $message\n";
    }
}
