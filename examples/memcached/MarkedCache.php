<?php

declare(strict_types=1);

namespace Example;

use InvalidArgumentException;
use RuntimeException;

/**
 * A memcached client for a site that moves to UTF-8 without emptying its cache.
 *
 * It writes UTF-8, and marks that with a bit in the item's flags. An item without the mark is from
 * the old code, and is converted as it is read. It speaks the text protocol itself, because PHP's
 * extensions keep the low bits of the flags to themselves.
 */
final class MarkedCache
{
    /** The old code's own bits: the value is serialized, or compressed with zlib. */
    public const SERIALIZED = 0x1;
    public const COMPRESSED = 0x2;
    public const UTF8 = 0x4;

    /** @var resource */
    private $server;
    private string $legacy;

    /** $address is such as unix:///run/memcached.sock, and $legacy the charset of the old code. */
    public function __construct(string $address, string $legacy)
    {
        $server = @stream_socket_client($address, $code, $reason);
        if ($server === false) {
            throw new RuntimeException("cannot connect to $address: $reason");
        }
        $this->server = $server;
        $this->legacy = $legacy;
    }

    /** @param string|array<mixed> $value in UTF-8 */
    public function set(string $key, $value, int $seconds = 0): void
    {
        [$data, $flags] = is_string($value) ? [$value, self::UTF8] : [serialize($value), self::UTF8 | self::SERIALIZED];
        if (!u8x_check_encoding($data)) {
            throw new InvalidArgumentException("the value for $key is not UTF-8, and must not be marked so");
        }
        $reply = $this->ask(sprintf("set %s %d %d %d\r\n%s", self::checked($key), $flags, $seconds, strlen($data), $data));
        if ($reply !== 'STORED') {
            throw new RuntimeException("memcached did not store $key: $reply");
        }
    }

    /** @return string|array<mixed>|null In UTF-8; null if there is no such item. */
    public function get(string $key)
    {
        $reply = $this->ask('get ' . self::checked($key));
        if ($reply === 'END') {
            return null;
        }
        if (!preg_match('/^VALUE \S+ (\d+) (\d+)$/D', $reply, $header)) {
            throw new RuntimeException("memcached did not give $key: $reply");
        }
        [$flags, $length] = [(int) $header[1], (int) $header[2]];
        $body = (string) stream_get_contents($this->server, $length + strlen("\r\nEND\r\n"));
        if (substr($body, $length) !== "\r\nEND\r\n") {
            throw new RuntimeException("memcached's reply for $key was cut off");
        }
        return $this->decode(substr($body, 0, $length), $flags);
    }

    /** @return string|array<mixed> */
    private function decode(string $data, int $flags)
    {
        if ($flags & self::COMPRESSED && ($data = @gzuncompress($data)) === false) {
            throw new RuntimeException('an item that is marked as compressed is not');
        }
        if (!($flags & self::UTF8)) {
            // Serialized data counts bytes, so converting it as plain text would break it.
            $data = $flags & self::SERIALIZED ? u8x_convert_serialized($data, $this->legacy) : u8x_to_utf8($data, $this->legacy);
        }
        return $flags & self::SERIALIZED ? unserialize($data, ['allowed_classes' => false]) : $data;
    }

    /** Returns the first line of the reply. */
    private function ask(string $command): string
    {
        $reply = @fwrite($this->server, "$command\r\n") === false ? false : fgets($this->server);
        if ($reply === false) {
            throw new RuntimeException('memcached closed the connection');
        }
        return rtrim($reply, "\r\n");
    }

    /** A space or a line end in a key would be read as the rest of a command. */
    private static function checked(string $key): string
    {
        if (!preg_match('/^[^\x00-\x20\x7F]{1,250}$/D', $key)) {
            throw new InvalidArgumentException('a key has 1 to 250 bytes, and no space or control');
        }
        return $key;
    }
}
