<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * Which functions `packed.compile=all` compiles, and which it hands back.
 *
 * @group children
 */
final class TrialTest extends TestCase
{
    private static function verdicts(string $script, string $setting = 'all'): array
    {
        $result = Php::run($script . ' echo json_encode(Packed\Compile::report());', ['packed.compile' => $setting]);
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
        $report = json_decode($result->stdout, true, flags: JSON_THROW_ON_ERROR);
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
