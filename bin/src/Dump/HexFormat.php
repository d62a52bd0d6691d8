<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use Packed\Cli\Range;
use Packed\Cli\Text;
use Packed\Struct;

/** Shows each field's bytes beside its name and value. Fields that share bytes each show them. */
final class HexFormat implements Format
{
    private const LINE_BYTES = 16;
    private const VALUE_CHARACTERS = 48;

    private int $count = 0;

    /** @param list<Column> $columns */
    public function __construct(private readonly array $columns)
    {
    }

    public function start(): string
    {
        return '';
    }

    public function add(Struct $struct, int $offset): string
    {
        $bytes = $struct->toBytes();
        $ranges = [];
        $width = 1;
        foreach ($this->columns as $column) {
            $size = $column->field->isFlexible() ? max(0, strlen($bytes) - $column->offset) : $column->field->size;
            $ranges[] = new Range($column->offset, $size);
            $width = max($width, $size);
        }
        $width = min(self::LINE_BYTES, max(8, $width));

        $text = $this->count > 0 ? "\n" : '';
        $text .= sprintf("record %d, %s\n", $this->count++, Text::count(strlen($bytes), 'byte'));
        foreach (Range::withGaps($ranges, strlen($bytes)) as [$range, $index]) {
            $label = $index === null ? '(padding)' : self::label($this->columns[$index], $struct);
            $part = substr($bytes, $range->start, $range->length);
            $text .= self::lines($part, $offset + $range->start, $width, $label);
        }
        return $text;
    }

    public function finish(): string
    {
        return '';
    }

    /** A long value is cut, as its bytes stand beside it. */
    private static function label(Column $column, Struct $struct): string
    {
        $value = $column->text($struct);
        if (preg_match('/^.{' . self::VALUE_CHARACTERS . '}(?=.{4})/u', $value, $match) === 1) {
            $value = "$match[0]...";
        }
        return $column->name . $column->field->suffix() . ' = ' . ($column->isText() ? "\"$value\"" : $value);
    }

    private static function lines(string $bytes, int $offset, int $width, string $label): string
    {
        $text = '';
        $start = 0;
        do {
            $hex = str_pad(chunk_split(bin2hex(substr($bytes, $start, $width)), 2, ' '), 3 * $width);
            $text .= rtrim(sprintf('%08x  %s %s', $offset + $start, $hex, $start === 0 ? $label : '')) . "\n";
            $start += $width;
        } while ($start < strlen($bytes));
        return $text;
    }
}
