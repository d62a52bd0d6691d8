<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\Endian;
use Packed\LengthError;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Integers;
use Packed\Tests\Model\Types\Number;

final class BufferTwin extends Sequence
{
    public static function on(Storage $storage): self
    {
        return new self($storage, Number::of('uint8'), 0, strlen($storage->bytes));
    }

    public static function of(self|string $bytes): self
    {
        return is_string($bytes) ? self::on(new Storage($bytes, isReadOnly: true)) : $bytes;
    }

    public function objectClass(): string
    {
        return Buffer::class;
    }

    /** The getters and setters of numbers. */
    public function __call(string $method, array $arguments): int|float|null
    {
        $writes = str_starts_with($method, 'set');
        $type = Number::of($writes ? lcfirst(substr($method, 3)) : $method, end($arguments));
        $this->requireRange($arguments[0], $type->size);
        $position = $this->offset + $arguments[0];
        return $writes ? $this->store($type, $position, $arguments[1], false) : $this->load($type, $position);
    }

    /** A length that has overflowed is a float. */
    public function requireRange(int $offset, int|float $length): void
    {
        Refusal::unless($offset >= 0 && $offset + $length <= $this->count, BoundsException::class);
    }

    public function read(int $offset, int|float $length): string
    {
        $this->requireRange($offset, $length);
        return $this->storage->read($this->offset + $offset, $length);
    }

    public function bytes(int $offset, int $length): string
    {
        Refusal::unless($length >= 0, LengthError::class);
        return $this->read($offset, $length);
    }

    public function int(int $offset, int $width, Endian $endian, bool $signed = true): int
    {
        Refusal::unless($width <= 8, LengthError::class);
        return Integers::decodeIn($endian, $this->bytes($offset, $width), $signed);
    }

    public function uint(int $offset, int $width, Endian $endian): int
    {
        return $this->int($offset, $width, $endian, false);
    }

    public function toBytes(Endian $endian = Endian::Little): string
    {
        return $this->read(0, $this->count);
    }

    public function setBytes(int $offset, self|string $bytes): void
    {
        $source = self::of($bytes);
        $this->requireRange($offset, $source->count);
        $this->storage->requireWritable($this->offset + $offset, $source->count);
        $this->storage->write($this->offset + $offset, $source->toBytes());
    }

    public function isStale(): bool
    {
        $this->storage->requireReadable(0, 0);
        return $this->storage->file !== null;
    }

    public function close(): void
    {
        $this->storage->isClosed = true;
    }
}
