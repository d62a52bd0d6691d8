<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Strings of any length, side by side. It can append, but its elements do not change.
 *
 * @implements \ArrayAccess<int, string>
 * @implements \IteratorAggregate<int, string>
 * @strict-properties
 */
final class StringArray implements \ArrayAccess, \IteratorAggregate, \Countable, \JsonSerializable
{
    /** Makes an empty array. `$array[] = $string` appends. */
    public function __construct()
    {
    }

    /**
     * Copies the strings, ignoring their keys.
     *
     * @phpstan-param iterable<string> $strings
     */
    public static function from(iterable $strings): StringArray
    {
    }

    /**
     * Shares bytes and one offset more than there are strings, as Apache Arrow lays them out.
     *
     * @phpstan-param TypedArray<contravariant int> $offsets
     */
    public static function view(TypedArray $offsets, Buffer|string $bytes): StringArray
    {
    }

    /**
     * Shares the offsets at which the strings start, and the last one ends.
     *
     * @phpstan-return TypedArray<int>
     */
    public function offsets(): TypedArray
    {
    }

    /** Shares the bytes that the offsets point into. */
    public function buffer(): Buffer
    {
    }

    /**
     * Copies the strings into a list.
     *
     * @phpstan-return list<string>
     */
    public function toArray(): array
    {
    }

    /**
     * A new array of the strings at these indexes.
     *
     * @phpstan-param TypedArray<contravariant int> $indexes
     */
    public function take(TypedArray $indexes): StringArray
    {
    }

    /** The indexes that would sort the array as strcmp() does; those of equal strings stay in order. */
    public function argsort(): Uint32Array
    {
    }

    /** The first index from `$from` on whose string is the value. */
    public function indexOf(string $value, int $from = 0): ?int
    {
    }

    /**
     * The number of strings.
     *
     * @phpstan-return int<0, max>
     * @implementation-alias Packed\TypedArray::count
     */
    public function count(): int
    {
    }

    /**
     * Yields index => string.
     *
     * @phpstan-return \Iterator<int, string>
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
    public function offsetGet(mixed $offset): string
    {
    }

    /**
     * Appends for null, and throws for any other offset.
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
     * @phpstan-return list<string>
     * @implementation-alias Packed\StringArray::toArray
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
