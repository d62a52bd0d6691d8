<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Read-only values of one of Arrow's types, any of which may be null.
 *
 * @implements \ArrayAccess<int, bool|int|float|string|null>
 * @implements \IteratorAggregate<int, bool|int|float|string|null>
 * @strict-properties
 */
final class Column implements \ArrayAccess, \IteratorAggregate, \Countable, \JsonSerializable
{
    /** As pyarrow prints it, such as `int32`, `string` or `timestamp[us, tz=UTC]`. */
    public readonly string $type;

    /**
     * Copies the values, ignoring their keys.
     *
     * @phpstan-param iterable<bool|int|float|string|null> $values
     */
    public static function from(iterable $values, string $type): Column
    {
    }

    /**
     * How many values are null.
     *
     * @phpstan-return int<0, max>
     */
    public function nullCount(): int
    {
    }

    /**
     * The values as an array, shared where they can be. Throws ValueError if one is null.
     *
     * @phpstan-return TypedArray<int|float>|StringArray
     */
    public function values(): TypedArray|StringArray
    {
    }

    /** The sum of the values that are not null. */
    public function sum(): int|float
    {
    }

    /** The lowest value, or null if all are null. */
    public function min(): bool|int|float|string|null
    {
    }

    /** The highest value, or null if all are null. */
    public function max(): bool|int|float|string|null
    {
    }

    /**
     * A new column of the values at these indexes.
     *
     * @phpstan-param TypedArray<contravariant int> $indexes
     */
    public function take(TypedArray $indexes): Column
    {
    }

    /**
     * Copies the values into a list.
     *
     * @phpstan-return list<bool|int|float|string|null>
     */
    public function toArray(): array
    {
    }

    /**
     * The number of rows.
     *
     * @phpstan-return int<0, max>
     * @implementation-alias Packed\TypedArray::count
     */
    public function count(): int
    {
    }

    /**
     * Yields index => value.
     *
     * @phpstan-return \Iterator<int, bool|int|float|string|null>
     * @implementation-alias Packed\TypedArray::getIterator
     */
    public function getIterator(): \Iterator
    {
    }

    /**
     * Whether the row exists and is not null.
     *
     * @implementation-alias Packed\TypedArray::offsetExists
     */
    public function offsetExists(mixed $offset): bool
    {
    }

    /**
     * Reads `$column[$offset]`; an index outside the column throws.
     *
     * @implementation-alias Packed\TypedArray::offsetGet
     */
    public function offsetGet(mixed $offset): bool|int|float|string|null
    {
    }

    /**
     * Always throws: a column is read-only.
     *
     * @implementation-alias Packed\TypedArray::offsetSet
     */
    public function offsetSet(mixed $offset, mixed $value): void
    {
    }

    /**
     * Always throws: a row cannot be removed.
     *
     * @implementation-alias Packed\TypedArray::offsetUnset
     */
    public function offsetUnset(mixed $offset): void
    {
    }

    /**
     * The same as toArray().
     *
     * @phpstan-return list<bool|int|float|string|null>
     * @implementation-alias Packed\Column::toArray
     */
    public function jsonSerialize(): array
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
