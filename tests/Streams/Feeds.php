<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Packed\Endian;
use Packed\Layout;
use Packed\Reader;

/** Small inputs in two real formats, and parsers that trust them: Kafka's record batches and NASDAQ's ITCH 5. */
final class Feeds
{
    private const BATCH = 'struct __attribute__((packed)) Batch {
        int64_t base; int32_t length, epoch; int8_t magic; uint32_t crc; int16_t attributes; int32_t lastDelta;
        int64_t time, maxTime, producer; int16_t producerEpoch; int32_t sequence, count; };';

    private const ITCH_BODIES = [
        'A' => 'char side[1]; uint32_t shares; sstring stock[8]; uint32_t price;',
        'D' => '',
        'U' => 'uint64_t newOrder; uint32_t shares, price;',
        'E' => 'uint32_t shares; uint64_t match;',
        'X' => 'uint32_t shares;',
    ];

    public static function kafka(): string
    {
        $small = static fn (int $number) => chr($number << 1 ^ $number >> 63);
        $text = static fn (?string $text) => $text === null ? $small(-1) : $small(strlen($text)) . $text;
        $log = '';
        foreach ([0, 3] as $base) {
            $body = pack('nNJJJnNN', 0, 2, 1700000000000, 1700000000009, -1, -1, -1, 3);
            foreach (['key', null, ''] as $index => $key) {
                $headers = $small($index) . str_repeat($text('h') . $text($key), $index);
                $body .= $text("\0" . $small(9) . $small($index) . $text($key) . $text('value') . $headers);
            }
            $log .= pack('JNNC', $base, strlen($body) + 9, 0, 2) . hash('crc32c', $body, true) . $body;
        }
        return $log;
    }

    public static function parseKafka(string $bytes): array
    {
        [$layout, $log, $records] = [Layout::parse(self::BATCH, Endian::Big), new Reader($bytes, Endian::Big), []];
        while ($reader = $log->frame(4, 1 << 24, prefixOffset: 8)) {
            $reader->seek(0);
            $batch = $reader->struct($layout);
            $text = static fn () => ($length = $reader->zigzag()) < 0 ? null : $reader->bytes($length);
            for ($left = $batch->count; $left > 0; $left--) {
                $reader->zigzag();
                $reader->skip(1);
                $record = [$batch->time + $reader->zigzag(), $batch->base + $reader->zigzag(), $text(), $text()];
                for ($headers = $reader->zigzag(); $headers > 0; $headers--) {
                    $record[] = [$reader->bytes($reader->zigzag()), $text()];
                }
                $records[] = $record;
            }
        }
        return $records;
    }

    public static function itch(): string
    {
        $bodies = [
            'A' => pack('aNA8N', 'B', 100, 'WXYZ', 1234500),
            'D' => '',
            'U' => pack('JNN', 8, 200, 1234600),
            'E' => pack('NJ', 50, 99),
            'X' => pack('N', 25),
        ];
        $feed = '';
        foreach ($bodies as $type => $body) {
            $message = $type . pack('nn', 42, 0) . substr(pack('J', 34200000000977), 2) . pack('J', 7) . $body;
            $feed .= pack('n', strlen($message)) . $message;
        }
        return $feed;
    }

    public static function parseItch(string $bytes): array
    {
        for ($feed = new Reader($bytes, Endian::Big), $messages = []; $in = $feed->frame(2, 64);) {
            $type = $in->bytes(1);
            if (isset(self::ITCH_BODIES[$type])) {
                $messages[] = [$in->uint16(), $in->uint16(), $in->uint(6), $in->uint64(), ...match ($type) {
                    'A' => [$in->bytes(1), $in->uint32(), rtrim($in->bytes(8)), $in->uint32()],
                    'D' => [],
                    'U' => [$in->uint64(), $in->uint32(), $in->uint32()],
                    'E' => [$in->uint32(), $in->uint64()],
                    'X' => [$in->uint32()],
                }];
            }
        }
        return $messages;
    }

    public static function parseItchByLayouts(string $bytes): array
    {
        static $layouts;
        $layouts ??= array_map(static fn (string $body) => Layout::parse(
            "struct __attribute__((packed)) M { uint16_t locate, track; uint48_t time; uint64_t order; $body };",
            Endian::Big,
        ), self::ITCH_BODIES);
        $class = (new class () {
            public readonly array $values;

            public function __construct(int|string ...$values)
            {
                $this->values = array_values($values);
            }
        })::class;
        for ($feed = new Reader($bytes, Endian::Big), $messages = []; $in = $feed->frame(2, 64);) {
            if ($layout = $layouts[$in->bytes(1)] ?? null) {
                $messages[] = $in->object($layout, $class)->values;
            }
        }
        return $messages;
    }
}
