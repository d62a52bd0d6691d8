<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Where the fields of a C struct or union lie, as its target's compiler places them.
 *
 * @strict-properties
 */
final class Layout
{
    /** The tag, or the typedef name if there is none. */
    public readonly string $name;

    /** C's sizeof, in bytes. */
    public readonly int $size;

    /** C's _Alignof, in bytes. */
    public readonly int $alignment;

    /** The last struct or union that the C source defines, laid out for Linux64 if no target is given. */
    public static function parse(string $source, Endian $endian = Endian::Little, ?Target $target = null): Layout
    {
    }

    /**
     * Each field's type and place, by name. The bit position is null unless it is a bit-field.
     *
     * @phpstan-return array<string, array{type: string, offset: int, size: int, bitOffset: ?int, bitWidth: ?int}>
     */
    public function fields(): array
    {
    }

    /** The byte offset of a path such as 'header.points[2].x'. */
    public function offsetOf(string $path): int
    {
    }

    /** Shares the bytes of one record. */
    public function view(Buffer|string $bytes, int $offset = 0): Struct
    {
    }

    /** Shares the bytes of records that start `$stride` bytes apart. */
    public function viewArray(
        Buffer|string $bytes,
        int $offset = 0,
        ?int $count = null,
        ?int $stride = null
    ): StructArray {
    }

    /**
     * Makes a record that owns its bytes. Missing fields are zero.
     *
     * @phpstan-param array<string, mixed> $values
     */
    public function new(array $values = []): Struct
    {
    }

    /** Makes `$count` zeroed records. `$array[] = [...]` appends. */
    public function newArray(int $count = 0): StructArray
    {
    }

    /**
     * Copies one record into plain nested arrays.
     *
     * @phpstan-return array<string, mixed>
     */
    public function decode(Buffer|string $bytes, int $offset = 0): array
    {
    }

    /**
     * What `new $class(...$this->decode($bytes, $offset))` gives, without the array.
     *
     * @template TObject of object
     * @phpstan-param class-string<TObject> $class
     * @phpstan-return TObject
     */
    public function decodeAs(string $class, Buffer|string $bytes, int $offset = 0): object
    {
    }

    /**
     * The bytes of one record. Missing fields and padding are zero.
     *
     * @phpstan-param array<string, mixed> $values
     */
    public function encode(array $values): string
    {
    }

    /**
     * The versioned form that serialize() stores.
     *
     * @phpstan-return array<string, int|string>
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
