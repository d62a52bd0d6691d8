<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

use Packed\Endian;
use Packed\Tests\Model\Refusal;

/** Integers of any width. */
final class Integers
{
    public static function decodeIn(Endian $endian, string $bytes, bool $signed): int
    {
        return $bytes === '' ? 0 : self::decode($endian === Endian::Big ? strrev($bytes) : $bytes, $signed);
    }

    public static function decode(string $littleEndian, bool $signed): int
    {
        $spare = 64 - 8 * strlen($littleEndian);
        $bits = unpack('P', str_pad($littleEndian, 8, "\0"))[1];
        return $signed ? $bits << $spare >> $spare : $bits;
    }

    /** What `+=` computes for an element or a field of this type. */
    public static function add(?object $type, int $value, int|string $operand): int|float
    {
        if (!$type instanceof Number || $type->scalar->name !== 'uint64') {
            return $value + $operand;
        }
        // With the top bit flipped, unsigned numbers are in the order and the range of ints.
        $sum = ($value ^ PHP_INT_MIN) + $operand;
        Refusal::unless(is_int($sum), \ValueError::class);
        return $sum ^ PHP_INT_MIN;
    }

    /** What an int parameter takes, before any loss of a fraction. */
    public static function number(mixed $value, bool $weak): int|float
    {
        Refusal::unless(is_int($value) || ($weak && (is_numeric($value) || is_bool($value))), \TypeError::class);
        return is_bool($value) ? (int) $value : $value * 1;
    }

    public static function convert(mixed $value, int $bits, bool $signed, bool $weak): int
    {
        $number = self::number($value, $weak);
        Refusal::unless(is_int($number) || (abs($number) < 2 ** 63 && floor($number) === $number), \ValueError::class);
        // Only an int can be the pattern of a uint64.
        Refusal::unless($signed || is_int($value) || $number >= 0, \ValueError::class);
        $number = (int) $number;
        $fits = $bits === 64 || ($signed ? $number >> $bits - 1 === $number >> 63 : $number >> $bits === 0);
        Refusal::unless($fits, \ValueError::class);
        return $number;
    }
}
