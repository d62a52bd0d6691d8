<?php

declare(strict_types=1);

namespace Packed\Tests\Arrays;

use Packed\Float16Array;
use Packed\Float32Array;
use Packed\Float64Array;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Half;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class FloatTest extends TestCase
{
    use AssertsFaults;

    public function testEveryFloat16PatternReadsAndWritesBack(): void
    {
        $halves = Float16Array::view(pack('v*', ...range(0, 0xffff)));
        $written = unpack('v*', Float16Array::from($halves->toArray())->toBytes());
        $wrong = [];
        for ($bits = 0; $bits <= 0xffff; $bits++) {
            $expected = Half::valueOf($bits);
            $correct = is_nan($expected)
                ? is_nan($halves[$bits]) && is_nan(Half::valueOf($written[$bits + 1]))
                : pack('e', $expected) === pack('e', $halves[$bits]) && $written[$bits + 1] === $bits;
            if (!$correct) {
                $wrong[] = $bits;
            }
        }
        self::assertSame([], array_slice($wrong, 0, 10));
    }

    /** The nudge is too small for float32, so it exposes a conversion that rounds twice. */
    public function testFloat16RoundsToNearestAndTiesToEven(): void
    {
        $half = new Float16Array(1);
        $stored = $half->buffer();
        $nudge = 2.0 ** -45;
        $wrong = [];
        for ($below = 0; $below < Half::INFINITY - 1; $below++) {
            $tie = (Half::valueOf($below) + Half::valueOf($below + 1)) / 2;
            $cases = [[$tie * (1 - $nudge), $below], [$tie, $below + $below % 2], [$tie * (1 + $nudge), $below + 1]];
            foreach ($cases as [$value, $bits]) {
                $half[0] = $value;
                $positive = $stored->uint16(0);
                $half[0] = -$value;
                if ($positive !== $bits || $stored->uint16(0) !== ($bits | Half::SIGN)) {
                    $wrong[] = $value;
                }
            }
        }
        self::assertSame([], array_slice($wrong, 0, 10));
    }

    public function testFloat32RoundsAsPackDoes(): void
    {
        $random = new Randomizer(new Mt19937(32));
        $values = [];
        for ($i = 0; $i < 5000; $i++) {
            $values[] = $random->getInt(-1 << 53, 1 << 53) * 2.0 ** $random->getInt(-210, 73);
        }
        self::assertSame(bin2hex(pack('g*', ...$values)), bin2hex(Float32Array::from($values)->toBytes()));
    }

    public static function overflowPoints(): iterable
    {
        yield 'float16' => [Float16Array::class, 65504.0, 65520.0];
        yield 'float32' => [Float32Array::class, 2.0 ** 128 - 2.0 ** 104, 2.0 ** 128 - 2.0 ** 103];
    }

    /** @dataProvider overflowPoints */
    public function testAFiniteValueNeverBecomesInfinite(string $class, float $largest, float $tie): void
    {
        foreach ([1, -1] as $sign) {
            $array = $class::from([$sign * $tie * (1 - PHP_FLOAT_EPSILON)]);
            self::assertThrows(\ValueError::class, fn () => $array[0] = $sign * $tie);
            self::assertThrows(\ValueError::class, fn () => $array[0] = $sign * PHP_FLOAT_MAX);
            self::assertSame([$sign * $largest], $array->toArray());
        }
    }

    public function testALargeIntDoesNotFitFloat16(): void
    {
        self::assertThrows(\ValueError::class, fn () => Float16Array::from([65520]), 65520);
    }

    public function testSpecialValuesSurvive(): void
    {
        foreach ([Float16Array::class, Float32Array::class, Float64Array::class] as $class) {
            [$nan, $zero, $infinity] = $class::from([NAN, -0.0, -INF]);
            self::assertNan($nan);
            self::assertSame([-INF, -INF], [fdiv(1, $zero), $infinity]);
        }
    }

    public function testTinyValuesRoundToZero(): void
    {
        self::assertSame(pack('v*', 0, Half::SIGN), Float16Array::from([5e-324, -1e-30])->toBytes());
    }
}
