<?php

/** @generate-class-entries */

namespace Packed;

/**
 * One record. Its fields are properties, which read and write the bytes directly.
 *
 * @implements \IteratorAggregate<string, mixed>
 * @strict-properties
 */
final class Struct implements \IteratorAggregate, \Countable, \JsonSerializable
{
    /** The layout of this record. */
    public function layout(): Layout
    {
    }

    /**
     * Copies the fields into plain nested arrays.
     *
     * @phpstan-return array<string, mixed>
     */
    public function toArray(): array
    {
    }

    /**
     * Copies the record's bytes into a string, padding included.
     *
     * @implementation-alias Packed\Buffer::toBytes
     */
    public function toBytes(): string
    {
    }

    /**
     * The number of fields.
     *
     * @phpstan-return int<0, max>
     * @implementation-alias Packed\TypedArray::count
     */
    public function count(): int
    {
    }

    /**
     * Shares the record's bytes.
     *
     * @implementation-alias Packed\TypedArray::buffer
     */
    public function buffer(): Buffer
    {
    }

    /**
     * Yields name => value, with nested records and arrays as views.
     *
     * @phpstan-return \Iterator<string, mixed>
     * @implementation-alias Packed\TypedArray::getIterator
     */
    public function getIterator(): \Iterator
    {
    }

    /**
     * The same as toArray().
     *
     * @phpstan-return array<string, mixed>
     * @implementation-alias Packed\Struct::toArray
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
     */
    public function __unserialize(array $data): void
    {
    }
}
