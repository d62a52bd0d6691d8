<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Numbers of one C type, side by side or evenly spaced.
 *
 * @template T of int|float
 * @implements \ArrayAccess<int, T>
 * @implements \IteratorAggregate<int, T>
 * @strict-properties
 */
abstract class TypedArray implements \ArrayAccess, \IteratorAggregate, \Countable, \JsonSerializable
{
    /** Makes `$count` zeros. `$array[] = $value` appends. */
    public function __construct(int $count = 0)
    {
    }

    /**
     * Copies the values, ignoring their keys, or converts another typed array.
     *
     * @phpstan-param iterable<int|float> $values
     */
    public static function from(iterable $values): static
    {
    }

    /** Copies bytes, which must end on a whole element. */
    public static function fromBytes(Buffer|string $bytes, Endian $endian = Endian::Little): static
    {
    }

    /** Shares bytes from a byte offset, at any alignment. A view of a string is read-only. */
    public static function view(
        Buffer|string $bytes,
        int $offset = 0,
        ?int $count = null,
        Endian $endian = Endian::Little
    ): static {
    }

    /** Shares every `$step`-th element from index `$offset`. */
    public function window(int $offset, ?int $count = null, int $step = 1): static
    {
    }

    /** Shares the bytes of a contiguous array. */
    public function buffer(): Buffer
    {
    }

    /** Copies the elements into a string, in this byte order whatever the array's own. */
    public function toBytes(Endian $endian = Endian::Little): string
    {
    }

    /** Drops elements or appends zeros. A view cannot change its length. */
    public function resize(int $count): void
    {
    }

    /**
     * Appends all of the values, or none if one is refused.
     *
     * @phpstan-param iterable<int|float> $values
     */
    public function extend(iterable $values): void
    {
    }

    /**
     * Removes the last element and returns it.
     *
     * @phpstan-impure
     * @phpstan-return T
     */
    public function pop(): int|float
    {
    }

    /**
     * Sets every element.
     *
     * @phpstan-param T $value
     */
    public function fill(int|float $value): void
    {
    }

    /**
     * Copies all of `$source` in from index `$offset`, converting by value. They may overlap.
     *
     * @phpstan-param TypedArray<covariant int|float> $source
     */
    public function copyFrom(TypedArray $source, int $offset = 0): void
    {
    }

    /** Reverses the elements in place. */
    public function reverse(): void
    {
    }

    /** Sorts in place, with NaN last. */
    public function sort(): void
    {
    }

    /** The indexes that would sort the array; those of equal values stay in order. */
    public function argsort(): Uint32Array
    {
    }

    /**
     * A new array of the elements at these indexes.
     *
     * @phpstan-param TypedArray<contravariant int> $indexes
     */
    public function take(TypedArray $indexes): static
    {
    }

    /** The first index from `$from` on whose element equals the value. */
    public function indexOf(int|float $value, int $from = 0): ?int
    {
    }

    /** In a sorted array, the number of elements below the value. */
    public function lowerBound(int|float $value): int
    {
    }

    /** In a sorted array, the number of elements that are not above the value. */
    public function upperBound(int|float $value): int
    {
    }

    /**
     * The total. For integers it is exact, and a float only past the range of PHP's int.
     *
     * @phpstan-return ($this is Int64Array|Uint64Array ? int|float : T)
     */
    public function sum(): int|float
    {
    }

    /**
     * The smallest element, or NaN if any is. An empty array throws.
     *
     * @phpstan-return T
     */
    public function min(): int|float
    {
    }

    /**
     * The largest element, or NaN if any is. An empty array throws.
     *
     * @phpstan-return T
     */
    public function max(): int|float
    {
    }

    /**
     * The `$k` largest elements under their indexes, the largest first.
     *
     * @phpstan-return array<int, T>
     */
    public function topK(int $k): array
    {
    }

