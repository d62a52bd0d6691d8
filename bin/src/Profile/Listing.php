<?php

declare(strict_types=1);

namespace Packed\Cli\Profile;

use Packed\Cli\Failure;
use Packed\Cli\Files;
use Packed\Cli\Grid;
use Packed\Cli\Text;

/**
 * Compile::report() as text, with each verdict beside its line of source.
 *
 * @phpstan-type Entry array{function: string, file: string, line: int, compiled: bool, reason: ?string,
 *     slow: array<int, array{count: int, reason: string, cost: int}>,
 *     loops: array<int, array{lanes: int, reason: ?string}>}
 */
final class Listing
{
    /** In characters. The rest of a line is left off, so that the reason stays in sight. */
    private const SOURCE_WIDTH = 60;

    /** @var array<string, list<string>> the lines of each file that has been read */
    private array $sources = [];

    /** @param string $folder files below it are named by their path from it */
    public function __construct(private readonly string $folder)
    {
    }

    /**
     * @param list<Entry> $report
     * @param list<string> $details one for each entry
     */
    public function draw(array $report, array $details): string
    {
        if ($report === []) {
            return "\nNo function marked #[Packed\\Compile] has run\n";
        }
        uasort($report, static fn (array $a, array $b) => strcmp($a['file'], $b['file']) ?: $a['line'] <=> $b['line']);
        $text = '';
        foreach ($report as $number => $entry) {
            $text .= "\n" . $this->heading($entry) . $this->table($entry) . self::indented($details[$number] ?? '');
        }
        return "$text\n" . self::totals($report);
    }

    /** @param Entry $entry */
    private function heading(array $entry): string
    {
        $prefix = $this->folder . DIRECTORY_SEPARATOR;
        $isBelow = $this->folder !== '' && str_starts_with($entry['file'], $prefix);
        $file = $isBelow ? substr($entry['file'], strlen($prefix)) : $entry['file'];
        return Text::safe($entry['function']) . ' in ' . Text::safe($file) . "\n";
    }

    /** @param Entry $entry */
    private function table(array $entry): string
    {
        $rows = [$this->row($entry['file'], $entry['line'], self::verdict($entry))];
        foreach ($entry['slow'] as $line => ['count' => $count, 'reason' => $reason]) {
            $rows[] = $this->row($entry['file'], $line, 'fell back ' . Text::count($count, 'time') . ": $reason");
        }
        ksort($entry['loops']);
        foreach ($entry['loops'] as $line => ['lanes' => $lanes, 'reason' => $reason]) {
            $remark = $reason === null ? "vectorised, $lanes rounds at a time" : "not vectorised: $reason";
            $rows[] = $this->row($entry['file'], $line, $remark);
        }
        $grid = new Grid([true, false, false]);
        $grid->fit($rows);
        return $grid->draw($rows);
    }

    /** @return list<string> */
    private function row(string $file, int $line, string $remark): array
    {
        $this->sources[$file] ??= self::linesOf($file);
        $source = Text::safe(strtr(trim($this->sources[$file][$line - 1] ?? '', " \t"), "\t", ' '));
        if (preg_match('/^(.{' . (self::SOURCE_WIDTH - 3) . '}).{4}/u', $source, $match) === 1) {
            $source = "$match[1]...";
        }
        return [sprintf('%5d', $line), $source, Text::safe($remark)];
    }

    /** @return list<string> none for code from eval(), or for a file that is gone */
    private static function linesOf(string $file): array
    {
        try {
            return preg_split('/\r\n?|\n/', Files::read(Files::resolve($file))) ?: [];
        } catch (Failure) {
            return [];
        }
    }

    /** @param Entry $entry */
    private static function verdict(array $entry): string
    {
        if (!$entry['compiled']) {
            return "not compiled: {$entry['reason']}";
        }
        return $entry['reason'] === null ? 'compiled' : "compiled, then left to PHP: {$entry['reason']}";
    }

    private static function indented(string $ir): string
    {
        $lines = $ir === '' ? [] : explode("\n", rtrim($ir, "\n"));
        return implode(array_map(static fn (string $line): string => '       ' . Text::safe($line) . "\n", $lines));
    }

    /** @param array<Entry> $report */
    private static function totals(array $report): string
    {
        $compiled = count(array_filter(array_column($report, 'compiled')));
        return sprintf(
            "%s ran: %d compiled, %d not; %s fell back\n",
            Text::count(count($report), 'marked function'),
            $compiled,
            count($report) - $compiled,
            Text::count(array_sum(array_map(count(...), array_column($report, 'slow'))), 'line'),
        );
    }
}
