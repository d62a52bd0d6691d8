<?php

declare(strict_types=1);

namespace Packed\Cli;

/** Columns of text that grow to fit their cells. */
final class Grid
{
    /** Chinese, Japanese and Korean text, full-width forms and emoji take two cells of a terminal. */
    private const WIDE = '/[\x{1100}-\x{115f}\x{2e80}-\x{a4cf}\x{ac00}-\x{d7a3}\x{f900}-\x{faff}\x{ff01}-\x{ff60}'
        . '\x{1f300}-\x{1faff}\x{20000}-\x{3fffd}]/u';

    /** A wider cell sticks out, so that it cannot blow up every other row. */
    private const MAX_WIDTH = 120;

    /** @var array<int, int> */
    private array $widths = [];

    /** @param list<bool> $alignsRight for each column */
    public function __construct(private readonly array $alignsRight)
    {
    }

    /**
     * Makes room for the rows, and returns whether a column grew.
     *
     * @param list<list<string>> $rows
     */
    public function fit(array $rows): bool
    {
        $before = $this->widths;
        foreach ($rows as $row) {
            foreach ($row as $column => $cell) {
                $this->widths[$column] = min(self::MAX_WIDTH, max($this->widths[$column] ?? 0, self::width($cell)));
            }
        }
        return $this->widths !== $before;
    }

    /** @param list<list<string>> $rows */
    public function draw(array $rows): string
    {
        $text = '';
        foreach ($rows as $row) {
            $line = '';
            foreach ($row as $column => $cell) {
                $room = str_repeat(' ', max(0, $this->widths[$column] - self::width($cell)));
                $line .= $this->alignsRight[$column] ? "$room$cell  " : "$cell$room  ";
            }
            $text .= rtrim($line, ' ') . "\n";
        }
        return $text;
    }

    private static function width(string $text): int
    {
        return preg_match('/[\x80-\xff]/', $text) === 0
            ? strlen($text)
            : preg_match_all('/[^\p{Mn}\p{Me}]/u', $text) + preg_match_all(self::WIDE, $text);
    }
}
