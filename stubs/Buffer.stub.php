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

    /** Copies the bytes into a string. */
    public function toBytes(): string
    {
    }

    /** Copies a part of the bytes into a string. */
    public function bytes(int $offset, int $length): string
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

    /** Reads a signed integer of 0 to 8 bytes at a byte offset. */
    public function int(int $offset, int $width, Endian $endian = Endian::Little): int
    {
    }

    /** Reads an unsigned integer of 0 to 8 bytes at a byte offset. */
    public function uint(int $offset, int $width, Endian $endian = Endian::Little): int
    {
    }

    /** Reads a signed 8-bit integer at a byte offset. */
    public function int8(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads an unsigned 8-bit integer at a byte offset. */
    public function uint8(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads a signed 16-bit integer at a byte offset. */
    public function int16(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads an unsigned 16-bit integer at a byte offset. */
    public function uint16(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads a signed 24-bit integer at a byte offset. */
    public function int24(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads an unsigned 24-bit integer at a byte offset. */
    public function uint24(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads a signed 32-bit integer at a byte offset. */
    public function int32(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads an unsigned 32-bit integer at a byte offset. */
    public function uint32(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads a signed 64-bit integer at a byte offset. */
    public function int64(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads an unsigned 64-bit integer at a byte offset; values from 2^63 are negative. */
    public function uint64(int $offset, Endian $endian = Endian::Little): int
    {
    }

    /** Reads a 16-bit float at a byte offset. */
    public function float16(int $offset, Endian $endian = Endian::Little): float
    {
    }

    /** Reads a 32-bit float at a byte offset. */
    public function float32(int $offset, Endian $endian = Endian::Little): float
    {
    }

    /** Reads a 64-bit float at a byte offset. */
    public function float64(int $offset, Endian $endian = Endian::Little): float
    {
    }

    /** Writes a signed 8-bit integer at a byte offset. */
    public function setInt8(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes an unsigned 8-bit integer at a byte offset. */
    public function setUint8(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes a signed 16-bit integer at a byte offset. */
    public function setInt16(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes an unsigned 16-bit integer at a byte offset. */
    public function setUint16(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes a signed 24-bit integer at a byte offset. */
    public function setInt24(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes an unsigned 24-bit integer at a byte offset. */
    public function setUint24(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes a signed 32-bit integer at a byte offset. */
    public function setInt32(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes an unsigned 32-bit integer at a byte offset. */
    public function setUint32(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes a signed 64-bit integer at a byte offset. */
    public function setInt64(int $offset, int $value, Endian $endian = Endian::Little): void
    {
    }

    /**
     * Writes an unsigned 64-bit integer at a byte offset; values from 2^63 are negative.
     *
     * @phpstan-param int $value
     */
    public function setUint64(int $offset, int|string $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes a 16-bit float at a byte offset. */
    public function setFloat16(int $offset, float $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes a 32-bit float at a byte offset. */
    public function setFloat32(int $offset, float $value, Endian $endian = Endian::Little): void
    {
    }

    /** Writes a 64-bit float at a byte offset. */
    public function setFloat64(int $offset, float $value, Endian $endian = Endian::Little): void
    {
    }

    /**
     * Copies the bytes into a list of numbers from 0 to 255.
     *
     * @phpstan-return list<int>
     * @implementation-alias Packed\TypedArray::toArray
     */
    public function toArray(): array
    {
    }

    /**
     * The number of bytes.
     *
     * @phpstan-return int<0, max>
     * @implementation-alias Packed\TypedArray::count
     */
    public function count(): int
    {
    }

    /**
     * Yields offset => byte, as a number from 0 to 255.
     *
     * @phpstan-return \Iterator<int, int>
     * @implementation-alias Packed\TypedArray::getIterator
     */
    public function getIterator(): \Iterator
    {
    }

    /**
     * Whether the offset lies in the buffer.
     *
     * @implementation-alias Packed\TypedArray::offsetExists
     */
    public function offsetExists(mixed $offset): bool
    {
    }

    /**
     * Reads `$buffer[$offset]` as a number from 0 to 255.
     *
     * @implementation-alias Packed\TypedArray::offsetGet
     */
    public function offsetGet(mixed $offset): int
    {
    }

    /**
     * Writes `$buffer[$offset]`, which takes 0 to 255.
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
     * @phpstan-return list<int>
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
     * @implementation-alias Packed\TypedArray::__unserialize
     */
    public function __unserialize(array $data): void
    {
    }
}
