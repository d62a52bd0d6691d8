<?php

declare(strict_types=1);

namespace Packed\Cli\Layout;

use Generator;
use Packed\Cli\Field;
use Packed\Cli\Grid;
use Packed\Cli\Range;
use Packed\Cli\Record;
use Packed\Cli\Text;

/** One record as a table, with a bar that shows where each field and each hole lies. Ranges are in bits. */
final class LayoutDrawing
{
    private const MAP_WIDTH = 32;

    private readonly int $size;

    public function __construct(private readonly Record $record)
    {
        $this->size = $record->layout->size;
    }

    public function draw(string $name): string
    {
        $rows = [['offset  ', 'size  ', 'map', 'type', 'field'], ...$this->rows($this->record, 0, '')];
        $grid = new Grid([true, true, false, false, false]);
        $grid->fit($rows);
        return sprintf(
            "%s: %s%s, aligned to %d\n%s%s\n",
            Text::safe($name),
            Text::count($this->size, 'byte'),
            $this->record->isFlexible() ? ' and a flexible member' : '',
            $this->record->layout->alignment,
            $grid->draw($rows),
            $this->totals(),
        );
    }

    /** @return Generator<int, list<string>> */
    private function rows(Record $record, int $base, string $prefix): Generator
    {
        foreach (self::parts($record) as [$part, $index]) {
            $bits = new Range($base + $part->start, $part->length);
            $place = [self::position($bits->start), self::position($bits->length)];
            if ($index === null) {
                yield [...$place, $this->map($bits, '-'), '', "$prefix(padding)"];
                continue;
            }
            $field = $record->fields[$index];
            $path = $prefix . Text::safe($field->name);
            yield [...$place, $this->map($bits, '#'), Text::safe($field->type), $path . $field->suffix()];
            $nested = $record->nested($field);
            if ($nested !== null) {
                $firstElement = str_repeat('[0]', count($field->dimensions));
                yield from $this->rows($nested, $bits->start, "  $path$firstElement.");
            }
        }
    }

    /** A cell stands for one byte, or for an equal share of a longer record. */
    private function map(Range $bits, string $mark): string
    {
        $width = min($this->size, self::MAP_WIDTH);
        $cells = str_repeat(' ', $width);
        if ($bits->length > 0 && $bits->start < $this->size * 8) {
            $first = (int) floor($bits->start * $width / ($this->size * 8));
            $end = min($width, (int) ceil($bits->end() * $width / ($this->size * 8)));
            $cells = str_pad(str_repeat(' ', $first) . str_repeat($mark, $end - $first), $width);
        }
        return "|$cells|";
    }

    private function totals(): string
    {
        $holes = array_filter(self::parts($this->record), static fn (array $part): bool => $part[1] === null);
        $padding = array_sum(array_map(static fn (array $hole): int => $hole[0]->length, $holes));
        return sprintf(
            '%s in %s, %s',
            self::amount($this->size * 8 - $padding),
            Text::count(count($this->record->fields), 'field'),
            $holes === [] ? 'no holes' : self::amount($padding) . ' in ' . Text::count(count($holes), 'hole'),
        );
    }

    /** @return list<array{Range, ?int}> */
    private static function parts(Record $record): array
    {
        $ranges = array_map(static fn (Field $field): Range => $field->bits(), $record->fields);
        return Range::withGaps($ranges, $record->layout->size * 8);
    }

    /** Padded so that the bytes line up, with or without bits after them. */
    private static function position(int $bits): string
    {
        return intdiv($bits, 8) . ($bits % 8 === 0 ? '  ' : ':' . $bits % 8);
    }

    private static function amount(int $bits): string
    {
        $bytes = Text::count(intdiv($bits, 8), 'byte');
        return $bits % 8 === 0 ? $bytes : ($bits < 8 ? '' : "$bytes ") . Text::count($bits % 8, 'bit');
    }
}
