<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Records of one layout. An element is a Struct that views it; assigning to one copies into it.
 *
 * @implements \ArrayAccess<int, Struct|array<string, mixed>>
 * @implements \IteratorAggregate<int, Struct>
 * @strict-properties
 */
final class StructArray implements \ArrayAccess, \IteratorAggregate, \Countable, \JsonSerializable
{
    /**
     * The layout of each record.
     *
     * @implementation-alias Packed\Struct::layout
     */
    public function layout(): Layout
    {
    }

    /**
     * Shares every `$step`-th record from index `$offset`.
     *
     * @implementation-alias Packed\TypedArray::window
     */
    public function window(int $offset, ?int $count = null, int $step = 1): StructArray
    {
    }

    /**
     * A live view of one numeric field, such as 'id' or 'points[0].x'.
     *
     * @phpstan-return TypedArray<int|float>
     */
    public function column(string $path): TypedArray
    {
    }

    /** Sorts the records in place by a numeric field. Equal ones stay in order. */
    public function sortBy(string $path): void
    {
    }

    /**
     * The indexes that would sort the records by numeric or text fields. Equal ones stay in order.
     *
     * @phpstan-param array<int> $keys such as ['category' => SORT_ASC, 'price' => SORT_DESC]
     */
    public function argsort(array $keys): Uint32Array
    {
    }

    /** A copy of one text field of every record. */
    public function strings(string $path): StringArray
    {
    }

    /** Exchanges two records. */
    public function swap(int $first, int $second): void
    {
    }

    /**
     * A new array of the records at these indexes.
     *
     * @phpstan-param TypedArray<contravariant int> $indexes
     * @implementation-alias Packed\TypedArray::take
     */
    public function take(TypedArray $indexes): StructArray
    {
    }

    /**
     * Drops records or appends zeroed ones. A view cannot change its length.
     *
     * @implementation-alias Packed\TypedArray::resize
     */
    public function resize(int $count): void
    {
    }

    /**
     * Shares the bytes of a contiguous array.
     *
     * @implementation-alias Packed\TypedArray::buffer
     */
    public function buffer(): Buffer
    {
    }

    /**
     * The records side by side, without the gaps of a wider stride.
     *
     * @implementation-alias Packed\Buffer::toBytes
     */
    public function toBytes(): string
    {
    }

    /**
     * Copies the records into plain nested arrays.
     *
     * @phpstan-return list<array<string, mixed>>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function toArray(): array
    {
    }

    /**
     * The number of records.
     *
     * @phpstan-return int<0, max>
     * @implementation-alias Packed\TypedArray::count
     */
    public function count(): int
    {
    }

    /**
     * Yields index => record.
     *
     * @phpstan-return \Iterator<int, Struct>
     * @implementation-alias Packed\TypedArray::getIterator
     */
    public function getIterator(): \Iterator
    {
    }

    /**
     * Whether the index lies in the array.
     *
     * @implementation-alias Packed\TypedArray::offsetExists
     */
    public function offsetExists(mixed $offset): bool
    {
    }

    /**
     * A view of the record `$array[$offset]`. It keeps the old values if that element is assigned.
     *
     * @implementation-alias Packed\TypedArray::offsetGet
     */
    public function offsetGet(mixed $offset): Struct
    {
    }

    /**
     * Copies a Struct or an array of fields into `$array[$offset]`, or appends for null.
     *
     * @implementation-alias Packed\TypedArray::offsetSet
     */
    public function offsetSet(mixed $offset, mixed $value): void
    {
    }

    /**
     * Always throws: an element cannot be removed.
     *
     * @implementation-alias Packed\TypedArray::offsetUnset
     */
    public function offsetUnset(mixed $offset): void
    {
    }

    /**
     * The same as toArray().
     *
     * @phpstan-return list<array<string, mixed>>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function jsonSerialize(): array
    {
    }

    /**
     * The versioned form that serialize() stores.
     *
     * @phpstan-return array<string, int|string>
     * @implementation-alias Packed\TypedArray::__serialize
     */
    public function __serialize(): array
    {
    }

    /**
     * Restores the stored form; damaged data throws DecodeException.
     *
     * @phpstan-param array<mixed> $data
     * @implementation-alias Packed\Struct::__unserialize
     */
    public function __unserialize(array $data): void
    {
    }
}
