<?php

declare(strict_types=1);

namespace Packed\Bench;

use FFI;
use FFI\CData;
use Random\Engine\Mt19937;
use Random\Randomizer;
use RuntimeException;

/** The int32 data that suites share. */
final class Integers
{
    /**
     * Never negative, so that signed and unsigned readers agree.
     *
     * @return list<int>
     */
    public static function values(int $count): array
    {
        $randomizer = new Randomizer(new Mt19937(1));
        return array_map(static fn (): int => $randomizer->getInt(0, 2 ** 31 - 1), range(1, $count));
    }

    public static function bytes(int $count): string
    {
        return pack('V*', ...self::values($count));
    }

    /** @param iterable<int, int>|CData $values */
    public static function checksum(iterable|CData $values): int
    {
        $checksum = 0;
        foreach ($values as $value) {
            $checksum = ($checksum * 31 + $value) % 1_000_000_007;
        }
        return $checksum;
    }

    /** @param list<int> $values */
    public static function ffi(array $values): CData
    {
        $bytes = pack('l*', ...$values);
        $array = FFI::cdef()->new('int32_t[' . count($values) . ']') ?? throw new RuntimeException('FFI failed');
        FFI::memcpy($array, $bytes, strlen($bytes));
        return $array;
    }
}
