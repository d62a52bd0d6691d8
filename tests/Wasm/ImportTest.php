<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Wasm\Exports;

/** @group arm64 */
final class ImportTest extends WasmTestCase
{
    /** `run` keeps its argument alive across the import, and adds it to the result. */
    private const CALLER = '
        (import "env" "f" (func $f (param i32) (result i32)))
        (memory (export "memory") 1)
        (func (export "run") (param i32) (result i32) (i32.add (local.get 0) (call $f (local.get 0))))
        (func (export "last") (result i32) (i32.store8 (i32.const 0) (i32.const 1))
            (i32.load8_u (call $f (i32.const 0))))
        (func (export "grow") (result i32) (memory.grow (i32.const 1)))
        (func (export "fail") (unreachable))
        (func (export "one") (result i32) (i32.const 1))';

    private static function caller(mixed $import): Exports
    {
        return Wat::exports(self::CALLER, ['env' => ['f' => $import]]);
    }

    public function __call(string $name, array $arguments): int
    {
        return strlen($name);
    }

    private static function triple(int $value): int
    {
        return 3 * $value;
    }

    public function testEveryKindOfCallableServes(): void
    {
        $invokable = new class {
            public function __invoke(int $value): int
            {
                return 100;
            }
        };
        $answers = [];
        foreach (['abs', self::triple(...), $invokable, [$invokable, '__invoke'], [$this, 'magic']] as $import) {
            $exports = self::caller($import);
            $answers[] = [$exports->run(-2), $exports->run(-2)];
        }
        self::assertSame([[0, 0], [-8, -8], [98, 98], [98, 98], [3, 3]], $answers);
    }

