<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

/** Exact integers of up to 176 bits, as lists of 22-bit digits whose carries are settled only at the end. */
final class Wide
{
    public const ZERO = [0, 0, 0, 0, 0, 0, 0, 0];
    private const BITS = 22;
    private const MASK = (1 << self::BITS) - 1;

    public static function of(int $value, bool $unsigned = false): array
    {
        $top = $value >> 2 * self::BITS;
        return [$value & self::MASK, $value >> self::BITS & self::MASK, $unsigned ? $top & 0xfffff : $top];
    }

    public static function addProduct(array $total, array $left, array $right): array
    {
        foreach ($left as $i => $a) {
            foreach ($right as $j => $b) {
                $total[$i + $j] += $a * $b;
            }
        }
        return $total;
    }

    /** The 64-bit pattern, or null if the number does not fit. */
    public static function toInt(array $digits, bool $unsigned = false): ?int
    {
        $digits = self::settle($digits);
        $low = $digits[0] | $digits[1] << self::BITS | $digits[2] << 2 * self::BITS;
        return self::settle(self::of($low, $unsigned) + self::ZERO) === $digits ? $low : null;
    }

    public static function toFloat(array $digits): float
    {
        $digits = self::settle($digits);
        if (end($digits) < 0) {
            return -self::toFloat(array_map(static fn ($digit) => -$digit, $digits));
        }
        $binary = ltrim(vsprintf(str_repeat('%022b', count($digits)), array_reverse($digits)), '0');
        // A low bit that stands for all that was cut off leaves the cast as the only rounding.
        $head = bindec(substr($binary, 0, 62)) | (int) str_contains(substr($binary, 62), '1');
        return (float) $head * 2.0 ** max(0, strlen($binary) - 62);
    }

    private static function settle(array $digits): array
    {
        for ($i = 1; $i < count($digits); $i++) {
            $digits[$i] += $digits[$i - 1] >> self::BITS;
            $digits[$i - 1] &= self::MASK;
        }
        return $digits;
    }
}
