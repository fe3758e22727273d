<?php

declare(strict_types=1);

namespace Migration;

use PDO;
use PDOException;
use PDOStatement;
use RuntimeException;

/**
 * Defines the new table. The server knows its own limits best, so a definition is tried, and
 * changed where the server objects and a change loses nothing.
 */
final class Target
{
    private const DUPLICATE_MEMBER = 1291;
    /** A column, or a whole row, is too long. */
    private const TOO_LONG = [1074, 1118];
    private const STRING = "'(?:[^'\\\\]++|\\\\.|'')*+'";
    /** How SHOW CREATE TABLE writes what a string cannot have as it is. */
    private const ESCAPES = ["'" => "''", '\\' => '\\\\', "\0" => '\0', "\n" => '\n', "\r" => '\r'];

    /** @var list<string> What had to change, in words. */
    public array $changes = [];

    private PDO $db;
    private Table $table;
    /** @var array<string, string> By column, the types that are not the usual ones. */
    private array $types = [];
    /** @var array<string, string> The same for collations. */
    private array $collations = [];

    public function __construct(PDO $db, Table $table)
    {
        $this->db = $db;
        $this->table = $table;
    }

    /** Creates it as $name. Throws the server's objection if no change settles that. */
    public function create(string $name, bool $isTemporary = false): void
    {
        $this->db->exec('CREATE ' . ($isTemporary ? 'TEMPORARY ' : '') . "TABLE $name LIKE {$this->table->sql}");
        while (true) {
            try {
                $this->db->exec("ALTER TABLE $name " . $this->alterations());
                return;
            } catch (PDOException $error) {
                if (!$this->giveWay((int) ($error->errorInfo[1] ?? 0), (string) ($error->errorInfo[2] ?? ''))) {
                    $this->db->exec("DROP TABLE $name");
                    throw $error;
                }
            }
        }
    }

    private function alterations(): string
    {
        $changes = [
            'ENGINE = InnoDB',
            'ROW_FORMAT = DYNAMIC',
            "DEFAULT CHARACTER SET utf8mb4 COLLATE {$this->table->options->collation}",
        ];
        foreach ($this->table->columns as $column) {
            if ($column->isRedefined || $column->isConverted && $column->declared === 'binary') {
                $changes[] = "MODIFY {$column->sql} " . $this->definitionOf($column);
            }
        }
        return implode(', ', $changes);
    }

    private function definitionOf(Column $column): string
    {
        [$members, $attributes] = self::parts($this->table, $column);
        $reread = fn (array $match): string => $this->reread($column, $match[0]);
        $type = $this->types[$column->name] ?? $column->newType();
        if ($column->hasMembers) {
            $type = $column->type . preg_replace_callback('/' . self::STRING . '/s', $reread, $members);
        }
        // MySQL takes a default for TEXT only as an expression.
        $default = fn (array $match): string => sprintf(isset($this->types[$column->name]) ? '(%s)' : '%s', $reread($match));
        $attributes = preg_replace_callback(self::defaultPattern(), $default, $attributes);
        $collation = $this->collations[$column->name] ?? $column->newCollation;
        return $type . ($column->getsCollation() ? " CHARACTER SET utf8mb4 COLLATE $collation" : '') . $attributes;
    }

    /** The string $literal of a definition, read as the values of $column are. */
    private function reread(Column $column, string $literal): string
    {
        if (!$column->isReread() || $column->declared === 'binary' || u8x_check_encoding($literal, 'ASCII')) {
            return $literal;
        }
        $text = $column->convert($this->table->storedBytes($column, self::unquote($literal)));
        return $column->getsCollation() ? "'" . strtr($text, self::ESCAPES) . "'" : "X'" . bin2hex($text) . "'";
    }

    /** @return list<string> The members and the default of a column of text, as the server shows them. */
    public static function literals(Table $table, Column $column): array
    {
        if ($column->declared === 'binary') {
            return [];
        }
        [$members, $attributes] = self::parts($table, $column);
        preg_match_all('/' . self::STRING . '/s', $members, $found);
        preg_match(self::defaultPattern(), $attributes, $default);
        return array_map([self::class, 'unquote'], [...$found[0], ...$default]);
    }

    private static function defaultPattern(): string
    {
        return '/^[A-Z ]*? DEFAULT \K' . self::STRING . '/s';
    }

    private static function unquote(string $literal): string
    {
        return strtr(substr($literal, 1, -1), array_flip(self::ESCAPES));
    }

    /** @return array{string, string} The bracket after the type, and what follows the charset: NOT NULL and the like. */
    private static function parts(Table $table, Column $column): array
    {
        $head = preg_quote("  {$column->sql} {$column->type}", '/');
        $bracket = '\((?:' . self::STRING . '|[\d,])*+\)';
        $pattern = "/^$head($bracket|)(?: CHARACTER SET \\w+)?(?: COLLATE \\w+)?(.*?),?$/m";
        if (!preg_match($pattern, $table->definition(), $match)) {
            throw new RuntimeException("cannot find the column {$column->name} in SHOW CREATE TABLE");
        }
        return [$match[1], $match[2]];
    }

    /** Changes what the server's error $code is about, if that can be done. */
    private function giveWay(int $code, string $message): bool
    {
        $open = array_filter(
            $this->table->columns,
            fn (Column $c): bool => $c->getsCollation() && !isset($this->types[$c->name]) && !isset($this->collations[$c->name])
        );
        if ($code === self::DUPLICATE_MEMBER) {
            foreach (array_filter($open, fn (Column $c): bool => strpos($message, "'{$c->name}'") !== false) as $column) {
                $this->collations[$column->name] = 'utf8mb4_bin';
                $this->changes[] = "column {$column->name} has members that {$column->newCollation} holds equal, and gets utf8mb4_bin";
                return true;
            }
        }
        foreach ($this->table->indexes as $index) {
            $whole = array_filter($index['parts'], fn (array $part): bool => $part['prefix'] === null);
            $open = array_diff_key($open, array_column(array_column($whole, 'column'), null, 'name'));
        }
        $open = array_filter($open, fn (Column $column): bool => strpos($column->type, 'char') !== false);
        usort($open, fn (Column $a, Column $b): int => $b->length <=> $a->length);
        if (!in_array($code, self::TOO_LONG, true) || !$open) {
            return false;
        }
        $this->types[$open[0]->name] = $type = $open[0]->length * 4 > 65535 ? 'mediumtext' : 'text';
        $this->changes[] = "a row would be too long, so column {$open[0]->name} becomes $type";
        return true;
    }

    /**
     * A statement that copies one row to the table $name; insertParameters() gives its parameters.
     * Only converted text comes through PHP. BLOBs, numbers and dates never leave the server.
     */
    public function prepareInsert(string $name): PDOStatement
    {
        $columns = $this->table->storedColumns();
        $values = array_map(fn (Column $c): string => $c->isConverted ? $c->parameterSql() : $c->copySql($c->sql), $columns);
        /** @var PDOStatement */
        return $this->db->prepare(
            "INSERT INTO $name (" . implode(', ', array_column($columns, 'sql')) . ')'
            . ' SELECT ' . implode(', ', $values) . ' ' . $this->table->fromRowSql()
        );
    }

    /**
     * @param array{key: list<string>, label: string, values: array<string, ?string>} $row
     * @return list<?string>
     */
    public function insertParameters(array $row): array
    {
        return [...array_values($this->table->parameters($row['values'])), ...$row['key']];
    }
}
