<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Ints by int keys, in no particular order.
 *
 * @implements \ArrayAccess<int, int>
 * @implements \IteratorAggregate<int, int>
 * @strict-properties
 */
final class IntMap implements \ArrayAccess, \IteratorAggregate, \Countable, \JsonSerializable
{
    /** Makes an empty map, with room for so many keys. It grows and shrinks as needed. */
    public function __construct(int $capacity = 0)
    {
    }

    /** Adds to the value of a key, which is 0 if it is missing, and gives the new value. */
    public function add(int $key, int $delta = 1): int
    {
    }

    /** Removes all keys, and gives their memory back. */
    public function clear(): void
    {
    }

    /** Copies the keys. */
    public function keys(): Int64Array
    {
    }

    /** Copies the values, in the order of keys(). */
    public function values(): Int64Array
    {
    }

    /**
     * Copies the map into an array.
     *
     * @phpstan-return array<int, int>
     */
    public function toArray(): array
    {
    }

    /**
     * The number of keys.
     *
     * @phpstan-return int<0, max>
     * @implementation-alias Packed\TypedArray::count
     */
    public function count(): int
    {
    }

    /**
     * Yields key => value, for the keys that the map has at the start and still has.
     *
     * @phpstan-return \Iterator<int, int>
     * @implementation-alias Packed\TypedArray::getIterator
     */
    public function getIterator(): \Iterator
    {
    }

    /**
     * Whether the map has the key.
     *
     * @implementation-alias Packed\TypedArray::offsetExists
     */
    public function offsetExists(mixed $offset): bool
    {
    }

    /**
     * Reads `$map[$offset]`; a missing key throws BoundsException.
     *
     * @implementation-alias Packed\TypedArray::offsetGet
     */
    public function offsetGet(mixed $offset): int
    {
    }

    /**
     * Sets the value of a key, and adds the key if it is missing.
     *
     * @implementation-alias Packed\TypedArray::offsetSet
     */
    public function offsetSet(mixed $offset, mixed $value): void
    {
    }

    /**
     * Removes the key, if the map has it.
     *
     * @implementation-alias Packed\TypedArray::offsetUnset
     */
    public function offsetUnset(mixed $offset): void
    {
    }

    /** An object with a property for each key. */
    public function jsonSerialize(): \stdClass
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
