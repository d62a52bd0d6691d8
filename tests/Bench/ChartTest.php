<?php

declare(strict_types=1);

namespace Packed\Tests\Bench;

use DOMDocument;
use Packed\Bench\Catalog;
use Packed\Bench\Chart;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

final class ChartTest extends TestCase
{
    use AssertsFaults;

    private const BENCH = __DIR__ . '/../../bench';

    public static function setUpBeforeClass(): void
    {
        require_once self::BENCH . '/autoload.php';
    }

    /** Every case of the real suites, so that a renamed one fails here. */
    private static function report(float $ratio, string $jit): array
    {
        $results = [];
        foreach (Catalog::ofFolder(self::BENCH . '/suites') as $name => $listing) {
            $cases = array_map(fn ($case) => ['name' => $case->name, 'ratio' => $ratio], $listing->suite->cases);
            $results[] = ['suite' => $name, 'jit' => $jit, 'cases' => $cases];
        }
        return ['php' => PHP_VERSION, 'results' => $results];
    }

    /** Returns the first bar's left edge, width and figure. */
    private static function firstBar(float $ratio): array
    {
        $chart = new DOMDocument();
        $chart->loadXML(Chart::draw(self::report($ratio, 'on')));
        $bar = $chart->getElementsByTagName('rect')->item(1);
        return [(int) $bar->getAttribute('x'), (int) $bar->getAttribute('width'), $bar->nextSibling->textContent];
    }

    public function testBarsAreLogarithmicAndALossPointsLeft(): void
    {
        [$axis, $decade, $figure] = self::firstBar(10.0);

        self::assertSame('10x', $figure);
        self::assertSame([$axis, 2 * $decade, '100x'], self::firstBar(100.0));
        self::assertSame([$axis - $decade, $decade, '0.1x'], self::firstBar(0.1));
    }

    public function testAMissingFigureIsNamed(): void
    {
        self::assertThrows(\RuntimeException::class, fn () => Chart::draw(self::report(2.0, 'off')), 'no figure for');
    }
}
