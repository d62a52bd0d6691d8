<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * Each file in scenes/ declares marked functions and returns named closures that call them. play.inc runs every
 * closure until the functions are hot. All that can be seen of that must be as it is without the compiler.
 *
 * @group children
 * @group arm64
 */
final class SceneTest extends TestCase
{
    /** The scenes of each file, by the first PHP that can parse them. */
    private const FILES = [
        'functions' => 80200, 'lifetimes' => 80200, 'control' => 80200, 'calls' => 80200, 'entry' => 80200,
        'aliases' => 80200, 'records' => 80200, 'statics' => 80200, 'dispatch' => 80200,
        'generators' => 80200, 'opcodes' => 80200, 'hooks' => 80400, 'partials' => 80600,
    ];

    public static function modes(): array
    {
        return Php::modes();
    }

    /** @dataProvider modes */
    public function testOnlyTheTimeChanges(array $mode): void
    {
        // Without PHP's JIT, which on 8.5 gets a `catch` in a loop wrong.
        $expected = self::play(['packed.compile' => 0, 'opcache.jit' => 'disable'] + $mode, 0)['scenes'];
        foreach ([0, 2] as $stress) {
            $actual = self::play($mode, $stress);
            foreach ($expected as $scene => $rounds) {
                foreach ($rounds as $round => $seen) {
                    if ($seen !== $actual['scenes'][$scene][$round]) {
                        self::assertSame($seen, $actual['scenes'][$scene][$round], "$scene, $round, stress $stress");
                    }
                }
            }
            $hooks = preg_grep('/^(Partly|Hooked)::\$/', array_column($actual['report'], 'function'));
            self::assertCount(PHP_VERSION_ID >= 80400 ? 7 : 0, $hooks);
            self::assertGreaterThan(80, count($actual['report']));
            // An unmarked callee may be taken up just before its last call, and a relay only yields.
            $mayBeCold = fn ($row) => $row['reason'] === 'it has not run often enough yet'
                && preg_match('/^(Calls.Fish::|Dispatch.\w+::|(Dispatch.)?\{closure)|[Rr]elay$/', $row['function']);
            $plain = array_filter($actual['report'], fn ($row) => !$row['compiled'] && !$mayBeCold($row));
            self::assertEquals(
                ['markedReference' => 'it returns a reference'],
                array_column($plain, 'reason', 'function'),
            );
        }
    }

    private static function play(array $ini, int $stress): array
    {
        $files = array_keys(array_filter(self::FILES, fn (int $version) => PHP_VERSION_ID >= $version));
        $ini += ['zend.exception_ignore_args' => 0];
        $result = Stress::at($stress, fn () => Php::runFile(__DIR__ . '/scenes/play.inc', $ini, $files));
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
        return unserialize($result->stdout);
    }
}
