<?php

declare(strict_types=1);

namespace Packed\Bench;

/** Seeded records of a shop, and their encodings. */
final class Orders
{
    private const WORDS = [
        'order', 'invoice', 'shipped', 'pending', 'Berlin', 'Lisbon', 'widget', 'gadget',
        'premium', 'basic', 'alice', 'bob', 'carol', 'warehouse', 'express', 'returned',
    ];

    /** @return list<array<string, mixed>> */
    public static function random(int $count, int $seed): array
    {
        mt_srand($seed);
        return array_map(self::order(...), range(1, $count));
    }

    /** Prices become cents. */
    public static function toCbor(mixed $value): string
    {
        return match (true) {
            $value === null => "\xf6",
            is_bool($value) => $value ? "\xf5" : "\xf4",
            is_float($value) => self::toCbor((int) ($value * 100)),
            is_int($value) => $value < 0 ? self::head(1, -1 - $value) : self::head(0, $value),
            is_string($value) => self::head(3, strlen($value)) . $value,
            array_is_list($value) => self::head(4, count($value)) . implode(array_map(self::toCbor(...), $value)),
            default => self::head(5, count($value)) . implode(array_map(
                static fn (int|string $key, mixed $item) => self::toCbor($key) . self::toCbor($item),
                array_keys($value),
                $value,
            )),
        };
    }

    /** @return list<string> messages of google.protobuf.Type, each of which describes an order of 12 fields */
    public static function protobufTypes(int $count, int $seed): array
    {
        mt_srand($seed);
        $messages = [];
        for ($i = 0; $i < $count; $i++) {
            $fields = implode(array_map(self::protobufField(...), range(1, 12)));
            $source = self::text(5, self::text(1, "shop/order$i.proto"));
            $messages[] = self::text(1, "shop.Order$i") . $fields . self::text(3, 'payment') . $source . "\x30\x01";
        }
        return $messages;
    }

    /** @return array<string, mixed> */
    private static function order(): array
    {
        $items = array_map(static fn () => [
            'sku' => self::word() . '-' . mt_rand(1, 9999),
            'qty' => mt_rand(1, 300),
            'price' => mt_rand(100, 99999) / 100 + 0.001,
        ], range(1, mt_rand(1, 4)));
        return [
            'id' => mt_rand(1, 1 << 30),
            'at' => 1700000000000 + mt_rand(),
            'user' => self::word(),
            'paid' => mt_rand(0, 1) === 1,
            'note' => mt_rand(0, 3) ? null : implode(' ', array_map(self::word(...), range(1, 6))),
            'delta' => mt_rand(-500, 500),
            'tags' => [self::word(), self::word()],
            'items' => $items,
        ];
    }

    private static function word(): string
    {
        return self::WORDS[mt_rand(0, 15)];
    }

    private static function head(int $type, int $number): string
    {
        return match (true) {
            $number < 24 => pack('C', $type << 5 | $number),
            $number < 1 << 8 => pack('CC', $type << 5 | 24, $number),
            $number < 1 << 16 => pack('Cn', $type << 5 | 25, $number),
            $number < 1 << 32 => pack('CN', $type << 5 | 26, $number),
            default => pack('CJ', $type << 5 | 27, $number),
        };
    }

    private static function protobufField(): string
    {
        $numbers = pack('C5', 0x08, mt_rand(1, 18), 0x10, mt_rand(1, 3), 0x18) . self::varint(mt_rand(1, 70000));
        $name = self::text(4, 'field_' . mt_rand()) . (mt_rand(0, 1) ? "\x40\x01" : '');
        return self::text(2, $numbers . $name . self::text(10, 'field' . mt_rand()));
    }

    private static function text(int $tag, string $bytes): string
    {
        return pack('C', $tag << 3 | 2) . self::varint(strlen($bytes)) . $bytes;
    }

    private static function varint(int $number): string
    {
        return $number > 127 ? pack('C', $number & 127 | 128) . self::varint($number >> 7) : pack('C', $number);
    }
}
