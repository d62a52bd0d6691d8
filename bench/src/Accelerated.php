<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;

/** Suites that run one unchanged function with packed.accelerate off and on. */
final class Accelerated
{
    public const NO_SLOWER = 1.0;

    /**
     * @param Closure $pass and $data as in Loop
     * @param ?float $goal the speed-up over stock PHP, or null for a figure that is only reported
     */
    public static function suite(
        string $title,
        Closure $pass,
        Closure $data,
        ?float $goal,
        int $units = 1024,
        ?Closure $checksum = null,
    ): Suite {
        return new Suite(
            $title,
            $units,
            [new Loop('stock', $pass, $data, ini: Loop::STOCK), new Loop(Suite::OURS, $pass, $data)],
            $goal === null ? [] : [Goal::speedup($goal, over: 'stock')],
            checksum: $checksum,
        );
    }

    /** A loop over a string of 1,024 int32. */
    public static function overIntegers(string $title, Closure $pass, float $goal, ?Closure $checksum = null): Suite
    {
        return self::suite($title, $pass, static fn () => Integers::bytes(1024), $goal, checksum: $checksum);
    }

    /** A checksum for a result of any size. */
    public static function digest(mixed $result): string
    {
        return md5(serialize($result));
    }
}
