<?php

/** @generate-class-entries */

namespace Packed;

/**
 * A view of an array field whose elements are arrays, strings, bools or 48-bit integers.
 *
 * @implements \ArrayAccess<int, mixed>
 * @implements \IteratorAggregate<int, mixed>
 * @strict-properties
 * @not-serializable
 */
final class FieldArray implements \ArrayAccess, \IteratorAggregate, \Countable, \JsonSerializable
{
    /**
     * Copies the elements into plain nested arrays.
     *
     * @phpstan-return list<mixed>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function toArray(): array
    {
    }

    /**
     * The number of elements.
     *
     * @phpstan-return int<0, max>
     * @implementation-alias Packed\TypedArray::count
     */
    public function count(): int
    {
    }

    /**
     * Yields index => element, and sees writes made meanwhile.
     *
     * @phpstan-return \Iterator<int, mixed>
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
     * Reads `$array[$offset]`; an index outside the array throws.
     *
     * @implementation-alias Packed\TypedArray::offsetGet
     */
    public function offsetGet(mixed $offset): mixed
    {
    }

    /**
     * Replaces all of `$array[$offset]`; what the value leaves out becomes zero.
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
     * @phpstan-return list<mixed>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function jsonSerialize(): array
    {
    }
}
