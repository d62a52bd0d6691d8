<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Writes values one after another into bytes that grow. A write that fails changes nothing.
 *
 * @strict-properties
 * @not-serializable
 */
final class Writer implements \Countable
{
    /** Starts empty, with the byte order for writes that name none. */
    public function __construct(Endian $endian = Endian::Little)
    {
    }

    /** Sets the byte order of the writes that follow. */
    public function setEndian(Endian $endian): void
    {
    }

    /** The offset of the next write. */
    public function position(): int
    {
    }

    /** Moves within the bytes written so far. Later writes replace what is there. */
    public function seek(int $position): void
    {
    }

    /** Moves on, adding zeros past the end. */
    public function skip(int $length): void
    {
    }

    /**
     * The number of bytes written, wherever the position is.
     *
     * @phpstan-return int<0, max>
     */
    public function count(): int
    {
    }

    /** Drops the bytes, and keeps their memory for the next ones. */
    public function clear(): void
    {
    }

    /** Copies all that was written into a string, wherever the position is. */
    public function toBytes(): string
    {
    }

    /** Writes a signed 8-bit integer. */
    public function int8(int $value, ?Endian $endian = null): void
    {
    }

    /** Writes an unsigned 8-bit integer. */
    public function uint8(int $value, ?Endian $endian = null): void
    {
    }

    /** Writes a signed 16-bit integer. */
    public function int16(int $value, ?Endian $endian = null): void
    {
    }

    /** Writes an unsigned 16-bit integer. */
    public function uint16(int $value, ?Endian $endian = null): void
    {
    }

    /** Writes a signed 24-bit integer. */
    public function int24(int $value, ?Endian $endian = null): void
    {
    }

    /** Writes an unsigned 24-bit integer. */
    public function uint24(int $value, ?Endian $endian = null): void
    {
    }

    /** Writes a signed 32-bit integer. */
    public function int32(int $value, ?Endian $endian = null): void
    {
    }

    /** Writes an unsigned 32-bit integer. */
    public function uint32(int $value, ?Endian $endian = null): void
    {
    }

    /** Writes a signed 64-bit integer. */
    public function int64(int $value, ?Endian $endian = null): void
    {
    }

    /**
     * Writes an unsigned 64-bit integer; values from 2^63 are negative.
     *
     * @phpstan-param int $value
     */
    public function uint64(int|string $value, ?Endian $endian = null): void
    {
    }

    /** Writes a 16-bit float. */
    public function float16(float $value, ?Endian $endian = null): void
    {
    }

    /** Writes a 32-bit float. */
    public function float32(float $value, ?Endian $endian = null): void
    {
    }

    /** Writes a 64-bit float. */
    public function float64(float $value, ?Endian $endian = null): void
    {
    }

    /** Writes a signed integer of 0 to 8 bytes. */
    public function int(int $value, int $width, ?Endian $endian = null): void
    {
    }

    /**
     * Writes an unsigned integer of 0 to 8 bytes.
     *
     * @phpstan-param int $value
     */
    public function uint(int|string $value, int $width, ?Endian $endian = null): void
    {
    }

    /**
     * Writes unsigned LEB128. A negative value stands for its 64-bit pattern, as in protobuf.
     *
     * @phpstan-param int $value
     */
    public function varuint(int|string $value): void
    {
    }

    /** Writes protobuf's sint64. */
    public function zigzag(int $value): void
    {
    }

    /** Writes signed LEB128. */
    public function sleb128(int $value): void
    {
    }

    /**
     * Writes up to 64 bits: the high bit first if big-endian, the low bit first if little-endian.
     *
     * @phpstan-param int $value
     */
    public function bits(int|string $value, int $count): void
    {
    }

    /** Ends a run of bits, and skips to the next multiple of `$boundary`. */
    public function align(int $boundary = 1): void
    {
    }

    /** Writes the bytes as they are, with no length or terminator. */
    public function bytes(Buffer|string $value): void
    {
    }

    /** Writes the value, which must not contain the delimiter, and then the delimiter. */
    public function until(string $value, string $delimiter): void
    {
    }

    /**
     * Writes one record. An array of fields needs the layout.
     *
     * @phpstan-param Struct|array<string, mixed> $value
     */
    public function struct(Struct|array $value, ?Layout $layout = null): void
    {
    }

    /** Writes the records side by side. */
    public function structs(StructArray $value): void
    {
    }

    /**
     * Writes the numbers in this writer's byte order.
     *
     * @phpstan-param TypedArray<covariant int|float> $value
     */
    public function array(TypedArray $value): void
    {
    }
}
