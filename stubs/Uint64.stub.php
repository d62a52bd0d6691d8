<?php

/** @generate-class-entries */

namespace Packed;

/**
 * Unsigned arithmetic on the 64-bit pattern in an `int`. It wraps, and is inline code in a marked function.
 *
 * @strict-properties
 * @not-serializable
 */
final class Uint64
{
    private function __construct()
    {
    }

    /** The low 64 bits of the sum. */
    public static function add(int $a, int $b): int
    {
    }

    /** The low 64 bits of the difference. */
    public static function subtract(int $a, int $b): int
    {
    }

    /** The low 64 bits of the product. */
    public static function multiply(int $a, int $b): int
    {
    }

    /** The high 64 bits of the product. */
    public static function multiplyHigh(int $a, int $b): int
    {
    }

    /** The quotient, rounded down. Dividing by 0 throws `DivisionByZeroError`. */
    public static function divide(int $a, int $b): int
    {
    }

    /** What `divide()` leaves over. */
    public static function remainder(int $a, int $b): int
    {
    }

    /** Gives -1, 0 or 1, as `$a` is below, equal to or above `$b`. */
    public static function compare(int $a, int $b): int
    {
    }

    /** Fills with zeros. As with `>>`, a negative count throws `ArithmeticError`. */
    public static function shiftRight(int $value, int $count): int
    {
    }

    /** Takes any count modulo 64, so a negative one rotates to the right. */
    public static function rotateLeft(int $value, int $count): int
    {
    }

    /** How many bits are set. */
    public static function countOnes(int $value): int
    {
    }

    /** How many zeros stand above the highest set bit; 64 for 0. */
    public static function leadingZeros(int $value): int
    {
    }

    /** How many zeros stand below the lowest set bit; 64 for 0. */
    public static function trailingZeros(int $value): int
    {
    }

    /** Takes only digits, from `'0'` to `'18446744073709551615'`, and throws `ValueError` for anything else. */
    public static function parse(string $decimal): int
    {
    }

    /** The decimal digits. */
    public static function format(int $value): string
    {
    }
}
