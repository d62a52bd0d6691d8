<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Compile\Generator\Functions;
use Packed\Tests\Support\{Dice, Php, Tracer};
use PHPUnit\Framework\TestCase;

/**
 * Random marked functions must do exactly what they do with the compiler off. PACKED_COMPILE_CASES sets how many
 * each case tries, and PACKED_COMPILE_LOG=1 shows what a function did instead of a digest.
 *
 * @group children
 * @group arm64
 */
final class GeneratedTest extends TestCase
{
    /** With failing guards, many more would fill the cache of machine code. */
    private const PER_SCRIPT = 40;

    public static function settings(): iterable
    {
        foreach (Php::MODES as $mode => $settings) {
            foreach (['when hot', 'at once', 'with failing guards'] as $stress => $manner) {
                yield "$mode, compiled $manner" => [$settings, $stress];
            }
        }
        $all = ['packed.compile' => 'all'];
        yield 'nothing marked, compiled when hot' => [$all + Php::MODES['tracing JIT'], 0];
        yield 'nothing marked, compiled at once' => [$all + Php::MODES['no opcache'], 1];
        yield 'nothing marked, compiled with failing guards' => [$all + Php::MODES['opcache'], 2];
        // Some of the generated functions and their callees, and some built-in ones with inline code.
        yield 'observed, compiled when hot' => [Php::MODES['no opcache'], 0, '[!P]*[1-4rv]'];
        yield 'observed, compiled with failing guards' => [Php::MODES['opcache'], 2, '[!P]*[25-8dx]'];
    }

    /** @dataProvider settings */
    public function testFunctionsDoWhatPlainPhpDoes(array $settings, int $stress, ?string $observed = null): void
    {
        $settings += $observed ? Tracer::settings(['observe' => $observed]) + ['packed.accelerate' => 0] : [];
        // Opcache would drop the calls of a function that only returns a constant, unless that has a prologue.
        $settings += $observed ? ['opcache.optimization_level' => '0x7FFE3FFF'] : [];
        $dice = Dice::named($this->dataName() . PHP_MINOR_VERSION);
        $isMarked = !isset($settings['packed.compile']);
        for ($left = (int) (getenv('PACKED_COMPILE_CASES') ?: 20); $left > 0; $left -= self::PER_SCRIPT) {
            $count = min($left, self::PER_SCRIPT);
            $script = Functions::script($dice->between(1, 1 << 40), $count, $isMarked);
            // The interpreter is the judge, since PHP's JIT has faults of its own.
            $expected = Php::run($script, ['packed.compile' => 0, 'opcache.jit' => 'disable'] + $settings);
            $actual = Stress::at($stress, fn () => Php::run($script, $settings));

            self::assertSame([0, 0], [$expected->exitCode, $actual->exitCode], $expected->stderr . $actual->stderr);
            [$wanted, $given] = [explode("\n", $expected->stdout), explode("\n", $actual->stdout)];
            if ($wanted !== $given) {
                // Those faults show in our run too, wherever the JIT has a function.
                $underJit = explode("\n", Php::run($script, ['packed.compile' => 0] + $settings)->stdout);
                $given = array_replace($given, array_intersect_key($wanted, array_intersect_assoc($given, $underJit)));
            }
            self::assertSame($wanted, $given);
            self::assertJson($actual->stderr, $actual->stderr);
            [$compiled, $failures] = json_decode($actual->stderr, flags: JSON_THROW_ON_ERROR);
            // Without stress, few unmarked functions run for long enough to get a trial.
            if ($isMarked || $stress !== 0) {
                self::assertGreaterThan($count / 3, $compiled);
                self::assertSame([], array_diff($failures, ['what it works on keeps changing']));
            }
        }
    }
}
