<?php

declare(strict_types=1);

namespace Packed\Bench;

use FFI;
use FFI\CData;
use Packed\Layout;
use Packed\StructArray;

/** The 28-byte record that suites share: as a PHP object, and a table of them in each other form. */
final class Item
{
    public const SIZE = 28;

    private const DECLARATION = 'struct __attribute__((packed)) Item {
        uint32_t id; uint16_t num; uint8_t x; uint8_t len; char rest[20];
    };';

    public function __construct(public int $id, public int $num, public int $x, public int $len, public string $rest)
    {
    }

    /** @return list<array{id: int, num: int, x: int, len: int, rest: string}> */
    public static function arrays(int $count): array
    {
        return array_map(static fn (int $id): array => [
            'id' => $id,
            'num' => $id % 65521,
            'x' => $id % 251,
            'len' => $id % 21,
            'rest' => str_pad((string) $id, 20, '.'),
        ], Integers::values($count));
    }

    /** @return list<self> */
    public static function objects(int $count): array
    {
        return array_map(static fn (array $fields) => new self(...$fields), self::arrays($count));
    }

    public static function bytes(int $count): string
    {
        $encode = static fn (array $fields): string => pack('VvCCa20', ...array_values($fields));
        return implode(array_map($encode, self::arrays($count)));
    }

    public static function ffi(int $count): CData
    {
        return self::ffiFrom(self::bytes($count));
    }

    public static function ffiFrom(string $bytes): CData
    {
        // The struct's type lives only as long as its FFI instance.
        static $ffi = null;
        $ffi ??= FFI::cdef(self::DECLARATION);
        $count = intdiv(strlen($bytes), self::SIZE);
        $items = $ffi->new("struct Item[$count]");
        FFI::memcpy($items, $bytes, strlen($bytes));
        return $items;
    }

    public static function packed(int $count): StructArray
    {
        return self::packedFrom(self::bytes($count));
    }

    public static function packedFrom(string $bytes): StructArray
    {
        return Layout::parse(self::DECLARATION)->viewArray($bytes);
    }
}
