<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** The README's chart: chosen ratios from the JSON report, as bars on a logarithmic axis. */
final class Chart
{
    /** Under each heading, the label, the suite and the peer of each bar, and our case if it is not the usual one. */
    private const GROUPS = [
        'Whole jobs, compiled' => [
            ['A market feed into objects', 'MarkedParserItch', 'stock'],
            ['Bytes per port in a pcap', 'StreamPcap', 'stock unpack and ord', 'marked'],
            ["Kafka's records into arrays", 'MarkedParserKafka', 'stock'],
            ['MessagePack', 'MarkedParserMsgpack', 'stock'],
            ['The same against php-msgpack, in C', 'MarkedParserMsgpack', 'php-msgpack'],
            ['TCPDF subsets a font, code unchanged', 'LibraryTcpdf', 'stock', 'compile=all'],
        ],
        'Loops, compiled' => [
            ['Unmasking WebSocket data', 'MarkedLoopMask', 'stock'],
            ["Undoing PNG's filters", 'MarkedLoopPng', 'stock'],
            ['Adding four fields of each record', 'MarkedLoopFour', 'stock'],
        ],
        'Without the compiler' => [
            ['unpack() of a substr(), code unchanged', 'ShapeSubstr', 'stock'],
            ['$items[$i]->id against FFI', 'ItemField', 'FFI'],
            ['$a[$i] against a PHP array', 'Int32Read', 'PHP array'],
            ['Sorting 1,000,000 int32 against sort()', 'BulkSort', 'sort()'],
            ['The same against NumPy', 'BulkSort', NumPy::NAME],
        ],
    ];

    private const WIDTH = 720;
    private const TOP = 56;
    private const ROW_HEIGHT = 24;
    private const LABEL_END = 270;
    private const AXIS = 400;
    private const DECADE_WIDTH = 85;

    /** @param array<string, mixed> $report what `bench/run --json` printed */
    public static function draw(array $report): string
    {
        $bottom = self::TOP + self::ROW_HEIGHT * (count(self::GROUPS) + array_sum(array_map(count(...), self::GROUPS)));
        $title = "Times as fast as plain PHP, or what is named (PHP {$report['php']}, tracing JIT)";
        $parts = [self::text(self::WIDTH / 2, 24, 'middle', $title, 'font-size="15" font-weight="bold"')];
        foreach ([1, 10, 100, 1000] as $ratio) {
            $x = self::place($ratio);
            $parts[] = sprintf('<path d="M%d %dV%d" stroke="#d0d7de"/>', $x, self::TOP - 4, $bottom);
            $parts[] = self::text($x, self::TOP - 9, 'middle', "{$ratio}x", 'fill="#57606a"');
        }
        $top = self::TOP;
        foreach (self::GROUPS as $heading => $bars) {
            $parts[] = self::text(self::LABEL_END, $top + 17, 'end', $heading, 'font-weight="bold"');
            $top += self::ROW_HEIGHT;
            foreach ($bars as $bar) {
                $ours = isset($bar[3]) ? self::ratio($report, $bar[1], $bar[3]) : 1.0;
                $parts[] = self::bar($top, $bar[0], self::ratio($report, $bar[1], $bar[2]) / $ours);
                $top += self::ROW_HEIGHT;
            }
        }
        [$width, $height] = [self::WIDTH, $bottom + 12];
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 $width $height\" width=\"$width\""
            . " font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\" fill=\"#1f2328\">\n"
            . "<rect width=\"$width\" height=\"$height\" fill=\"#fff\"/>\n" . implode("\n", $parts) . "\n</svg>\n";
    }

    /** @param array<string, mixed> $report */
    private static function ratio(array $report, string $suite, string $peer): float
    {
        foreach ($report['results'] as $entry) {
            $ratio = array_column($entry['cases'], 'ratio', 'name')[$peer] ?? null;
            if ($entry['suite'] === $suite && $entry['jit'] === Jit::On->value && $ratio !== null) {
                return $ratio;
            }
        }
        throw new RuntimeException("the report has no figure for $suite/$peer with the JIT on");
    }

    private static function bar(int $top, string $label, float $ratio): string
    {
        $end = self::place($ratio);
        $figure = number_format($ratio, $ratio < 10 ? 1 : 0) . 'x';
        $box = sprintf('x="%d" y="%d" width="%d" height="16"', min($end, self::AXIS), $top + 3, abs($end - self::AXIS));
        return self::text(self::LABEL_END, $top + 16, 'end', $label)
            . sprintf('<rect %s fill="%s"/>', $box, $ratio < 1 ? '#bc4c00' : '#0969da')
            . self::text($end + ($ratio < 1 ? -5 : 5), $top + 16, $ratio < 1 ? 'end' : 'start', $figure);
    }

    private static function place(float $ratio): int
    {
        return self::AXIS + (int) round(self::DECADE_WIDTH * log10($ratio));
    }

    private static function text(int $x, int $y, string $anchor, string $text, string $style = ''): string
    {
        $attributes = rtrim("x=\"$x\" y=\"$y\" text-anchor=\"$anchor\" $style");
        return "<text $attributes>" . htmlspecialchars($text, ENT_NOQUOTES) . '</text>';
    }
}
