<?php

declare(strict_types=1);

namespace Packed\Bench;

use Random\Engine\Mt19937;
use Random\Randomizer;

/** The seeded input of the marked parsers. */
final class ParserInput
{
    public const KAFKA_RECORDS = 1500;
    public const ITCH_MESSAGES = 4000;
    public const MSGPACK_MAPS = 500;

    /** Batches of 100 records. */
    public static function kafka(): string
    {
        $random = new Randomizer(new Mt19937(1));
        $log = '';
        for ($base = 0; $base < self::KAFKA_RECORDS; $base += 100) {
            $body = pack('nNJJJnNN', 0, 99, 1700000000000, 1700000009999, -1, -1, -1, 100);
            for ($i = 0; $i < 100; $i++) {
                $headers = $random->getInt(0, 2);
                $record = "\0" . self::zigzag($random->getInt(0, 9999)) . self::zigzag($i)
                    . self::counted($random->getInt(0, 4) > 0 ? 'user-' . $random->nextInt() : null)
                    . self::counted(str_repeat('v', $random->getInt(20, 160))) . self::zigzag($headers);
                while ($headers-- > 0) {
                    $record .= self::counted("header$headers") . self::counted(dechex($random->nextInt()));
                }
                $body .= self::counted($record);
            }
            $log .= pack('JNNC', $base, strlen($body) + 9, 0, 2) . hash('crc32c', $body, true) . $body;
        }
        return $log;
    }

    public static function itch(): string
    {
        $random = new Randomizer(new Mt19937(1));
        $shares = static fn (): int => $random->getInt(1, 900);
        $stock = static fn (): string => substr('WXYZQ', $random->getInt(0, 3));
        $feed = '';
        for ($i = 0; $i < self::ITCH_MESSAGES; $i++) {
            $type = 'AAAADDDUEX'[$random->getInt(0, 9)];
            $message = $type . pack('nn', $random->getInt(1, 8000), 0)
                . substr(pack('J', 34200000000000 + $i * 977), 2) . pack('J', $random->nextInt());
            $message .= match ($type) {
                'A' => pack('aNA8N', 'BS'[$random->getInt(0, 1)], $shares(), $stock(), $random->nextInt()),
                'U' => pack('JNN', $random->nextInt(), $shares(), $random->nextInt()),
                'E' => pack('NJ', $shares(), $random->nextInt()),
                'X' => pack('N', $shares()),
                default => '',
            };
            $feed .= pack('n', strlen($message)) . $message;
        }
        return $feed;
    }

    /** A list of maps, each with an int, a string, a float, a bool and a list. */
    public static function messagePack(): string
    {
        $random = new Randomizer(new Mt19937(1));
        $text = static fn (string $text): string => chr(0xa0 | strlen($text)) . $text;
        $size = static fn (): int => $random->getInt(0, 127);
        $bytes = pack('Cn', 0xdc, self::MSGPACK_MAPS);
        for ($i = 0; $i < self::MSGPACK_MAPS; $i++) {
            $bytes .= "\x85" . $text('id') . pack('CN', 0xce, $random->nextInt())
                . $text('name') . $text('item ' . $random->nextInt())
                . $text('price') . pack('CE', 0xcb, $random->nextInt() / 100)
                . $text('live') . chr($random->getInt(0xc2, 0xc3))
                . $text('sizes') . pack('C*', 0x94, $size(), $size(), $size(), 0xc0);
        }
        return $bytes;
    }

    private static function counted(?string $text): string
    {
        return $text === null ? self::zigzag(-1) : self::zigzag(strlen($text)) . $text;
    }

    private static function zigzag(int $value): string
    {
        for ($bytes = '', $rest = $value << 1 ^ $value >> 63; $rest > 127; $rest >>= 7) {
            $bytes .= chr($rest & 127 | 128);
        }
        return $bytes . chr($rest & 127);
    }
}
