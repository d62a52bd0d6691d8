<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Tests\Support\HasFolder;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;
use Packed\Tests\Support\Server;

/**
 * PHP's own limits, settings and ways to end, and what lasts from one request to the next.
 *
 * @group children
 */
final class WorkerTest extends WasmTestCase
{
    use HasFolder;

    private const MODULE = '
        (import "env" "f" (func $f))
        (memory (export "memory") 1)
        (func (export "call") (call $f))
        (func (export "spin") (loop (br 0)))
        (func (export "wait") (result i32) (loop (br_if 0 (i32.eqz (i32.load (i32.const 0))))) (i32.load (i32.const 0)))
        (func $recurse (export "recurse") (call $recurse))
        (func $descend (export "descend") (call $f) (call $descend))
        (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
        (func (export "set") (param i32 i32) (i32.store (local.get 0) (local.get 1)))
        (func (export "one") (result i32) (i32.const 1))';

    /** `$new` makes an instance, and `$try` prints how a call ends. */
    private const PRELUDE = '
        $new = fn ($f = "time", ...$rest) => $module->instantiate(["env" => ["f" => $f]], ...$rest)->exports;
        $try = function (callable $call) {
            try {
                echo $call(), " ";
            } catch (Throwable $thrown) {
                echo $thrown instanceof Trap ? $thrown->kind : $thrown::class, " ";
            }
        };';

    public static function modes(): array
    {
        return Php::modes();
    }

    private static function child(string $code, array $ini = []): PhpResult
    {
        return Wat::inChild(self::MODULE, self::PRELUDE . $code, $ini + ['max_execution_time' => 60]);
    }

    public function testMaxExecutionTimeEndsALoopWithPhpsOwnError(): void
    {
        $result = self::child('
            register_shutdown_function(fn () => $try($new()->one(...)));
            $try($new()->spin(...));', ['max_execution_time' => 1]);

        self::assertSame(['1 ', 255], [$result->stdout, $result->exitCode]);
        self::assertMatchesRegularExpression('/^\s*Fatal error: Maximum execution time of 1 second/', $result->stderr);
        self::assertStringNotContainsString('Trap', $result->stderr);
    }

    public function testAnImportHasStackLeftAtTheDeepestPoint(): void
    {
        self::assertPrints('stack overflow stack overflow ', self::child('
            $descend = fn () => $try($new(fn () => opendir(' . var_export($this->folder, true) . '))->descend(...));
            $descend();
            ini_set("fiber.stack_size", "256K");
            (new Fiber($descend))->start();', ['open_basedir' => sys_get_temp_dir()]));
    }

    public function testGrowingCollectsTheInstancesThatAreGarbage(): void
    {
        self::assertPrints('20', self::child('
            $grow = function () use ($new) {
                $exports = $new(function () use (&$exports) {
                });
                return $exports->grow(480);
            };
            echo array_sum(array_map($grow, range(1, 20)));', ['memory_limit' => '128M']));
    }

    public function testAnImportMayDropTheLastReferenceToItsInstance(): void
    {
        self::assertPrints('1', self::child('
            $exports = $new(function () use (&$exports) {
                $exports = null;
            });
            echo iterator_apply(new ArrayIterator([1]), [&$exports, "call"]);'));
    }

    public function testARefusedCallLeavesTheResultOfWasiAlone(): void
    {
        self::assertPrints('refused timeout', Wat::inChild('
            (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
            (memory 20)
            (func (export "take") (param i32))
            (func (export "run") (loop (br_if 0 (i32.eqz (call $random (i32.const 0) (i32.const 1000000))))))', '
            $exports = $module->instantiate(timeout: 1.3, wasi: new Packed\Wasm\Wasi())->exports;
            pcntl_async_signals(true);
            pcntl_signal(SIGALRM, function () use ($exports) {
                try {
                    $exports->take(12345);
                } catch (Error) {
                    echo "refused ";
                }
            });
            pcntl_alarm(1);
            try {
                $exports->run();
            } catch (Trap $trap) {
                echo $trap->kind;
            }'));
    }

    public function testCallsOfLongLeafFunctionsDoNotPutOffTheTimeLimit(): void
    {
        $leaf = str_repeat('i32.const 12345 i32.mul i32.const 7 i32.rotl ', 5000);
        $calls = str_repeat('call $leaf ', 200);
        $result = Wat::inChild("
            (func \$leaf (param i32) (result i32) local.get 0 $leaf)
            (func (export \"spin\") (local i32) (loop local.get 0 $calls local.set 0 br 0))", '
            $module->instantiate()->exports->spin();', ['max_execution_time' => 1]);

        // PHP exits with 124 if it has to kill the process.
        self::assertSame(255, $result->exitCode);
    }

    public function testASignalHandlerRunsDuringALoop(): void
    {
        self::assertPrints('7 1 DomainException aborted ', self::child('
            pcntl_async_signals(true);
            $exports = $new();
            pcntl_signal(SIGALRM, fn () => $exports->memory->setInt32(0, 7));
            pcntl_alarm(1);
            $try($exports->wait(...));
            $try($exports->one(...));

            pcntl_signal(SIGALRM, fn () => throw new DomainException());
            pcntl_alarm(1);
            $try($exports->spin(...));
            $try($exports->one(...));'));
    }

    public function testEachCallHasItsOwnTimeout(): void
    {
        self::assertPrints('done', Wat::inChild('(func (export "count") (param i32)
            (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))', '
            $exports = $module->instantiate(timeout: 1.0)->exports;
            $exports->count(100000);
            usleep(1100000);
            $exports->count(100000);
            echo "done";'));
    }

    public function testAnImportMayExit(): void
    {
        $result = self::child('
            $exports = $new(fn () => exit(3));
            register_shutdown_function(fn () => [$try($exports->one(...)), $try($new()->one(...))]);
            $try($exports->call(...));');
        self::assertSame(['aborted 1 ', '', 3], [$result->stdout, $result->stderr, $result->exitCode]);
    }

    public function testAnImportMayEndInAFatalError(): void
    {
        $result = self::child('
            $exports = $new(fn () => str_repeat("x", 64 << 20));
            register_shutdown_function(fn () => [$try($exports->one(...)), $try($new()->one(...))]);
            $try($exports->call(...));', ['memory_limit' => '16M']);
        self::assertSame(['aborted 1 ', 255], [$result->stdout, $result->exitCode]);
        self::assertStringContainsString('Allowed memory size', $result->stderr);
    }

    public function testAScriptMayEndWhileAnImportIsSuspended(): void
    {
        self::assertPrints('end', self::child('
            $fiber = new Fiber($new(Fiber::suspend(...))->call(...));
            $fiber->start();
            echo "end";'));
    }

    public function testPagesCountAsPhpsMemory(): void
    {
        self::assertPrints('0 10 0', self::child('
            $before = memory_get_usage();
            $used = fn () => (int) round((memory_get_usage() - $before) / (1 << 20));
            $exports = $new();
            echo $used(), " ";
            $exports->grow(159);
            echo $used(), " ";
            unset($exports);
            echo $used();'));
    }

    public function testGrowthFailsAtMemoryLimit(): void
    {
        self::assertPrints('-1 1 -1 1 ', self::child('
            [$first, $second] = [$new(), $new()];
            $try(fn () => $first->grow(600));
            $try(fn () => $first->grow(320));
            $try(fn () => $second->grow(320));
            unset($first);
            $try(fn () => $second->grow(320));', ['memory_limit' => '32M']));
    }

    public function testAModuleThatStartsAboveMemoryLimitTraps(): void
    {
        self::assertPrints('out of memory', Wat::inChild('(memory 1000)', '
            try {
                $module->instantiate();
            } catch (Trap $trap) {
                echo $trap->kind;
            }', ['memory_limit' => '32M']));
    }

    public function testAddressesAbove2GiBWork(): void
    {
        self::assertPrints('1 5 out of bounds ', self::child('
            $exports = $new(maxMemory: 3 << 30);
            $try(fn () => $exports->grow(32768));
            $exports->set(0x8000fffc, 5);
            $try(fn () => $exports->memory->int32(0x8000fffc));
            $try(fn () => $exports->set(0x8000fffd, 5));', ['memory_limit' => -1]));
    }

    /** @dataProvider modes */
    public function testEndlessRecursionTrapsInASmallFiberAndThroughImports(array $mode): void
    {
        self::assertPrints(str_repeat('stack overflow ', 4) . '1 ', self::child('
            $work = function () use ($new, $try) {
                $try($new()->recurse(...));
                $exports = $new(function () use (&$exports) {
                    $exports->call();
                });
                $try($exports->call(...));
            };
            (new Fiber($work))->start();
            $work();
            $try($new()->one(...));', ['fiber.stack_size' => '256K', 'memory_limit' => -1] + $mode));
    }

    public function testAFunctionThatCouldNotBeCompiledInATinyFiberStillCanBeOutside(): void
    {
        // Since 8.3, PHP keeps 48 KiB of a fiber's stack for itself.
        $result = self::child('
            (new Fiber(fn () => $try($new()->one(...))))->start();
            $try($new()->one(...));', ['fiber.stack_size' => PHP_VERSION_ID < 80300 ? '32K' : '80K']);
        self::assertMatchesRegularExpression('/^(1|stack overflow|not compiled) 1 $/', $result->stdout);
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
    }

    /** @dataProvider modes */
    public function testAMarkedFunctionSeesWritesAndGrowth(array $mode): void
    {
        self::assertPrints('[44850,true]', self::child('
            #[Packed\Compile]
            function total(Packed\Buffer $memory, object $exports): int
            {
                for ($total = $i = 0; $i < 300; $i++) {
                    $exports->grow(1);
                    $last = count($memory) - 4;
                    $total += $memory->int32($last);
                    $exports->set($last, $i);
                    $total += $memory->int32($last);
                }
                return $total;
            }
            $exports = $new();
            echo json_encode([total($exports->memory, $exports), Packed\Compile::report()[0]["compiled"]]);', $mode));
    }

    public function testLoadingThrowsWhenTheCompilerIsOff(): void
    {
        file_put_contents("$this->folder/module.wasm", Wat::bytes(''));
        $result = Php::run('
            foreach (["load" => $argv[1], "parse" => file_get_contents($argv[1])] as $method => $argument) {
                try {
                    Packed\Wasm\Module::$method($argument);
                } catch (Packed\IoException $error) {
                    echo $error->getMessage(), "\n";
                }
            }', ['packed.compile' => 0], ["$this->folder/module.wasm"]);
        self::assertSame(2, substr_count($result->stdout, 'packed.compile'), $result->stdout . $result->stderr);
    }

    public function testLoadRespectsOpenBasedir(): void
    {
        $path = "$this->folder/module.wasm";
        file_put_contents($path, Wat::bytes(''));
        self::assertPrints('1 Packed\IoException ', self::child('
            $load = fn () => (int) is_object(@Module::load(' . var_export($path, true) . '));
            $try($load);
            ini_set("open_basedir", ' . var_export(__DIR__, true) . ');
            $try($load);'));
    }

    public function testManyModulesAndInstancesLeaveNothingBehind(): void
    {
        $result = self::child('
            $round = function () use ($bytes) {
                // A custom section makes each module new to the cache.
                static $count = 0;
                $bytes .= pack("CCCV", 0, 5, 0, $count++);
                $owner = new stdClass();
                $imports = ["env" => ["f" => fn () => throw new DomainException(get_class($owner))]];
                $owner->exports = Module::parse($bytes)->instantiate($imports, wasi: new Wasi(["name"]))->exports;
                $owner->exports->grow(1);
                $owner->exports->memory[70000] = 1;
                try {
                    $owner->exports->call();
                } catch (DomainException) {
                }
            };
            $measure = function (int $rounds) use ($round) {
                for ($i = 1; $i <= $rounds; $i++) {
                    $round();
                    $i % 20 === 0 && gc_collect_cycles();
                }
                return [memory_get_usage(), count(file("/proc/self/maps"))];
            };
            $before = $measure(200);
            echo json_encode(array_map(fn ($new, $old) => $new - $old, $measure(2000), $before));');

        self::assertSame('', $result->stderr);
        [$bytes, $mappings] = json_decode($result->stdout);
        self::assertLessThan(2000, $bytes);
        self::assertLessThan(100, $mappings);
    }

    public function testCodeLastsAcrossRequestsUntilTheFileChanges(): void
    {
        file_put_contents("$this->folder/index.php", '<?php
            $code = fn () => array_values(preg_grep("/ r-xp 0+ 00:00 0 *$/", file("/proc/self/maps")));
            $before = $code();
            $exports = Packed\Wasm\Module::load(__DIR__ . "/module.wasm")
                ->instantiate(["env" => ["f" => fn () => isset($_GET["fatal"]) ? str_repeat("x", 1 << 30) : exit]])
                ->exports;
            $_GET === [] || $exports->call();
            echo json_encode([$exports->answer(), $code() !== $before]);');
        // The second answer is whether the request mapped new machine code, which PCRE's would count as.
        $ini = ['pcre.jit' => 0, 'display_errors' => 0, 'memory_limit' => '64M'];
        $server = new Server("$this->folder/index.php", $ini, ['USE_ZEND_ALLOC=1']);

        foreach ([1, 2] as $answer) {
            $text = self::MODULE . "(func (export \"answer\") (result i32) (i32.const $answer))";
            file_put_contents("$this->folder/new.wasm", Wat::bytes($text));
            rename("$this->folder/new.wasm", "$this->folder/module.wasm");
            self::assertSame("[$answer,true]", $server->get());
            foreach (['exit', 'fatal'] as $end) {
                self::assertSame(['', "[$answer,false]"], [$server->get($end), $server->get()]);
            }
        }
    }
}
