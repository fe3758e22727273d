<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOException;
use PDOStatement;
use U8x\TextException;

/**
 * Reads the whole source table and reports what a copy would run into. It rehearses the copy on a
 * table of its own, a batch at a time, so that what it passes, the server takes.
 */
final class Audit
{
    private const BYTES_PER_CHARACTER = 4;
    /** InnoDB's limit on one column of an index in the COMPACT and REDUNDANT row formats. */
    private const OLD_INDEX_LIMIT = 767;
    /** Its limit on a whole index in the DYNAMIC format, which the new table has. */
    private const INDEX_LIMIT = 3072;
    /** Room in a packet for what is not the values. */
    private const PACKET_OVERHEAD = 65536;
    private const DUPLICATE_KEY = 1062;
    /** Controls other than white space and escape, as in u8x_convert_serialized(). */
    private const BINARY = '/[\x00-\x08\x0E-\x1A\x1C-\x1F\x7F]/';
    /** What a temporary table cannot have. */
    private const PERMANENT_ONLY = '/^  FULLTEXT |^\).*(PARTITION BY|COMPRESS|KEY_BLOCK_SIZE|VERSIONING|TABLESPACE)/ms';

    private PDO $db;
    private Table $table;
    private Target $target;
    private Findings $findings;
    private int $maxPacket;

    public function __construct(PDO $db, Table $table)
    {
        $this->db = $db;
        $this->table = $table;
        $this->target = new Target($db, $table);
        $this->findings = new Findings();
        $this->maxPacket = (int) $db->query('SELECT @@max_allowed_packet')->fetchColumn();
    }

    /** Prints the findings; true if none of them stands in the way of a copy. */
    public function run(): bool
    {
        (new Contents($this->table, $this->findings))->check();
        $trial = 'u8x_rehearsal_' . bin2hex(random_bytes(8));
        try {
            $count = $this->checkRows($this->checkIndexes() ? $this->createTrial($trial) : null);
        } finally {
            $this->db->exec("DROP TABLE IF EXISTS $trial");
        }
        if ($this->table->facts('TABLE_CONSTRAINTS', "AND CONSTRAINT_TYPE = 'FOREIGN KEY'")) {
            $this->findings->report('warning', 'foreign keys are not copied: switch moves them to the new table');
        }
        echo "audited $count rows of {$this->table->name}; problems: {$this->findings->problems}\n";
        return $this->findings->problems === 0;
    }

    /** Returns the statement that fills it; null if the server will not have such a table. */
    private function createTrial(string $name): ?PDOStatement
    {
        try {
            $this->target->create($name, !preg_match(self::PERMANENT_ONLY, $this->table->definition()));
        } catch (PDOException | TextException $error) {
            $this->findings->report('problem', "the new table cannot be made: {$error->getMessage()}");
            return null;
        }
        foreach ($this->target->changes as $change) {
            $this->findings->report('warning', $change);
        }
        return $this->target->prepareInsert($name);
    }

    private function checkRows(?PDOStatement $insert): int
    {
        $collisions = new Collisions($this->db, $this->table);
        $count = 0;
        foreach ($this->table->batches() as $rows) {
            $sound = array_filter($rows, [$this, 'checkRow']);
            $this->db->beginTransaction();
            foreach ($sound as $row) {
                $collisions->add($row, $this->table->parameters($row['values']));
            }
            $this->db->commit();
            if ($insert !== null) {
                $this->rehearse($insert, $sound);
            }
            $count += count($rows);
        }
        $this->findings->flush();
        $collisions->report($this->findings);
        return $count;
    }

    /** @param array<array{key: list<string>, label: string, values: array<string, ?string>}> $rows */
    private function rehearse(PDOStatement $insert, array $rows): void
    {
        $this->db->beginTransaction();
        foreach ($rows as $row) {
            try {
                $insert->execute($this->target->insertParameters($row));
            } catch (PDOException $error) {
                if (($error->errorInfo[1] ?? 0) !== self::DUPLICATE_KEY) {
                    $this->findings->count('problem', 'the new table refuses a row: ' . ($error->errorInfo[2] ?? ''), $row['label']);
                }
            }
        }
        $this->db->rollBack();
    }

