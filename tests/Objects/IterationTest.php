<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\BoundsException;
use Packed\Int32Array;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use PHPUnit\Framework\TestCase;

final class IterationTest extends TestCase
{
    use AssertsFaults;

    /** @dataProvider \Packed\Tests\Support\Specimens::values */
    public function testNestedLoopsAreIndependent(\Closure $make, array $plain): void
    {
        $object = $make();
        $visited = [];
        foreach ($object as $outer => $_) {
            foreach ($object as $inner => $value) {
                $visited[$outer][$inner] = $value;
            }
        }
        self::assertSame(json_encode(array_fill_keys(array_keys($plain), $plain)), json_encode($visited));
        self::assertSame(count($plain), count($object));
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::values */
    public function testAnIteratorKeepsItsObjectAndRewinds(\Closure $make, array $plain): void
    {
        $iterator = $make()->getIterator();
        gc_collect_cycles();
        self::assertSame(json_encode($plain), json_encode(iterator_to_array($iterator)));
        self::assertSame(json_encode($plain), json_encode([...$iterator]));
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::values */
    public function testAnIteratorPastItsEndGivesNoValue(\Closure $make): void
    {
        $iterator = $make()->getIterator();
        for ($i = 0; $i < 20; $i++) {
            $iterator->next();
        }
        self::assertFalse($iterator->valid());
        $iterator->key();
        try {
            self::assertNull($iterator->current());
        } catch (BoundsException) {
            self::assertFalse($iterator->valid());
        }
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::numbers */
    public function testSpreadsIntoArgumentsAndGenerators(\Closure $make): void
    {
        self::assertSame('1 2 3', sprintf('%d %d %d', ...$make()));
        self::assertSame([1, 2, 3], iterator_to_array((fn () => yield from $make())()));
    }

    public function testALoopSeesWritesAndChangesOfLength(): void
    {
        $array = Int32Array::from([1, 0]);
        $seen = [];
        foreach ($array as $index => $value) {
            $seen[] = $value;
            match ($index) {
                0 => $array[1] = 2,
                1 => $array->extend(range(3, 10_000)),
                2 => $array->resize(4),
                3 => $array->resize(0),
            };
        }
        self::assertSame([1, 2, 3, 4], $seen);
    }

    public function testALoopOverAViewThrowsWhenItsBytesGo(): void
    {
        $points = Layouts::point()->newArray(3);
        foreach ([Int32Array::view($points->buffer()), $points->buffer(), $points[0]] as $view) {
            $points->resize(3);
            self::assertThrows(BoundsException::class, function () use ($view, $points) {
                foreach ($view as $_) {
                    $points->resize(0);
                }
            });
        }
    }
}
