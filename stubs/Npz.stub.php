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
     * Maps the file as Buffer::map() does, and gives its read-only arrays and indexes by name: all, or
     * those in `$names`. With `$verify`, their checksums are checked once for each version of the file.
     *
     * @phpstan-param array<string|int>|null $names
     * @phpstan-return array<TypedArray<int|float>|StructArray|StringArray|HashIndex>
     */
    public static function open(string $path, ?array $names = null, bool $verify = true): array
    {
    }
}
