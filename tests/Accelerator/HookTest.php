<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\{Php, Tracer};
use PHPUnit\Framework\TestCase;

/**
 * Another extension sees what it would see without the accelerator, and what it does not hook stays rewritten.
 *
 * @group children
 */
final class HookTest extends TestCase
{
    /** How often one round of the sites calls each function. */
    private const CALLS = ['unpack' => 8, 'substr' => 3, 'current' => 1, 'array_values' => 1, 'ord' => 3];
    private const ROUNDS = 20;
    private const SHIFT_LEFT = 6;

    private const SITES = <<<'PHP'
        function sites($s, $o) {
            [, $listed] = unpack('n', $s, $o);
            return [
                $listed,
                unpack('V', $s, $o)[1],
                unpack('nid', substr($s, $o, 2))['id'],
                unpack('n', substr($s . '!', $o))[1],
                unpack('na/Cb', substr($s, $o, 3)),
                current(unpack('n', $s . '!', $o)),
                array_values(unpack('n2', $s, $o)),
                @unpack('J', $s, $o + 4)[1],
                ord($s[$o]) << 16 | ord($s[$o + 1]) << 8 | ord($s[$o + 2]),
            ];
        }
        PHP;

    /** Its arguments are a round, and a function of the tracer to call before it, with that one's argument. */
    private const DRIVER = <<<'PHP'
        for ($round = 0; $round < %d; $round++) {
            if (isset($argv[1]) && $round === (int) $argv[1]) { $argv[2]($argv[3]); }
            $results[] = [sites('abcdefghijklmnopqrstuvwxyz', $round), App\sites('ABCDEFGHIJKLMNOPQRSTUVWXYZ', $round)];
        }
        echo json_encode([$results, function_exists('tracer_log') ? tracer_log() : '']);
        PHP;

    private static function program(): string
    {
        [$sites, $driver] = [self::SITES, sprintf(self::DRIVER, self::ROUNDS)];
        return "<?php namespace App { $sites } namespace { $sites $driver }";
    }

    /** The program's results and the tracer's log. */
    private static function outcome(array $ini, array $arguments = []): array
    {
        $result = Php::run(self::program(), $ini + ['packed.accelerate' => 1, 'packed.compile' => 0], $arguments);
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
        return json_decode($result->stdout, true, flags: JSON_THROW_ON_ERROR);
    }

    /** Runs the program with and without the accelerator, and gives the number of lines in the log. */
    private static function trace(array $hooks, array $mode = [], array $arguments = []): int
    {
        $ini = $mode + Tracer::settings($hooks);
        $expected = self::outcome(['packed.accelerate' => 0] + $ini, $arguments);
        self::assertSame($expected, self::outcome($ini, $arguments));
        return substr_count($expected[1], "\n");
    }

    public static function functions(): iterable
    {
        foreach (self::CALLS as $function => $calls) {
            yield $function => [$function, 2 * $calls];
        }
    }

    public static function functionsInEachMode(): iterable
    {
        foreach (Php::MODES as $name => $mode) {
            foreach (self::functions() as $function => $row) {
                yield "$function, $name" => [...$row, $mode];
            }
        }
    }

    /** Since PHP 8.4, a call of substr() is frameless, and PHP itself goes around its handler. */
    private static function callsThroughHandler(string $function, int $calls): int
    {
        return $function === 'substr' && PHP_VERSION_ID >= 80400 ? 0 : $calls;
    }

    /** @dataProvider functionsInEachMode */
    public function testAnObserverSeesEachCall(string $function, int $calls, array $mode): void
    {
        self::assertSame(2 * $calls * self::ROUNDS, self::trace(['observe' => $function], $mode));
    }

    /** @dataProvider functions */
    public function testAnObserverThatIsAddedLaterSeesTheNextCall(string $function, int $calls): void
    {
        $count = self::trace(['observe' => 'nothing'], [], ['5', 'tracer_observe_now', $function]);
        self::assertSame($calls * (self::ROUNDS - 5), $count);
    }

    /** @dataProvider functions */
    public function testAHookOnAllBuiltInFunctionsSeesEachCall(string $function, int $calls): void
    {
        self::assertSame($calls * self::ROUNDS, self::trace(['internal' => $function]));
    }

    /** @dataProvider functions */
    public function testAReplacedHandlerGetsEachCall(string $function, int $calls): void
    {
        $calls = self::callsThroughHandler($function, $calls);
        self::assertSame($calls * self::ROUNDS, self::trace(['replace' => $function]));
        self::assertSame(
            $calls * (self::ROUNDS - 5),
            self::trace(['observe' => 'nothing'], [], ['5', 'tracer_replace_now', $function]),
        );
    }

    /** @dataProvider functions */
    public function testAHandlerThatIsReplacedAfterCompilingGetsEachCall(string $function, int $calls): void
    {
        // Opcache gives tests that are alike one cache slot.
        $count = self::trace([], Php::MODES['opcache'], ['0', 'tracer_replace_now', $function]);
        self::assertSame(self::callsThroughHandler($function, $calls) * self::ROUNDS, $count);
    }

