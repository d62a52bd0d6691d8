<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Finds the positions of a key in an array of integers or strings.
 *
 * @strict-properties
 */
final class HashIndex implements \Countable
{
    /**
     * Indexes the keys that the array has now, and keeps their bytes alive. A null is no key.
     *
     * @phpstan-param TypedArray<contravariant int>|StringArray|Column $keys
     */
    public static function build(TypedArray|StringArray|Column $keys): HashIndex
    {
    }

    /** The first position of the key; "7" and 7 are the same key. Throws Error if the keys have changed. */
    public function find(int|string $key): ?int
    {
    }

    /** Every position of the key, rising. */
    public function findAll(int|string $key): Uint32Array
    {
    }

    /**
     * The number of different keys.
     *
     * @phpstan-return int<0, max>
     */
    public function count(): int
    {
    }

    /**
     * The versioned form that serialize() stores.
     *
     * @phpstan-return array<string, mixed>
     */
    public function __serialize(): array
    {
    }

    /**
     * Restores the stored form; damaged data throws DecodeException.
     *
     * @phpstan-param array<mixed> $data
     */
    public function __unserialize(array $data): void
    {
    }
}