    /**
     * Whether the row can be sent to the server.
     *
     * @param array{key: list<string>, label: string, values: array<string, ?string>} $row
     */
    private function checkRow(array $row): bool
    {
        $size = self::PACKET_OVERHEAD;
        $isSound = true;
        foreach (array_filter($row['values'], 'is_string') as $name => $value) {
            $column = $this->table->columns[$name];
            $found = fn (string $level, string $what) => $this->findings->count($level, "column $name $what", $row['label']);
            $text = self::checkValue($column, $value, $found);
            $isSound = $isSound && $text !== null;
            $size += strlen((string) $column->parameter($text));
        }
        if ($size > $this->maxPacket) {
            $wanted = 2 ** (int) ceil(log($size, 2));
            $this->findings->count('problem', "a converted row is larger than the server takes: SET GLOBAL max_allowed_packet = $wanted", $row['label']);
        }
        return $isSound && $size <= $this->maxPacket;
    }

    /**
     * Returns the converted value, unless it has a problem.
     *
     * @param callable(string, string): void $found takes the level and the words of a finding
     */
    private static function checkValue(Column $column, string $value, callable $found): ?string
    {
        $isLegacy = !preg_match('/^(utf|binary)/', (string) $column->declared) && !$column->isNamed;
        if ($isLegacy && !u8x_check_encoding($value, 'ASCII') && u8x_check_encoding($value)) {
            $found('warning', 'holds text that is valid UTF-8 already (see --unless-utf8)');
        }
        // Serialized objects have NUL bytes in their property names, and are text all the same.
        $isText = !$isLegacy || !preg_match(self::BINARY, $value) || Column::looksSerialized($value);
        try {
            $text = $column->convert($value, $isText ? 0 : U8X_REPLACE);
        } catch (TextException $error) {
            $found('problem', 'holds bytes that its charset does not define');
            return null;
        }
        if (Column::looksSerialized($text) && Column::mended($text) !== $text) {
            $found('warning', 'holds broken serialized data, which is converted as plain text');
        }
        if (!$isText || $column->getsCollation() && !u8x_check_encoding($text)) {
            $found('problem', "holds binary data (see --binary={$column->name})");
            return null;
        }
        if ($column->getsCollation() && strpos($column->type, 'char') !== false && u8x_strlen($text) > $column->length) {
            $found('problem', 'is too narrow for serialized data whose lengths gain digits');
            return null;
        }
        return $text;
    }

    /** Whether the text in each index fits it. */
    private function checkIndexes(): bool
    {
        $problems = $this->findings->problems;
        foreach ($this->table->indexes as $name => $index) {
            $sizes = [0];
            foreach ($index['parts'] as ['column' => $column, 'prefix' => $prefix]) {
                $isText = $column->getsCollation() && !$column->hasMembers;
                $sizes[] = $isText ? ($prefix ?? $column->length) * self::BYTES_PER_CHARACTER : 0;
            }
            if (array_sum($sizes) > self::INDEX_LIMIT) {
                $this->findings->report('problem', sprintf(
                    'index %s would take %d bytes, past the limit of %d: index a prefix',
                    $name,
                    array_sum($sizes),
                    self::INDEX_LIMIT
                ));
            } elseif (max($sizes) > self::OLD_INDEX_LIMIT) {
                $this->findings->report('warning', sprintf(
                    'index %s has a column of %d bytes, past %d: it needs ROW_FORMAT=DYNAMIC, on replicas too',
                    $name,
                    max($sizes),
                    self::OLD_INDEX_LIMIT
                ));
            }
        }
        return $this->findings->problems === $problems;
    }
}
