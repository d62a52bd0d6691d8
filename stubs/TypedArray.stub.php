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
