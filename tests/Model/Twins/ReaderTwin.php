<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\DecodeException;
use Packed\Endian;
use Packed\EndOfDataException;
use Packed\LengthError;
use Packed\Reader;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\FlexibleRecord;
use Packed\Tests\Model\Types\Integers;
use Packed\Tests\Model\Types\Number;
use Packed\Tests\Model\Types\Record;
use Packed\Tests\Model\Types\Type;

final class ReaderTwin extends Twin
{
    public Storage $storage;
    /** Offsets into the storage. What lies before the start was dropped. */
    private int $start;
    private int $cursor;
    private int $end;
    private int $dropped = 0;
    private int $bit = 0;

    public function __construct(BufferTwin|string $bytes, private Endian $endian, private bool $isWindow = false)
    {
        $buffer = BufferTwin::of($bytes);
        $buffer->toBytes();
        $this->cover($buffer->storage, $buffer->offset, $buffer->count);
    }

    public function objectClass(): string
    {
        return Reader::class;
    }

    public function verify(): void
    {
        $this->compare('state', static fn ($reader) => [$reader->position(), $reader->remaining(), $reader->atEnd()]);
    }

    /** The reads of numbers. */
    public function __call(string $method, array $arguments): int|float
    {
        $type = Number::of($method, $arguments[0] ?? $this->endian);
        return $type->decode($this->bytes($type->size));
    }

    public function position(): int
    {
        return $this->dropped + $this->cursor - $this->start;
    }

    public function remaining(): int
    {
        return $this->end - $this->cursor;
    }

    public function atEnd(): bool
    {
        return $this->cursor === $this->end;
    }

    public function has(int $length): bool
    {
        Refusal::unless($length >= 0, LengthError::class);
        return $length <= $this->remaining();
    }

    public function setEndian(Endian $endian): void
    {
        Refusal::unless($this->bit === 0 || $endian === $this->endian, \Error::class);
        $this->endian = $endian;
    }

    public function seek(int $position): void
    {
        $cursor = $this->start + $position - $this->dropped;
        Refusal::unless($cursor >= $this->start && $cursor <= $this->end, BoundsException::class);
        [$this->cursor, $this->bit] = [$cursor, 0];
    }

    public function skip(int $length): void
    {
        $this->requireWholeBytes($length);
        $this->cursor += $length;
    }

    public function align(int $boundary): void
    {
        Refusal::unless($boundary >= 1, LengthError::class);
        $position = $this->position() + ($this->bit > 0 ? 1 : 0);
        $position += ($boundary - $position % $boundary) % $boundary;
        Refusal::unless($this->has($position - $this->position()), EndOfDataException::class);
        $this->seek($position);
    }

    public function peek(int|float $length): string
    {
        $this->requireWholeBytes($length);
        return $this->storage->read($this->cursor, $length);
    }

    public function bytes(int|float $length): string
    {
        $bytes = $this->peek($length);
        $this->cursor += $length;
        return $bytes;
    }

    public function until(string $delimiter, int $unit = 1): string
    {
        Refusal::unless($delimiter !== '', \ValueError::class);
        Refusal::unless($unit >= 1 && $unit <= Storage::LARGEST, LengthError::class);
        $rest = $this->peek($this->remaining());
        for ($at = 0; substr($rest, $at, strlen($delimiter)) !== $delimiter; $at += $unit) {
            Refusal::unless($at < strlen($rest), EndOfDataException::class);
        }
        $this->cursor += $at + strlen($delimiter);
        return substr($rest, 0, $at);
    }

    public function int(int $width, bool $signed = true): int
    {
        Refusal::unless($width >= 0 && $width <= 8, LengthError::class);
        return Integers::decodeIn($this->endian, $this->bytes($width), $signed);
    }

    public function uint(int $width): int
    {
        return $this->int($width, false);
    }

    public function peekUint(int $width, int $offset): ?int
    {
        Refusal::unless(min($width, $offset) >= 0 && $width <= 8 && $offset <= Storage::LARGEST, LengthError::class);
        $this->requireWholeBytes(0);
        return $this->has($offset + $width)
            ? Integers::decodeIn($this->endian, substr($this->peek($offset + $width), $offset), false)
            : null;
    }

