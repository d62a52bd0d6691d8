<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use Packed\Tests\Support\Server;
use PHPUnit\Framework\TestCase;

/**
 * Which functions are compiled, and which are handed back, as users have it.
 *
 * @group children
 */
final class TrialTest extends TestCase
{
    private static function report(string $script, array $ini): array
    {
        $result = Stress::at(null, fn () => Php::run($script . ' echo json_encode(Packed\Compile::report());', $ini));
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
        return json_decode($result->stdout, true, flags: JSON_THROW_ON_ERROR);
    }

    private static function verdicts(string $script, string $setting = 'all', array $ini = []): array
    {
        $report = self::report($script, ['packed.compile' => $setting] + $ini);
        return array_combine(
            array_column($report, 'function'),
            array_map(fn (array $entry) => $entry['reason'] ?? $entry['compiled'], $report),
        );
    }

    public function testALoopIsCompiledWithWhatItCalls(): void
    {
        $script = '
            function byte($s, $i) { return ord($s[$i & 3]); }
            function sum($s, $n) { for ($t = $i = 0; $i < $n; $i++) { $t += byte($s, $i); } return $t; }
            function loopless() {}
            sum("abcd", %d);
            for ($i = 0; $i < 1000; $i++) { loopless(); }';
        self::assertSame(['sum' => true, 'byte' => true], self::verdicts(sprintf($script, 2000000)));
        self::assertSame([], self::verdicts(sprintf($script, 2000000), 'marked'));
    }

    public function testAFunctionThatOnlyFallsBackIsHandedBack(): void
    {
        $script = '
            function seed() { for ($i = 0; $i < 500000; $i++) { dechex($i); mt_getrandmax(); gc_enabled(); } }
            seed();';
        self::assertSame(['seed' => 'it does not gain'], self::verdicts($script));
    }

    public function testOneAttributeCoversWhatTheFunctionCalls(): void
    {
        $script = '
            function byte($s, $i) { return ord($s[$i & 3]); }
            #[Packed\Compile] function sum($s) { for ($t = $i = 0; $i < 9999; $i++) { $t += byte($s, $i); } }
            sum("abcd");';
        self::assertSame(['sum' => true, 'byte' => true], self::verdicts($script, 'marked'));
    }

    public function testAMarkedFunctionThatDoesNotGainIsHandedBack(): void
    {
        $script = '
            #[Packed\Compile] function tiny($n) { return $n + 1; }
            #[Packed\Compile] function loud() { for ($i = 0; $i < 500000; $i++) { echo ""; $GLOBALS["a"] = $i; } }
            for ($i = 0; $i < 1000; $i++) { tiny($i); }
            loud();';
        self::assertSame(
            ['loud' => 'it does not gain', 'tiny' => 'it is too small to gain, except within a compiled caller'],
            self::verdicts($script, 'marked'),
        );
    }

