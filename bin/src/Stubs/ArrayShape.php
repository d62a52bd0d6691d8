<?php

declare(strict_types=1);

namespace Packed\Cli\Stubs;

use Packed\Cli\Field;
use Packed\Cli\Record;

/** The type of what toArray() gives for a record. */
final class ArrayShape
{
    /** PHPStan keeps no larger shape. Nested keys count too, since shared records can multiply without bound. */
    private const MAX_KEYS = 256;

    private const ANY_RECORD = 'array<string, mixed>';

    private int $keysLeft = self::MAX_KEYS;

    public static function of(Record $record): string
    {
        return (new self())->record($record);
    }

    private function record(Record $record): string
    {
        if (count($record->fields) > $this->keysLeft) {
            return self::withoutKeys($record);
        }
        $this->keysLeft -= count($record->fields);
        $entries = [];
        foreach ($record->fields as $field) {
            $nested = $record->nested($field);
            $entries[] = "$field->name: " . self::value($field, $nested === null ? null : $this->record($nested));
        }
        return 'array{' . implode(', ', $entries) . '}';
    }

    private static function withoutKeys(Record $record): string
    {
        $values = array_map(static fn (Field $field): string => self::value($field, null), $record->fields);
        return 'array<string, ' . implode('|', array_unique($values)) . '>';
    }

    private static function value(Field $field, ?string $nestedShape): string
    {
        $depth = count($field->dimensions);
        $element = $field->holdsRecords() ? $nestedShape ?? self::ANY_RECORD : $field->scalarType();
        return str_repeat('list<', $depth) . $element . str_repeat('>', $depth);
    }
}