    public function varuint(bool $signed = false): int
    {
        for ($value = 0, $length = 1;; $length++) {
            $byte = ord($this->peek($length)[-1]);
            $value |= ($byte & 127) << 7 * ($length - 1);
            Refusal::unless($length < 10 || $byte === 0 || $byte === ($signed ? 127 : 1), DecodeException::class);
            if ($byte < 128) {
                $this->cursor += $length;
                $spare = $signed ? max(0, 64 - 7 * $length) : 0;
                return $value << $spare >> $spare;
            }
        }
    }

    public function sleb128(): int
    {
        return $this->varuint(signed: true);
    }

    public function zigzag(): int
    {
        $value = $this->varuint();
        return $value >> 1 & PHP_INT_MAX ^ -($value & 1);
    }

    public function bits(int $count): int
    {
        Refusal::unless($count >= 0 && $count <= 64, LengthError::class);
        $end = $this->bit + $count;
        Refusal::unless($this->has($end + 7 >> 3), EndOfDataException::class);
        $bytes = $this->storage->read($this->cursor, $end + 7 >> 3);
        $big = $this->endian === Endian::Big;
        for ($value = 0, $i = $this->bit; $i < $end; $i++) {
            $bit = ord($bytes[$i >> 3]) >> ($big ? 7 - $i % 8 : $i % 8) & 1;
            $value |= $bit << ($big ? $end - 1 - $i : $i - $this->bit);
        }
        [$this->cursor, $this->bit] = [$this->cursor + ($end >> 3), $end % 8];
        return $value;
    }

    public function window(int $length): self
    {
        return new self($this->take(BufferTwin::class, Number::of('uint8'), $length), $this->endian, true);
    }

    public function frame(int $width, int $maxLength, int $adjust, int $offset): ?self
    {
        $inRange = $width >= 1 && $width <= 8 && min($maxLength, $offset) >= 0;
        Refusal::unless($inRange && max(abs($adjust), $offset) <= Storage::LARGEST, LengthError::class);
        $this->requireWholeBytes(0);
        if (!$this->has($offset + $width)) {
            return null;
        }
        $ahead = clone $this;
        $ahead->skip($offset);
        $length = $ahead->uint($width);
        Refusal::unless($length >= 0 && $length <= $maxLength && $length + $adjust >= 0, DecodeException::class);
        if ($length + $adjust > $ahead->remaining()) {
            return null;
        }
        $frame = $this->window($offset + $width + $length + $adjust);
        $frame->skip($offset + $width);
        return $frame;
    }

    public function struct(Record $record): StructTwin
    {
        if (!$record instanceof FlexibleRecord) {
            return $this->take(StructTwin::class, $record, 1);
        }
        $counted = 1 + ord($this->peek(1)) * $record->element->size;
        $size = 1 + $record->dataIn($this->peek($record->isCounted ? $counted : $this->remaining()))->size;
        $this->cursor += $size;
        return new FlexibleTwin($this->storage, $record, $this->cursor - $size, 1, $size);
    }

    public function structs(Record $record, int $count): RecordsTwin
    {
        return $this->take(RecordsTwin::class, $record, $count);
    }

    public function array(Number $type, int $count): ArrayTwin
    {
        return $this->take(ArrayTwin::class, $type->in($this->endian), $count);
    }

    public function feed(string $bytes): void
    {
        Refusal::unless(!$this->isWindow, \Error::class);
        $unread = $this->storage->read($this->cursor, $this->remaining());
        $this->dropped = $this->position();
        // Whether the storage grows or is replaced shows only in which views a later close() reaches.
        $reachesTheEnd = $this->end === strlen($this->storage->bytes);
        if ($this->storage->isJoined && $reachesTheEnd && $this->cursor < strlen($unread)) {
            $this->storage->bytes .= $bytes;
            $this->cover($this->storage, $this->cursor, strlen($unread . $bytes));
        } else {
            $this->cover(new Storage($unread . $bytes, isReadOnly: true), 0, strlen($unread . $bytes));
            $this->storage->isJoined = $unread !== '';
        }
    }

    private function cover(Storage $storage, int $start, int $length): void
    {
        [$this->storage, $this->start, $this->cursor, $this->end] = [$storage, $start, $start, $start + $length];
    }

    private function take(string $class, Type $type, int $count): View
    {
        $view = new $class($this->storage, $type, $this->cursor, $count);
        $this->bytes($count * $type->size);
        return $view;
    }

    /** A length that has overflowed is a float. */
    private function requireWholeBytes(int|float $length): void
    {
        Refusal::unless($length >= 0, LengthError::class);
        Refusal::unless($this->bit === 0, \Error::class);
        Refusal::unless($length <= $this->remaining(), EndOfDataException::class);
    }
}