    /**
     * The sum of the products, as exact as sum().
     *
     * @phpstan-param TypedArray<covariant int|float> $other
     * @phpstan-return (T is float ? float : ($other is TypedArray<float> ? float : int|float))
     */
    public function dot(TypedArray $other): int|float
    {
    }

    /**
     * Takes this array of floats or of `int8` as rows of the length of `$vector`, and gives the dot of each.
     *
     * @phpstan-param TypedArray<covariant int|float> $vector
     * @phpstan-return ($this is Float64Array ? Float64Array : ($this is Int8Array
     *     ? ($vector is Int8Array ? Int32Array : Float32Array) : Float32Array))
     */
    public function dotRows(TypedArray $vector): TypedArray
    {
    }

    /**
     * Adds a number or an array of equal length, in place. If a result does not fit, nothing changes.
     *
     * @phpstan-param TypedArray<covariant int|float>|int|float $operand
     */
    public function add(TypedArray|int|float $operand): void
    {
    }

    /**
     * Subtracts a number or an array of equal length, in place. If a result does not fit, nothing changes.
     *
     * @phpstan-param TypedArray<covariant int|float>|int|float $operand
     */
    public function subtract(TypedArray|int|float $operand): void
    {
    }

    /**
     * Multiplies by a number or an array of equal length, in place. If a result does not fit, nothing changes.
     *
     * @phpstan-param TypedArray<covariant int|float>|int|float $operand
     */
    public function multiply(TypedArray|int|float $operand): void
    {
    }

    /**
     * Adds to an aligned 32- or 64-bit integer in one step, and returns the old value.
     *
     * @phpstan-impure
     * @phpstan-param int $delta
     */
    public function atomicAdd(int $index, int|string $delta): int
    {
    }

    /**
     * Stores `$value` if the element equals `$expected`, in one step, and returns whether it did.
     *
     * @phpstan-impure
     * @phpstan-param int $expected
     * @phpstan-param int $value
     */
    public function compareExchange(int $index, int|string $expected, int|string $value): bool
    {
    }

    /**
     * Copies the elements into a list.
     *
     * @phpstan-return list<T>
     */
    public function toArray(): array
    {
    }

    /**
     * The number of elements.
     *
     * @phpstan-return int<0, max>
     */
    public function count(): int
    {
    }

    /**
     * Yields index => element, and sees writes made meanwhile.
     *
     * @phpstan-return \Iterator<int, T>
     */
    public function getIterator(): \Iterator
    {
    }

    /** Whether the index lies in the array. */
    public function offsetExists(mixed $offset): bool
    {
    }

    /**
     * Reads `$array[$offset]`; an index outside the array throws.
     *
     * @phpstan-return T
     */
    public function offsetGet(mixed $offset): int|float
    {
    }

    /**
     * Writes `$array[$offset]`, or appends for null. A value that does not fit throws.
     *
     * @phpstan-param T|int $value
     */
    public function offsetSet(mixed $offset, mixed $value): void
    {
    }

    /** Always throws: an element cannot be removed. */
    public function offsetUnset(mixed $offset): void
    {
    }

    /**
     * The same as toArray().
     *
     * @phpstan-return list<T>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function jsonSerialize(): array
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

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Int8Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 1;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Uint8Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 1;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Int16Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 2;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Uint16Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 2;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Int24Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 3;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Uint24Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 3;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Int32Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 4;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Uint32Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 4;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Int64Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 8;
}

/**
 * @extends TypedArray<int>
 * @strict-properties
 */
final class Uint64Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 8;
}

/**
 * @extends TypedArray<float>
 * @strict-properties
 */
final class Float16Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 2;
}

/**
 * @extends TypedArray<float>
 * @strict-properties
 */
final class Float32Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 4;
}

/**
 * @extends TypedArray<float>
 * @strict-properties
 */
final class Float64Array extends TypedArray
{
    /** @var int */
    public const BYTES_PER_ELEMENT = 8;
}