    public function testALoopThatLosesDoesNotSpoilOneThatGains(): void
    {
        $script = '
            #[Packed\Compile] function both() {
                for ($t = $i = 0; $i < 999999; $i++) { $t ^= $i * 3; }
                for ($i = 0; $i < 200; $i++) { $GLOBALS["a"] = $GLOBALS["b"] = $i; }
            }
            both(); both();';
        self::assertSame(['both' => true], self::verdicts($script, 'marked'));
    }

    public function testAClosureThatLosesEndsItsCallInMachineCodeAndNotBySteps(): void
    {
        $loop = '{ for ($i = 0; $i < 99999; $i++) { $GLOBALS["a"] = $i; } }';
        [$entry] = self::report("(#[Packed\\Compile] function () $loop)();", []);
        self::assertSame([true, 'it does not gain'], [$entry['compiled'], $entry['reason']]);
    }

    public function testAShortLoopRestsUntilItsInputGrows(): void
    {
        $path = tempnam(sys_get_temp_dir(), 'packed');
        file_put_contents($path, '<?php
            #[Packed\Compile] function sum($n) { for ($t = $i = 0; $i < $n; $i++) { $t += $i; } return $t; }
            echo sum((int) $_GET["n"]), " ", Packed\Compile::report()[0]["reason"] ?? "compiled";');
        $ini = ['packed.compile' => 'marked', 'opcache.enable_cli' => 1, 'opcache.file_update_protection' => 0];
        $server = Stress::at(null, fn () => new Server($path, $ini));
        $ask = fn (int $n) => array_slice(array_map(fn () => $server->get("n=$n"), range(1, 120)), -30);
        [$small, $large] = [$ask(20), $ask(100000)];
        unlink($path);
        self::assertContains('190 it gains less in a request than its first call costs', $small);
        self::assertSame(['4999950000 compiled'], array_unique($large));
    }

    public function testNestedCallsOfSeveralClassesDoNotMultiply(): void
    {
        $script = implode(array_map(fn ($n) => "class C$n { function f(\$n) { return \$n + $n; } }", range(0, 5))) . '
            #[Packed\Compile] function nest($all) {
                for ($t = $i = 0; $i < 9999; $i++) { $a = $all[$i % 6]; $t ^= $a->f($a->f($a->f($a->f($a->f($i))))); }
            }
            nest([new C0(), new C1(), new C2(), new C3(), new C4(), new C5()]);
            echo Packed\Compile::report()[0]["reason"] ?? "compiled";';
        self::assertSame('compiled', Php::run($script)->stdout);
    }

    public function testACallThatTheAcceleratorHasRewrittenIsInlineCode(): void
    {
        $report = self::report('
            function word($s, $i) { $v = unpack("Ni", substr($s, $i, 4)); return $v["i"]; }
            function sum($s) { for ($t = $i = 0; $i < 99999; $i++) { $t += word($s, $i & 3) + unpack("n", $s)[1]; } }
            sum("abcdefgh");', ['packed.compile' => 'all', 'packed.accelerate' => 1]);
        self::assertSame([true, true], array_column($report, 'compiled'));
        self::assertLessThan(100, array_sum(array_column(array_merge(...array_column($report, 'slow')), 'count')));
    }

    public function testOnlyFilesUnderTheGivenFoldersAreTried(): void
    {
        $loop = '{ for ($t = $i = 0; $i < 99999; $i++) { $t += $i; } return $t; }';
        $script = "function own() $loop eval('function made() $loop'); own(); made();";
        $with = fn (string ...$folders) => self::verdicts($script, 'all', [
            'packed.compile_paths' => implode(PATH_SEPARATOR, $folders),
        ]);
        self::assertSame(['own' => true, 'made' => true], $with(__DIR__, sys_get_temp_dir() . '/'));
        self::assertSame([], $with(__DIR__, substr(sys_get_temp_dir(), 0, -1)));
    }

    public function testSlowLinesAreRankedByCost(): void
    {
        [$entry] = self::report('#[Packed\Compile] function work($list) { for ($t = $i = 0; $i < 9999; $i++) {
            if ($i % 3 === 0) { $GLOBALS["a"] = $i; }
            $t += $list[$i & 1];
            for ($j = 0; $j < 99; $j++) { $t ^= $j * $i; }
        } return $t; } work(new ArrayObject([1, 2]));', []);
        self::assertSame([3, 2], array_slice(array_keys($entry['slow']), 0, 2));
        self::assertGreaterThan($entry['slow'][2]['cost'], $entry['slow'][3]['cost']);
        self::assertStringContainsString('FETCH_DIM_R on ArrayObject', $entry['slow'][3]['reason']);
    }

    public function testRecursionWithoutALoopEndsAtTheTimeLimit(): void
    {
        $result = Php::run('
            #[Packed\Compile] function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); }
            set_time_limit(1);
            fib(80);
        ');
        self::assertStringContainsString('Maximum execution time', $result->stdout . $result->stderr);
    }
}
