<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Buffer;
use Packed\DecodeException;
use Packed\IoException;
use Packed\Tests\Support\HasFolder;
use Packed\Tests\Wasm\Generator\Binary;
use Packed\Wasm\Exports;
use Packed\Wasm\Instance;
use Packed\Wasm\Module;

/** @group arm64 */
final class ModuleTest extends WasmTestCase
{
    use HasFolder;

    private static function answering(int $answer): string
    {
        return Wat::bytes("(func (export \"answer\") (result i32) (i32.const $answer))");
    }

    public function testParsesAStringOrABufferAndKeepsACopy(): void
    {
        $buffer = Buffer::fromBytes(self::answering(42));
        $modules = [Module::parse(self::answering(42)), Module::parse($buffer)];
        $buffer->setBytes(0, str_repeat("\xff", count($buffer)));
        $buffer->close();
        foreach ($modules as $module) {
            self::assertSame(42, $module->instantiate()->exports->answer());
        }
    }

    public function testListsImportsAndExportsInTheirOrder(): void
    {
        $module = Wat::module('
            (import "env" "log" (func $log (param i32 f64) (result i64)))
            (import "other" "base" (global i32))
            (memory (export "memory") 1 2)
            (table (export "table") 3 funcref)
            (global (export "count") (mut f32) (f32.const 0))
            (export "é" (func $log))');

        self::assertSame(['env', 'other'], array_column($module->imports(), 'module'));
        self::assertSame(['log' => 'function', 'base' => 'global'], array_column($module->imports(), 'kind', 'name'));
        self::assertSame(
            ['memory' => 'memory', 'table' => 'table', 'count' => 'global', 'é' => 'function'],
            array_column($module->exports(), 'kind', 'name'),
        );
        self::assertSame(['(i32, f64) -> i64', 'i32'], array_column($module->imports(), 'type'));
        self::assertSame([[], []], [Wat::module('')->imports(), Wat::module('')->exports()]);
    }

    public function testInstancesShareNothingAndOutliveTheirModule(): void
    {
        $module = Wat::module('
            (memory 1)
            (global $count (mut i32) (i32.const 0))
            (func (export "next") (result i32 i32)
                (global.set $count (i32.add (global.get $count) (i32.const 1)))
                (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 10)))
                (global.get $count) (i32.load (i32.const 0)))');
        [$first, $second] = [$module->instantiate()->exports, $module->instantiate()->exports];
        unset($module);

        self::assertSame([[1, 10], [2, 20], [1, 10]], [$first->next(), $first->next(), $second->next()]);
    }

