<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

/** IEEE 754 binary16 from its definition, as an oracle: pack() has no code for it. */
final class Half
{
    public const SIGN = 0x8000;
    public const INFINITY = 0x7c00;

    public static function valueOf(int $bits): float
    {
        $exponent = ($bits >> 10) & 31;
        $fraction = $bits & 1023;
        $magnitude = match ($exponent) {
            0 => $fraction * 2.0 ** -24,
            31 => $fraction === 0 ? INF : NAN,
            default => (1 + $fraction / 1024) * 2.0 ** ($exponent - 15),
        };
        return $bits & self::SIGN ? -1.0 * $magnitude : $magnitude;
    }

    /** Only for values that binary16 holds exactly. */
    public static function bitsOf(float $value): int
    {
        static $patterns = [];
        for ($bits = count($patterns); $bits <= self::INFINITY; $bits++) {
            $patterns[pack('e', self::valueOf($bits))] = $bits;
        }
        return $patterns[pack('e', abs($value))] | (fdiv(1, $value) < 0 || $value < 0 ? self::SIGN : 0);
    }
}
