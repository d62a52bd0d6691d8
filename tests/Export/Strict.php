<?php

declare(strict_types=1);

namespace Packed\Tests\Export;

/** Each passes its value on, or throws where a module has an error and PHP goes on. */
final class Strict
{
    private static array $lefts = [];

    public static function int(int $value): int
    {
        return $value;
    }

    public static function whole(float $value): float
    {
        return $value >= -2.0 ** 63 && $value < 2.0 ** 63 ? $value : throw new \RangeException();
    }

    /** What a NaN does depends on PHP's version, so the case is not compared. */
    public static function number(float $value): float
    {
        return is_nan($value) ? throw new \DomainException() : $value;
    }

    public static function left(string $text): string
    {
        return self::$lefts[] = $text;
    }

    public static function right(string $text): string
    {
        $left = array_pop(self::$lefts);
        $isAmbiguous = is_numeric($left) && is_numeric($text) && $left !== $text && strlen($left . $text) > 2;
        return $isAmbiguous ? throw new \RangeException() : $text;
    }
}
