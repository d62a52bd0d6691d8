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
     * Copies any values, or converts another typed array.
     *
     * @phpstan-param iterable<mixed> $values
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
     * @phpstan-param iterable<mixed> $values
     */
    public function extend(iterable $values): void
    {
    }

    /**
     * Removes the last element and returns it.
     *
     * @phpstan-return T
     */
    public function pop(): int|float
    {
    }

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
     * @phpstan-param TypedArray<int> $indexes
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

    /** Exact for integers, and a float only past the range of PHP's int. */
    public function sum(): int|float
    {
    }

    /**
     * NaN if any element is. An empty array throws.
     *
     * @phpstan-return T
     */
    public function min(): int|float
    {
    }

    /**
     * NaN if any element is. An empty array throws.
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
     */
    public function dot(TypedArray $other): int|float
    {
    }

    /**
     * Takes this array of floats as rows of the length of `$vector`, and gives the dot of each.
     *
     * @phpstan-param TypedArray<covariant int|float> $vector
     * @phpstan-return TypedArray<float>
     */
    public function dotRows(TypedArray $vector): TypedArray
    {
    }

    /**
     * In place. If any result does not fit, it throws and changes nothing.
     *
     * @phpstan-param TypedArray<covariant int|float>|int|float $operand
     */
    public function add(TypedArray|int|float $operand): void
    {
    }

    /**
     * In place. If any result does not fit, it throws and changes nothing.
     *
     * @phpstan-param TypedArray<covariant int|float>|int|float $operand
     */
    public function subtract(TypedArray|int|float $operand): void
    {
    }

    /**
     * In place. If any result does not fit, it throws and changes nothing.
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
     */
    public function atomicAdd(int $index, int $delta): int
    {
    }

    /**
     * Stores `$value` if the element equals `$expected`, in one step, and returns whether it did.
     *
     * @phpstan-impure
     */
    public function compareExchange(int $index, int $expected, int $value): bool
    {
    }

    /** @phpstan-return list<T> */
    public function toArray(): array
    {
    }

    /** @phpstan-return int<0, max> */
    public function count(): int
    {
    }

    /** @phpstan-return \Iterator<int, T> */
    public function getIterator(): \Iterator
    {
    }

    public function offsetExists(mixed $offset): bool
    {
    }

    /** @phpstan-return T */
    public function offsetGet(mixed $offset): int|float
    {
    }

    public function offsetSet(mixed $offset, mixed $value): void
    {
    }

    /** Always throws: an element cannot be removed. */
    public function offsetUnset(mixed $offset): void
    {
    }

    /**
     * @phpstan-return list<T>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function jsonSerialize(): array
    {
    }

    /** @phpstan-return array<string, int|string> */
    public function __serialize(): array
    {
    }

    /** @phpstan-param array<mixed> $data */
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