    public function testAllTypesCrossInBothDirections(): void
    {
        $swap = static function (mixed ...$arguments) use (&$seen): array {
            $seen = $arguments;
            return [0.25, 0.1, PHP_INT_MIN, 0xffffffff];
        };
        $exports = Wat::exports('
            (type $swap (func (param i32 i64 f32 f64) (result f64 f32 i64 i32)))
            (import "env" "swap" (func $swap (type $swap)))
            (table funcref (elem $swap))
            (export "again" (func $swap))
            (func (export "indirect") (type $swap)
                (call_indirect (type $swap) (local.get 0) (local.get 1) (local.get 2) (local.get 3) (i32.const 0)))
        ', ['env' => ['swap' => $swap]]);

        foreach (['again', 'indirect'] as $name) {
            $seen = null;
            self::assertSame([0.25, 0.10000000149011612, PHP_INT_MIN, -1], $exports->$name(1 << 31, -2, 1.5, 0.1));
            self::assertSame([-1 << 31, -2, 1.5, 0.1], $seen);
        }
    }

    public function testGlobalsAreGivenAsNumbers(): void
    {
        $module = Wat::module('
            (import "env" "base" (global $base i32))
            (import "7" "8" (global $scale (mut f64)))
            (memory (export "memory") 1)
            (data (global.get $base) "here")
            (func (export "double") (result f64)
                (global.set $scale (f64.add (global.get $scale) (global.get $scale))) (global.get $scale))');
        $exports = $module->instantiate(['env' => ['base' => 100, 'unused' => 'x'], 7 => [8 => 1.5]])->exports;

        self::assertSame(['here', 3.0, 6.0], [$exports->memory->bytes(100, 4), $exports->double(), $exports->double()]);
        $imports = ['env' => ['base' => 'text'], 7 => [8 => 1.5]];
        self::assertThrows(\TypeError::class, static fn () => $module->instantiate($imports), 'base');
    }

    public function testAMissingOrUnfitImportIsNamed(): void
    {
        $module = Wat::module('(import "env" "wanted" (func))');
        foreach ([[], ['env' => []], ['other' => ['wanted' => 'time']]] as $imports) {
            self::assertThrows(\ValueError::class, static fn () => $module->instantiate($imports), 'env', 'wanted');
        }
        foreach ([1, 'no_such_function', [1, 2]] as $import) {
            $imports = ['env' => ['wanted' => $import]];
            self::assertThrows(\TypeError::class, static fn () => $module->instantiate($imports), 'env', 'wanted');
        }
    }

    public function testAnImportWithAReferenceIsRefused(): void
    {
        $module = Wat::module('(import "env" "wanted" (func (param externref)))');
        $imports = ['env' => ['wanted' => 'is_null']];
        self::assertThrows(\ValueError::class, static fn () => $module->instantiate($imports), 'wanted', 'reference');
    }

    public function testAMemoryAndATableThatAreNotGivenAreMadeNew(): void
    {
        $exports = Wat::exports('
            (import "env" "memory" (memory 2))
            (import "env" "table" (table 5 funcref))
            (func (export "sizes") (result i32 i32) (memory.size) (table.size 0))');
        self::assertSame([2, 5], $exports->sizes());
    }

    public function testABadResultThrowsAndEndsTheInstance(): void
    {
        foreach ([[null, \TypeError::class], ['text', \TypeError::class], [1 << 32, \ValueError::class]] as $case) {
            $exports = self::caller(static fn () => $case[0]);
            self::assertThrows($case[1], static fn () => $exports->run(1));
            self::assertDead($exports->one(...));
        }
        $module = Wat::module('(import "env" "f" (func $f (result i32 i32))) (func (export "f") (call $f) drop drop)');
        foreach ([1, [1], [1, 2, 3], ['a' => 1, 'b' => 2], [1, 'text']] as $result) {
            $exports = $module->instantiate(['env' => ['f' => static fn () => $result]])->exports;
            self::assertThrows(\TypeError::class, $exports->f(...));
        }
    }

    public function testAnExceptionPassesThroughAndEndsTheInstance(): void
    {
        $exception = new \DomainException();
        $exports = self::caller(static fn () => throw $exception);
        try {
            $exports->run(1);
        } catch (\DomainException $caught) {
        }
        self::assertSame($exception, $caught ?? null);
        self::assertNull($exception->getPrevious());
        self::assertDead($exports->one(...));
    }

    public function testAnImportMayCallItsInstance(): void
    {
        $exports = self::caller(static function (int $depth) use (&$exports): int {
            return $depth === 0 ? 0 : $exports->run($depth - 1);
        });
        self::assertSame(50 * 51 / 2, $exports->run(50));
    }

    public function testTheCallerSeesMemoryThatGrewDuringAnImport(): void
    {
        $exports = self::caller(static function () use (&$exports): int {
            $exports->grow();
            $exports->memory[2 * self::PAGE - 1] = 77;
            return 2 * self::PAGE - 1;
        });
        self::assertSame(77, $exports->last());
    }

    public function testTheOuterCallDoesNotGoOnAfterAnInnerTrapWasCaught(): void
    {
        $exports = self::caller(static function () use (&$exports): int {
            self::assertTraps('unreachable', $exports->fail(...));
            return 0;
        });
        self::assertTraps('unreachable', static fn () => $exports->run(1));
        self::assertDead($exports->one(...));
    }

    public function testAnotherInstancesExportServesAsAnImport(): void
    {
        $inner = self::caller(static fn () => 100);
        self::assertSame(102, self::caller($inner->run(...))->run(1));
        self::assertSame(102, self::caller([$inner, 'run'])->run(1));
    }

    public function testAnImportMayDropTheLastReferenceToItsInstance(): void
    {
        $exports = self::caller(static function () use (&$exports): int {
            $exports = null;
            gc_collect_cycles();
            return 0;
        });
        self::assertSame(1, $exports->last());
    }

    public function testAnImportMaySuspendItsFiberAndOthersAreRefusedMeanwhile(): void
    {
        $exports = self::caller(\Fiber::suspend(...));
        $fiber = new \Fiber($exports->run(...));
        self::assertSame(5, $fiber->start(5));

        self::assertThrows(\Error::class, $exports->one(...), 'fiber');
        self::assertThrows(\Error::class, (new \Fiber($exports->one(...)))->start(...), 'fiber');
        self::assertSame(3, self::caller('abs')->run(1) + 1);

        $fiber->resume(10);
        self::assertSame([15, 1], [$fiber->getReturn(), $exports->one()]);
    }

    public function testAFiberThatAnImportStartsIsRefused(): void
    {
        $exports = self::caller(static function () use (&$exports): int {
            self::assertThrows(\Error::class, (new \Fiber($exports->one(...)))->start(...), 'fiber');
            return 1;
        });
        self::assertSame(2, $exports->run(1));
    }

    public function testInstancesOfOneModuleRunInFibersInTurn(): void
    {
        $module = Wat::module(self::CALLER);
        $fibers = [];
        foreach ([1, 2, 3] as $number) {
            $exports = $module->instantiate(['env' => ['f' => 'Fiber::suspend']])->exports;
            $fibers[$number] = new \Fiber($exports->run(...));
            $fibers[$number]->start($number);
        }
        foreach ([2, 1, 3] as $number) {
            $fibers[$number]->resume(10 * $number);
            self::assertSame(11 * $number, $fibers[$number]->getReturn());
        }
    }

    public function testDestroyingASuspendedFiberEndsTheInstance(): void
    {
        $exports = self::caller(\Fiber::suspend(...));
        $fiber = new \Fiber($exports->run(...));
        $fiber->start(1);
        unset($fiber);
        self::assertDead($exports->one(...));
    }

    public function testACycleThroughAnImportIsCollected(): void
    {
        $owner = new \stdClass();
        $owner->exports = self::caller(static fn () => spl_object_id($owner));
        $owner->memory = $owner->exports->memory;
        $weak = \WeakReference::create($owner);
        unset($owner);
        gc_collect_cycles();
        self::assertNull($weak->get());
    }
}
