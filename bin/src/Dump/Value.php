<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use Packed\Cli\Field;
use Packed\Cli\Record;
use Packed\Cli\Text;
use Packed\Struct;

/** Spells the values of fields. */
final class Value
{
    private const FLOAT32_DIGITS = 9;

    /** Bare for a number or a string, and JSON for the rest. */
    public static function text(mixed $value, Record $owner, Field $field): string
    {
        return match (true) {
            is_string($value) => Text::reversible(self::unpadded($value, $field)),
            is_float($value) => self::float($value, $field),
            default => self::json($value, $owner, $field),
        };
    }

    /** A JSON object of printable ASCII. */
    public static function record(Struct $struct, Record $record): string
    {
        $members = [];
        foreach ($record->fields as $field) {
            $members[] = self::string($field->name) . ':' . self::json($struct->{$field->name}, $record, $field);
        }
        return '{' . implode(',', $members) . '}';
    }

    private static function json(mixed $value, Record $owner, Field $field): string
    {
        return match (true) {
            is_int($value) => sprintf($field->element === 'uint64' ? '%u' : '%d', $value),
            is_bool($value) => $value ? 'true' : 'false',
            is_float($value) => sprintf(is_finite($value) ? '%s' : '"%s"', self::float($value, $field)),
            is_string($value) => self::string(self::unpadded($value, $field)),
            $value instanceof Struct => self::record($value, $owner->nested($field) ?? new Record($value->layout())),
            default => self::list($value, $owner, $field),
        };
    }

    /** @param iterable<mixed> $elements */
    private static function list(iterable $elements, Record $owner, Field $field): string
    {
        $text = '';
        foreach ($elements as $element) {
            $text .= ',' . self::json($element, $owner, $field);
        }
        return '[' . substr($text, 1) . ']';
    }

    /** A JSON string cannot hold bytes that are not UTF-8. */
    private static function string(string $bytes): string
    {
        $json = json_encode($bytes, JSON_UNESCAPED_SLASHES);
        return $json === false ? '{"hex":"' . bin2hex($bytes) . '"}' : str_replace("\x7f", '\u007f', $json);
    }

    /** The field's size says how many NULs there were. A flexible one has no size, so it keeps them. */
    private static function unpadded(string $bytes, Field $field): string
    {
        return str_ends_with($field->type, '[]') ? $bytes : rtrim($bytes, "\0");
    }

    private static function float(float $value, Field $field): string
    {
        if (!is_finite($value)) {
            return is_nan($value) ? 'NaN' : ($value > 0 ? 'Infinity' : '-Infinity');
        }
        return var_export($field->element === 'float32' ? self::shortest($value) : $value, true);
    }

    /** The shortest decimal that rounds to the same float32: 0.1 rather than 0.10000000149011612. */
    private static function shortest(float $value): float
    {
        for ($decimals = 0; $decimals < self::FLOAT32_DIGITS; $decimals++) {
            $candidate = (float) sprintf("%.{$decimals}e", $value);
            if (pack('g', $candidate) === pack('g', $value)) {
                return $candidate;
            }
        }
        return $value;
    }
}
