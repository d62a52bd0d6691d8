<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

/** @group arm64 */
final class TrapTest extends WasmTestCase
{
    /** Each with a parameter that is 0, so that nothing is known while compiling. */
    public static function faults(): array
    {
        $minusOne = '(i32.sub (local.get 0) (i32.const 1))';
        return [
            'unreachable' => ['unreachable', '(unreachable)'],
            'a load across the end' => ['out of bounds', '(drop (i32.load offset=65533 (local.get 0)))'],
            'a store at the last address' => ['out of bounds', "(i32.store8 $minusOne (i32.const 1))"],
            'an offset that wraps' => ['out of bounds', "(drop (i32.load8_u offset=1 $minusOne))"],
            'a long fill' => ['out of bounds', "(memory.fill (i32.const 1) (i32.const 1) $minusOne)"],
            'a table' => ['out of bounds', "(call_indirect $minusOne)"],
            'a null function' => ['indirect call', '(call_indirect (i32.eqz (local.get 0)))'],
            'another signature' => ['indirect call', '(call_indirect (local.get 0))'],
            'a division' => ['division by zero', '(drop (i32.rem_u (i32.const 1) (local.get 0)))'],
            'a quotient' => ['integer overflow', "(drop (i32.div_s (i32.const 0x80000000) $minusOne))"],
            'a float' => ['invalid conversion', "(drop (i32.trunc_f64_u (f64.convert_i32_s $minusOne)))"],
            'recursion' => ['stack overflow', '(call $fault (local.get 0))'],
            'indirect recursion' => ['stack overflow', '(call_indirect (param i32) (local.get 0) (local.get 0))'],
        ];
    }

    private static function faulty(string $fault): string
    {
        return '
            (memory (export "memory") 1)
            (table 2 funcref)
            (elem (i32.const 0) $fault)
            (global $step (export "step") (mut i32) (i32.const 0))
            (func $fault (param i32) ' . $fault . ')
            (func (export "run") (param i32)
                (global.set $step (i32.const 1)) (call $fault (local.get 0)) (global.set $step (i32.const 2)))
            (func (export "one") (result i32) (i32.const 1))';
    }

    /** @dataProvider faults */
    public function testAFaultEndsItsInstanceAndNoOther(string $kind, string $fault): void
    {
        $module = Wat::module(self::faulty($fault));
        [$exports, $sibling] = [$module->instantiate()->exports, $module->instantiate()->exports];

        $trap = self::assertTraps($kind, static fn () => $exports->run(0));
        self::assertSame([0, 1], [$trap->getCode(), $exports->step]);
        self::assertDead($exports->one(...));
        self::assertSame([1, 1], [$sibling->one(), $module->instantiate()->exports->one()]);
    }

    /** @dataProvider faults */
    public function testAFaultInAFiberIsATrapToo(string $kind, string $fault): void
    {
        $fiber = new \Fiber(Wat::exports(self::faulty($fault))->run(...));
        self::assertTraps($kind, static fn () => $fiber->start(0));
    }

    public function testATrapIsARuntimeExceptionThatNamesTheCall(): void
    {
        $trap = self::assertTraps('unreachable', static fn () => Wat::exports(self::faulty('(unreachable)'))->run(0));
        self::assertInstanceOf(\RuntimeException::class, $trap);
        self::assertStringContainsString('run', $trap->getMessage());
        self::assertSame(__FILE__, $trap->getFile());
        self::assertThrows(\Error::class, static fn () => $trap->kind = 'other');
    }

    public function testInstantiatingCanTrap(): void
    {
        $modules = [
            '(func unreachable) (start 0)' => 'unreachable',
            '(func (export "_initialize") unreachable)' => 'unreachable',
            '(memory 1) (data (i32.const 65535) "ab")' => 'out of bounds',
            '(table 1 funcref) (func) (elem (i32.const 1) 0)' => 'out of bounds',
            '(func (loop (br 0))) (start 0)' => 'timeout',
        ];
        foreach ($modules as $text => $kind) {
            self::assertTraps($kind, static fn () => Wat::exports($text, timeout: $kind === 'timeout' ? 0.01 : null));
        }
    }

    public static function endlessWork(): array
    {
        return [
            'a loop' => ['(loop (br 0))'],
            'a loop by a table' => ['(loop (br_table 0 0 (local.get 0)))'],
            'short loops in a call' => ['(loop (call $short) (br 0))'],
            'a loop of fills' => ['(loop (memory.fill (local.get 0) (local.get 0) (i32.const 65536)) (br 0))'],
            'calls without a loop' => ['(call $tree (i32.const 60))'],
        ];
    }

    /** @dataProvider endlessWork */
    public function testATimeoutEndsEndlessWork(string $work): void
    {
        $exports = Wat::exports(self::faulty($work) . '
            (func $short (local i32)
                (loop (br_if 0 (i32.ne (local.tee 0 (i32.add (local.get 0) (i32.const 1))) (i32.const 3)))))
            (func $tree (param i32)
                (br_if 0 (i32.eqz (local.get 0)))
                (call $tree (i32.sub (local.get 0) (i32.const 1)))
                (call $tree (i32.sub (local.get 0) (i32.const 1))))', timeout: 0.02);

        self::assertTraps('timeout', static fn () => $exports->run(0));
        self::assertDead($exports->one(...));
    }

    public function testCallsFromAnImportDoNotRenewTheTimeout(): void
    {
        $exports = Wat::exports('
            (import "env" "f" (func $f))
            (func (export "run") (loop (call $f) (br 0)))
            (func (export "nothing"))', ['env' => ['f' => static function () use (&$exports): void {
            $exports->nothing();
        }]], timeout: 0.02);

        self::assertTraps('timeout', $exports->run(...));
    }

    public function testATimeoutIsAPositiveNumber(): void
    {
        foreach ([-1.0, NAN] as $timeout) {
            self::assertThrows(\ValueError::class, static fn () => Wat::exports('', timeout: $timeout), 'timeout');
        }
        $count = '(func (export "count") (param i32) (result i32)
            (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))) (local.get 0))';
        foreach ([3600.0, 1e300] as $timeout) {
            self::assertSame(0, Wat::exports($count, timeout: $timeout)->count(1_000_000));
        }
    }

    public function testRecursionThatEndsMayBeDeep(): void
    {
        $exports = Wat::exports('(func $depth (export "depth") (param i32) (result i32)
            (if (result i32) (local.get 0)
                (then (i32.add (call $depth (i32.sub (local.get 0) (i32.const 1))) (i32.const 1)))
                (else (i32.const 0))))');
        $fiber = new \Fiber($exports->depth(...));
        $fiber->start(2000);

        self::assertSame([2000, 10000], [$fiber->getReturn(), $exports->depth(10000)]);
    }
}
