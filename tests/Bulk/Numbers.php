<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Tests\Support\ScalarType;

/** Single numbers as the manual describes them, in plain PHP. */
final class Numbers
{
    public static function toFloat(ScalarType $type, int|float $value): float
    {
        return $type->name === 'uint64' && $value < 0 ? ($value >> 32 & 0xffffffff) * 2.0 ** 32 + ($value & 0xffffffff)
            : (float) $value;
    }

    /** The nearest value of a float type, which may be an infinity. */
    public static function round(ScalarType $type, float $value): float
    {
        if ($type->width === 8 || !is_finite($value) || $value == 0) {
            return $value;
        }
        if ($type->width === 4) {
            return unpack('g', pack('g', $value))[1];
        }
        if (abs($value) >= 65520) {
            return $value * INF;
        }
        // Added to this, the value loses the bits that float16 has no room for.
        $exponent = (unpack('P', pack('e', abs($value)))[1] >> 52) - 1023;
        $shift = 2.0 ** (max($exponent, -14) + 42);
        return (abs($value) + $shift - $shift) * ($value <=> 0);
    }

    /** Null if the value does not fit. */
    public static function convert(ScalarType $to, ScalarType $from, int|float $value): int|float|null
    {
        $real = self::toFloat($from, $value);
        if ($to->isFloat) {
            $rounded = self::round($to, $real);
            return is_finite($real) && !is_finite($rounded) ? null : $rounded;
        }
        $lowest = $to->name === 'uint64' ? 0 : -2.0 ** 63;
        if ($from->isFloat && !(floor($real) === $real && $real >= $lowest && $real < 2.0 ** 63)) {
            return null;
        }
        return $to->width === 8 || ($real >= $to->min() && $real <= $to->max()) ? (int) $value : null;
    }

    /** Null if the result does not fit $type. */
    public static function operate(string $method, ScalarType $type, $a, ScalarType $other, $b): int|float|null
    {
        if ($type->isFloat) {
            $b = self::toFloat($other, $b);
            $result = self::round($type, self::plainly($method, $a, $b));
            return is_finite($a) && is_finite($b) && !is_finite($result) ? null : $result;
        }
        [$unsigned, $otherUnsigned] = [$type->name === 'uint64', $other->name === 'uint64'];
        $result = self::plainly($method, $a, $b);
        if (($unsigned && ($a < 0 || $result < 0 || !is_int($result))) || ($otherUnsigned && $b < 0)) {
            [$a, $b] = [Wide::of($a, $unsigned), Wide::of($b, $otherUnsigned)];
            $result = Wide::toInt(match ($method) {
                'multiply' => Wide::addProduct(Wide::ZERO, $a, $b),
                default => Wide::addProduct($a + Wide::ZERO, $b, [$method === 'add' ? 1 : -1]),
            }, $unsigned);
        }
        return is_int($result) && $result >= $type->min() && $result <= $type->max() ? $result : null;
    }

    /** Ints in the order of the values, with NaN above everything. */
    public static function ranks(ScalarType $type, array $values, bool $signedZeros = false): array
    {
        $flip = $type->name === 'uint64' ? PHP_INT_MIN : 0;
        foreach ($values as $i => $value) {
            if (!$type->isFloat) {
                $values[$i] = $value ^ $flip;
                continue;
            }
            $bits = is_nan($value) ? PHP_INT_MAX : unpack('P', pack('e', $value))[1];
            $values[$i] = $bits < 0 ? -($bits & PHP_INT_MAX) - (int) $signedZeros : $bits;
        }
        return $values;
    }

    private static function plainly(string $method, int|float $a, int|float $b): int|float
    {
        return match ($method) {
            'add' => $a + $b,
            'subtract' => $a - $b,
            'multiply' => $a * $b,
        };
    }
}
