<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\{Php, Tracer};
use PHPUnit\Framework\TestCase;

/**
 * Another extension sees what it would see without the compiler, and the compiler stays on beside it.
 *
 * @group children
 */
final class HookTest extends TestCase
{
    private const HOOKED = 'another extension has hooked the function that it calls';
    private const SHIFT_LEFT = 6;

    private const PROGRAM = <<<'PHP'
        <?php
        use Packed\Compile;
        final class Point { public function __construct(public int $x) {} }
        #[Compile] function small(int $n) { return $n + 1; }
        #[Compile] function stamp(array $list, Point $point, int $n): DateTimeImmutable {
            for ($i = 0; $i < 3; $i++) { $n++; }
            return $n % 50 ? new DateTimeImmutable('@0') : throw new Exception();
        }
        #[Compile] function shifts($n) { return $n << 1; }
        #[Compile] function work($from, $to, $reader, $midway = null) {
            for ($i = $from, $sum = 0; $i < $to; $i++) {
                $sum += intdiv($i, 2);
                $sum += small($i);
                $sum += (new Point($i))->x;
                $sum += $reader->uint8();
                $sum += max($i, 5);
                $sum += unpack('C', chr($i & 255))[1];
                $sum += shifts($i);
                if ($i === 300 && $midway) { $midway(); }
            }
            return $sum;
        }
        $reader = new Packed\Reader(str_repeat('r', 1000));
        $sum = work(0, 400, $reader, isset($argv[1]) ? fn () => $argv[1]($argv[2]) : null) + work(400, 700, $reader);
        for ($n = 0; $n < 200; $n++) {
            try { stamp([1, 2], new Point(1), $n); } catch (Exception) {}
        }
        echo json_encode([$sum, tracer_log(), array_column(Compile::report(), null, 'function')]);
        PHP;

    /** Runs the program with and without the compiler. Gives the number of lines in the log, and the report. */
    private static function trace(array $hooks, array $mode = [], array $arguments = []): array
    {
        $run = function (array $ini) use ($hooks, $arguments) {
            $result = Stress::at(0, fn () => Php::run(self::PROGRAM, $ini + Tracer::settings($hooks), $arguments));
            self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
            return json_decode($result->stdout, true, flags: JSON_THROW_ON_ERROR);
        };
        $expected = $run(['packed.compile' => 0, 'packed.accelerate' => 0, 'opcache.jit' => 'disable'] + $mode);
        [$sum, $log, $report] = $run($mode);
        self::assertSame([$expected[0], $expected[1]], [$sum, $log]);
        return [substr_count($log, "\n"), $report];
    }

    /** The lines of work()'s calls that are left to the engine time and again, with their reasons. */
    private static function slowLines(array $report): array
    {
        self::assertSame([true, null], [$report['work']['compiled'], $report['work']['reason']]);
        $slow = array_filter($report['work']['slow'], fn (array $line) => $line['count'] > 100);
        $slow = array_intersect_key($slow, array_flip(range(12, 18)));
        return array_map(fn (array $line) => $line['reason'], $slow);
    }

    public static function observations(): iterable
    {
        $lines = ['intdiv' => 12, 'small' => 13, 'uint8' => 15, 'max' => 16, 'unpack' => 17];
        foreach (['no opcache', 'tracing JIT'] as $mode) {
            foreach ($lines as $function => $line) {
                yield "$function, $mode" => [$function, $line, Php::MODES[$mode]];
            }
        }
    }

    /** @dataProvider observations */
    public function testOnlyAnObservedCallIsReallyMade(string $function, int $line, array $mode): void
    {
        [$count, $report] = self::trace(['observe' => $function], $mode);
        self::assertSame([1400, [$line => self::HOOKED]], [$count, self::slowLines($report)]);
        self::assertTrue($report['small']['compiled']);
    }

    public function testAnObservedConstructorIsCalled(): void
    {
        self::assertSame([14 => self::HOOKED], self::slowLines(self::trace(['observe' => '__construct'])[1]));
    }

    public static function modes(): array
    {
        return Php::modes();
    }

    /** @dataProvider modes */
    public function testAnObservedFunctionShowsItsOwnArgumentsAndResult(array $mode): void
    {
        [$count, $report] = self::trace(['observe' => 'stamp'], $mode);
        self::assertSame([400, true, []], [$count, $report['stamp']['compiled'], self::slowLines($report)]);
    }

    public function testAnObserverOfEverythingSeesEachCallEnd(): void
    {
        $result = Php::run(self::PROGRAM, Tracer::settings(['observe' => '*']));
        $log = json_decode($result->stdout, flags: JSON_THROW_ON_ERROR)[1];
        foreach (['work' => 2, 'stamp' => 200, 'small' => 700] as $function => $count) {
            self::assertSame($count, preg_match_all("/^$function\\(.*\\) (gave|threw)/m", $log), $function);
        }
    }

    public static function lateHooks(): array
    {
        return [
            'an observed built-in function' => ['tracer_observe_now', 'intdiv', 12],
            'an observed inlined function' => ['tracer_observe_now', 'small', 13],
            'a replaced function' => ['tracer_replace_now', 'intdiv', 12],
            'a replaced function that we accelerate' => ['tracer_replace_now', 'unpack', 17],
        ];
    }

    /** @dataProvider lateHooks */
    public function testAHookThatIsAddedUnderMachineCodeSeesTheNextCall(string $how, string $name, int $line): void
    {
        [$count, $report] = self::trace(['observe' => 'nothing'], [], [$how, $name]);
        self::assertSame([399, [$line => self::HOOKED]], [$count, self::slowLines($report)]);
    }

    public function testAHookOnAllBuiltInFunctionsSeesThem(): void
    {
        [$count, $report] = self::trace(['internal' => 'intdiv']);
        self::assertSame([700, self::HOOKED], [$count, self::slowLines($report)[12]]);
        self::assertArrayNotHasKey(13, self::slowLines($report));
    }

    public function testOnlyAFunctionWithAHookedOpcodeRunsAsPhp(): void
    {
        [$count, $report] = self::trace(['opcode' => self::SHIFT_LEFT]);
        self::assertSame([700, [18 => 'it calls a function']], [$count, self::slowLines($report)]);
        self::assertSame('another extension has hooked one of its opcodes', $report['shifts']['reason']);
    }
}
