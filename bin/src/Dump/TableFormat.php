<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use Packed\Cli\Grid;
use Packed\Struct;

/** Aligns a page of rows at a time. The heading comes again whenever a column has to grow. */
final class TableFormat implements Format
{
    private const PAGE_ROWS = 1000;
    private const PAGE_BYTES = 1 << 18;

    private readonly Grid $grid;

    /** @var list<list<string>> */
    private array $page = [];
    private int $pageBytes = 0;
    private int $count = 0;

    /** @param list<Column> $columns */
    public function __construct(private readonly array $columns)
    {
        $this->grid = new Grid([true, ...array_map(static fn (Column $column): bool => $column->isNumber(), $columns)]);
    }

    public function start(): string
    {
        return '';
    }

    public function add(Struct $struct, int $offset): string
    {
        $row = [(string) $this->count++];
        foreach ($this->columns as $column) {
            $row[] = $cell = $column->text($struct);
            $this->pageBytes += strlen($cell);
        }
        $this->page[] = $row;
        return count($this->page) < self::PAGE_ROWS && $this->pageBytes < self::PAGE_BYTES ? '' : $this->finish();
    }

    public function finish(): string
    {
        $headed = [['#', ...array_column($this->columns, 'name')], ...$this->page];
        $separator = $this->count > count($this->page) ? "\n" : '';
        $text = $this->grid->fit($headed) ? $separator . $this->grid->draw($headed) : $this->grid->draw($this->page);
        $this->page = [];
        $this->pageBytes = 0;
        return $text;
    }
}
