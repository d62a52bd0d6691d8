<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Reads values one after another. A read of bad or missing bytes moves nothing, except a long skip in a stream.
 *
 * @strict-properties
 * @not-serializable
 */
final class Reader
{
    /** Starts at the first of the bytes, which it shares. feed() adds more. */
    public function __construct(Buffer|string $bytes = '', Endian $endian = Endian::Little)
    {
    }

    /**
     * Reads a stream as far as each read needs, and owns what it has read ahead.
     *
     * @param resource $stream
     */
    public static function fromStream($stream, Endian $endian = Endian::Little): Reader
    {
    }

    /** Sets the byte order of the reads that follow. */
    public function setEndian(Endian $endian): void
    {
    }

    /** Adds more input, and drops what was consumed. */
    public function feed(string $bytes): void
    {
    }

    /** The offset of the next read, from the start of the input, or of the window or frame. */
    public function position(): int
    {
    }

    /** Moves to a position, as position() counts it. */
    public function seek(int $position): void
    {
    }

    /** Moves forward by `$length` bytes. */
    public function skip(int $length): void
    {
    }

    /** The bytes that can be read without feeding or waiting. */
    public function remaining(): int
    {
    }

    /**
     * Whether `$length` more bytes can be read. On a blocking stream it waits for them.
     *
     * @phpstan-impure
     */
    public function has(int $length): bool
    {
    }

    /**
     * Whether the input is used up.
     *
     * @phpstan-impure
     */
    public function atEnd(): bool
    {
    }

    /**
     * Reads a signed 8-bit integer.
     *
     * @phpstan-impure
     */
    public function int8(?Endian $endian = null): int
    {
    }

    /**
     * Reads an unsigned 8-bit integer.
     *
     * @phpstan-impure
     */
    public function uint8(?Endian $endian = null): int
    {
    }

    /**
     * Reads a signed 16-bit integer.
     *
     * @phpstan-impure
     */
    public function int16(?Endian $endian = null): int
    {
    }

    /**
     * Reads an unsigned 16-bit integer.
     *
     * @phpstan-impure
     */
    public function uint16(?Endian $endian = null): int
    {
    }

    /**
     * Reads a signed 24-bit integer.
     *
     * @phpstan-impure
     */
    public function int24(?Endian $endian = null): int
    {
    }

    /**
     * Reads an unsigned 24-bit integer.
     *
     * @phpstan-impure
     */
    public function uint24(?Endian $endian = null): int
    {
    }

    /**
     * Reads a signed 32-bit integer.
     *
     * @phpstan-impure
     */
    public function int32(?Endian $endian = null): int
    {
    }

    /**
     * Reads an unsigned 32-bit integer.
     *
     * @phpstan-impure
     */
    public function uint32(?Endian $endian = null): int
    {
    }

    /**
     * Reads a signed 64-bit integer.
     *
     * @phpstan-impure
     */
    public function int64(?Endian $endian = null): int
    {
    }

    /**
     * Reads an unsigned 64-bit integer; values from 2^63 are negative.
     *
     * @phpstan-impure
     */
    public function uint64(?Endian $endian = null): int
    {
    }

    /**
     * Reads a 16-bit float.
     *
     * @phpstan-impure
     */
    public function float16(?Endian $endian = null): float
    {
    }

    /**
     * Reads a 32-bit float.
     *
     * @phpstan-impure
     */
    public function float32(?Endian $endian = null): float
    {
    }

    /**
     * Reads a 64-bit float.
     *
     * @phpstan-impure
     */
    public function float64(?Endian $endian = null): float
    {
    }

    /**
     * A signed integer of 0 to 8 bytes.
     *
     * @phpstan-impure
     */
    public function int(int $width, ?Endian $endian = null): int
    {
    }

    /**
     * An unsigned integer of 0 to 8 bytes.
     *
     * @phpstan-impure
     */
    public function uint(int $width, ?Endian $endian = null): int
    {
    }

    /**
     * The unsigned integer that stands `$offset` bytes ahead, without consuming it; null while it is incomplete.
     *
     * @phpstan-impure
     */
    public function peekUint(int $width, int $offset = 0, ?Endian $endian = null): ?int
    {
    }

    /**
     * Unsigned LEB128, as in protobuf.
     *
     * @phpstan-impure
     */
    public function varuint(): int
    {
    }

    /**
     * Protobuf's sint64.
     *
     * @phpstan-impure
     */
    public function zigzag(): int
    {
    }

    /**
     * Signed LEB128.
     *
     * @phpstan-impure
     */
    public function sleb128(): int
    {
    }

    /**
     * Up to 64 bits: the high bit first if big-endian, the low bit first if little-endian.
     *
     * @phpstan-impure
     */
    public function bits(int $count): int
    {
    }

    /**
     * Ends a run of bits, and skips to the next multiple of `$boundary`.
     *
     * @phpstan-impure
     */
    public function align(int $boundary = 1): void
    {
    }

    /**
     * Reads a string of exactly `$length` bytes.
     *
     * @phpstan-impure
     */
    public function bytes(int $length): string
    {
    }

    /**
     * The next bytes, without consuming them.
     *
     * @phpstan-impure
     */
    public function peek(int $length): string
    {
    }

    /**
     * The bytes before the delimiter, which is consumed too. It matches only at multiples of `$unit`.
     *
     * @phpstan-impure
     */
    public function until(string $delimiter, int $unit = 1): string
    {
    }

    /**
     * Consumes `$length` bytes, and gives a reader of just those.
     *
     * @phpstan-impure
     */
    public function window(int $length): Reader
    {
    }

    /**
     * A reader of one length-prefixed frame that stands after the prefix; null while it is incomplete.
     *
     * @phpstan-impure
     */
    public function frame(int $prefixWidth, int $maxLength, int $adjust = 0, int $prefixOffset = 0): ?Reader
    {
    }

    /**
     * A view of the next record, in the layout's byte order. It advances by the record's real size.
     *
     * @phpstan-impure
     */
    public function struct(Layout $layout): Struct
    {
    }

    /**
     * The next record as an object, made as Layout::decodeAs() does.
     *
     * @phpstan-impure
     * @template TObject of object
     * @phpstan-param class-string<TObject> $class
     * @phpstan-return TObject
     */
    public function object(Layout $layout, string $class): object
    {
    }

    /**
     * A view of the next `$count` records.
     *
     * @phpstan-impure
     */
    public function structs(Layout $layout, int $count): StructArray
    {
    }

    /**
     * A view of the next numbers, in this reader's byte order.
     *
     * @phpstan-impure
     * @template TArray of TypedArray<covariant int|float>
     * @phpstan-param class-string<TArray> $class
     * @phpstan-return TArray
     */
    public function array(string $class, int $count): TypedArray
    {
    }
}
