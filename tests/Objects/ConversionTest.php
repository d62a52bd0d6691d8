<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Meddler;
use Packed\Tests\Support\ScalarType;
use Packed\Tests\Support\Stores;
use PHPUnit\Framework\TestCase;

/** The same rules hold whichever way a number is stored. */
final class ConversionTest extends TestCase
{
    use AssertsFaults;

    public static function routes(): iterable
    {
        return Stores::routes();
    }

    /** @dataProvider routes */
    public function testEveryTypeHoldsItsWholeRangeAndNoMore(string $route): void
    {
        foreach ([true, false] as $strict) {
            $store = Stores::compile($route, $strict);
            foreach (ScalarType::all() as $name => [$type]) {
                self::assertSame($type->samples(), array_map(fn ($v) => $store($type, $v), $type->samples()), $name);
                self::assertSame($type->number(3), $store($type, 3), $name);
            }
            foreach (ScalarType::narrowIntegers() as [$type]) {
                foreach ([$type->min() - 1, $type->max() + 1] as $value) {
                    self::assertThrows(\ValueError::class, fn () => $store($type, $value), $type->max(), $value);
                }
            }
            self::assertThrows(\ValueError::class, fn () => $store(new ScalarType('float16'), 1e5));
            self::assertThrows(\ValueError::class, fn () => $store(new ScalarType('float32'), -1e39));
        }
    }

    /** @dataProvider routes */
    public function testAStrictCallerGetsNoConversion(string $route): void
    {
        $store = Stores::compile($route, true);
        foreach (ScalarType::all() as [$type]) {
            foreach (['1', '1.0', true, false, null, [1], ...$type->isFloat ? [] : [1.0, 1.5]] as $value) {
                self::assertThrows(\TypeError::class, fn () => $store($type, $value));
            }
        }
    }

    /** @dataProvider routes */
    public function testAWeakCallerMayPassAnythingThatIsExactlyANumber(string $route): void
    {
        $store = Stores::compile($route, false);
        $cases = [[true, 1], [false, 0], ['12', 12], [' 12 ', 12], ['012', 12], ['1e2', 100], ['7.0', 7], [7.0, 7]];
        foreach (ScalarType::all() as [$type]) {
            foreach ($cases as [$value, $expected]) {
                self::assertSame($type->number($expected), $store($type, $value));
            }
        }
        self::assertSame(-0.5, $store(new ScalarType('float16'), '-.5'));
        self::assertSame(PHP_INT_MAX, $store(new ScalarType('int64'), (string) PHP_INT_MAX));
        self::assertSame(PHP_INT_MAX - 1023, $store(new ScalarType('int64'), 2.0 ** 63 - 1024));
    }

    /** @dataProvider routes */
    public function testAWeakCallerStillNeedsANumber(string $route): void
    {
        $store = Stores::compile($route, false);
        $values = [null, [], [1], '', 'five', '5 apples', '0x1', new \stdClass(), new Meddler('1', fn () => 0), STDIN];
        foreach (ScalarType::all() as [$type]) {
            foreach ($values as $value) {
                self::assertThrows(\TypeError::class, fn () => $store($type, $value));
            }
        }
    }

    /** @dataProvider routes */
    public function testAWeakCallerNeverLosesAFractionOrMagnitude(string $route): void
    {
        $store = Stores::compile($route, false);
        $values = [
            1.5, -0.5, '1.5', 5e-324, NAN, INF, -INF, 2.0 ** 63, -(2.0 ** 63), 2.0 ** 64,
            '18446744073709551616', '-9223372036854775809', '1e999', '1.00000000000000000001', '1e-999',
        ];
        foreach (['int8', 'uint32', 'int64', 'uint64'] as $name) {
            foreach ($values as $value) {
                self::assertThrows(\ValueError::class, fn () => $store(new ScalarType($name), $value));
            }
        }
    }

    /** @dataProvider routes */
    public function testTextIsTakenExactly(string $route): void
    {
        $store = Stores::compile($route, false);
        [$signed, $unsigned] = [new ScalarType('int64'), new ScalarType('uint64')];
        foreach ([0, 2 ** 53 + 1, PHP_INT_MAX, PHP_INT_MIN, PHP_INT_MIN + 1, -1] as $bits) {
            foreach (['%s', ' %s ', '%s.000', '%s00e-2'] as $form) {
                self::assertSame($bits, $store($unsigned, sprintf($form, sprintf('%u', $bits))));
                if ($bits === PHP_INT_MAX && is_float(sprintf($form, $bits) + 0)) {
                    self::assertThrows(\TypeError::class, fn () => $store($signed, sprintf($form, $bits)), 'int');
                } else {
                    self::assertSame($bits, $store($signed, sprintf($form, $bits)));
                }
            }
        }
        self::assertSame('10000000000000000000', sprintf('%u', $store($unsigned, '+.01E21')));
        self::assertSame([0, 0], [$store($unsigned, '-0'), $store($unsigned, '0e99999999999999999999')]);
        foreach (['-1', -1.0, '18446744073709551616', '184467440737095516160', 2.0 ** 64] as $value) {
            self::assertThrows(\ValueError::class, fn () => $store($unsigned, $value), '0 to 18446744073709551615');
        }
        self::assertThrows(\ValueError::class, fn () => $store($signed, '9223372036854775808'), PHP_INT_MAX);
    }

    /** PHP's own arithmetic leaves the int range by turning to float, which must not be stored. */
    public function testArithmeticCannotLeaveTheInt64Range(): void
    {
        $type = new ScalarType('int64');
        $steps = ['$a[0]--', '$a[0] -= 1', '++$a[1]', '$a[1] += 1', '$s->value++', '$s->value += 1'];
        foreach ([0 => \ValueError::class, 1 => \TypeError::class] as $strict => $fault) {
            foreach ($steps as $step) {
                $array = $type->arrayClass::from([PHP_INT_MIN, PHP_INT_MAX]);
                $struct = $type->record()->new(['value' => PHP_INT_MAX]);
                $before = $array->toBytes() . $struct->toBytes();
                $run = eval("declare(strict_types=$strict); return fn (\$a, \$s) => $step;");
                // Only an element's increment is ours; elsewhere the engine has already made a float.
                $expected = in_array($step, ['$a[0]--', '++$a[1]']) ? \ValueError::class : $fault;
                self::assertThrows($expected, fn () => $run($array, $struct));
                self::assertSame($before, $array->toBytes() . $struct->toBytes(), $step);
            }
        }
    }

    public function testConvertingLeavesTheCallersValuesAlone(): void
    {
        $text = '11';
        $values = [&$text, 2.0];
        $array = eval('return Packed\Int8Array::from($values);');
        self::assertSame([[11, 2], ['11', 2.0]], [$array->toArray(), $values]);
    }
}
