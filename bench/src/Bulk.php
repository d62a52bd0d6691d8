<?php

declare(strict_types=1);

namespace Packed\Bench;

use FFI;
use Packed\Float32Array;
use Packed\Int32Array;
use Packed\Uint8Array;

/** What the suites of whole-array operations share. numpy_worker.py builds the same data and checksums. */
final class Bulk
{
    public const COUNT = 1_000_000;

    /** The limit that memory sets: a copy of as many bytes as the job's input has, into pages already in use. */
    public static function memcpy(int $count, int $width): Loop
    {
        $size = $count * $width;
        return new Loop(
            "memcpy, $width B per element",
            static fn (array $buffers) => FFI::memcpy($buffers[0], $buffers[1], strlen($buffers[1])),
            static fn () => [FFI::cdef()->new("char[$size]"), str_repeat('x', $size)],
            needs: 'ffi',
            baseline: true,
            slow: $size > 10_000_000,
        );
    }

    public static function integers(int $count): Int32Array
    {
        return Int32Array::fromBytes(Integers::bytes($count));
    }

    /** Whole numbers from -4 to 3, so that a dot is exact, and the same for every peer, in any order of addition. */
    public static function floats(int $count, int $seed): Float32Array
    {
        $floats = Float32Array::from(Uint8Array::view(Integers::noise($count, $seed) & str_repeat("\x07", $count)));
        $floats->subtract(4);
        return $floats;
    }

    /**
     * A write makes PHP duplicate the array; an assignment alone would share it.
     *
     * @param non-empty-array<int, int> $values
     * @return array<int, int>
     */
    public static function separate(array $values): array
    {
        $copy = $values;
        $copy[0] = $values[0];
        return $copy;
    }

    /**
     * A checksum of 1,000 evenly spaced elements, as one of them all would take longer than the job.
     *
     * @param array<int>|Int32Array $values
     */
    public static function probe(array|Int32Array $values): int
    {
        $indexes = range(0, count($values) - 1, intdiv(count($values), 1000));
        return Integers::checksum(array_map(static fn (int $index): int => (int) $values[$index], $indexes));
    }
}
