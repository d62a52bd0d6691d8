<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Compile\Generator\VectorLoops;
use Packed\Tests\Support\{Dice, Php, PhpResult};
use PHPUnit\Framework\TestCase;

/**
 * Vectorised loops must do exactly what plain PHP does. PACKED_COMPILE_CASES sets how many random ones each case tries.
 *
 * @group children
 * @group arm64
 */
final class VectorTest extends TestCase
{
    public static function settings(): iterable
    {
        yield 'when hot' => ['', 0, Php::MODES['no opcache']];
        yield 'after the optimiser' => ['', 1, Php::MODES['opcache']];
        yield 'with failing guards' => ['', 2, Php::MODES['no opcache']];
        yield 'at the lowest level of CPU' => ['baseline', 0, Php::MODES['opcache']];
    }

    /** @dataProvider settings */
    public function testRandomLoopsDoWhatPlainPhpDoes(string $level, int $stress, array $settings): void
    {
        $count = (int) (getenv('PACKED_COMPILE_CASES') ?: 30);
        $script = VectorLoops::script(Dice::named($this->dataName() . PHP_MINOR_VERSION), $count);
        $expected = Php::run($script, ['packed.compile' => 0] + $settings);
        $actual = self::atLevel($level, fn () => Stress::at($stress, fn () => Php::run($script, $settings)));

        self::assertSame([0, 0], [$expected->exitCode, $actual->exitCode], $expected->stderr . $actual->stderr);
        self::assertSame(explode("\n", $expected->stdout), explode("\n", $actual->stdout));
        [$verdicts, $failures] = json_decode($actual->stderr, true, flags: JSON_THROW_ON_ERROR);
        self::assertSame([], array_diff($failures, ['what it works on keeps changing']));
        if ($level === 'baseline' && php_uname('m') === 'x86_64' || self::lacksVectors()) {
            self::assertArrayNotHasKey('vectorised', $verdicts);
        } else {
            self::assertGreaterThan($count / 3, $verdicts['vectorised']);
        }
    }

    /** The number of rounds in a group is that for AVX2. */
    public static function loops(): iterable
    {
        $each = 'for ($i = 1; $i < $n; $i++)';
        yield 'a sum' => ['foreach ($ints as $x) { $t += $x; }', 16];
        yield 'a count' => ['foreach ($bytes as $x) { if ($x >= $k && $x < 200) { $t++; } }', 32];
        yield 'a product of bytes' => ["$each { \$t += \$bytes[\$i] * \$bytes[\$i - 1]; }", 16];
        yield 'a volume' => ["$each { \$ints[\$i] = \$bytes[\$i] * \$k >> 8; }", 16];
        yield 'a search' => ["$each { if (\$s[\$i] === 'z' && \$i > 150) { break; } }", 16];
        yield 'a scan' => ['for ($i = 0; $i < $n && $s[$i] !== "\n"; $i++) {} $t = $i;', 32];
        yield 'a key' => ["$each { \$text .= \$s[\$i] ^ 'key!'[\$i & 3]; }", 32];
        yield 'two appends' => ["$each { if (\$s[\$i] > 'm') { \$text .= '.'; } else { \$text .= \$s[\$i]; } }", 32];
        yield 'differences' => ['foreach ($bytes as $x) { $t += abs($x - $k); $k = $x; }', 16];
        yield 'a buffer' => ["$each { \$t ^= \$buffer->uint16(2 * \$i, Packed\\Endian::Big); }", 16];
        yield 'a property' => ["$each { \$box->total += \$bytes[\$i]; }", 32];
        yield 'floats' => ["$each { \$floats[\$i] = sqrt(\$floats[\$i]) * 0.5; }", 8];
        yield 'a sum of floats' => ['$t = 0.0; foreach ($floats as $x) { $t += $x; }', 'must keep its order'];
        yield 'a running sum' => ["$each { \$ints[\$i] = \$ints[\$i - 1] ^ \$i; }", 'what another has just written'];
        yield 'a table' => ["$each { \$t += \$ints[\$bytes[\$i]]; }", 'does not move by a constant step'];
        yield 'a call' => ["$each { \$t += crc32(\$s); }", 'calls a function'];
    }

