<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

use Packed\Endian;
use Packed\Tests\Bulk\Numbers;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Twins\View;
use Packed\Tests\Support\Half;
use Packed\Tests\Support\ScalarType;

final class Number extends Type
{
    private const FLOAT16_NAN = 0x7e00;

    private function __construct(public readonly ScalarType $scalar, public readonly Endian $endian)
    {
        parent::__construct($scalar->width, "$scalar->name $endian->name");
    }

    public static function of(string $name, Endian $endian = Endian::Little): self
    {
        static $known = [];
        $endian = str_ends_with($name, 'int8') ? Endian::Little : $endian;
        return $known[$name][$endian->name] ??= new self(new ScalarType($name), $endian);
    }

    public function in(Endian $endian): self
    {
        return self::of($this->scalar->name, $endian);
    }

    /** Turns little-endian bytes into this order, or back. */
    public function ordered(string $bytes): string
    {
        return $this->endian === Endian::Big ? strrev($bytes) : $bytes;
    }

    public function decode(string $bytes): int|float
    {
        $little = $this->ordered($bytes);
        return match ($this->scalar->name) {
            'float16' => Half::valueOf(unpack('v', $little)[1]),
            'float32' => unpack('g', $little)[1],
            'float64' => unpack('e', $little)[1],
            default => Integers::decode($little, $this->scalar->name[0] === 'i'),
        };
    }

    public function encode(mixed $value, bool $weak): string
    {
        if (!$this->scalar->isFloat) {
            $integer = Integers::convert($value, 8 * $this->size, $this->scalar->name[0] === 'i', $weak);
            return $this->scalar->pack([$integer], $this->endian);
        }
        $real = (float) (is_float($value) ? $value : Integers::number($value, $weak));
        if (is_nan($real) && $this->size === 2) {
            return $this->ordered(pack('v', self::FLOAT16_NAN));
        }
        $rounded = Numbers::round($this->scalar, $real);
        Refusal::unless(is_finite($rounded) || !is_finite($real), \ValueError::class);
        return $this->scalar->pack([$rounded], $this->endian);
    }

    /** The elements of another array in this type, converted by value. */
    public function convert(View $source): string
    {
        $from = $source->type->scalar;
        $bytes = '';
        foreach ($source->toArray() as $value) {
            if ($from->name === 'uint64' && $value < 0 && ($this->scalar->isFloat || $this->size < 8)) {
                $value = Numbers::toFloat($from, $value);
            } elseif ($this->scalar->name === 'uint64' && is_float($value) && $value >= 2 ** 63 && $value < 2 ** 64) {
                $value = (int) ($value - 2 ** 64);
            }
            $bytes .= $this->encode($value, true);
        }
        return $bytes;
    }
}
