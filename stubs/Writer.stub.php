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
    public function __construct(Endian $endian = Endian::Little)
    {
    }

    public function setEndian(Endian $endian): void
    {
    }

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

    /** @phpstan-return int<0, max> */
    public function count(): int
    {
    }

    /** Drops the bytes, and keeps their memory for the next ones. */
    public function clear(): void
    {
    }

    public function toBytes(): string
    {
    }

    public function int8(int $value, ?Endian $endian = null): void
    {
    }

    public function uint8(int $value, ?Endian $endian = null): void
    {
    }

    public function int16(int $value, ?Endian $endian = null): void
    {
    }

    public function uint16(int $value, ?Endian $endian = null): void
    {
    }

    public function int24(int $value, ?Endian $endian = null): void
    {
    }

    public function uint24(int $value, ?Endian $endian = null): void
    {
    }

    public function int32(int $value, ?Endian $endian = null): void
    {
    }

    public function uint32(int $value, ?Endian $endian = null): void
    {
    }

    public function int64(int $value, ?Endian $endian = null): void
    {
    }

    public function uint64(int $value, ?Endian $endian = null): void
    {
    }

    public function float16(float $value, ?Endian $endian = null): void
    {
    }

    public function float32(float $value, ?Endian $endian = null): void
    {
    }

    public function float64(float $value, ?Endian $endian = null): void
    {
    }

    public function int(int $value, int $width, ?Endian $endian = null): void
    {
    }

    public function uint(int $value, int $width, ?Endian $endian = null): void
    {
    }

    /** A negative value stands for its 64-bit pattern, as in protobuf. */
    public function varuint(int $value): void
    {
    }

    public function zigzag(int $value): void
    {
    }

    public function sleb128(int $value): void
    {
    }

    public function bits(int $value, int $count): void
    {
    }

    /** Ends a run of bits, and skips to the next multiple of `$boundary`. */
    public function align(int $boundary = 1): void
    {
    }

    public function bytes(Buffer|string $value): void
    {
    }

    /** Writes the value, which must not contain the delimiter, and then the delimiter. */
    public function until(string $value, string $delimiter): void
    {
    }

    /**
     * An array of fields needs the layout.
     *
     * @phpstan-param Struct|array<string, mixed> $value
     */
    public function struct(Struct|array $value, ?Layout $layout = null): void
    {
    }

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
