<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\DecodeException;
use Packed\Tests\Wasm\Generator\Binary;
use Packed\Tests\Wasm\Generator\Op;
use Packed\Wasm\Module;

/** The limits that the manual states: a module at each is accepted, and one beyond it is refused. */
final class LimitTest extends WasmTestCase
{
    private static function repeated(int $count, string $item): string
    {
        return Binary::unsigned($count) . str_repeat($item, $count);
    }

    private static function withBody(string $code, string $locals = "\0"): string
    {
        return Binary::module([
            'type' => [Binary::signature('', '')],
            'function' => ["\0"],
            'export' => [Binary::sized('run') . "\0\0"],
            'code' => [Binary::sized($locals . $code . Op::END)],
        ]);
    }

    private static function withMany(string $things, int $count): string
    {
        $types = ['type' => [Binary::signature('', '')]];
        $global = Binary::I32 . "\0" . Op::i32(0) . Op::END;
        $export = static fn (int $name) => Binary::sized("$name") . "\3\0";
        $many = static fn (string $item) => self::repeated($count, $item);
        return match ($things) {
            'types' => Binary::module(['type' => $many($types['type'][0])]),
            'imports' => Binary::module($types + ['import' => $many("\0\0\0\0")]),
            'functions' => Binary::module($types + ['function' => $many("\0"), 'code' => $many("\2\0" . Op::END)]),
            'globals' => Binary::module(['global' => $many($global)]),
            'exports' => Binary::module(['global' => [$global], 'export' => array_map($export, range(1, $count))]),
            'data segments' => Binary::module(['data' => $many("\1\0")]),
            'element segments' => Binary::module(['element' => $many("\1\0\0")]),
            'tables' => Binary::module(['table' => $many(Binary::FUNCREF . "\0\0")]),
            'table elements' => Binary::module(['table' => [Op::with(Binary::FUNCREF . "\0", $count)]]),
            'segment elements' => Binary::module($types + [
                'import' => ["\0\0\0\0"],
                'element' => ["\1\0" . self::repeated($count - 9, "\0"), "\1\0" . self::repeated(9, "\0")],
            ]),
            'parameters' => Binary::module(['type' => [Binary::signature(str_repeat(Binary::I32, $count), '')]]),
            'results' => Binary::module(['type' => [Binary::signature('', str_repeat(Binary::I32, $count))]]),
            'body bytes' => self::withBody(str_repeat(Op::NOP, $count - 2)),
            'locals' => self::withBody('', Op::with("\2", $count - 9) . Binary::I64 . "\x09" . Binary::F32),
            'blocks' => self::withBody(str_repeat(Op::BLOCK . Op::NO_TYPE, $count) . str_repeat(Op::END, $count)),
            'operands' => self::withBody(str_repeat(Op::i32(1), $count) . str_repeat(Op::DROP, $count)),
        };
    }

    public static function limits(): iterable
    {
        $limits = [
            'types' => 200_000, 'imports' => 200_000, 'functions' => 200_000, 'globals' => 200_000,
            'exports' => 200_000, 'data segments' => 200_000, 'element segments' => 200_000, 'tables' => 100,
            'table elements' => 1_000_000, 'segment elements' => 1_000_000, 'parameters' => 256, 'results' => 256,
            'body bytes' => 1 << 20, 'locals' => 50_000, 'blocks' => 10_000, 'operands' => 50_000,
        ];
        foreach ($limits as $things => $most) {
            yield $things => [$things, $most];
        }
    }

    /** @dataProvider limits */
    public function testALimitIsExactAndNamed(string $things, int $most): void
    {
        $module = Module::parse(self::withMany($things, $most));
        if (in_array($things, ['body bytes', 'locals', 'blocks', 'operands'], true)) {
            self::assertNull($module->instantiate()->exports->run());
        }
        $beyond = self::withMany($things, $most + 1);
        self::assertThrows(DecodeException::class, static fn () => Module::parse($beyond), $most);
    }

    public function testACountThatTheBytesCannotHoldIsRefused(): void
    {
        $huge = Binary::unsigned(0xffffffff);
        $modules = [self::withBody(Op::i32(0) . Op::BR_TABLE . $huge), self::withBody('', "\2$huge\x7f\2\x7f")];
        foreach (['type', 'import', 'function', 'table', 'global', 'export', 'element', 'code', 'data'] as $section) {
            $modules[] = Binary::module([$section => $huge]);
        }
        foreach ($modules as $bytes) {
            self::assertThrows(DecodeException::class, static fn () => Module::parse($bytes));
        }
    }

    public function testATableDoesNotGrowPastTheLimit(): void
    {
        $exports = Wat::exports('(table 1 funcref)
            (func (export "grow") (param i32) (result i32) (table.grow 0 (ref.null func) (local.get 0)))');
        self::assertSame([-1, -1, 1, -1], array_map($exports->grow(...), [-1, 1_000_000, 999_999, 1]));
    }

    public function testAFunctionBeyondTheCompilersLimitsTrapsWhenItIsCalled(): void
    {
        // Every quotient is needed, and has a check of its own.
        $divisions = str_repeat('local.get 0 local.get 1 i32.div_u local.get 1 i32.xor local.set 0 ', 100_000);
        $module = Wat::module("
            (func (export \"huge\") (param i32 i32) (result i32) $divisions local.get 0)
            (func (export \"one\") (result i32) (i32.const 1))");

        $trap = self::assertTraps('not compiled', static fn () => $module->instantiate()->exports->huge(1, 1));
        self::assertStringContainsString('too large', $trap->getMessage());
        self::assertSame(1, $module->instantiate()->exports->one());
    }

    public function testTheValuesThatInstructionsPassAreLimited(): void
    {
        $types = str_repeat('i32 ', 256);
        $function = '(func (result ' . $types . ') unreachable br_table ' . str_repeat('0 ', 800_000) . ')';

        $this->expectExceptionMessage('pass more values than the limit of 200000000');
        Wat::module($function);
    }

    /** @group children */
    public function testAModuleHasAtMost64MiB(): void
    {
        // A custom section of zeros has an empty name, and its header takes five bytes here.
        self::assertPrints('accepted refused', Wat::inChild('', '
            $size = (64 << 20) - 13;
            $bytes .= pack("C*", 0, $size | 0x80, $size >> 7 | 0x80, $size >> 14 | 0x80, $size >> 21);
            $bytes = str_pad($bytes, 64 << 20, "\0");
            Module::parse($bytes);
            echo "accepted ";
            try {
                Module::parse($bytes . "\0\1\0");
            } catch (Packed\DecodeException) {
                echo "refused";
            }', ['memory_limit' => -1]));
    }
}
