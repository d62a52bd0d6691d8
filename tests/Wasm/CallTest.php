<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Wasm\Exports;

/** @group arm64 */
final class CallTest extends WasmTestCase
{
    private static function exports(): Exports
    {
        return Wat::exports('
            (func (export "i32") (param i32) (result i32) (local.get 0))
            (func (export "i64") (param i64) (result i64) (local.get 0))
            (func (export "f32") (param f32) (result f32) (local.get 0))
            (func (export "f64") (param f64) (result f64) (local.get 0))
            (func (export "widen") (param i32) (result i64) (i64.extend_i32_u (local.get 0)))
            (func (export "nothing"))
            (func (export "Nothing") (result i32) (i32.const 1))
            (func (export "a-b.c\00d") (result i32) (i32.const 2))
            (func (export "reverse") (param i32 i64 f32 f64) (result f64 f32 i64 i32)
                (local.get 3) (local.get 2) (local.get 1) (local.get 0))
            (func (export "take") (param externref))
            (func (export "give") (result funcref) (ref.null func))
            (global (export "fixed") i32 (i32.const -5))
            (global $count (export "count") (mut i32) (i32.const 7))
            (global (export "ratio") (mut f32) (f32.const 0.5))
            (global (export "thing") externref (ref.null extern))
            (table (export "table") 1 funcref)
            (func (export "bump") (result i32)
                (global.set $count (i32.add (global.get $count) (i32.const 1))) (global.get $count))');
    }

    public function testAnI32TakesEitherSignednessAndComesBackSigned(): void
    {
        $exports = self::exports();
        $given = [0, -1, 0x7fffffff, -0x80000000, 0x80000000, 0xffffffff];
        self::assertSame([0, -1, 0x7fffffff, -0x80000000, -0x80000000, -1], array_map($exports->i32(...), $given));
        self::assertSame([0xffffffff, 1, 0], [$exports->widen(-1), $exports->i32(true), $exports->i32(false)]);
        foreach ([0x100000000, -0x80000001, PHP_INT_MIN] as $value) {
            self::assertThrows(\ValueError::class, static fn () => $exports->i32($value));
        }
    }

    public function testOtherNumbersKeepTheirValue(): void
    {
        $exports = self::exports();
        self::assertSame([PHP_INT_MIN, PHP_INT_MAX], [$exports->i64(PHP_INT_MIN), $exports->i64(PHP_INT_MAX)]);
        foreach ([0.1, -0.0, INF, 5e-324, 3e38, 3] as $value) {
            self::assertSame(pack('e', $value), pack('e', $exports->f64($value)));
            self::assertSame(pack('e', unpack('g', pack('g', $value))[1]), pack('e', $exports->f32($value)));
        }
        self::assertThrows(\ValueError::class, static fn () => $exports->f32(1e300));
        self::assertNan($exports->f32(NAN));
        self::assertNan($exports->f64(NAN));
    }

    public function testNoResultIsNullAndSeveralAreAList(): void
    {
        self::assertNull(self::exports()->nothing());
        self::assertSame([4.5, 3.5, 2, -1], self::exports()->reverse(-1, 2, 3.5, 4.5));
    }

    public function testTheMostParametersAndResultsCross(): void
    {
        $types = str_repeat(' i64 f64', 128);
        $body = implode(array_map(static fn (int $index) => "(local.get $index)", range(0, 255)));
        $exports = Wat::exports("
            (func \$same (param $types) (result $types) $body)
            (func (export \"same\") (param $types) (result $types) $body (call \$same))");
        $values = array_map(static fn (int $index) => $index % 2 === 0 ? $index : $index + 0.5, range(0, 255));

        self::assertSame($values, $exports->same(...$values));
    }

    public function testBadArgumentsAreRefusedAndDoNoHarm(): void
    {
        $exports = self::exports();
        self::assertThrows(\ArgumentCountError::class, static fn () => $exports->i32(), 'i32');
        self::assertThrows(\ArgumentCountError::class, static fn () => $exports->i32(1, 2), 'i32');
        foreach ([1.5, 'text', null, [], new \stdClass()] as $value) {
            self::assertThrows(\TypeError::class, static fn () => $exports->i64($value));
        }
        self::assertThrows(\TypeError::class, static fn () => $exports->f64('text'));
        self::assertThrows(\ArgumentCountError::class, static fn () => $exports->i32(1, other: 1));
        self::assertSame(1, $exports->i32(1));
    }

    public function testNamesAreExactAndMayHoldAnyCharacter(): void
    {
        $exports = self::exports();
        self::assertSame([null, 1, 2], [$exports->nothing(), $exports->Nothing(), $exports->{"a-b.c\0d"}()]);
        self::assertThrows(\Error::class, static fn () => $exports->NOTHING(), 'NOTHING');
        self::assertThrows(\Error::class, static fn () => $exports->count(), 'count');
        self::assertSame([true, false], [is_callable([$exports, 'bump']), is_callable([$exports, 'missing'])]);
    }

    public function testOneCallSiteServesDifferentModules(): void
    {
        $integers = Wat::exports('(func (export "f") (param i32) (result i32) (i32.add (local.get 0) (i32.const 1)))');
        $floats = Wat::exports('(func) (func (export "f") (param f64) (result f64) (f64.neg (local.get 0)))');
        $total = 0;
        for ($round = 0; $round < 200; $round++) {
            $total += ($round % 3 === 0 ? $floats : $integers)->f(2);
        }
        self::assertSame(67 * -2.0 + 133 * 3, $total);
    }

    public function testACallableKeepsItsInstanceAlive(): void
    {
        $closure = self::exports()->bump(...);
        $array = [self::exports(), 'bump'];
        gc_collect_cycles();
        self::assertSame([8, 9, 8, 9], [$closure(), $closure(), $array(), call_user_func($array)]);
    }

    public function testReferencesAndTablesDoNotCross(): void
    {
        $exports = self::exports();
        self::assertThrows(\Error::class, static fn () => $exports->take(null), 'take');
        self::assertThrows(\Error::class, static fn () => $exports->give(), 'give');
        self::assertThrows(\Error::class, static fn () => $exports->thing, 'thing');
        self::assertThrows(\Error::class, static fn () => $exports->table, 'table');
    }

    public function testGlobalsAreProperties(): void
    {
        $exports = self::exports();
        self::assertSame([-5, 7, 0.5], [$exports->fixed, $exports->count, $exports->ratio]);
        $exports->count = 0xfffffffe;
        self::assertSame([-1, -1], [$exports->bump(), $exports->count]);
        $exports->count += 10;
        $exports->count++;
        $exports->ratio = 2;
        self::assertSame([11, 2.0], [$exports->bump(), $exports->ratio]);
        self::assertSame([true, false], [isset($exports->count), isset($exports->missing)]);
    }

    public function testBadWritesOfGlobalsAreRefused(): void
    {
        $exports = self::exports();
        self::assertThrows(\Error::class, static fn () => $exports->fixed = 1, 'fixed');
        self::assertThrows(\Error::class, static fn () => $exports->missing = 1, 'missing');
        self::assertThrows(\Error::class, static fn () => $exports->missing, 'missing');
        self::assertThrows(\TypeError::class, static fn () => $exports->count = 'text');
        self::assertThrows(\ValueError::class, static fn () => $exports->count = 1 << 32);
        self::assertThrows(\Error::class, static function () use ($exports): void {
            unset($exports->count);
        });
        self::assertSame([-5, 7], [$exports->fixed, $exports->count]);
    }
}
