<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use ArrayAccess;
use Generator;
use Packed\Cli\Field;
use Packed\Cli\Record;
use Packed\Cli\Text;
use Packed\Layout;
use Packed\Struct;
use WeakMap;

/** A field that is shown as one value. Nested records, and short arrays of them, are spread over several. */
final class Column
{
    private const MAX_SPREAD_ELEMENTS = 256;
    private const MAX_SPREAD_COLUMNS = 4096;

    /** @var WeakMap<Layout, int> */
    private static WeakMap $widths;

    /** The path as Layout::offsetOf() takes it: "corners[1].y". */
    public readonly string $name;

    /** @param list<int|string> $path field names and indexes */
    private function __construct(
        private readonly array $path,
        public readonly int $offset,
        public readonly Record $owner,
        public readonly Field $field,
    ) {
        $steps = array_map(static fn (int|string $step): string => is_int($step) ? "[$step]" : ".$step", $path);
        $this->name = Text::safe(substr(implode($steps), 1));
    }

    /** @return list<self> */
    public static function all(Record $record): array
    {
        return iterator_to_array(self::ofRecord($record, [], 0), false);
    }

    public function isNumber(): bool
    {
        return $this->field->dimensions === [] && !$this->field->holdsText();
    }

    public function isText(): bool
    {
        return $this->field->dimensions === [] && $this->field->holdsText();
    }

    /** The value on one line, safe for a terminal. An array is given as JSON. */
    public function text(Struct $struct): string
    {
        $value = $struct;
        foreach ($this->path as $step) {
            $value = $value instanceof ArrayAccess ? $value[$step] : $value->$step;
        }
        return Value::text($value, $this->owner, $this->field);
    }

    /** How many columns a field is spread over, or null if it is one value. */
    private static function spreadWidth(Record $record, Field $field): ?int
    {
        $count = array_product($field->dimensions);
        $nested = !$field->isFlexible() && $count <= self::MAX_SPREAD_ELEMENTS ? $record->nested($field) : null;
        $width = $nested === null ? null : (int) $count * self::width($nested);
        return $width <= self::MAX_SPREAD_COLUMNS ? $width : null;
    }

    /** Never 0, so that nested arrays of empty records count too. */
    private static function width(Record $record): int
    {
        self::$widths ??= new WeakMap();
        return self::$widths[$record->layout] ??= max(1, array_sum(
            array_map(static fn (Field $field): int => self::spreadWidth($record, $field) ?? 1, $record->fields),
        ));
    }

    /**
     * @param list<int|string> $path
     * @return Generator<self>
     */
    private static function ofRecord(Record $record, array $path, int $offset): Generator
    {
        foreach ($record->fields as $field) {
            $nested = self::spreadWidth($record, $field) === null ? null : $record->nested($field);
            [$fieldPath, $fieldOffset] = [[...$path, $field->name], $offset + $field->offset];
            yield from $nested === null
                ? [new self($fieldPath, $fieldOffset, $record, $field)]
                : self::ofElements($nested, $field->dimensions, $fieldPath, $fieldOffset);
        }
    }

    /**
     * @param list<?int> $dimensions
     * @param list<int|string> $path
     * @return Generator<self>
     */
    private static function ofElements(Record $record, array $dimensions, array $path, int $offset): Generator
    {
        if ($dimensions === []) {
            yield from self::ofRecord($record, $path, $offset);
            return;
        }
        $count = array_shift($dimensions);
        $step = (int) array_product($dimensions) * $record->layout->size;
        for ($index = 0; $index < $count; $index++) {
            yield from self::ofElements($record, $dimensions, [...$path, $index], $offset + $index * $step);
        }
    }
}
