<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Float16Array;
use Packed\Float64Array;
use Packed\Int64Array;
use Packed\Tests\Support\ScalarType;
use Packed\Uint64Array;
use PHPUnit\Framework\TestCase;

/**
 * Cases that random inputs would hardly meet.
 *
 * @group arm64
 */
final class EdgesTest extends TestCase
{
    public function testIntegerTotalsAreExactAndRoundedOnce(): void
    {
        self::assertSame(PHP_INT_MAX, Int64Array::from([PHP_INT_MAX, PHP_INT_MAX, -PHP_INT_MAX])->sum());
        self::assertSame(PHP_INT_MIN, Int64Array::from([PHP_INT_MIN, -1, 1])->sum());
        self::assertSame(2.0 ** 64, Uint64Array::from([-1, 2049])->sum());
        self::assertSame(2.0 ** 64 + 4096, Uint64Array::from([-1, 2050])->sum());
        $left = Int64Array::from([PHP_INT_MAX, PHP_INT_MAX, 7]);
        self::assertSame(7, $left->dot(Int64Array::from([PHP_INT_MAX, -PHP_INT_MAX, 1])));
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::narrowIntegers */
    public function testLongTotalsDoNotWrap(ScalarType $type): void
    {
        $array = $type->zeros(1 << 18);
        foreach ([$type->min(), $type->max()] as $value) {
            $array->fill($value);
            self::assertSame($value * (1 << 18), $array->sum());
            self::assertSame($value * $value * (1 << 18), $array->dot($array));
        }
    }

    public function testFloatSumsKeepSmallTermsAndOverflowToInfinity(): void
    {
        self::assertSame(1000.0, Float64Array::from([1e100, ...array_fill(0, 1000, 1.0), -1e100])->sum());
        self::assertSame(INF, Float64Array::from(array_fill(0, 100, PHP_FLOAT_MAX))->sum());
    }

    public function testFloat16RoundsInOneStep(): void
    {
        $array = Float16Array::from([1.0]);
        $array->add(2.0 ** -11 + 2.0 ** -40);
        self::assertSame(1 + 2.0 ** -10, $array[0]);
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testASoughtValueNeedNotFit(ScalarType $type): void
    {
        $array = $type->arrayClass::from([0, 2, 2, 3]);
        foreach ([[-INF, 0], [-1e300, 0], [-0.5, 0], [2.5, 3], [1e300, 4], [PHP_INT_MAX, 4], [NAN, 4]] as [$x, $at]) {
            self::assertSame([$at, $at, null], [$array->lowerBound($x), $array->upperBound($x), $array->indexOf($x)]);
        }
        self::assertSame([1, 3, 1], [$array->lowerBound(2.0), $array->upperBound(2), $array->indexOf(2.0)]);
        self::assertSame(0, $array->indexOf(-0.0));
        if ($type->isFloat) {
            $array[1] = 0.1;
            self::assertSame(1, $array->indexOf(0.1));
        }
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testSortingKeepsToItsMemory(ScalarType $type): void
    {
        $count = 50000;
        $random = new \Random\Randomizer(new \Random\Engine\Mt19937(5));
        $array = $type->arrayClass::fromBytes($random->getBytes(2 * $count * $type->width));
        $copy = $count * ($type->width === 3 ? 4 : $type->width);
        $limits = [
            [$array->window(0, $count), 'argsort', 8 * $count],
            [$array->window(0, $count, 2), 'sort', $copy],
            [$array->window(0, $count), 'sort', $type->width === 3 ? $copy : 0],
        ];
        foreach ($limits as [$view, $method, $limit]) {
            // The lower of two runs on unsorted data, because the engine may grow its own arena during one.
            $peaks = [];
            while (count($peaks) < 2) {
                $array->copyFrom($type->arrayClass::fromBytes($random->getBytes(2 * $count * $type->width)));
                memory_reset_peak_usage();
                $before = memory_get_usage();
                $view->$method();
                $peaks[] = memory_get_peak_usage() - $before;
            }
            self::assertLessThanOrEqual($limit + 8192, min($peaks), $method);
        }
    }
}
