<?php

declare(strict_types=1);

/** User names, no two of which look alike. */
final class Registry
{
    private const MAX_BYTES = 255;

    private PDO $db;

    public function __construct(PDO $db)
    {
        $this->db = $db;
        $db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_EXCEPTION);
        // The unique indexes do the refusing, so two sign-ups at once cannot both win.
        // Skeletons are compared as bytes: in MySQL, make these columns VARBINARY.
        $db->exec('CREATE TABLE IF NOT EXISTS users (
            name TEXT NOT NULL,
            skeleton TEXT NOT NULL UNIQUE,
            key_skeleton TEXT NOT NULL UNIQUE,
            unicode_version TEXT NOT NULL
        )');
    }

    /**
     * Stores a name as typed into a form, and returns it as it was stored.
     *
     * @throws DomainException with a reason that can be shown to the user
     */
    public function add(string $typed): string
    {
        $name = self::clean($typed);
        $key = u8x_key($name, U8X_IGNORE_CASE | U8X_COMPATIBLE);
        try {
            // The name's skeleton catches Cyrillic ВОВ against BOB, and its key's Ivan against ivan.
            $this->db->prepare('INSERT INTO users VALUES (?, ?, ?, ?)')
                ->execute([$name, u8x_skeleton($name), u8x_skeleton($key), u8x_unicode_version()]);
        } catch (PDOException $error) {
            $isDuplicate = $error->getCode() === '23000';
            throw $isDuplicate ? new DomainException('That name looks like one that is taken.') : $error;
        }
        return $name;
    }

    private static function clean(string $typed): string
    {
        try {
            $name = u8x_sanitize($typed, U8X_NAME | U8X_STRICT);
        } catch (U8x\TextException $error) {
            throw new DomainException('The name is not valid UTF-8.', 0, $error);
        }
        if (strlen($name) > self::MAX_BYTES) {
            throw new DomainException('The name is too long.');
        }
        // Testing the skeleton also catches symbols that only look like a space.
        if (u8x_is_blank(u8x_skeleton($name))) {
            throw new DomainException('The name is blank.');
        }
        foreach (explode(' ', $name) as $word) {
            if (u8x_is_mixed_script($word)) {
                throw new DomainException('A word of the name mixes alphabets.');
            }
        }
        return $name;
    }
}
