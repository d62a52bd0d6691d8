<?php

/** @generate-class-entries */

namespace Packed;

/**
 * A live view of an array field whose elements are arrays, strings or bools.
 *
 * @implements \ArrayAccess<int, mixed>
 * @implements \IteratorAggregate<int, mixed>
 * @strict-properties
 * @not-serializable
 */
final class FieldArray implements \ArrayAccess, \IteratorAggregate, \Countable, \JsonSerializable
{
    /**
     * @phpstan-return list<mixed>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function toArray(): array
    {
    }

    /**
     * @phpstan-return int<0, max>
     * @implementation-alias Packed\TypedArray::count
     */
    public function count(): int
    {
    }

    /**
     * @phpstan-return \Iterator<int, mixed>
     * @implementation-alias Packed\TypedArray::getIterator
     */
    public function getIterator(): \Iterator
    {
    }

    /** @implementation-alias Packed\TypedArray::offsetExists */
    public function offsetExists(mixed $offset): bool
    {
    }

    /** @implementation-alias Packed\TypedArray::offsetGet */
    public function offsetGet(mixed $offset): mixed
    {
    }

    /** @implementation-alias Packed\TypedArray::offsetSet */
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
     * @phpstan-return list<mixed>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function jsonSerialize(): array
    {
    }
}
