<?php

/** @generate-class-entries */

namespace Packed;

/**
 * A .npy file of NumPy's.
 *
 * @strict-properties
 * @not-serializable
 */
final class Npy
{
    /**
     * All the elements in row-major order, as a view of the mapped file where its bytes allow.
     *
     * @phpstan-var TypedArray<int|float>|StructArray|StringArray
     */
    public readonly TypedArray|StructArray|StringArray $data;

    /**
     * The length of each dimension.
     *
     * @phpstan-var list<int>
     */
    public readonly array $shape;

    /**
     * Replaces the file as Buffer::save() does. The shape defaults to one dimension.
     *
     * @phpstan-param TypedArray<covariant int|float>|StructArray $data
     * @phpstan-param ?list<int> $shape
     */
    public static function save(string $path, TypedArray|StructArray $data, ?array $shape = null): void
    {
    }

    /** Maps the file as Buffer::map() does. */
    public static function open(string $path, bool $writable = false): Npy
    {
    }
}
