<?php

declare(strict_types=1);

namespace Migration;

use RuntimeException;
use U8x\TextException;

function quote(string $name): string
{
    return '`' . str_replace('`', '``', $name) . '`';
}

/** One column of the source table, and what becomes of it and its values. */
final class Column
{
    /** In utf8mb4 a character may take more bytes, and these types count bytes. */
    private const WIDER = ['tinytext' => 'text', 'text' => 'mediumtext', 'mediumtext' => 'longtext'];

    public string $name;
    /** The name, quoted for SQL. */
    public string $sql;
    /** Such as varchar. */
    public string $type;
    /** Such as varchar(255). */
    public string $fullType;
    /** The most characters that a value can have. */
    public int $length;
    public bool $isGenerated;
    /** Whether it is declared in a legacy charset. */
    public bool $isLegacy;
    public bool $becomesBinary;
    /** Whether its values pass through u8x. The server copies all others by itself. */
    public bool $isConverted;
    public string $newCollation;

    private ?string $charset;
    private ?string $collation;
    private string $from;
    private int $flags;

    /** @param array<string, ?string> $facts its row of information_schema.COLUMNS */
    public function __construct(array $facts, Options $options)
    {
        $this->name = (string) $facts['COLUMN_NAME'];
        $this->sql = quote($this->name);
        $this->type = (string) $facts['DATA_TYPE'];
        $this->fullType = (string) $facts['COLUMN_TYPE'];
        $this->length = (int) $facts['CHARACTER_MAXIMUM_LENGTH'];
        $this->isGenerated = $facts['IS_GENERATED'] !== 'NEVER';
        $this->charset = $facts['CHARACTER_SET_NAME'];
        $this->collation = $facts['COLLATION_NAME'];

        $this->isLegacy = $this->charset !== null && !preg_match('/^(utf|ucs|ascii|binary)/', $this->charset);
        $isFreeText = $this->isLegacy && !$this->isGenerated && !in_array($this->type, ['enum', 'set'], true);
        $this->becomesBinary = $isFreeText && in_array($this->name, $options->binary, true);
        $this->isConverted = $isFreeText && !$this->becomesBinary;
        $this->newCollation = substr($this->collation ?? '', -4) === '_bin' ? 'utf8mb4_bin' : $options->collation;
        // What the server calls latin1 is Windows-1252.
        $this->from = $options->from ?? ($this->charset === 'latin1' ? 'cp1252' : (string) $this->charset);
        $this->flags = $options->unlessUtf8 ? U8X_UNLESS_UTF8 : 0;
    }

    /** The value in UTF-8. Serialized data gets its lengths mended. */
    public function convert(string $value): string
    {
        return $this->convertSerialized($value) ?? u8x_to_utf8($value, $this->from, $this->flags);
    }

    /** Null unless the value is well-formed serialized data. */
    public function convertSerialized(string $value): ?string
    {
        try {
            return self::looksSerialized($value) ? u8x_convert_serialized($value, $this->from, $this->flags) : null;
        } catch (TextException $error) {
            return null;
        }
    }

    public static function looksSerialized(string $value): bool
    {
        return preg_match('/^(a:\d+:\{|[sOCE]:\d+:")/', $value) === 1;
    }

    /** The type, charset and collation in the new table. */
    public function newType(): string
    {
        if ($this->becomesBinary) {
            // BINARY would pad with NUL bytes, so CHAR becomes VARBINARY too.
            return strpos($this->type, 'char') !== false
                ? "varbinary({$this->length})"
                : str_replace('text', 'blob', $this->type);
        }
        return (self::WIDER[$this->type] ?? $this->fullType) . " CHARACTER SET utf8mb4 COLLATE {$this->newCollation}";
    }

    /** SQL for the value that the server itself would put in the new table. */
    public function newValueSql(string $oldSql): string
    {
        if ($this->becomesBinary) {
            return "CAST($oldSql AS BINARY)";
        }
        return $this->isLegacy ? "CONVERT($oldSql USING utf8mb4) COLLATE {$this->newCollation}" : $oldSql;
    }

    /** SQL that reads the stored bytes, whatever the charset of the connection. */
    public function rawSql(): string
    {
        return "CAST({$this->sql} AS BINARY)";
    }

    /** SQL that turns a parameter, the hex digits of what rawSql() gave, into a value of this column. */
    public function keySql(): string
    {
        if (preg_match('/^(enum|set|bit|float|double)$/', $this->type)) {
            throw new RuntimeException("cannot page through a primary key with the {$this->type} column {$this->name}");
        }
        if ($this->charset !== null) {
            return "CONVERT(UNHEX(?) USING {$this->charset}) COLLATE {$this->collation}";
        }
        if (preg_match('/int$|^decimal$/', $this->type)) {
            // Compared with a string, a large number could be rounded.
            return 'CAST(UNHEX(?) AS DECIMAL(65, 30))';
        }
        return preg_match('/binary$|blob$/', $this->type) ? 'UNHEX(?)' : 'CONVERT(UNHEX(?) USING ascii)';
    }
}
