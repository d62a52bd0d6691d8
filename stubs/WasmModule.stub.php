<?php

/** @generate-class-entries */

namespace Packed\Wasm;

/**
 * A valid WebAssembly module. A worker keeps it and its machine code across requests.
 *
 * @strict-properties
 * @not-serializable
 */
final class Module
{
    /** Reads a local file, and reads it again only if it has changed. */
    public static function load(string $path): Module
    {
    }

    /** Throws DecodeException if the bytes are malformed, invalid, past a limit or not supported. */
    public static function parse(\Packed\Buffer|string $bytes): Module
    {
    }

    /**
     * A kind is 'function', 'table', 'memory' or 'global'.
     *
     * @phpstan-return list<array{module: string, name: string, kind: string, type: string}>
     */
    public function imports(): array
    {
    }

    /**
     * A type reads as '(i32, f64) -> i32', 'mut i64' or '2 or more pages'.
     *
     * @phpstan-return list<array{name: string, kind: string, type: string}>
     */
    public function exports(): array
    {
    }

    /**
     * Makes an instance, and runs its start function and `_initialize`. The timeout is in seconds, for each call.
     *
     * @phpstan-param array<array<mixed>> $imports
     */
    public function instantiate(
        array $imports = [],
        int $maxMemory = 67108864,
        ?float $timeout = null,
        ?Wasi $wasi = null,
    ): Instance {
    }
}

/**
 * A module with a memory and globals of its own.
 *
 * @strict-properties
 * @not-serializable
 */
final class Instance
{
    public readonly Exports $exports;
}
