<?php

declare(strict_types=1);

namespace Packed\Tests\Bench;

use Packed\Bench\Samples;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;
use PHPUnit\Framework\TestCase;

final class HarnessTest extends TestCase
{
    private const BENCH = __DIR__ . '/../../bench';

    public function testEveryCaseOfEverySuiteRunsAndAgrees(): void
    {
        $result = Php::runFile(self::BENCH . '/main.php', [], ['--rounds=1', '--json']);

        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        $entries = json_decode($result->stdout, true)['results'];
        $this->assertSameSize(glob(self::BENCH . '/suites/*.php'), array_unique(array_column($entries, 'suite')));
        foreach ($entries as $entry) {
            $names = array_column($entry['cases'], 'name');
            $this->assertContains('packed', $names);
            foreach ($entry['goals'] as $goal) {
                $this->assertContains($goal['case'], $names);
                $this->assertContains($goal['peer'], [null, ...$names]);
            }
            foreach ($entry['cases'] as $case) {
                if (isset($case['missing']) && preg_match('/^(Library|Compile)/', $entry['suite']) === 1) {
                    $this->assertMatchesRegularExpression("/^needs (Debian's|the mbstring)/", $case['missing']);
                } elseif ($case['name'] !== 'FFI' || extension_loaded('ffi')) {
                    $this->assertGreaterThan(0, $case['median'] ?? 0, json_encode($case));
                }
            }
        }
    }

    public function testAMillionInt32MeetTheirMemoryGoal(): void
    {
        $result = Php::runFile(self::BENCH . '/main.php', [], ['Int32Memory/packed', '--json']);

        $this->assertTrue(json_decode($result->stdout, true)['results'][0]['goals'][0]['met']);
    }

    public function testGoalsAreJudgedAgainstWhatWasMeasured(): void
    {
        $entry = json_decode(self::runFixtures('Agreeing', '--json')->stdout, true)['results'][0];

        $this->assertEqualsWithDelta([4, 8], array_column($entry['cases'], 'median'), 0.01);
        $this->assertSame([true, false, true, false, null], array_column($entry['goals'], 'met'));
    }

    public function testTheTableShowsMissingPeersAndMissedGoals(): void
    {
        $result = self::runFixtures('Agreeing');

        $this->assertSame(0, $result->exitCode);
        $this->assertMatchesRegularExpression('/absent +missing +needs the no_such extension/', $result->stdout);
        $this->assertStringContainsString('1.9x double: 2.00x, met', $result->stdout);
        $this->assertStringContainsString('2.1x double: 2.00x, MISSED', $result->stdout);
        $this->assertStringContainsString('1x absent: not measured', $result->stdout);
    }

    public function testAFaultStopsTheRunAndIsNamed(): void
    {
        $faults = [
            // These cases disagree only if their workers really differ in the setting and in the JIT mode.
            [['setting', '--jit=off'], 1, 'Faulty: checksums differ'],
            [['mode'], 1, 'Faulty: checksums differ'],
            [['crash'], 1, 'Faulty/crash failed: its worker exited'],
            [['--filter=nothing'], 2, 'no case matches the filter; the suites are Agreeing, Faulty'],
            [['--jit=maybe'], 2, "--jit takes on, off or both, 'maybe' given"],
            [['--rounds=0'], 2, "--rounds takes a positive integer, '0' given"],
            [['--fast'], 2, "unknown option '--fast'"],
        ];
        foreach ($faults as [$arguments, $exitCode, $message]) {
            $result = self::runFixtures(...$arguments);
            $this->assertStringContainsString($message, $result->stderr);
            $this->assertSame($exitCode, $result->exitCode);
        }
    }

    public function testStatistics(): void
    {
        require_once self::BENCH . '/autoload.php';
        $samples = new Samples([40.0, 10.0, 30.0, 20.0]);

        $this->assertSame([25.0, 10.0, 0.6], [$samples->median(), $samples->best(), $samples->spread()]);
        // The ratio of the two medians would be 5.
        $this->assertSame(2.0, (new Samples([2.0, 10.0, 20.0]))->ratioTo(new Samples([1.0, 2.0, 10.0])));
    }

    private static function runFixtures(string ...$arguments): PhpResult
    {
        $code = 'require $argv[1]; exit(Packed\Bench\Command::main(array_slice($argv, 3), $argv[2]));';
        return Php::run($code, [], [self::BENCH . '/autoload.php', __DIR__ . '/suites', ...$arguments]);
    }
}
