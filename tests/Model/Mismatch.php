<?php

declare(strict_types=1);

namespace Packed\Tests\Model;

use Packed\Tests\Model\Twins\Twin;
use Packed\Tests\Model\Types\Type;

/** The extension did not do what the model did. */
final class Mismatch extends \Exception
{
    public static function check(mixed $expected, mixed $actual, string $what): void
    {
        // As text, NaN is itself and -0.0 is not 0.0.
        if (($expected !== $actual || is_float($expected)) && self::spell($expected) !== self::spell($actual)) {
            throw new self("$what: expected " . self::spell($expected) . ', got ' . self::spell($actual));
        }
    }

    public static function spell(mixed $value): string
    {
        return match (true) {
            is_string($value) => '"' . addcslashes($value, "\0..\37\"\177..\377") . '"',
            is_array($value) => '[' . implode(', ', array_map(
                static fn ($key, $item) => (array_is_list($value) ? '' : "$key => ") . self::spell($item),
                array_keys($value),
                $value,
            )) . ']',
            $value instanceof Twin => $value->describe(),
            $value instanceof Type => $value->key,
            $value instanceof \UnitEnum => $value->name,
            is_object($value) => get_debug_type($value),
            default => var_export($value, true),
        };
    }
}
