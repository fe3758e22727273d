<?php

declare(strict_types=1);

namespace Migration;

use PDO;

/** A foreign key, from a child table to a parent. Either may be in another database. */
final class ForeignKey
{
    public string $name;
    /** Quoted for SQL, with its database. */
    public string $child;
    public string $parent;
    /** @var list<array{string, string}> The names of each column of the child and the parent. */
    public array $columns = [];

    private string $rules = '';

    /** @param array<string, string> $facts */
    private function __construct(array $facts)
    {
        $this->name = $facts['name'];
        $this->child = quote($facts['child_schema']) . '.' . quote($facts['child']);
        $this->parent = quote($facts['parent_schema']) . '.' . quote($facts['parent']);
        // MariaDB would store a RESTRICT that is spelt out as NO ACTION.
        $default = strpos($facts['version'], 'MariaDB') !== false ? 'RESTRICT' : 'NO ACTION';
        foreach (array_diff(['DELETE' => $facts['on_delete'], 'UPDATE' => $facts['on_update']], [$default]) as $event => $rule) {
            $this->rules .= " ON $event $rule";
        }
    }

    /** @return array<string, self> Those from the table and those to it, by a name that is unique on the server. */
    public static function around(PDO $db, Table $table): array
    {
        $query = $db->prepare(
            'SELECT k.CONSTRAINT_NAME AS name, k.TABLE_SCHEMA AS child_schema, k.TABLE_NAME AS child,
                k.COLUMN_NAME AS child_column, k.REFERENCED_TABLE_SCHEMA AS parent_schema,
                k.REFERENCED_TABLE_NAME AS parent, k.REFERENCED_COLUMN_NAME AS parent_column,
                r.DELETE_RULE AS on_delete, r.UPDATE_RULE AS on_update, VERSION() AS version
            FROM information_schema.KEY_COLUMN_USAGE AS k
            JOIN information_schema.REFERENTIAL_CONSTRAINTS AS r USING (CONSTRAINT_SCHEMA, CONSTRAINT_NAME, TABLE_NAME)
            WHERE k.REFERENCED_TABLE_NAME IS NOT NULL AND (k.TABLE_SCHEMA = DATABASE() AND k.TABLE_NAME = ?
                OR k.REFERENCED_TABLE_SCHEMA = DATABASE() AND k.REFERENCED_TABLE_NAME = ?)
            ORDER BY k.ORDINAL_POSITION'
        );
        $query->execute([$table->name, $table->name]);
        $keys = [];
        foreach ($query->fetchAll(PDO::FETCH_ASSOC) as $facts) {
            $key = new self($facts);
            $key = $keys["{$key->child}.{$key->name}"] ??= $key;
            $key->columns[] = [(string) $facts['child_column'], (string) $facts['parent_column']];
        }
        return $keys;
    }

    public function dropSql(): string
    {
        return "ALTER TABLE {$this->child} DROP FOREIGN KEY " . quote($this->name);
    }

    public function addSql(): string
    {
        $list = fn (int $side): string => implode(', ', array_map('Migration\quote', array_column($this->columns, $side)));
        return "ALTER TABLE {$this->child} ADD CONSTRAINT " . quote($this->name)
            . " FOREIGN KEY ({$list(0)}) REFERENCES {$this->parent} ({$list(1)}){$this->rules}";
    }
}
