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

    /** The same values, little-endian. */
    public static function bytes(int $count): string
    {
        return self::noise(4 * $count) & str_repeat("\xff\xff\xff\x7f", $count);
    }

    /** Seeded random bytes, which NumPy's Mersenne Twister also gives. */
    public static function noise(int $length, int $seed = 1): string
    {
        return (new Randomizer(new Mt19937($seed)))->getBytes(max(1, $length));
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