    public function testInstantiatingRunsTheStartFunctionAndThenInitializeButNotStart(): void
    {
        $steps = [];
        $step = static function (int $number) use (&$steps): void {
            $steps[] = $number;
        };
        $exports = Wat::exports('
            (import "env" "step" (func $step (param i32)))
            (func $start (call $step (i32.const 1)))
            (start $start)
            (func (export "_initialize") (call $step (i32.const 2)))
            (func (export "_start") (call $step (i32.const 3)))', ['env' => ['step' => $step]]);

        self::assertSame([1, 2], $steps);
        $exports->_initialize();
        self::assertSame([1, 2], $steps);
    }

    public function testLoadNoticesAReplacedFileAndOldInstancesGoOn(): void
    {
        $path = "$this->folder/answer.wasm";
        $instances = [];
        foreach ([1, 2, 3] as $answer) {
            file_put_contents("$path.new", self::answering($answer));
            rename("$path.new", $path);
            $instances[] = Module::load($path)->instantiate()->exports;
        }
        unlink($path);

        self::assertSame([1, 2, 3], array_map(static fn (Exports $exports) => $exports->answer(), $instances));
        self::assertThrows(IoException::class, static fn () => Module::load($path), $path);
    }

    public function testLoadNoticesAFileThatWasWrittenInPlace(): void
    {
        $path = "$this->folder/answer.wasm";
        foreach ([1, 2] as $answer) {
            file_put_contents($path, self::answering($answer));
            touch($path, 1_000_000 + $answer);
            self::assertSame($answer, Module::load($path)->instantiate()->exports->answer());
        }
    }

    public function testLoadRefusesWhatIsNoModule(): void
    {
        self::assertThrows(IoException::class, fn () => Module::load($this->folder), $this->folder);
        self::assertThrows(\ValueError::class, static fn () => Module::load("a\0b"));
        foreach (['empty' => '', 'text' => '(module)'] as $name => $contents) {
            file_put_contents("$this->folder/$name", $contents);
            self::assertThrows(DecodeException::class, fn () => Module::load("$this->folder/$name"));
        }
    }

    public function testRefusesAModuleThatIsCutShort(): void
    {
        $bytes = self::answering(42);
        $accepted = [];
        for ($length = 0; $length < strlen($bytes); $length++) {
            try {
                Module::parse(substr($bytes, 0, $length));
                $accepted[] = $length;
            } catch (DecodeException) {
            }
        }
        // The header alone is a module, and so is the header with the types.
        self::assertSame([8, 15], $accepted);
    }

    public function testRefusesAnInvalidFunctionThoughNothingCallsIt(): void
    {
        $bytes = Wat::bytes('(func) (func (result i32) (i64.const 1))', '--no-check');
        self::assertThrows(DecodeException::class, static fn () => Module::parse($bytes), 'i32', 'i64');
    }

    public static function laterFeatures(): array
    {
        return [
            'a vector type' => ['SIMD', '(func (param v128))'],
            'a vector local' => ['SIMD', '(func (local v128))'],
            'a vector constant' => ['SIMD', '(global v128 (v128.const i64x2 0 0))'],
            'a vector instruction' => ['SIMD', '(func (drop (i32x4.splat (i32.const 0))))'],
            'a shared memory' => ['threads', '(memory 1 1 shared)'],
            'an atomic load' => ['threads', '(memory 1) (func (drop (i32.atomic.load (i32.const 0))))'],
            'a tag' => ['exception', '(tag)'],
            'an imported tag' => ['exception', '(import "env" "tag" (tag))'],
            'try' => ['exception', '(func (try (do) (catch_all)))'],
            'return_call' => ['tail call', '(func (return_call 0))'],
            'a struct' => ['GC', '(type (struct (field i32)))'],
            'an array' => ['GC', '(type (array i32))'],
            'a 64-bit memory' => ['memory64', '(memory i64 1)'],
            'two memories' => ['multiple memories', '(memory 1) (memory 1)'],
            'a second memory beside an import' => ['multiple memories', '(import "env" "m" (memory 1)) (memory 1)'],
        ];
    }

    /** @dataProvider laterFeatures */
    public function testRefusesALaterFeatureByName(string $feature, string $text): void
    {
        $bytes = Wat::bytes($text, '--enable-all');
        self::assertThrows(DecodeException::class, static fn () => Module::parse($bytes), $feature);
    }

    public function testRefusesAComponentByName(): void
    {
        self::assertThrows(DecodeException::class, static fn () => Module::parse("\0asm\x0d\0\1\0"), 'component');
    }

    public function testObjectsCannotBeMadeCopiedOrStoredInOtherWays(): void
    {
        $module = Module::parse(Binary::HEADER);
        $instance = $module->instantiate();
        self::assertInstanceOf(Instance::class, $instance);
        self::assertThrows(\Error::class, static fn () => $instance->exports = $module->instantiate()->exports);
        foreach ([$module, $instance, $instance->exports] as $object) {
            $class = new \ReflectionClass($object);
            self::assertThrows(\Error::class, static fn () => new $object());
            self::assertThrows(\ReflectionException::class, $class->newInstanceWithoutConstructor(...));
            self::assertThrows(\Error::class, static fn () => clone $object);
            self::assertThrows(\Exception::class, static fn () => serialize($object), 'not allowed');
            self::assertStringContainsString($class->name, print_r($object, true));
        }
    }
}
