<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Wasm\Exports;
use Packed\Wasm\Module;
use Packed\Wasm\Wasi;

/**
 * The module exports WASI's own functions again, so that a test can call them as a C library would.
 *
 * @group arm64
 */
final class WasiTest extends WasmTestCase
{
    private const SUCCESS = 0;
    private const BAD_DESCRIPTOR = 8;
    private const FAULT = 21;
    private const INVALID = 28;
    private const NOT_PERMITTED = 63;

    private const PARAMETERS = [
        'args_sizes_get' => 'i32 i32',
        'args_get' => 'i32 i32',
        'environ_sizes_get' => 'i32 i32',
        'environ_get' => 'i32 i32',
        'clock_res_get' => 'i32 i32',
        'clock_time_get' => 'i32 i64 i32',
        'random_get' => 'i32 i32',
        'fd_read' => 'i32 i32 i32 i32',
        'fd_write' => 'i32 i32 i32 i32',
        'fd_prestat_get' => 'i32 i32',
        'path_open' => 'i32 i32 i32 i32 i32 i64 i64 i32 i32',
        'path_unlink_file' => 'i32 i32 i32',
        'sock_accept' => 'i32 i32 i32',
        'proc_raise' => 'i32',
    ];

    private static function exports(?Wasi $wasi, array $imports = []): Exports
    {
        $text = '(func (export "proc_exit") (import "wasi_snapshot_preview1" "proc_exit") (param i32))';
        foreach (self::PARAMETERS as $name => $types) {
            $text .= "(func (export \"$name\") (import \"wasi_snapshot_preview1\" \"$name\")
                (param $types) (result i32))";
        }
        return Wat::exports($text . '(memory (export "memory") 1)', $imports, wasi: $wasi);
    }

    /** @return resource */
    private static function stream(string $contents = ''): mixed
    {
        $stream = fopen('php://memory', 'w+');
        fwrite($stream, $contents);
        rewind($stream);
        return $stream;
    }

    public function testArgumentsAndEnvironmentAreThoseGiven(): void
    {
        $exports = self::exports(new Wasi(['tool', '', 'é'], ['A' => 'b=c', 'EMPTY' => '']));
        $memory = $exports->memory;

        self::assertSame([0, 0], [$exports->args_sizes_get(0, 4), $exports->args_get(8, 100)]);
        self::assertSame([3, 9, 100, 105, 106], array_values(unpack('V5', $memory->toBytes())));
        self::assertSame("tool\0\0é\0", $memory->bytes(100, 9));

        self::assertSame([0, 0], [$exports->environ_sizes_get(0, 4), $exports->environ_get(8, 100)]);
        self::assertSame([2, 13, 100, 106], array_values(unpack('V4', $memory->toBytes())));
        self::assertSame("A=b=c\0EMPTY=\0", $memory->bytes(100, 13));
    }

    public function testNothingOfTheProcessShowsByDefault(): void
    {
        $exports = self::exports(new Wasi());
        $exports->memory->setBytes(0, str_repeat('x', 20) . pack('V2', 100, 5));
        $exports->args_sizes_get(0, 4);
        $exports->environ_sizes_get(8, 12);
        self::assertSame(self::SUCCESS, $exports->fd_read(0, 20, 1, 16));
        self::assertSame(str_repeat("\0", 20), $exports->memory->bytes(0, 20));

        $this->expectOutputString('');
        self::assertSame([self::SUCCESS, 5], [$exports->fd_write(1, 20, 1, 16), $exports->memory->int32(16)]);
    }

    public function testAWriteTakesAllPiecesAndAReadFillsTheFirst(): void
    {
        [$output, $errors] = [self::stream(), self::stream()];
        $exports = self::exports(new Wasi(stdin: self::stream('abcdefg'), stdout: $output, stderr: $errors));
        $memory = $exports->memory;
        $memory->setBytes(8, pack('V*', 200, 2, 0, 0, 100, 3));

        self::assertSame([0, 2], [$exports->fd_read(0, 8, 3, 0), $memory->int32(0)]);
        self::assertSame([0, 3], [$exports->fd_read(0, 16, 2, 0), $memory->int32(0)]);
        self::assertSame(['ab', 'cde'], [$memory->bytes(200, 2), $memory->bytes(100, 3)]);
        self::assertSame([0, 5], [$exports->fd_write(1, 8, 3, 0), $memory->int32(0)]);
        self::assertSame([0, 2], [$exports->fd_read(0, 24, 1, 0), $memory->int32(0)]);
        self::assertSame([0, 3], [$exports->fd_write(2, 24, 1, 0), $memory->int32(0)]);
        self::assertSame([0, 0], [$exports->fd_read(0, 8, 3, 0), $memory->int32(0)]);
        self::assertSame(['abcde', 'fge'], [stream_get_contents($output, -1, 0), stream_get_contents($errors, -1, 0)]);
    }

    public function testOnlyTheStandardStreamsExist(): void
    {
        $exports = self::exports(new Wasi(stdin: self::stream('a'), stdout: self::stream()));
        $answers = [
            $exports->fd_write(0, 8, 1, 0),
            $exports->fd_read(1, 8, 1, 0),
            $exports->fd_write(3, 8, 1, 0),
            $exports->fd_read(-1, 8, 1, 0),
            // The C library asks for folders until it gets this answer, and exits on any other.
            $exports->fd_prestat_get(3, 0),
        ];
        self::assertSame(array_fill(0, 5, self::BAD_DESCRIPTOR), $answers);
    }

    public function testAStreamThatWasClosedIsABadDescriptor(): void
    {
        $exports = self::exports(new Wasi(stdout: $output = self::stream()));
        $exports->memory->setBytes(8, pack('V2', 100, 3));
        fclose($output);
        self::assertSame(self::BAD_DESCRIPTOR, $exports->fd_write(1, 8, 1, 0));
    }

    public function testOtherCallsAreNotPermitted(): void
    {
        $exports = self::exports(new Wasi());
        $answers = [
            $exports->path_open(3, 0, 0, 1, 0, 0, 0, 0, 8),
            $exports->path_unlink_file(3, 0, 1),
            $exports->sock_accept(3, 0, 8),
            $exports->proc_raise(0),
        ];
        self::assertSame(array_fill(0, 4, self::NOT_PERMITTED), $answers);
    }

    public function testClocksAndRandomBytes(): void
    {
        $exports = self::exports(new Wasi());
        $memory = $exports->memory;
        self::assertSame([0, 0], [$exports->clock_time_get(1, 0, 0), $exports->clock_time_get(1, 0, 8)]);
        self::assertGreaterThanOrEqual($memory->int64(0), $memory->int64(8));
        self::assertSame([0, 0], [$exports->clock_time_get(0, 0, 0), $exports->clock_res_get(0, 8)]);
        self::assertEqualsWithDelta(time(), $memory->int64(0) / 1e9, 86400);
        self::assertGreaterThan(0, $memory->int64(8));
        self::assertSame(self::INVALID, $exports->clock_time_get(9, 0, 0));

        self::assertSame([0, 0], [$exports->random_get(100, 32), $exports->random_get(132, 32)]);
        self::assertNotSame($memory->bytes(100, 32), $memory->bytes(132, 32));
        self::assertSame([0, 0], [$memory[99], $memory[164]]);
    }

    public function testAnAddressOutsideTheMemoryIsAFault(): void
    {
        $exports = self::exports(new Wasi(['tool'], ['A' => 'b'], self::stream('abcdef'), $output = self::stream()));
        $end = self::PAGE;
        $exports->memory->setBytes(8, pack('V*', $end - 2, 3, 0xffffffff, 2, 0, 1));
        $answers = [
            $exports->args_sizes_get($end - 3, 0),
            $exports->args_sizes_get(0, -1),
            $exports->args_get($end - 3, 100),
            $exports->args_get(0, $end - 4),
            $exports->environ_get(0, -2),
            $exports->clock_time_get(0, 0, $end - 7),
            $exports->clock_res_get(0, $end - 7),
            $exports->random_get($end - 1, 2),
            $exports->random_get(1, -1),
            $exports->fd_write(1, 8, 1, 0),
            $exports->fd_write(1, 16, 1, 0),
            $exports->fd_write(1, $end - 7, 1, 0),
            $exports->fd_write(1, $end - 8, 0x20000001, 0),
            $exports->fd_read(0, 8, 1, 0),
            $exports->fd_read(0, 24, 1, $end - 3),
        ];
        self::assertSame(array_fill(0, count($answers), self::FAULT), $answers);
        self::assertSame(0, ftell($output));
    }

    public function testAModuleWithoutAMemoryGetsFaults(): void
    {
        $text = '(func (export "f") (import "wasi_snapshot_preview1" "random_get") (param i32 i32) (result i32))';
        self::assertSame(self::FAULT, Wat::exports($text, wasi: new Wasi())->f(0, 1));
    }

    public function testExitIsATrapWithTheStatus(): void
    {
        foreach ([0, 3] as $status) {
            $exports = self::exports(new Wasi());
            $trap = self::assertTraps('exit', static fn () => $exports->proc_exit($status));
            self::assertSame($status, $trap->getCode());
            self::assertDead(static fn () => $exports->random_get(0, 1));
        }
    }

    public function testAGivenImportComesBeforeWasis(): void
    {
        $exports = self::exports(new Wasi(), ['wasi_snapshot_preview1' => ['random_get' => static fn () => 99]]);
        self::assertSame([99, self::SUCCESS], [$exports->random_get(0, 1), $exports->args_sizes_get(0, 4)]);
    }

    public function testWasiIsNeverGivenUnasked(): void
    {
        self::assertThrows(\ValueError::class, static fn () => self::exports(null), 'wasi_snapshot_preview1', 'Wasi');
    }

    public function testAFunctionOfTheWrongTypeIsRefused(): void
    {
        $text = '(import "wasi_snapshot_preview1" "fd_write" (func (param f64)))';
        self::assertThrows(\ValueError::class, static fn () => Wat::exports($text, wasi: new Wasi()), 'fd_write');
    }

    public function testBadSettingsAreRefused(): void
    {
        self::assertThrows(\TypeError::class, static fn () => new Wasi([[]]), 'arguments');
        self::assertThrows(\ValueError::class, static fn () => new Wasi(["a\0b"]), 'arguments');
        self::assertThrows(\ValueError::class, static fn () => new Wasi([], ['A=B' => 'c']), 'environment');
        self::assertThrows(\TypeError::class, static fn () => new Wasi(stdout: 'php://output'), 'stdout');
    }

    /** With Debian's C library, whose start and stdio make calls of their own. */
    public function testACProgramRuns(): void
    {
        $bytes = Program::output(['clang', '--target=wasm32-wasi', '-O1', '-xc', '-', '-o', '-'], '
            #include <stdio.h>
            #include <stdlib.h>
            int main(int count, char **arguments) {
                double number;
                scanf("%lf", &number);
                printf("%s %s %.2f\n", arguments[1], getenv("WHO"), number / 4);
                fputs(fopen("file", "r") == NULL ? "no file" : "a file", stderr);
                return count + 5;
            }');
        [$output, $errors] = [self::stream(), self::stream()];
        $wasi = new Wasi(['tool', 'hello'], ['WHO' => 'world'], self::stream('10'), $output, $errors);
        $exports = Module::parse($bytes)->instantiate(wasi: $wasi)->exports;

        self::assertSame(7, self::assertTraps('exit', $exports->_start(...))->getCode());
        self::assertSame("hello world 2.50\n", stream_get_contents($output, -1, 0));
        self::assertSame('no file', stream_get_contents($errors, -1, 0));
    }
}
