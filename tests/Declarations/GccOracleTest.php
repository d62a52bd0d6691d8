<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\Endian;
use Packed\Layout;
use Packed\Struct;
use Packed\Tests\Declarations\Oracle\Gcc;
use Packed\Tests\Declarations\Oracle\Generator;
use Packed\Tests\Declarations\Oracle\Leaf;
use Packed\Tests\Declarations\Oracle\Sample;
use PHPUnit\Framework\TestCase;

final class GccOracleTest extends TestCase
{
    private const SAMPLES = 1000;

    public static function seeds(): iterable
    {
        yield 'little-endian' => [1, Endian::Little];
        yield 'big-endian' => [2, Endian::Big];
    }

    /** @dataProvider seeds */
    public function testRandomRecordsMatchACompiledProgram(int $seed, Endian $endian): void
    {
        $generator = new Generator($seed, $endian, Gcc::hasFloat16());
        $samples = array_map(fn () => $generator->sample(), range(1, self::SAMPLES));
        $expected = Gcc::observe($samples, $endian);

        self::assertCount(self::SAMPLES, $expected);
        self::assertGreaterThan(50, count(array_filter($samples, fn (Sample $sample) => $sample->isPlain)));
        foreach ($samples as $index => $sample) {
            self::assertSame($expected[$index], self::observe($sample, $endian), $sample->source);
        }
    }

    /** The same lines as Oracle/report.h prints. */
    private static function observe(Sample $sample, Endian $endian): array
    {
        $layout = Layout::parse($sample->source, $endian);
        $lines = ["size $layout->size, alignment $layout->alignment"];
        foreach ($layout->fields() as $name => $field) {
            // C gives a bit-field no offset; the bytes below show where it is.
            if ($field['bitWidth'] === null) {
                $lines[] = "$name at {$field['offset']}, size {$field['size']}";
            }
        }

        if ($sample->isPlain) {
            $lines[] = "libffi: $lines[0], offsets " . implode(' ', array_column($layout->fields(), 'offset'));
        }

        $struct = $layout->new();
        foreach ($sample->record->leaves as $leaf) {
            self::write($struct, $leaf);
        }
        $bytes = $struct->toBytes();
        $lines[] = 'bytes ' . bin2hex($bytes);

        // Reading through a restored layout puts descriptors to the same test.
        $decoded = unserialize(serialize($layout))->decode($bytes);
        foreach ($sample->record->leaves as $leaf) {
            $value = self::show(self::follow($decoded, $leaf->path));
            self::assertSame($value, self::show(self::follow($struct, $leaf->path)), $sample->source);
            $lines[] = "{$leaf->designator()} $value";
        }
        return $lines;
    }

    private static function follow(mixed $value, array $path): mixed
    {
        foreach ($path as $step) {
            $value = $value instanceof Struct ? $value->$step : $value[$step];
        }
        return $value;
    }

    private static function write(Struct $struct, Leaf $leaf): void
    {
        $path = $leaf->path;
        $last = array_pop($path);
        $parent = self::follow($struct, $path);
        if (is_int($last)) {
            $parent[$last] = $leaf->value;
        } else {
            $parent->$last = $leaf->value;
        }
    }

    private static function show(int|float|bool|string $value): string
    {
        return match (true) {
            is_string($value) => bin2hex($value),
            is_float($value) => is_nan($value) ? 'nan' : bin2hex(pack('E', $value)),
            default => (string) (int) $value,
        };
    }
}
