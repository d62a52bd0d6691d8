<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;

/** Suites that run one unchanged function with packed.accelerate off and on. */
final class Accelerated
{
    public const NO_SLOWER = 1.0;
    /** What packed.compile=all may cost code that it does not suit. */
    public const HARDLY_SLOWER = 0.95;
    /** Seconds for packed.compile=all to settle, since it gives its trials only a small share of the time. */
    public const LIBRARY_WARM_UP = 1.0;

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

    /** A whole job in an unchanged library, which also runs with packed.compile=all. */
    public static function library(
        string $title,
        Closure $pass,
        Closure $data,
        float $goal = self::NO_SLOWER,
        float $goalWithAll = self::HARDLY_SLOWER,
    ): Suite {
        return new Suite($title, 1, [
            new Loop('stock', $pass, $data, ini: Loop::STOCK + Loop::NO_COMPILER),
            new Loop(Suite::OURS, $pass, $data),
            new Loop('compile=all', $pass, $data, ini: Loop::COMPILE_ALL),
        ], [
            Goal::speedup($goal, over: 'stock'),
            Goal::speedup($goalWithAll, over: 'stock', case: 'compile=all'),
        ], checksum: self::digest(...), warmUp: self::LIBRARY_WARM_UP);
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
