<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Apache Arrow's IPC format, also known as Feather.
 *
 * @strict-properties
 * @not-serializable
 */
final class Arrow
{
    /**
     * Maps a file or a stream as Buffer::map() does, and gives its columns by name: all, or those in `$columns`.
     *
     * @phpstan-param array<string|int>|null $columns
     * @phpstan-return array<Column>
     */
    public static function open(string $path, ?array $columns = null): array
    {
    }

    /**
     * The same for bytes, which the columns share.
     *
     * @phpstan-param array<string|int>|null $columns
     * @phpstan-return array<Column>
     */
    public static function decode(Buffer|string $bytes, ?array $columns = null): array
    {
    }

    /**
     * Writes one uncompressed batch in the file format, and replaces the file as Buffer::save() does.
     *
     * @phpstan-param array<Column|TypedArray<covariant int|float>|StringArray> $columns
     */
    public static function save(string $path, array $columns): void
    {
    }

    /**
     * The same in the stream format.
     *
     * @phpstan-param array<Column|TypedArray<covariant int|float>|StringArray> $columns
     */
    public static function encode(array $columns): string
    {
    }
}