    public function testAHookedOpcodeRuns(): void
    {
        self::assertSame(4 * self::ROUNDS, self::trace(['opcode' => self::SHIFT_LEFT]));
    }

    public function testWhatAnObserverDoesNotHookStaysRewritten(): void
    {
        // This matches ord(), and the functions that stand in for current() and array_values().
        $log = self::outcome(Tracer::settings(['observe' => '[oP]*[dts]']))[1];
        $calls = fn (string $name) => preg_match_all('/^' . preg_quote($name) . '\(.*\) gave/m', $log);
        self::assertSame(6 * self::ROUNDS, $calls('ord'));
        // All but the first of each, at which PHP asks the observer.
        self::assertSame(2 * self::ROUNDS - 1, $calls('Packed\Internal\current'));
        self::assertSame(2 * self::ROUNDS - 1, $calls('Packed\Internal\array_values'));
    }

    /** Runs a callback whose children load this extension and opcache, and none that php.ini names. */
    private static function withoutOtherExtensions(callable $run): mixed
    {
        $lines = preg_grep('/^(zend_)?extension\b.*\b(packed|opcache)\b/', file(php_ini_loaded_file()));
        [$folder, $usual] = [new Folder(['php.ini' => implode($lines)]), getenv('PHPRC')];
        putenv("PHPRC=$folder->path");
        try {
            return $run();
        } finally {
            putenv($usual === false ? 'PHPRC' : "PHPRC=$usual");
        }
    }

    public function testCodeHasNoCheckUnlessAnotherExtensionIsLoaded(): void
    {
        $dump = fn (array $ini) => self::withoutOtherExtensions(fn () => Php::run(
            'echo unpack("n", $argv[0])[1];',
            ['packed.accelerate' => 1, 'opcache.opt_debug_level' => '0x10000'] + $ini + Php::MODES['opcache'],
        )->stderr);
        $alone = $dump([]);
        self::assertStringContainsStringIgnoringCase('uint16_be', $alone);
        self::assertDoesNotMatchRegularExpression('/is_unhooked|DEFINED/', $alone);
        self::assertStringContainsString('is_unhooked', $dump(Tracer::settings()));
    }

    public function testCodeFromTheFileCacheSuitsTheExtensionsThatAreLoaded(): void
    {
        [$source, $cache] = [new Folder(['main.php' => self::program()]), new Folder()];
        $ini = ['packed.accelerate' => 1, 'opcache.file_cache' => $cache->path, 'opcache.file_cache_only' => 1];
        $counts = [];
        $replace = ['replace' => 'ord'];
        foreach ([null, $replace, [], $replace, ['observe' => 'ord'], ['internal' => 'ord']] as $hooks) {
            $settings = ($hooks === null ? [] : Tracer::settings($hooks)) + $ini + Php::MODES['opcache'];
            $result = self::withoutOtherExtensions(fn () => Php::runFile("$source->path/main.php", $settings));
            $counts[] = substr_count(json_decode($result->stdout, flags: JSON_THROW_ON_ERROR)[1], "\n") / self::ROUNDS;
        }
        self::assertSame([0, 6, 0, 6, 12, 6], $counts);
        self::assertNotEmpty(preg_grep('/main\.php\.bin$/', $cache->contents()));
    }

    public static function explanations(): array
    {
        $handled = 'fills a copy of a template array; not rewritten, as another extension has';
        return [
            [
                ['observe' => 'nothing'],
                'rewritten: no array and no substring',
                'rewritten: one load for the whole chain',
            ],
            [['replace' => 'unpack'], 'another extension has replaced it', 'rewritten: one load for the whole chain'],
            [
                ['replace' => 'ord'],
                'rewritten: no array and no substring',
                'another extension has replaced a function that it calls',
            ],
            [
                ['internal' => 'nothing'],
                "$handled hooked all built-in functions",
                'another extension has hooked all built-in functions',
            ],
        ];
    }

    /** @dataProvider explanations */
    public function testExplainNamesTheHook(array $hooks, string $forUnpack, string $forOrd): void
    {
        $result = Php::run(<<<'PHP'
            $source = '<?php echo unpack("n", substr($s, 0, 2))[1];
                echo ord($s[0]) | ord($s[1]) << 8 | ord($s[2]) << 16;';
            echo json_encode(array_column(Packed\Internal\explain($source), 'reason', 'function'));
            PHP, ['packed.accelerate' => 1] + Tracer::settings($hooks));
        self::assertSame(['unpack' => $forUnpack, 'ord' => $forOrd], json_decode($result->stdout, true));
    }

    /**
     * @testWith [{}]
     *           [{"observe": "nothing"}]
     */
    public function testTheChecksChangeNothingThatAProgramCanSee(array $hooks): void
    {
        $experiment = new Experiment(400);
        foreach (['no opcache', 'tracing JIT'] as $mode) {
            $experiment->assertExact(Tracer::settings($hooks) + Php::MODES[$mode]);
        }
    }
}
