<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

use Packed\Endian;
use Packed\Layout;
use Packed\TypedArray;

/** What the tests know about one element type, worked out without the extension. */
final class ScalarType
{
    private const INTEGERS = [
        'int8', 'uint8', 'int16', 'uint16', 'int24', 'uint24', 'int32', 'uint32', 'int64', 'uint64',
    ];
    private const FLOATS = ['float16' => '_Float16', 'float32' => 'float', 'float64' => 'double'];

    public readonly string $arrayClass;
    public readonly string $setter;
    public readonly string $cType;
    public readonly int $width;
    public readonly bool $isFloat;

    public function __construct(public readonly string $name)
    {
        $this->arrayClass = 'Packed\\' . ucfirst($name) . 'Array';
        $this->setter = 'set' . ucfirst($name);
        $this->cType = self::FLOATS[$name] ?? "{$name}_t";
        $this->width = intdiv((int) preg_replace('/\D/', '', $name), 8);
        $this->isFloat = isset(self::FLOATS[$name]);
    }

    public static function all(): iterable
    {
        foreach ([...self::INTEGERS, ...array_keys(self::FLOATS)] as $name) {
            yield $name => [new self($name)];
        }
    }

    public static function allInBothOrders(): iterable
    {
        foreach (self::all() as $name => [$type]) {
            foreach (Endian::cases() as $endian) {
                yield "$name $endian->name" => [$type, $endian];
            }
        }
    }

    /** The integer types that some PHP int does not fit. */
    public static function narrowIntegers(): iterable
    {
        foreach (self::all() as $name => [$type]) {
            if (!$type->isFloat && $type->width < 8) {
                yield $name => [$type];
            }
        }
    }

    public function min(): int
    {
        return $this->name[0] === 'u' && $this->width < 8 ? 0 : -1 << (8 * $this->width - 1);
    }

    public function max(): int
    {
        return $this->min() === 0 ? (1 << 8 * $this->width) - 1 : ~$this->min();
    }

    /** Both ends of the range, and values whose bytes all differ. */
    public function samples(): array
    {
        return match ($this->name) {
            'float16' => [-65504.0, -1.5, 0.0, 2.0 ** -24, 2.0 ** -14, 1.0009765625, 65504.0, INF, -INF],
            'float32' => [-3.4028234663852886e38, -1.5, 0.0, 2.0 ** -149, 1.2345677614212036, INF, -INF],
            'float64' => [-PHP_FLOAT_MAX, -1.5, 0.0, 5e-324, PHP_FLOAT_MIN, M_PI, PHP_FLOAT_MAX, INF, -INF],
            default => [
                $this->min(), $this->min() + 1, 0, 1, 0x0102030405060708 >> (64 - 8 * $this->width),
                $this->max() >> 1, ($this->max() >> 1) + 1, $this->max() - 1, $this->max(),
            ],
        };
    }

    /** A small whole number as this type gives it back. */
    public function number(int $value): int|float
    {
        return $this->isFloat ? (float) $value : $value;
    }

    public function pack(array $values, Endian $endian = Endian::Little): string
    {
        $bytes = '';
        foreach ($values as $value) {
            $little = match ($this->name) {
                'float16' => pack('v', Half::bitsOf($value)),
                'float32' => pack('g', $value),
                'float64' => pack('e', $value),
                default => substr(pack('P', $value), 0, $this->width),
            };
            $bytes .= $endian === Endian::Big ? strrev($little) : $little;
        }
        return $bytes;
    }

    public function zeros(int $count): TypedArray
    {
        return new ($this->arrayClass)($count);
    }

    /** `value` stands at offset 1, so that it is misaligned, and `list` follows it. */
    public function record(Endian $endian = Endian::Little): Layout
    {
        return Layout::parse(
            "struct __attribute__((packed)) Cell { uint8_t before; $this->cType value; $this->cType list[2]; };",
            $endian,
        );
    }
}
