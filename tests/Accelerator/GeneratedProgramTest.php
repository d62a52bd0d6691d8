<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Accelerator\Generator\Shape;
use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

use function Packed\Internal\explain;

/**
 * PACKED_SEED chooses another program, and PACKED_SITES its size.
 *
 * @group children
 */
final class GeneratedProgramTest extends TestCase
{
    private static ?Experiment $experiment;

    public static function setUpBeforeClass(): void
    {
        // Two transcripts are held at once, and they grow with the program.
        ini_set('memory_limit', '-1');
        self::$experiment = new Experiment((int) (getenv('PACKED_SITES') ?: 2800));
    }

    public static function tearDownAfterClass(): void
    {
        self::$experiment = null;
    }

    public static function modes(): array
    {
        return Php::modes();
    }

    /** @dataProvider modes */
    public function testTheAcceleratorChangesNothingThatAProgramCanSee(array $ini): void
    {
        self::$experiment->assertExact($ini);
    }

    public function testAGoodShareOfEachShapeIsAccelerated(): void
    {
        $program = self::$experiment->program;
        $lines = [];
        foreach ($program->files as $file => $source) {
            $lines[$file] = array_column(array_filter(explain($source), fn ($call) => $call['accelerated']), 'line');
        }
        foreach (Shape::cases() as $shape) {
            $sites = array_filter($program->sites, fn ($site) => $site->shape === $shape);
            $accelerated = array_filter($sites, fn ($site) => array_intersect($site->lines(), $lines[$site->file]));
            self::assertGreaterThan(0.15, count($accelerated) / count($sites), $shape->name);
        }
    }
}
