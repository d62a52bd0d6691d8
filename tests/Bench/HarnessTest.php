<?php

declare(strict_types=1);

namespace Packed\Tests\Bench;

use Packed\Bench\Bulk;
use Packed\Bench\Catalog;
use Packed\Bench\Results;
use Packed\Bench\Samples;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;
use PHPUnit\Framework\TestCase;

/** @group children */
final class HarnessTest extends TestCase
{
    private const BENCH = __DIR__ . '/../../bench';

    /** @group benchmarks */
    public function testEveryCaseOfEverySuiteRunsAndAgrees(): void
    {
        require_once self::BENCH . '/autoload.php';
        $filters = array_map(static fn ($name) => "$name/", array_keys(Catalog::ofFolder(self::BENCH . '/suites')));
        // These take long to build their data or have many cases, so they run in one mode.
        $large = preg_grep('/^(Bulk|Scale|StreamPcap|Marked|Vector|Library|Idiom|Request|Arrow|IntMap)/', $filters);
        $entries = [...$this->runOnce(...array_diff($filters, $large)), ...$this->runOnce('--jit=on', ...$large)];

        $this->assertSameSize($filters, array_unique(array_column($entries, 'suite')));
        foreach ($entries as $entry) {
            $names = array_column($entry['cases'], 'name');
            $this->assertContains('packed', $names);
            foreach ($entry['goals'] as $goal) {
                $this->assertContains($goal['case'], $names);
                $this->assertContains($goal['peer'], [null, ...$names]);
            }
            foreach ($entry['cases'] as $case) {
                if (isset($case['missing']) && preg_match('/^(LibraryPackage|RequestFirst)/', $entry['suite']) === 1) {
                    $this->assertStringStartsWith('needs Composer', $case['missing']);
                    $this->assertEmpty(getenv('PACKED_HAS_PACKAGIST'), $case['missing']);
                } elseif (isset($case['missing']) && preg_match('/^(Library|Compile|MarkedNo)/', $entry['suite'])) {
                    $this->assertMatchesRegularExpression("/^needs (Debian's|the mbstring)/", $case['missing']);
                } elseif (isset($case['missing']) && $case['name'] === 'NumPy' && !getenv('PACKED_PYTHON')) {
                    $this->assertStringStartsWith('needs NumPy 2', $case['missing']);
                } elseif (isset($case['missing']) && $case['name'] === 'Numba') {
                    $this->assertStringStartsWith('needs Numba', $case['missing']);
                } elseif (isset($case['missing']) && preg_match('/^(pyarrow|DuckDB|batches)$/', $case['name'])) {
                    $this->assertStringStartsWith('needs pyarrow', $case['missing']);
                    $this->assertEmpty(getenv('PACKED_ARROW_PYTHON'), $case['missing']);
                } elseif ($case['name'] === 'ext-encoding' && !extension_loaded('encoding')) {
                    $this->assertSame('needs the encoding extension', $case['missing']);
                } elseif ($case['name'] === 'php-msgpack' && !extension_loaded('msgpack')) {
                    $this->assertSame('needs the msgpack extension', $case['missing']);
                } elseif ($case['name'] === 'apcu_fetch()' && !extension_loaded('apcu')) {
                    $this->assertSame('needs the apcu extension', $case['missing']);
                } elseif (preg_match('/^(FFI$|memcpy)/', $case['name']) === 1 && !extension_loaded('ffi')) {
                    $this->assertSame('needs the ffi extension', $case['missing']);
                } else {
                    $this->assertGreaterThan(0, $case['median'] ?? 0, json_encode($case));
                }
            }
        }
    }

    /** @group ffi */
    public function testFfiIsThereForTheCasesThatNeedIt(): void
    {
        $cases = array_merge(...array_column($this->runOnce('--jit=on', 'Int32Read'), 'cases'));

        $this->assertGreaterThan(0, array_column($cases, 'median', 'name')['FFI'] ?? 0);
    }

    /** @group benchmarks */
    public function testTheSummaryIsOneSmallTable(): void
    {
        $result = Php::runFile(self::BENCH . '/summary.php');

        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        $this->assertMatchesRegularExpression('/^packed +[\d.]+ +4\.0 +[\d.]+ +28\.\d$/m', $result->stdout);
        // A case that was renamed would leave one more gap.
        $this->assertSame(extension_loaded('ffi') ? 4 : 8, preg_match_all('/ -(?= |$)/m', $result->stdout));
        $this->assertLessThan(20, substr_count($result->stdout, "\n"));
    }

    public function testAMillionInt32MeetTheirMemoryGoal(): void
    {
        $result = Php::runFile(self::BENCH . '/main.php', [], ['Int32Memory/packed', '--json']);

        $this->assertTrue(json_decode($result->stdout, true)['results'][0]['goals'][0]['met']);
    }

    public function testAPythonThatIsNotThereIsAMissingPeer(): void
    {
        $code = 'putenv("PACKED_PYTHON=no-such-python"); require $argv[1];'
            . 'exit(Packed\Bench\Command::main(["ScaleSumSmall", "--rounds=1", "--jit=off"], $argv[2]));';
        $result = Php::run($code, [], [self::BENCH . '/autoload.php', self::BENCH . '/suites']);

        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        $this->assertMatchesRegularExpression('/NumPy +missing +needs NumPy 2.* no-such-python/', $result->stdout);
    }

    public function testTheCopyOfAPhpArrayIsARealOne(): void
    {
        require_once self::BENCH . '/autoload.php';
        $values = range(1, 10_000);
        $before = memory_get_usage();
        $copy = Bulk::separate($values);

        $this->assertGreaterThanOrEqual(16 * 10_000, memory_get_usage() - $before);
        $this->assertSame($values, $copy);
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
        // A slow case is compared within the rounds that it took part in.
        $this->assertSame(3.0, (new Samples([2 => 30.0]))->ratioTo(new Samples([1.0, 2.0, 10.0])));
    }

    public function testThereIsNoRatioToACostOfZero(): void
    {
        require_once self::BENCH . '/autoload.php';
        $results = new Results(null);
        $results->add('packed', 1, 0.0);
        $results->add('peer', 1, 2.0);

        $this->assertSame([null, null], [$results->ratio('packed'), $results->ratio('peer')]);
        $this->assertSame(0.0, $results->ratio('packed', 'peer'));
    }

    private function runOnce(string ...$arguments): array
    {
        putenv('PACKED_BENCH_PRODUCTS=20000');
        $result = Php::runFile(self::BENCH . '/main.php', [], ['--rounds=1', '--json', ...$arguments]);

        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        return json_decode($result->stdout, true)['results'];
    }

    private static function runFixtures(string ...$arguments): PhpResult
    {
        $code = 'require $argv[1]; exit(Packed\Bench\Command::main(array_slice($argv, 3), $argv[2]));';
        return Php::run($code, [], [self::BENCH . '/autoload.php', __DIR__ . '/suites', ...$arguments]);
    }
}
