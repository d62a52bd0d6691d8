<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;
use Packed\Int32Array;

/** Suites that compare a conversion from or to a PHP array with a copy of that array. */
final class Conversion
{
    private const COPY = 'PHP array copy';

    public static function suite(string $title, Closure $pass, Closure $data): Suite
    {
        return new Suite($title, Bulk::COUNT, [
            Bulk::memcpy(Bulk::COUNT, 16),
            new Loop(self::COPY, Bulk::separate(...), static fn () => Integers::values(Bulk::COUNT), slow: true),
            new Loop(Suite::OURS, $pass, $data, slow: true),
        ], [
            // At most 1.5 times the time.
            Goal::speedup(0.667, over: self::COPY),
        ], checksum: static fn (array|Int32Array $values) => Bulk::probe($values));
    }
}
