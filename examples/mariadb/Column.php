<?php

declare(strict_types=1);

namespace Migration;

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
    /** The charsets for which only the server has the whole table. */
    private const SERVER_ONLY = ['armscii8', 'big5', 'dec8', 'eucjpms', 'geostd8', 'hp8', 'keybcs2', 'macce', 'swe7', 'ujis'];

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
    public bool $hasMembers;
    /** The charset of what valueSql() gives; null if it holds no strings, or computed ones. */
    public ?string $declared = null;
    /** How its values are read, in the words of u8x_column_judge(). */
    public string $reading = 'binary';
    /** Whether --from names this very column. */
    public bool $isNamed;
    /** Whether it gets another charset or type. */
    public bool $isRedefined;
    public bool $becomesBinary;
    /** Whether its values pass through u8x. The server copies all others by itself. */
    public bool $isConverted;
    public ?string $collation;
    public string $newCollation;

    private ?string $charset;
    private bool $isLegacy;
    private bool $isReadByServer;
    private bool $mendsSerialized;

    /** @param array<string, ?string> $facts its row of information_schema.COLUMNS */
    public function __construct(array $facts, Options $options)
    {
        $this->name = (string) $facts['COLUMN_NAME'];
        $this->sql = quote($this->name);
        $this->type = (string) $facts['DATA_TYPE'];
        $this->fullType = (string) $facts['COLUMN_TYPE'];
        $this->length = (int) $facts['CHARACTER_MAXIMUM_LENGTH'];
        $this->isGenerated = ($facts['GENERATION_EXPRESSION'] ?? '') !== '';
        $this->hasMembers = in_array($this->type, ['enum', 'set'], true);
        $this->charset = $facts['CHARACTER_SET_NAME'];
        $this->collation = $facts['COLLATION_NAME'];
        $this->isLegacy = $this->charset !== null && !preg_match('/^(utf|ucs|ascii|binary)/', $this->charset);

        $readings = $options->readings();
        $this->isNamed = isset($readings[$this->name]);
        $from = $readings[$this->name] ?? ($this->isLegacy ? $readings[''] ?? null : null);
        $this->isReadByServer = $from === null && in_array($this->charset, self::SERVER_ONLY, true);
        $this->mendsSerialized = $options->mendsSerialized || $this->isReadByServer;
        if (!$this->isGenerated && ($this->charset !== null || preg_match('/blob$|^varbinary$/', $this->type))) {
            $this->declared = $this->isReadByServer ? 'utf8mb4' : $this->charset ?? 'binary';
            $this->reading = ($options->unlessUtf8 && $this->isLegacy ? 'UTF-8 or ' : '') . ($from ?? $this->declared);
        }

        $isText = $this->charset !== null && $this->charset !== 'binary';
        $isBinary = in_array($this->name, $options->binary, true) || preg_match('/(^| or )binary$/iD', $from ?? '');
        $this->becomesBinary = $isText && !$this->isGenerated && !$this->hasMembers && $isBinary;
        $this->isRedefined = $this->isLegacy || $this->becomesBinary
            || $isText && ($this->isNamed || preg_match('/^utf8(mb3)?$/D', (string) $this->charset));
        if ($this->becomesBinary) {
            $this->reading = 'binary';
        }
        $this->isConverted = $this->declared !== null && !$this->hasMembers && $this->reading !== 'binary'
            && ($this->isLegacy || $this->isNamed || $options->mendsSerialized);
        $this->newCollation = preg_match('/_(bin|cs)$/D', $this->collation ?? '') ? 'utf8mb4_bin' : $options->collation;
    }

    /** Whether it is read otherwise than the server would. */
    public function isReread(): bool
    {
        return $this->declared !== null && $this->reading !== $this->declared;
    }

    /** The value in UTF-8. Serialized data keeps its lengths right. */
    public function convert(string $value, int $flags = 0, ?string $reading = null): string
    {
        $text = u8x_column_convert($value, (string) $this->declared, $reading ?? $this->reading, $flags);
        return $this->mendsSerialized ? self::mended($text) ?? $text : $text;
    }

    /** Null unless the value is serialized data, at most with stale lengths. */
    public static function mended(string $value): ?string
    {
        try {
            return self::looksSerialized($value) ? u8x_mend_serialized($value) : null;
        } catch (TextException $error) {
            return null;
        }
    }

    public static function looksSerialized(string $value): bool
    {
        return preg_match('/^(\w+\|)?(a:\d+:\{|[sOCE]:\d+:")/', $value) === 1;
    }

    /** Whether the new column is one of text, with $newCollation. */
    public function getsCollation(): bool
    {
        return $this->isRedefined && !$this->becomesBinary && !$this->holdsBinary();
    }

    private function holdsBinary(): bool
    {
        return $this->isNamed && !$this->hasMembers && stripos($this->reading, 'binary') !== false;
    }

    /** The type in the new table, without its charset. */
    public function newType(): string
    {
        if ($this->getsCollation()) {
            return ($this->isLegacy ? self::WIDER[$this->type] ?? null : null) ?? $this->fullType;
        }
        // BINARY would pad with NUL bytes, so CHAR becomes VARBINARY too.
        $bytes = $this->length * ($this->becomesBinary && $this->isLegacy ? 1 : 3);
        $type = $this->becomesBinary ? $this->type : self::WIDER[$this->type] ?? $this->type;
        return strpos($type, 'char') !== false ? "varbinary($bytes)" : str_replace('text', 'blob', $type);
    }

    /** SQL for what the new table gets from $oldSql, in a column whose values the server copies. */
    public function copySql(string $oldSql): string
    {
        // Members keep their numbers, whatever becomes of their names.
        return $this->hasMembers ? "$oldSql + 0" : $oldSql;
    }

    /** The same, to be compared as the new column would. */
    public function newValueSql(string $oldSql): string
    {
        if ($this->hasMembers || !$this->isRedefined) {
            return $this->copySql($oldSql);
        }
        return $this->getsCollation() ? "CONVERT($oldSql USING utf8mb4) COLLATE {$this->newCollation}" : "CAST($oldSql AS BINARY)";
    }

    /** SQL for a parameter that holds a converted value. */
    public function parameterSql(): string
    {
        return $this->charset === null || $this->holdsBinary() ? 'FROM_BASE64(?)' : '?';
    }

    /** The parameter for that. A server refuses text that is not UTF-8. */
    public function parameter(?string $converted): ?string
    {
        return $converted === null || $this->parameterSql() === '?' ? $converted : base64_encode($converted);
    }

    /** SQL that reads a value in the declared charset, whatever the charset of the connection. */
    public function valueSql(): string
    {
        return $this->isReadByServer ? "CAST(CONVERT({$this->sql} USING utf8mb4) AS BINARY)" : "CAST({$this->sql} AS BINARY)";
    }

    /** SQL that reads a value exactly, as a part of the primary key. */
    public function rawKeySql(): string
    {
        // As text, a FLOAT has only six digits.
        $exact = ['enum' => ' + 0', 'set' => ' + 0', 'bit' => ' + 0', 'float' => ' + 0e0'][$this->type] ?? '';
        return "CAST({$this->sql}$exact AS BINARY)";
    }

    /** SQL that turns a parameter, the hex digits of what rawKeySql() gave, into a value of this column. */
    public function keySql(): string
    {
        if (preg_match('/^(\w*int|decimal|enum|set|bit)$/D', $this->type)) {
            // Compared with a string, a large number could be rounded.
            return 'CAST(UNHEX(?) AS DECIMAL(65, 30))';
        }
        if ($this->charset !== null) {
            return "CONVERT(UNHEX(?) USING {$this->charset}) COLLATE {$this->collation}";
        }
        if (preg_match('/^(uuid|inet[46])$/D', $this->type)) {
            return "CAST(UNHEX(?) AS {$this->type})";
        }
        return preg_match('/binary$|blob$/', $this->type) ? 'UNHEX(?)' : 'CONVERT(UNHEX(?) USING ascii)';
    }
}
