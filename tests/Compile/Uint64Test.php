<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\{Dice, Php};
use Packed\Uint64;
use PHPUnit\Framework\TestCase;

/** @group arm64 */
final class Uint64Test extends TestCase
{
    private const EDGES = [0, 1, 2, 10, 63, 64, 65, 1 << 32, -1, -2, -64, PHP_INT_MAX, PHP_INT_MIN, PHP_INT_MIN + 1];

    /** The answers are from Python's integers. */
    public static function answers(): iterable
    {
        [$a, $b] = [-0x123456789abcdef1, 0x0fedcba987654321];
        yield ['add', [PHP_INT_MAX, 1], PHP_INT_MIN];
        yield ['subtract', [0, 1], -1];
        yield ['multiply', [$a, $b], -3613193367603040273];
        yield ['multiplyHigh', [$a, $b], 1066176259944180702];
        yield ['multiplyHigh', [-1, -1], -2];
        yield ['divide', [$a, 10], 1713497560624576129];
        yield ['divide', [5, -1], 0];
        yield ['remainder', [$a, $b], 1065811879814329665];
        yield ['compare', [-1, 1], 1];
        yield ['compare', [PHP_INT_MAX, PHP_INT_MIN], -1];
        yield ['compare', [7, 7], 0];
        yield ['shiftRight', [-1, 60], 15];
        yield ['shiftRight', [-1, 64], 0];
        yield ['rotateLeft', [$b, 12], -2541551405711093506];
        yield ['rotateLeft', [1, -1], PHP_INT_MIN];
        yield ['rotateLeft', [$a, 64], $a];
        yield ['countOnes', [$a], 32];
        yield ['leadingZeros', [$b], 4];
        yield ['leadingZeros', [0], 64];
        yield ['trailingZeros', [PHP_INT_MIN], 63];
        yield ['trailingZeros', [0], 64];
        yield ['parse', ['18446744073709551615'], -1];
        yield ['parse', ['007'], 7];
        yield ['format', [PHP_INT_MIN], '9223372036854775808'];
    }

    /** @dataProvider answers */
    public function testAMethodGivesTheUnsignedAnswer(string $method, array $arguments, int|string $answer): void
    {
        self::assertSame($answer, Uint64::$method(...$arguments));
    }

    public static function mistakes(): iterable
    {
        yield ['divide', [1, 0], \DivisionByZeroError::class];
        yield ['remainder', [1, 0], \DivisionByZeroError::class];
        yield ['shiftRight', [1, -1], \ArithmeticError::class];
        foreach (['', '-1', '+1', ' 1', "1\n", "1\0", '1e3', '1.0', '0x1', '18446744073709551616'] as $text) {
            yield ['parse', [$text], \ValueError::class];
        }
    }

    /** @dataProvider mistakes */
    public function testAMistakeThrows(string $method, array $arguments, string $class): void
    {
        $this->expectException($class);
        Uint64::$method(...$arguments);
    }

    /** @dataProvider \Packed\Tests\Support\Php::modes */
    public function testInlineCodeDoesWhatTheMethodsDo(array $settings): void
    {
        $dice = Dice::named('uint64');
        $values = [...array_map(fn () => $dice->between(PHP_INT_MIN, PHP_INT_MAX), range(0, 9)), ...self::EDGES];
        $calls = ['parse(Uint64::format($a))', 'parse("$b")', 'rotateLeft($a, 13)', 'shiftRight($a, $b & 63)'];
        foreach (['add', 'subtract', 'multiply', 'multiplyHigh', 'divide', 'remainder', 'compare'] as $method) {
            $calls[] = "$method(\$a, \$b)";
        }
        array_push($calls, 'shiftRight($a, $b)', 'rotateLeft($a, $b)');
        array_push($calls, 'countOnes($a)', 'leadingZeros($a)', 'trailingZeros($a)');
        $script = 'use Packed\Uint64; $values = ' . var_export($values, true) . ';';
        foreach ($calls as $number => $call) {
            $script .= "#[Packed\\Compile] function f$number(\$a, \$list) {
                    foreach (\$list as \$b) { \$result = Uint64::$call; }
                    return \$result;
                }
                f$number(5, array_fill(0, 500, 3));
                \$slow[] = array_sum(array_column(Packed\\Compile::report()[$number]['slow'] ?? [], 'count'));
                foreach (\$values as \$a) { foreach (\$values as \$b) {
                    try { echo f$number(\$a, [\$b]), ' '; } catch (Error \$e) { echo \$e->getMessage(), ' '; }
                } }";
        }
        $script .= 'fwrite(STDERR, max($slow) . " " . array_sum(array_column(Packed\Compile::report(), "compiled")));';
        $expected = Php::run($script, ['packed.compile' => 0, 'opcache.jit' => 'disable'] + $settings);
        $actual = Php::run($script, $settings);
        self::assertSame($expected->stdout, $actual->stdout);
        self::assertMatchesRegularExpression('/^\d ' . count($calls) . '$/', $actual->stderr);
    }
}
