<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\Layout;
use Packed\StructArray;
use Packed\Tests\Support\Layouts;
use PHPUnit\Framework\TestCase;

/** Element views are recycled and fields are cached per call site. Neither may ever show. */
final class ViewReuseTest extends TestCase
{
    private static function points(): StructArray
    {
        return clone Layouts::point()->viewArray(Layouts::pointBytes());
    }

    public function testHeldElementsKeepTheirPlace(): void
    {
        $points = self::points();
        $held = [$points[0], $points[1], $points[2], $points[0]];
        foreach ($points as $point) {
            $held[] = $point;
        }
        self::assertSame([1, 3, 5, 1, 1, 3, 5], array_column($held, 'x'));
    }

    /** A loop that keeps only some records goes back and forth between reusing a view and making one. */
    public function testElementsKeptFromALoopKeepTheirPlace(): void
    {
        $points = Layouts::point()->viewArray(pack('v*', ...range(0, 23)));
        [$seen, $held] = [[], []];
        foreach ($points as $index => $point) {
            if ($index % 5 === 3) {
                $held[] = $point;
            } elseif ($index === 6) {
                foreach ($points as $inner) {
                    $held[] = $inner->x === 20 ? $inner : null;
                }
            }
            $seen[] = $point->x;
        }
        self::assertSame(range(0, 22, 2), $seen);
        self::assertSame([6, 20, 16], array_column(array_filter($held), 'x'));
    }

    public function testSeveralElementsInOneExpression(): void
    {
        $points = self::points();
        $points[0]->x = $points[1]->x * $points[2]->x + $points[0]->y;
        [$points[1]->y, $points[2]->y] = [$points[2]->y, $points[1]->y];
        $points[2]->x += $points[0]->x + $points[1]->x;
        self::assertSame(pack('v*', 17, 2, 3, 6, 25, 4), $points->toBytes());
    }

    public function testWhatWasTakenFromAnElementStaysWithIt(): void
    {
        $points = self::points();
        [$buffer, $iterator, $toArray] = [$points[0]->buffer(), $points[0]->getIterator(), $points[0]->toArray(...)];
        self::assertSame(8, $points[1]->x + $points[2]->x);
        self::assertSame(pack('v*', 1, 2), $buffer->toBytes());
        self::assertSame(['x' => 1, 'y' => 2], iterator_to_array($iterator));
        self::assertSame(['x' => 1, 'y' => 2], $toArray());
    }

    public function testListingAnElementLeavesNothingBehindForTheNext(): void
    {
        $points = self::points();
        for ($i = 0; $i < 3; $i++) {
            $expected = ['x' => 2 * $i + 1, 'y' => 2 * $i + 2];
            self::assertSame($expected, get_object_vars($points[$i]));
            self::assertSame($expected, (array) $points[$i]);
            self::assertSame(json_encode($expected), json_encode($points[$i]));
        }
    }

    public function testAWeakReferenceNeverMovesToAnotherElement(): void
    {
        $points = self::points();
        $weak = \WeakReference::create($points[0]);
        foreach ([1, 2, 1, 2] as $index) {
            $other = $points[$index];
            self::assertNotSame($other, $weak->get());
            self::assertContains($weak->get()?->x, [1, null]);
        }
        unset($points, $other);
        self::assertNull($weak->get());
    }

    public function testAWeakMapEntryNeverMovesToAnotherElement(): void
    {
        $points = self::points();
        $map = new \WeakMap();
        $map[$points[0]] = 'first';
        foreach ($points->window(1) as $point) {
            self::assertFalse(isset($map[$point]));
        }
        self::assertFalse(isset($map[$points[1]]) || isset($map[$points[2]]));
    }

    /** Dropping a pooled view frees its WeakMap values, and so runs their destructors. */
    public function testADestructorMayRunWhileAPooledViewIsDropped(): void
    {
        $points = self::points();
        $map = new \WeakMap();
        $sum = 0;
        for ($i = 0; $i < 30; $i++) {
            $map[$points[$i % 3]] = new class (\WeakReference::create($points)) {
                public function __construct(private \WeakReference $points)
                {
                }

                public function __destruct()
                {
                    $points = $this->points->get();
                    $points?->resize(count($points) + 1000);
                    $points?->offsetGet(2);
                }
            };
            $sum += $points[$i % 3]->x;
        }
        self::assertSame(90, $sum);
    }

    public function testOneSiteServesManyLayoutsAndOrdinaryObjects(): void
    {
        $objects = [
            Layout::parse('struct S { uint8_t a; uint8_t x; };')->new(),
            new class {
                public int $before = -1;
                public int $x = 0;
            },
            Layout::parse('struct S { uint64_t a[4]; uint32_be x; };')->new(),
            (object) ['x' => 0],
            Layout::parse('struct S { double x; };')->new(),
        ];
        for ($round = 0; $round < 100; $round++) {
            foreach ($objects as $object) {
                $object->x = $object->x + 1;
                $object->x++;
            }
        }
        self::assertSame([200, 200, 200, 200, 200.0], array_column($objects, 'x'));
        self::assertSame([0, -1], [$objects[0]->a, $objects[1]->before]);
    }

    public function testOneSiteServesLayoutsThatReuseAnAddress(): void
    {
        $bytes = implode(array_map(chr(...), range(0, 255)));
        $read = [];
        for ($gap = 255; $gap > 0; $gap--) {
            $struct = Layout::parse("struct S { char gap[$gap]; uint8_t x; };")->view($bytes);
            $read[] = $struct->x;
            unset($struct);
        }
        self::assertSame(range(255, 1), $read);
    }

    public function testOneSiteServesNestedStructsOfOneLayout(): void
    {
        $outer = Layout::parse('struct A { char x; }; struct B { char gap, x; struct A a; };')->view("\1\2\3");
        self::assertSame([2, 3, 2, 3], array_map(fn ($struct) => $struct->x, [$outer, $outer->a, $outer, $outer->a]));
    }
}
