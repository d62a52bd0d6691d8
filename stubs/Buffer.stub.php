<?php

/** @generate-class-entries */

namespace Packed;

/**
 * A fixed number of bytes, with numbers of any type at any offset.
 *
 * @implements \ArrayAccess<int, int>
 * @implements \IteratorAggregate<int, int>
 * @strict-properties
 */
final class Buffer implements \ArrayAccess, \IteratorAggregate, \Countable, \JsonSerializable
{
    /** Makes `$size` zero bytes. */
    public function __construct(int $size)
    {
    }

    /** Makes a writable copy. */
    public static function fromBytes(string $bytes): Buffer
    {
    }

    /** Shares a string, read-only. */
    public static function wrap(string $bytes): Buffer
    {
    }

    /** Maps a whole file. Read-only mappings are kept across requests. */
    public static function map(string $path, bool $writable = false): Buffer
    {
    }

    /** Makes zeros that stay shared with forked processes. */
    public static function shared(int $size): Buffer
    {
    }

    /** Shares a part of the bytes. */
    public function window(int $offset, ?int $length = null): Buffer
    {
    }

    public function toBytes(): string
    {
    }

    /** Copies bytes in. They may overlap their target. */
    public function setBytes(int $offset, Buffer|string $bytes): void
    {
    }

    /** Replaces the file atomically and durably, and keeps its permissions. */
    public function save(string $path): void
    {
    }

    /**
     * Whether the mapped path now names another file, none, or one of another size.
     *
     * @phpstan-impure
     */
    public function isStale(): bool
    {
    }

    /** Waits until the writes to a mapped file are on the disk. */
    public function flush(): void
    {
    }

    /** Lets go of the bytes now. Every view of them throws from then on. */
    public function close(): void
    {
    }

    public function int8(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function uint8(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function int16(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function uint16(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function int24(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function uint24(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function int32(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function uint32(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function int64(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function uint64(int $offset, Endian $endian = Endian::Little): int
    {
    }

    public function float16(int $offset, Endian $endian = Endian::Little): float
    {
    }

    public function float32(int $offset, Endian $endian = Endian::Little): float
    {
    }

    public function float64(int $offset, Endian $endian = Endian::Little): float
    {
    }

    public function setInt8(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setUint8(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setInt16(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setUint16(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setInt24(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setUint24(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setInt32(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setUint32(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setInt64(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setUint64(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    public function setFloat16(int $offset, float $value, Endian $endian = Endian::Little): void
    {
    }

    public function setFloat32(int $offset, float $value, Endian $endian = Endian::Little): void
    {
    }

    public function setFloat64(int $offset, float $value, Endian $endian = Endian::Little): void
    {
    }

    /**
     * @phpstan-return list<int>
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
     * @phpstan-return \Iterator<int, int>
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
    public function offsetGet(mixed $offset): int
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
     * @phpstan-return list<int>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function jsonSerialize(): array
    {
    }

    /**
     * @phpstan-return array<string, int|string>
     * @implementation-alias Packed\TypedArray::__serialize
     */
    public function __serialize(): array
    {
    }

    /**
     * @phpstan-param array<mixed> $data
     * @implementation-alias Packed\TypedArray::__unserialize
     */
    public function __unserialize(array $data): void
    {
    }
}
