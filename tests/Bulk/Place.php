<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Buffer;
use Packed\Endian;
use Packed\Layout;
use Packed\Tests\Support\Half;
use Packed\Tests\Support\ScalarType;
use Packed\TypedArray;

/** Where the elements of an array lie in some bytes. Only view() uses the extension. */
final class Place
{
    public function __construct(
        public readonly ScalarType $type,
        public readonly int $offset,
        public readonly int $count,
        public readonly int $stride,
        public readonly Endian $endian,
    ) {
    }

    public function __toString(): string
    {
        return "{$this->type->name}[$this->count] {$this->endian->name} at $this->offset by $this->stride";
    }

    public function end(): int
    {
        return $this->offset + $this->count * $this->stride;
    }

    public function view(Buffer $buffer): TypedArray
    {
        if ($this->stride % $this->type->width !== 0) {
            return Layout::parse("struct Cell { {$this->type->cType} value; };", $this->endian)
                ->viewArray($buffer, $this->offset, $this->count, $this->stride)->column('value');
        }
        $step = intdiv($this->stride, $this->type->width);
        return $this->type->arrayClass::view($buffer, $this->offset, $this->count * $step, $this->endian)
            ->window(0, $this->count, $step);
    }

    public function read(string $memory): array
    {
        $width = $this->type->width;
        $unused = $this->type->min() === 0 ? 0 : 64 - 8 * $width;
        $values = [];
        for ($at = $this->offset, $end = $this->end(); $at < $end; $at += $this->stride) {
            $bytes = substr($memory, $at, $width);
            $bytes = ($this->endian === Endian::Big ? strrev($bytes) : $bytes) . "\0\0\0\0\0\0\0";
            $values[] = match ($this->type->name) {
                'float16' => Half::valueOf(unpack('v', $bytes)[1]),
                'float32' => unpack('g', $bytes)[1],
                'float64' => unpack('e', $bytes)[1],
                default => unpack('P', $bytes)[1] << $unused >> $unused,
            };
        }
        return $values;
    }

    /** Writes every NaN with the same bits. */
    public function write(string $memory, array $values): string
    {
        $width = $this->type->width;
        $nan = substr([2 => "\0\x7e", 4 => "\0\0\xc0\x7f"][$width] ?? "\0\0\0\0\0\0\xf8\x7f", 0, $width);
        $nan = $this->endian === Endian::Big ? strrev($nan) : $nan;
        foreach ($values as $index => $value) {
            $bytes = is_nan($value) ? $nan : $this->type->pack([$value], $this->endian);
            for ($i = 0, $at = $this->offset + $index * $this->stride; $i < $width; $i++) {
                $memory[$at + $i] = $bytes[$i];
            }
        }
        return $memory;
    }
}
