<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use Packed\Cli\Text;
use Packed\Struct;

final class CsvFormat implements Format
{
    /** What starts a formula, in ASCII or full width. Some spreadsheets also start a cell after a semicolon. */
    private const FORMULA = '/(?:^|;)[ "]*\K[-=+@\x{ff0d}\x{ff1d}\x{ff0b}\x{ff20}]/u';

    /** @param list<Column> $columns */
    public function __construct(private readonly array $columns)
    {
    }

    public function start(): string
    {
        return implode(',', array_column($this->columns, 'name')) . "\n";
    }

    public function add(Struct $struct, int $offset): string
    {
        $cells = [];
        foreach ($this->columns as $column) {
            $text = $column->text($struct);
            $cells[] = match (true) {
                $column->isNumber() => $text,
                $column->isText() => self::quote(Text::escape(self::FORMULA, $text)),
                default => self::quote(str_replace(';', '\u003b', $text)),
            };
        }
        return implode(',', $cells) . "\n";
    }

    public function finish(): string
    {
        return '';
    }

    private static function quote(string $text): string
    {
        return '"' . str_replace('"', '""', $text) . '"';
    }
}
