<?php

/** @generate-class-entries */

namespace Packed;

use Attribute;

/**
 * Marks a function, a method, a hook, a closure or all methods of a class for compiling to machine code.
 *
 * @strict-properties
 */
#[Attribute(Attribute::TARGET_FUNCTION | Attribute::TARGET_METHOD | Attribute::TARGET_CLASS)]
final class Compile
{
    /**
     * An entry for each marked function that has run in this request: whether it was compiled, and what was not.
     *
     * @phpstan-return list<array{function: string, file: string, line: int, compiled: bool, reason: ?string,
     *     slow: array<int, array{count: int, reason: string, cost: int}>,
     *     loops: array<int, array{lanes: int, reason: ?string}>}>
     */
    public static function report(): array
    {
    }

    /**
     * What the compiler has done since this process, or this thread, started: counts, the cache's use and times.
     *
     * @phpstan-return array{functions: int, cacheBytes: int, cacheLimit: int, compilations: int, failures: int,
     *     sideExits: int, steps: int, evictions: int, bindingNanoseconds: int, translatingNanoseconds: int,
     *     optimisingNanoseconds: int, generatingNanoseconds: int}
     */
    public static function statistics(): array
    {
    }
}
