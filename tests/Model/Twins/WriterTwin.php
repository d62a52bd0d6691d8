<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\Endian;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Integers;
use Packed\Tests\Model\Types\Number;
use Packed\Tests\Model\Types\Record;
use Packed\Writer;

final class WriterTwin extends Twin
{
    private string $bytes = '';
    private int $cursor = 0;
    private int $bit = 0;

    public function __construct(private Endian $endian)
    {
    }

    public function objectClass(): string
    {
        return Writer::class;
    }

    public function verify(): void
    {
        $this->compare('state', static fn ($writer) => [$writer->position(), $writer->count(), $writer->toBytes()]);
    }

    /** The writes of numbers. */
    public function __call(string $method, array $arguments): void
    {
        $this->put('');
        $this->put(Number::of($method, $arguments[1] ?? $this->endian)->encode($arguments[0], false));
    }

    public function position(): int
    {
        return $this->cursor;
    }

    public function count(): int
    {
        return strlen($this->bytes);
    }

    public function toBytes(): string
    {
        return $this->bytes;
    }

    public function clear(): void
    {
        [$this->bytes, $this->cursor, $this->bit] = ['', 0, 0];
    }

    public function setEndian(Endian $endian): void
    {
        Refusal::unless($this->bit === 0 || $endian === $this->endian, \Error::class);
        $this->endian = $endian;
    }

    public function seek(int $position): void
    {
        Refusal::unless($position >= 0 && $position <= $this->count(), BoundsException::class);
        [$this->cursor, $this->bit] = [$position, 0];
    }

    public function skip(int $length): void
    {
        Refusal::unless($length >= 0, \ValueError::class);
        $this->put('');
        $this->moveTo($this->cursor + $length);
    }

    public function align(int $boundary): void
    {
        Refusal::unless($boundary >= 1, \ValueError::class);
        $position = $this->cursor + ($this->bit > 0 ? 1 : 0);
        $this->moveTo($position + ($boundary - $position % $boundary) % $boundary);
    }

    public function int(int $value, int $width, bool $signed = true): void
    {
        Refusal::unless($width >= 0 && $width <= 8, \ValueError::class);
        $bytes = substr(pack('P', Integers::convert($value, 8 * $width, $signed && $width > 0, false)), 0, $width);
        $this->put($this->endian === Endian::Big ? strrev($bytes) : $bytes);
    }

    public function uint(int $value, int $width): void
    {
        $this->int($value, $width, false);
    }

    public function varuint(int $value): void
    {
        for (; $value < 0 || $value > 127; $value = $value >> 7 & PHP_INT_MAX >> 6) {
            $this->put(pack('C', $value | 128));
        }
        $this->put(chr($value));
    }

    public function zigzag(int $value): void
    {
        $this->varuint($value << 1 ^ $value >> 63);
    }

    public function sleb128(int $value): void
    {
        for (; $value < -64 || $value > 63; $value >>= 7) {
            $this->put(pack('C', $value | 128));
        }
        $this->put(chr($value & 127));
    }

    public function bits(int $value, int $count): void
    {
        Refusal::unless($count >= 0 && $count <= 64, \ValueError::class);
        Integers::convert($value, $count, false, false);
        $big = $this->endian === Endian::Big;
        for ($i = 0; $i < $count; $i++) {
            $mask = 1 << ($big ? 7 - $this->bit : $this->bit);
            $byte = ord($this->bytes[$this->cursor] ?? "\0") & ~$mask;
            $this->bytes[$this->cursor] = chr($byte | ($value >> ($big ? $count - 1 - $i : $i) & 1) * $mask);
            $this->bit = ($this->bit + 1) % 8;
            $this->cursor += $this->bit === 0 ? 1 : 0;
        }
    }

    public function bytes(BufferTwin|string $value): void
    {
        $this->put(BufferTwin::of($value)->toBytes());
    }

    public function until(string $value, string $delimiter): void
    {
        $endsThere = $delimiter !== '' && strpos($value . $delimiter, $delimiter) === strlen($value);
        Refusal::unless($endsThere, \ValueError::class);
        $this->put($value . $delimiter);
    }

    public function struct(StructTwin|array $value, ?Record $record = null, bool $weak = false): void
    {
        $this->put($record ? $record->encode($value, $weak) : $value->toBytes());
    }

    public function structs(RecordsTwin $records): void
    {
        $this->put($records->toBytes());
    }

    public function array(ArrayTwin $array): void
    {
        $this->put($array->toBytes($this->endian));
    }

    private function put(string $bytes): void
    {
        Refusal::unless($this->bit === 0, \Error::class);
        $this->bytes = substr_replace($this->bytes, $bytes, $this->cursor, strlen($bytes));
        $this->cursor += strlen($bytes);
    }

    private function moveTo(int|float $position): void
    {
        Refusal::unless($position <= Storage::LARGEST, \ValueError::class);
        [$this->bytes, $this->cursor, $this->bit] = [str_pad($this->bytes, $position, "\0"), $position, 0];
    }
}
