<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Services\FileTestCase;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;

/**
 * What ends or interrupts machine code from outside, and the limits of the process.
 *
 * @group children
 */
final class LimitTest extends FileTestCase
{
    /** Ends the output with whether each function was compiled, also after a fatal error. */
    private const PRELUDE = 'use Packed\Compile; register_shutdown_function(function () {'
        . ' echo "|", implode(",", array_map(fn ($row) => (int) $row["compiled"], Compile::report())); });';

    public static function modes(): array
    {
        return array_intersect_key(Php::modes(), ['no opcache' => true, 'tracing JIT' => true]);
    }

    public function testTheTimeLimitStopsAnEndlessLoop(): void
    {
        $result = Php::run(self::PRELUDE . <<<'PHP'
            #[Compile] function spin() { for ($i = 0; ; $i ^= 1) {} }
            spin();
            PHP, ['max_execution_time' => 1]);
        self::assertMatchesRegularExpression('/Maximum execution time of 1 second exceeded .* 1$/m', $result->stderr);
        self::assertSame(['|1', 255], [$result->stdout, $result->exitCode]);
    }

    /** @dataProvider modes */
    public function testSignalsReachEveryKindOfEndlessLoop(array $mode): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            #[Compile] function bare($n) { while ($n) { $n -= $n < PHP_INT_MAX ? 1 : 0; } }
            #[Compile] function counted($n) { for ($i = 0; $i < $n; $i++) {} }
            #[Compile] function nested($n) { for ($i = 0; $i < $n; $i++) { for ($j = 0; $j < 3; $j++) {} } }
            #[Compile] function jumping($n) { again: if ($n--) { goto again; } }
            #[Compile] function calling($n) { while ($n--) { mt_rand(); } }
            #[Compile] function polling($n) { global $stop; while ($n-- && !$stop) {} echo $stop ? 'seen ' : ''; }
            #[Compile] function branching($n) { if ($n) { branching($n >> 1); branching($n >> 1); } }

            pcntl_async_signals(true);
            pcntl_signal(SIGUSR1, function () use (&$name, &$stop) {
                $name === 'polling' ? $stop = true : throw new Exception("$name ");
            });
            $sender = proc_open([PHP_BINARY, '-n', '-r', '
                while ($id = fgets(STDIN)) { usleep(3000); exec("kill -USR1 $id"); }
            '], [['pipe', 'r']], $pipes);
            // In case a signal goes unnoticed.
            set_time_limit(60);
            foreach (['bare', 'counted', 'nested', 'jumping', 'calling', 'polling', 'branching'] as $name) {
                $name(200);
                try {
                    fwrite($pipes[0], getmypid() . "\n");
                    $name(PHP_INT_MAX);
                } catch (Exception $error) {
                    echo $error->getMessage();
                }
            }
            proc_close($sender);
            PHP, $mode);
        self::assertSame('bare counted nested jumping calling seen branching |1,1,1,1,1,1,1', $output);
    }

