<?php

/** @generate-class-entries */

namespace Packed;

/**
 * NumPy's archive of named arrays.
 *
 * @strict-properties
 * @not-serializable
 */
final class Npz
{
    /**
     * Replaces the file as Buffer::save() does.
     *
     * @phpstan-param array<TypedArray<covariant int|float>|StructArray|StringArray|HashIndex> $arrays
     */
    public static function save(string $path, array $arrays): void
    {
    }

    /**
     * Maps the file as Buffer::map() does, and gives its read-only arrays and indexes by name.
     *
     * @phpstan-return array<TypedArray<int|float>|StructArray|StringArray|HashIndex>
     */
    public static function open(string $path): array
    {
    }
}