    /** @dataProvider loops */
    public function testTheReportSaysWhatBecameOfALoop(string $loop, int|string $verdict): void
    {
        $script = 'class Box { public $total = 0; }
            #[Packed\Compile] function f($n, $k, $s, $bytes, $buffer, $ints, $floats, $box) {
                [$t, $text] = [0, ""];
                ' . $loop . '
                return [$t, $text, $box->total, $ints->sum(), $floats->sum()];
            }
            $s = str_repeat("the lazy dog ", 40);
            $bytes = Packed\Uint8Array::view($s);
            for ($i = 0; $i < 30; $i++) {
                $arrays = [Packed\Int32Array::from($bytes), Packed\Float64Array::from($bytes)];
                echo json_encode(f(250, 100, $s, $bytes, Packed\Buffer::wrap($s), ...$arrays, ...[new Box()]));
            }
            fwrite(STDERR, json_encode(Packed\Compile::report()[0]["loops"][4] ?? null));';
        $result = Php::run($script);
        self::assertSame(Php::run($script, ['packed.compile' => 0])->stdout, $result->stdout);
        ['lanes' => $lanes, 'reason' => $reason] = json_decode($result->stderr, true, flags: JSON_THROW_ON_ERROR);
        if (is_string($verdict) || self::lacksVectors()) {
            self::assertSame(1, $lanes);
            self::assertStringContainsString(self::lacksVectors() ? 'neither AVX2 nor NEON' : $verdict, $reason);
        } else {
            self::assertNull($reason);
            self::assertContains($lanes, php_uname('m') === 'x86_64' ? [$verdict] : [$verdict, $verdict / 2]);
        }
    }

    public function testALostPageStopsTheLoopAtItsFirstElement(): void
    {
        $script = '
            #[Packed\Compile] function copy_until($from, $to, $end) {
                for ($i = 0; $i < count($from); $i++) { if ($from[$i] === $end) { break; } $to[$i] = $from[$i] + 1; }
            }
            $path = tempnam(sys_get_temp_dir(), "packed");
            foreach ([null, 0, 2, 6, 34, 4094] as $offset) {
                foreach ([-1, 7] as $end) {
                    file_put_contents("$path.new", substr_replace(str_repeat("\1\0", 1 << 17), "\7", (1 << 16) - 2, 1));
                    rename("$path.new", $path);
                    $from = Packed\Int16Array::view(Packed\Buffer::map($path), $offset ?? 0);
                    $to = new Packed\Int16Array(count($from));
                    $offset === null || ftruncate(fopen($path, "r+"), 1 << 16);
                    try {
                        copy_until($from, $to, $end);
                        echo $from[0];
                    } catch (Throwable $error) {
                        echo $error::class;
                    }
                    echo " ", $to->sum(), "\n";
                }
            }
            unlink($path);
            fwrite(STDERR, json_encode(array_column(Packed\Compile::report()[0]["loops"], "reason")));';
        $result = Php::run($script);
        $expected = Php::run($script, ['packed.compile' => 0])->stdout;
        self::assertStringContainsString('IoException', $expected);
        self::assertSame($expected, $result->stdout);
        self::assertSame(self::lacksVectors(), $result->stderr !== '[null]', $result->stderr);
    }

    public function testATimeLimitStopsAVectorisedLoop(): void
    {
        $result = Php::run('
            #[Packed\Compile] function f($a, $n) { for ($i = 0; $i < $n; $i++) { $a[$i] = sqrt($a[$i]); } }
            set_time_limit(1);
            for ($a = new Packed\Float64Array(1 << 20);;) { f($a, count($a)); }');
        self::assertStringContainsString('Maximum execution time of 1 second exceeded', $result->stderr);
    }

    public function testALoopThatMayEndEarlySetsNoMemoryAside(): void
    {
        $result = Php::runCounted('
            #[Packed\Compile] function word($s, $i) {
                for ($word = ""; $i < strlen($s); $i++) { if ($s[$i] === " ") { break; } $word .= $s[$i]; }
                return $word;
            }
            $s = str_repeat(str_repeat("x", 99) . " ", 10000);
            $before = memory_get_usage();
            $words = array_map(fn ($i) => word($s, 100 * $i), range(0, 999));
            echo memory_get_usage() - $before;');
        self::assertThat((int) $result->stdout, self::logicalAnd(self::greaterThan(99000), self::lessThan(400000)));
    }

    public function testALoopWhoseInputRunsOutSetsLittleMemoryAside(): void
    {
        $result = Php::runCounted('
            #[Packed\Compile] function take($reader, $n) {
                $text = "";
                try {
                    for ($i = 0; $i < $n; $i++) { $text .= chr($reader->uint8() ^ 32); }
                } catch (Packed\EndOfDataException) {
                }
                return $text;
            }
            $take = fn ($n) => take(new Packed\Reader(str_repeat("x", 100)), $n);
            array_map($take, array_fill(0, 200, 100));
            $before = memory_get_usage();
            $texts = array_map($take, array_fill(0, 50, 0x7fffffff));
            echo memory_get_usage() - $before;');
        self::assertThat((int) $result->stdout, self::logicalAnd(self::greaterThan(5000), self::lessThan(200000)));
    }

    public function testALoopThatEndsAfterAFewRoundsStaysScalar(): void
    {
        $result = Php::run('
            #[Packed\Compile] function skip($s, $i, $n) {
                for (; $i < $n; $i++) { if ($s[$i] === " ") { break; } }
                return $i;
            }
            for ($s = str_repeat("word ", 500), $i = 0; $i < 2500; $i = skip($s, $i, 2500) + 1);
            echo implode(array_column(Packed\Compile::report()[0]["loops"], "reason"));');
        self::assertSame(!self::lacksVectors(), $result->stdout === 'it was seen to end after a few rounds');
    }

    public function testAPeriodicIndexWithAnOffsetIsCheckedBeforeItIsUsed(): void
    {
        $result = Php::run('
            #[Packed\Compile] function f($a, $key) {
                for ($s = $i = 0; $i < 500; $i++) { $s += $a[$i] ^ $key[($i & 3) + 4000000]; }
                return $s;
            }
            [$a, $key] = [new Packed\Uint8Array(500), new Packed\Int64Array(4000004)];
            for ($round = 0; $round < 200; $round++) { f($a, $key); }
            $key = new Packed\Int64Array(4);
            try { f($a, $key); } catch (Packed\BoundsException $e) { echo $e->getMessage(); }');
        self::assertSame('Index 4000000 is outside this Int64Array of 4 elements', $result->stdout);
    }

    public function testAFunctionWithTooManyVectorsIsCompiledWithoutThem(): void
    {
        $step = fn (int $j) => sprintf('$v = ($v ^ %d) & %d | %d;', 1000 + 7 * $j, 0xffffff - 64 * $j, 4096 * $j + 8);
        $result = Php::run('
            #[Packed\Compile] function f($a, $out) {
                for ($i = 0; $i < 500; $i++) { $v = $a[$i]; ' . implode(array_map($step, range(0, 50))) . '
                    $out[$i] = $v; }
            }
            [$a, $out] = [Packed\Int32Array::from(range(0, 499)), new Packed\Int32Array(500)];
            for ($round = 0; $round < 100; $round++) { f($a, $out); }
            echo json_encode(Packed\Compile::report()[0]["reason"]);');
        self::assertSame('null', $result->stdout);
    }

    public function testARareExitDoesNotUseUpAFunctionsVersions(): void
    {
        $result = Php::run('
            #[Packed\Compile] function f($a, $k) {
                for ($h = $i = 0; $i < count($a); $i++) { $h = ($h * 31 + $a[$i]) & 0xffffff; }
                return $k + $h > 0;
            }
            $a = new Packed\Uint8Array(150000);
            $a->fill(3);
            for ($round = 0; $round < 300; $round++) { f($a->window(0, 100), 1); }
            for ($round = 0; $round < 500; $round++) { f($a, PHP_INT_MAX); }
            echo Packed\Compile::statistics()["compilations"];');
        self::assertThat((int) $result->stdout, self::logicalAnd(self::greaterThan(0), self::lessThan(9)));
    }

    private static function lacksVectors(): bool
    {
        return php_uname('m') === 'x86_64' && !str_contains(file_get_contents('/proc/cpuinfo'), ' avx2');
    }

    private static function atLevel(string $level, callable $run): PhpResult
    {
        $setting = getenv('PACKED_CPU');
        putenv("PACKED_CPU=$level");
        try {
            return $run();
        } finally {
            putenv($setting === false ? 'PACKED_CPU' : "PACKED_CPU=$setting");
        }
    }
}