    public function testAClassThatADefaultLoadsSetsAVariable(): void
    {
        $this->file('late.php', '<?php class Late { const STEP = 1; } $name = "from the file";');
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            spl_autoload_register();
            #[Compile] function named($step = Late::STEP) { return $name ?? 'own'; }
            for ($i = 0; $i < 200; $i++) { named(1); }
            echo named(), ' ', named();
            PHP, ['include_path' => '.']);
        self::assertSame('from the file own|1', $output);
    }

    public function testAFunctionAtTheAddressOfADeadClosureRunsItsOwnCode(): void
    {
        $result = Php::runCounted(<<<'PHP'
            function plain($i) { return 7; }
            for ($closures = []; count($closures) < 20000;) { $closures[] = fn ($i) => ($i + 9) * ($i >> 1); }
            for ($k = 0; $k < 200; $k++) {
                eval("#[Packed\Compile] function f$k(\$all, \$s = 0) {"
                    . 'foreach ($all as $f) { $s += $f(1); } return $s; }');
                for ($i = 0; $i < 110; $i++) { "f$k"([$closures[$k * 100], ...($i < 10 ? ['plain'] : [])]); }
            }
            $closures = null;
            gc_mem_caches();
            for ($i = 0; $i < 15000; $i++) { eval('function ' . ($names[] = "g$i") . '($i) { return 7; }'); }
            echo json_encode(array_count_values(array_map(fn ($k) => "f$k"($names), range(0, 199))));
            PHP);
        self::assertSame('{"105000":200}', $result->stdout, $result->stderr);
    }

    public function testASignalAfterACallReleasesNoArgumentThatWasNotSent(): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            function two($first, $second) {}
            #[Compile] function send($text, $functions, $command) {
                foreach ($functions as $function) { two(1, $text); two(1, $function($command)); }
            }
            function holders($text) { ob_start(); debug_zval_dump($text); return ob_get_clean(); }

            pcntl_async_signals(true);
            pcntl_signal(SIGUSR1, fn () => throw new Exception('caught '));
            $copies = array_fill(0, 9, str_repeat('x', getmypid() % 2 + 9));
            $before = holders($copies[0]);
            try {
                send($copies[0], [...array_fill(0, 999, 'trim'), 'exec'], 'kill -USR1 ' . getmypid());
            } catch (Exception $error) {
                echo $error->getMessage();
                unset($error);
            }
            echo holders($copies[0]) === $before ? 'same ' : 'changed ';
            PHP, Php::MODES['no opcache']);
        self::assertSame('caught same |1,1', $output);
    }

    /** @dataProvider modes */
    public function testAMappedFileIsCutShortUnderALoop(array $mode): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            #[Compile] function elements($bytes, &$seen) {
                foreach (Packed\Uint8Array::view($bytes) as $byte) { $seen[$byte] = true; }
            }
            #[Compile] function fields($bytes, &$seen) {
                $rows = Packed\Layout::parse('struct Row { uint8_t a, b; };')->viewArray($bytes);
                for ($i = 0, $n = count($rows); $i < $n; $i++) { $seen[$rows[$i]->b] = true; }
            }
            #[Compile] function sums($bytes, &$seen) {
                for ($i = $sum = 0, $n = count($bytes); $i < $n; $i++) { $sum += $bytes->uint8($i); }
            }
            #[Compile] function reads($bytes, &$seen) {
                for ($reader = new Packed\Reader($bytes), $i = count($bytes); $i--;) { $seen[$reader->uint8()] = true; }
            }
            #[Compile] function writes($bytes, &$seen) {
                for ($i = 0, $n = count($bytes); $i < $n; $i++) { $bytes[$i] = 1; }
            }
            foreach (['elements', 'fields', 'sums', 'reads', 'writes'] as $name) {
                file_put_contents($name, str_repeat("\1", 1 << 17));
                $bytes = Buffer::map($name, true);
                $seen = [0 => false, 1 => true];
                $name($bytes, $seen);
                ftruncate(fopen($name, 'r+'), 1 << 16);
                for ($round = 0; $round < 2; $round++) {
                    try {
                        $name($bytes, $seen);
                    } catch (Packed\IoException) {
                        echo $seen[0] ? 'zero ' : "$name ";
                    }
                }
            }
            PHP, $mode);
        self::assertSame('elements elements fields fields sums sums reads reads writes writes |1,1,1,1,1', $output);
    }

    /** @dataProvider modes */
    public function testRecursionGoesAsDeepAsInPhp(array $mode): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            #[Compile] function down(int $n): int { return $n ? down($n - 1) + 1 : 0; }
            #[Compile] function even(int $n) { return $n ? odd($n - 1) : throw new Exception(); }
            function odd(int $n) { return even($n - 1); }
            function dive() {
                try { even(10000); } catch (Exception $error) { echo count($error->getTrace()) > 10000 ? '' : 'short'; }
                echo down(30000), ' ';
            }
            dive();
            (new Fiber('dive'))->start();
            ini_set('fiber.stack_size', '128K');
            $small = new Fiber(function () { Fiber::suspend(); dive(); });
            $small->start();
            ini_set('fiber.stack_size', '8M');
            $small->resume();
            PHP, $mode);
        self::assertSame('30000 30000 30000 |1,1,1', $output);
    }

    public function testRecursionFitsASmallStack(): void
    {
        $script = $this->file('script.php', '<?php ' . self::PRELUDE . <<<'PHP'
            #[Compile] function down(int $n): int { return $n ? down($n - 1) + 1 : 0; }
            echo down(100000);
            PHP);
        $command = 'ulimit -s 256 && ' . escapeshellarg(PHP_BINARY) . ' ' . escapeshellarg($script);
        // Whether there is room to compile depends on the size of the environment, and on sanitizers.
        self::assertMatchesRegularExpression('/^100000\|[01]$/', exec($command));
    }

    public function testRecursionThroughSideExitsFitsASmallStack(): void
    {
        $script = $this->file('script.php', <<<'PHP'
            <?php
            #[Packed\Compile] function down($n, $error) {
                if ($error) { try { throw $error; } catch (Exception) {} }
                for ($s = $i = 0; $i < 40; $i++) { if ($i === 20 && $n > 0) { $s += down($n - 1, $error) + 1; } }
                return $s;
            }
            for ($error = new Exception(), $i = 0; $i < 500; $i++) { down(3, $i % 10 ? null : $error); }
            echo down(20000, $error);
            PHP);
        $command = array_map(escapeshellarg(...), [PHP_BINARY, ...Php::options(Php::MODES['opcache']), $script]);
        self::assertSame('20000', exec('ulimit -s 256 && ' . implode(' ', $command)));
    }

    public static function gluttons(): array
    {
        return [
            'an array' => ['for ($list = []; ; $list[] = 1) {}'],
            'a string' => ['for ($text = ""; ; $text .= "0123456789abcdef") {}'],
            'recursion' => ['$text = str_repeat("a", 1 << 14); return eat() . $text;'],
        ];
    }

    /** @dataProvider gluttons */
    public function testTheMemoryLimitGivesTheOrdinaryError(string $body): void
    {
        $result = Php::runCounted(<<<PHP
            \$reserve = str_repeat(' ', 1 << 21);
            register_shutdown_function(function () {
                \$GLOBALS['reserve'] = null;
                echo sum(1000), json_encode(array_column(Packed\Compile::report(), 'compiled'));
            });
            #[Packed\Compile] function sum(\$n) { for (\$sum = 0; \$n; \$sum += \$n--) {} return \$sum; }
            #[Packed\Compile] function eat() {
                $body
            }
            ini_set('memory_limit', '8M');
            eat();
            PHP);
        self::assertMatchesRegularExpression('/^\s*Fatal error: Allowed memory size .* on line 8$/m', $result->stderr);
        self::assertSame(['500500[true,true]', 255], [$result->stdout, $result->exitCode]);
    }

    public static function endings(): array
    {
        return [
            'exit' => ['exit(3)'],
            'exit in a callee' => ['array_map(fn () => exit("bye "), [1])'],
            'exit in a fiber' => ['(new Fiber(fn () => work(0, 1)))->start()'],
            'an uncaught exception' => ['throw new Exception("uncaught")'],
            'a fatal error' => ['eval("function work() {}")'],
        ];
    }

    /** @dataProvider endings */
    public function testTheScriptEndsAsInPhp(string $ending): void
    {
        $script = $this->file('script.php', '<?php ' . self::PRELUDE . <<<PHP
            class Loud { function __construct(public \$name) {} function __destruct() { echo "~\$this->name "; } }
            #[Compile] function work(\$last, \$exits, ...\$rest) {
                \$local = new Loud('local');
                for (\$i = 0; ; \$i++) {
                    try { \$i === \$last && (\$exits ? exit(4) : $ending); }
                    finally { \$i < \$last || print 'finally '; }
                }
            }
            \$global = new Loud('global');
            work(200, 0, new Loud('argument'));
            PHP);
        $expected = Php::runFile($script, ['packed.compile' => 0]);
        self::assertEquals(
            new PhpResult(str_replace('|', '|1', $expected->stdout), $expected->stderr, $expected->exitCode),
            Php::runFile($script),
        );
    }

    /** @dataProvider modes */
    public function testMarkedFunctionsRunInEveryPhaseOfShutdown(array $mode): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            #[Compile] function sum($n) { for ($sum = 0; $n; $sum += $n--) {} return $sum; }
            #[Compile] class Late {
                public $context;
                function stream_open() { return true; }
                function stream_close() { fwrite(fopen('php://stdout', 'w'), ' close ' . sum(300)); }
                function __destruct() { $this->context || print ' destructor ' . sum(200); }
            }
            stream_wrapper_register('late', 'Late');
            $stream = fopen('late://', 'r', false, stream_context_create());
            $objects = [$object = new Late()];
            ob_start(#[Compile] fn ($text) => "$text output " . sum(100));
            sum(100);
            PHP, $mode);
        self::assertMatchesRegularExpression('/^\|[01],1 destructor 20100 output 5050 close 45150$/', $output);
    }

    public function testAPreloadedFunctionIsCompiled(): void
    {
        $library = $this->file('library.php', <<<'PHP'
            <?php
            #[Packed\Compile] function sum(int $n) { for ($sum = 0; $n; $sum += $n--) {} return $sum; }
            sum(1000);
            PHP);
        $ini = ['opcache.preload' => $library, 'opcache.preload_user' => posix_getpwuid(posix_geteuid())['name']];
        self::assertSame('5050|1', $this->outputOf(self::PRELUDE . 'echo sum(100);', $ini + Php::MODES['tracing JIT']));
    }

    public function testBothSidesOfAForkGoOnAndCompileMore(): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            #[Compile] function later($step) { for ($i = $sum = 0; $i < 1000; $i++) { $sum += $step; } return $sum; }
            #[Compile] function forking() {
                for ($i = $sum = 0; $i < 1000; $i++) {
                    $i === 500 && ($child = pcntl_fork()) && pcntl_waitpid($child, $status);
                    $sum += $i;
                }
                echo $sum, ' ', later($child ? 2 : 0.5);
            }
            forking();
            PHP);
        self::assertSame('499500 500|1,1499500 2000|1,1', $output);
    }

    public function testNoPageIsWritableAndExecutable(): void
    {
        $output = $this->outputOf(self::PRELUDE . <<<'PHP'
            #[Compile] function spin() { for ($i = 0; $i < 1000; $i++) {} }
            $before = substr_count(file_get_contents('/proc/self/maps'), ' rwx');
            spin();
            echo substr_count(file_get_contents('/proc/self/maps'), ' rwx') - $before;
            PHP);
        self::assertSame('0|1', $output);
    }

    public function testTheFileCacheKeepsEachSettingApart(): void
    {
        $script = $this->file('script.php', '<?php ' . self::PRELUDE . <<<'PHP'
            #[Compile] function sum(int $n) { for ($sum = 0; $n; $sum += $n--) {} return $sum; }
            echo sum(1000);
            PHP);
        $ini = ['opcache.file_cache' => $this->folder, 'opcache.validate_timestamps' => 0] + Php::MODES['opcache'];
        $run = fn (array $more) => Php::runFile($script, $more + $ini)->stdout;
        try {
            $outputs = [$run([]), $run(['packed.compile' => 0])];
            file_put_contents($script, 'not from the cache');
            array_push($outputs, $run([]), $run(['opcache.file_cache_only' => 1]), $run(['packed.compile' => 0]));
        } finally {
            exec('rm -r ' . escapeshellarg($this->folder) . '/*');
        }
        self::assertSame(['500500|1', '500500|', '500500|1', '500500|1', '500500|'], $outputs);
    }
}
