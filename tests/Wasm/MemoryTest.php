<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\HashIndex;
use Packed\Int32Array;
use Packed\Layout;
use Packed\Reader;
use Packed\Wasm\Exports;

/** @group arm64 */
final class MemoryTest extends WasmTestCase
{
    private const FUNCTIONS = '
        (export "memory" (memory 0))
        (export "alias" (memory 0))
        (func (export "get") (param i32) (result i32) (i32.load (local.get 0)))
        (func (export "set") (param i32 i32) (i32.store (local.get 0) (local.get 1)))
        (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))';

    private static function exports(string $limits = '1', mixed ...$arguments): Exports
    {
        return Wat::exports("(memory $limits)" . self::FUNCTIONS, ...$arguments);
    }

    private static function borrower(mixed $memory, string $limits = '1'): Exports
    {
        $text = "(import \"env\" \"memory\" (memory $limits))" . self::FUNCTIONS;
        return Wat::exports($text, ['env' => ['memory' => $memory]]);
    }

    public function testBothSidesSeeTheSameBytesInOneBuffer(): void
    {
        $exports = self::exports();
        self::assertInstanceOf(Buffer::class, $exports->memory);
        self::assertSame($exports->memory, $exports->memory);
        self::assertSame($exports->memory, $exports->alias);

        $exports->memory->setBytes(1, "\1\2\3\4");
        $exports->set(self::PAGE - 4, -2);
        self::assertSame([0x04030201, -2], [$exports->get(1), $exports->memory->int32(self::PAGE - 4)]);
        self::assertThrows(BoundsException::class, static fn () => $exports->memory->int32(self::PAGE - 3));
    }

    public function testAMemoryOfAnotherNameIsAlsoCalledMemory(): void
    {
        $exports = Wat::exports('(memory (export "heap") 1)');
        self::assertSame($exports->heap, $exports->memory);
    }

    public function testTheBufferFollowsGrowthAndViewsStay(): void
    {
        $exports = self::exports();
        $memory = $exports->memory;
        $view = Int32Array::view($memory, 8, 2);
        $window = $memory->window(8, 8);
        $view[0] = 5;

        self::assertSame(1, $exports->grow(2));
        $exports->set(12, 6);
        $exports->set(3 * self::PAGE - 4, 7);
        self::assertCount(3 * self::PAGE, $memory);
        self::assertSame([[5, 6], 6], [$view->toArray(), $window->int32(4)]);
        self::assertSame(7, $memory->int32(3 * self::PAGE - 4));
        self::assertSame(str_repeat("\0", self::PAGE), $memory->bytes(self::PAGE, self::PAGE));
    }

    public function testAMemoryMayStartEmpty(): void
    {
        $exports = self::exports('0');
        $memory = $exports->memory;
        self::assertSame('', $memory->toBytes());
        self::assertSame([0, 0], [$exports->grow(1), $exports->get(0)]);
        self::assertCount(self::PAGE, $memory);
        self::assertTraps('out of bounds', static fn () => self::exports('0 0')->get(0));
    }

    public function testGrowthStopsAtTheDeclaredLimitAndAtMaxMemory(): void
    {
        $limited = [self::exports('1 3'), self::exports('1', maxMemory: 4 * self::PAGE - 1)];
        foreach ($limited as $exports) {
            self::assertSame([-1, -1, 1, -1, 3], array_map($exports->grow(...), [3, 0xffffffff, 2, 1, 0]));
            self::assertCount(3 * self::PAGE, $exports->memory);
        }
        self::assertSame(-1, self::exports()->grow(1024));
    }

    public function testAModuleThatStartsAboveMaxMemoryIsRefused(): void
    {
        $trap = self::assertTraps('out of memory', static fn () => self::exports('2', maxMemory: self::PAGE));
        self::assertStringContainsString('maxMemory', $trap->getMessage());
        self::assertTraps('out of memory', static fn () => self::exports('65536', maxMemory: PHP_INT_MAX));
        self::assertThrows(\ValueError::class, static fn () => self::exports('1', maxMemory: -1), 'maxMemory');
    }

    public function testANewMemoryHoldsNothingOfAnEarlierOne(): void
    {
        for ($round = 0; $round < 3; $round++) {
            $exports = self::exports();
            self::assertTraps('out of bounds', static fn () => self::exports()->get(self::PAGE));
            $exports->grow(2);
            self::assertSame('', trim($exports->memory->toBytes(), "\0"));
            $exports->memory->setBytes(0, str_repeat('x', 3 * self::PAGE));
            unset($exports);
        }
    }

    public function testPhpCannotCloseResizeOrReplaceIt(): void
    {
        $exports = self::exports();
        $view = Int32Array::view($exports->memory);
        foreach ([$exports->memory, $exports->memory->window(8), $view->buffer()] as $buffer) {
            self::assertThrows(\Error::class, $buffer->close(...));
        }
        self::assertThrows(\Error::class, static fn () => $view->resize(1));
        self::assertThrows(\Error::class, static fn () => $exports->memory = new Buffer(1), 'memory');
        self::assertSame(0, $exports->get(self::PAGE - 4));
    }

    public function testACopyIsIndependent(): void
    {
        $exports = self::exports();
        $exports->set(0, 1);
        $copies = [clone $exports->memory, unserialize(serialize($exports->memory))];
        $exports->set(0, 2);
        $exports->grow(1);
        foreach ($copies as $copy) {
            self::assertSame([1, self::PAGE], [$copy->int32(0), count($copy)]);
        }
    }

    public function testItOutlivesItsInstanceAndATrap(): void
    {
        $exports = self::exports();
        $exports->set(4, 9);
        self::assertTraps('out of bounds', static fn () => $exports->get(-1));
        $view = Int32Array::view($exports->memory, 4, 1);
        unset($exports);
        gc_collect_cycles();
        self::exports()->set(4, 1);
        self::assertSame(9, $view[0]);
    }

    public function testStructsReadersAndBulkOperationsWorkInPlace(): void
    {
        $exports = self::exports();
        $point = Layout::parse('struct point { int32_t x, y; };')->view($exports->memory, 16);
        $numbers = Int32Array::view($exports->memory, 16, 3);
        $reader = new Reader($exports->memory);
        $reader->seek(16);

        $point->x = 30;
        $exports->set(20, 10);
        $exports->set(24, 20);
        self::assertSame([10, 30, 60], [$point->y, $reader->int32(), $numbers->sum()]);
        $numbers->sort();
        self::assertSame([10, 20, 30], array_map($exports->get(...), [16, 20, 24]));
    }

    public function testAnIndexNoticesKeysThatTheModuleChanged(): void
    {
        $exports = self::exports();
        $exports->memory->setBytes(0, pack('V*', 10, 20, 30));
        $index = HashIndex::build(Int32Array::view($exports->memory, 0, 3));
        self::assertSame(1, $index->find(20));
        $exports->set(4, 21);
        self::assertThrows(\Error::class, static fn () => $index->find(21), 'changed');
    }

    public function testAnIndexNoticesChangesBeforeAndAfterAnImport(): void
    {
        $index = null;
        $look = static function () use (&$exports, &$index): void {
            self::assertThrows(\Error::class, static fn () => $index->find(1), 'changed');
            $index = HashIndex::build(Int32Array::view($exports->memory, 0, 1));
            self::assertSame(0, $index->find(1));
        };
        $exports = Wat::exports('
            (import "env" "look" (func $look))
            (memory (export "memory") 1)
            (func (export "run")
                (i32.store (i32.const 0) (i32.const 1)) (call $look) (i32.store (i32.const 0) (i32.const 2)))
        ', ['env' => ['look' => $look]]);
        $index = HashIndex::build(Int32Array::view($exports->memory, 0, 1));

        $exports->run();
        self::assertThrows(\Error::class, static fn () => $index->find(2), 'changed');
    }

    public function testInstancesMayShareAMemory(): void
    {
        $owner = self::exports('1 4');
        $borrower = self::borrower($owner->memory);
        self::assertSame($owner->memory, $borrower->memory);

        self::assertSame([1, 2, -1], [$borrower->grow(1), $owner->grow(1), $borrower->grow(2)]);
        $owner->set(3 * self::PAGE - 4, 8);
        unset($owner);
        gc_collect_cycles();
        self::assertSame(8, $borrower->get(3 * self::PAGE - 4));
    }

    public function testOnlyAWholeMemoryOfFittingLimitsCanBeImported(): void
    {
        $memory = self::exports('1 4')->memory;
        foreach ([new Buffer(self::PAGE), $memory->window(8), 'text'] as $given) {
            self::assertThrows(\TypeError::class, static fn () => self::borrower($given), 'memory');
        }
        foreach (['2', '1 3'] as $limits) {
            self::assertThrows(\ValueError::class, static fn () => self::borrower($memory, $limits), 'memory');
        }
    }
}
