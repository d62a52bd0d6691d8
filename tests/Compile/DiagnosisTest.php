<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Services\FileTestCase;
use Packed\Tests\Support\Php;

/**
 * The counters, the map for perf and the limit to bisect with.
 *
 * @group children
 */
final class DiagnosisTest extends FileTestCase
{
    private const PROGRAM = <<<'PHP'
        #[Packed\Compile] function first($n) { for ($i = $sum = 0; $i < $n; $i++) { $sum += second($i); } return $sum; }
        #[Packed\Compile] function second($i) { return $i % 50 ? $i : PHP_INT_MAX; }
        #[Packed\Compile] function third($n) { for ($i = 0; $i < $n; $i++) {} }
        first(20000); third(200);
        PHP;

    public function testTheCountsAreTheSameInEveryRun(): void
    {
        $code = self::PROGRAM . 'echo json_encode(Packed\Compile::statistics());';
        $run = fn () => json_decode($this->outputOf($code), true);
        $statistics = $run();
        $times = array_flip(preg_grep('/Nanoseconds$/', array_keys($statistics)));
        self::assertSame(array_diff_key($statistics, $times), array_diff_key($run(), $times));
        self::assertSame([3, 32 << 20, 0, 0], [
            $statistics['functions'], $statistics['cacheLimit'], $statistics['failures'], $statistics['evictions'],
        ]);
        self::assertGreaterThan(1, min($statistics['compilations'], $statistics['sideExits'], $statistics['steps']));
        self::assertGreaterThan(3 * 4096, $statistics['cacheBytes']);
        self::assertCount(4, $times);
    }

    public static function limits(): array
    {
        return [
            ['0', '[false,false,false]'], ['1', '[true,false,false]'], ['2', '[true,true,false]'],
            ['', '[true,true,true]'],
        ];
    }

    /** @dataProvider limits */
    public function testOnlyTheFirstFunctionsAreCompiled(string $limit, string $expected): void
    {
        $code = self::PROGRAM . 'echo json_encode(array_column(Packed\Compile::report(), "compiled"));';
        self::assertSame($expected, self::withLimit($limit, fn () => $this->outputOf($code)));
    }

    public function testALimitThatIsNoNumberGetsAWarning(): void
    {
        $result = self::withLimit('ten', fn () => Php::run('', ['display_startup_errors' => 1]));
        self::assertStringContainsString('PACKED_COMPILE_LIMIT=ten is ignored', $result->stderr);
    }

    private static function withLimit(string $limit, callable $run): mixed
    {
        putenv("PACKED_COMPILE_LIMIT=$limit");
        try {
            return $run();
        } finally {
            putenv('PACKED_COMPILE_LIMIT');
        }
    }

    public function testThePerfMapNamesExecutablePages(): void
    {
        $script = $this->file("two\nlines.php", "<?php\n" . self::PROGRAM . <<<'PHP'
            $path = '/tmp/perf-' . getmypid() . '.map';
            echo json_encode([is_file($path) ? file($path) : [], file_get_contents('/proc/self/maps')]);
            is_file($path) && unlink($path);
            PHP);
        self::assertSame([], json_decode(Php::runFile($script)->stdout)[0]);

        [$lines, $pages] = json_decode(Php::runFile($script, ['packed.perf_map' => 1])->stdout);
        $pattern = '/^[0-9a-f]+ [0-9a-f]+ packed: \w+(, loop)? at .*two\\\\nlines.php:\d$/';
        self::assertSame($lines, preg_grep($pattern, $lines));
        self::assertStringContainsString('packed: third, loop at', end($lines));
        $start = hexdec(strtok(end($lines), ' '));
        preg_match_all('/^(\w+)-(\w+) r-x/m', $pages, $ranges, PREG_SET_ORDER);
        $holdsStart = fn ($range) => hexdec($range[1]) <= $start && $start < hexdec($range[2]);
        self::assertCount(1, array_filter($ranges, $holdsStart));
    }

    public function testThePerfMapFollowsNoLink(): void
    {
        $victim = $this->file('victim', '');
        $this->outputOf(
            'symlink(realpath("victim"), $path = "/tmp/perf-" . getmypid() . ".map");'
                . self::PROGRAM . 'unlink($path);',
            ['packed.perf_map' => 1],
        );
        self::assertSame('', file_get_contents($victim));
    }
}
