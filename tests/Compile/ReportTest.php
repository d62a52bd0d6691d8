<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** @group children */
final class ReportTest extends TestCase
{
    private const LOOP = '{ for ($i = 0; $i < 200; $i++) {} }';

    private static function report(string $code, array $ini = []): array
    {
        $code .= ' echo json_encode(\Packed\Compile::report());';
        $result = Stress::at(0, fn () => Php::run($code, $ini));
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
        return json_decode($result->stdout, true, flags: JSON_THROW_ON_ERROR);
    }

    public function testAnEntryTellsWhereAndWhyTheEngineTookOver(): void
    {
        [$entry] = self::report(<<<'PHP'
            #[Packed\Compile]
            function work() {
                for ($i = $sum = 0; $i < 1000; $i++) {
                    $sum += $i;
                    mt_srand($i);
                    echo '';
                }
            }
            work();
            PHP);
        self::assertSame(['function', 'file', 'line', 'compiled', 'reason', 'slow', 'loops'], array_keys($entry));
        self::assertStringStartsWith('packed', basename($entry['file']));
        self::assertSame(['work', 2], [$entry['function'], $entry['line']]);
        self::assertSame([true, null], [$entry['compiled'], $entry['reason']]);
        self::assertArrayNotHasKey(4, $entry['slow']);
        self::assertSame('it calls a function', $entry['slow'][5]['reason']);
        self::assertSame('the engine runs this kind of operation (ECHO)', $entry['slow'][6]['reason']);
        self::assertEqualsWithDelta(1000 - 64, $entry['slow'][5]['count'], 10);
    }

    public function testEachFunctionThatIsLeftToPhpHasItsReason(): void
    {
        $long = str_repeat('$a = -$a;', 3000);
        $wide = implode(array_map(fn (int $i) => "\$v$i = 1;", range(0, 300)));
        $report = self::report(<<<PHP
            use Packed\Compile;
            #[Compile] function neverCalled() {}
            #[Compile] function cold() {}
            #[Compile] function generator() { yield 1; }
            #[Compile] function &reference(&\$a) { return \$a; }
            #[Compile] function long(\$a) { $long }
            #[Compile] function wide() { $wide }
            cold(); [...generator()]; reference(\$a); long(1); wide();
            PHP);
        self::assertSame([
            'cold' => 'it has not run often enough yet',
            'generator' => 'it has not run often enough yet',
            'long' => 'it has more than 5000 opcodes or 300 variables, and no smaller loop',
            'wide' => 'it has more than 5000 opcodes or 300 variables, and no smaller loop',
            'reference' => 'it returns a reference',
        ], array_column($report, 'reason', 'function'));
        self::assertNotContains(true, array_column($report, 'compiled'));
    }

    public function testTheAttributeIsResolvedAsPhpResolvesIt(): void
    {
        $report = self::report(str_replace('LOOP', self::LOOP, <<<'PHP'
            namespace One;
            use Packed\{Compile as Fast};
            use Packed as P;
            #[Fast] function aliased() LOOP
            #[Other, P\Compile] function qualified() LOOP
            #[Other] #[\packed\COMPILE] function cased() LOOP
            #[Compile] function foreign() LOOP
            #[Fast] class Marked { static function method() { (function () LOOP)(); LOOP } }
            class Heir extends Marked { static function own() LOOP }
            aliased(); qualified(); cased(); foreign(); Heir::method(); Marked::method(); Heir::own();
            namespace Two;
            #[Fast] function forgotten() LOOP
            forgotten();
            PHP));
        self::assertSame(
            ['One\aliased', 'One\qualified', 'One\cased', 'One\Marked::method'],
            array_column($report, 'function'),
        );
        self::assertNotContains(false, array_column($report, 'compiled'));
    }

    public function testClosuresOfOneSourceShareAnEntryAndTheirHeat(): void
    {
        $report = self::report('for ($i = 0; $i < 100; $i++) { (#[Packed\Compile] fn () => $i + 1)(); }');
        self::assertSame([true], array_column($report, 'compiled'));
    }

    public function testNothingIsListedWhenTheCompilerIsOff(): void
    {
        $code = '#[Packed\Compile] function work() ' . self::LOOP . ' work();';
        self::assertSame([], self::report($code, ['packed.compile' => 0]));
    }

    public function testTicksComeAsWithoutTheCompiler(): void
    {
        $code = 'declare(ticks=1); register_tick_function(function () use (&$ticks) { $ticks++; });'
            . '#[Packed\Compile] function work() { for ($i = 0; $i < 200; $i++) { $last = $i; } } work();'
            . 'echo $ticks, " ", json_encode(array_column(Packed\Compile::report(), "compiled"));';
        $expected = Php::run($code, ['packed.compile' => 0])->stdout;
        self::assertSame(str_replace('[]', '[true]', $expected), Php::run($code)->stdout);
    }

    public function testCodeOnTheCommandLineIsCompiled(): void
    {
        $code = '#[Packed\Compile] function work() ' . self::LOOP . ' work();'
            . 'echo Packed\Compile::report()[0]["compiled"];';
        self::assertSame('1', exec(escapeshellarg(PHP_BINARY) . ' -r ' . escapeshellarg($code)));
    }

    public function testTheFunctionsOfThePrologueDoNothingForOtherCallers(): void
    {
        $result = Php::run(<<<'PHP'
            use function Packed\Internal\{enter, has_ended};
            #[Packed\Compile] function marked($call) { return [enter() ?? defined('OTHER'), $call()]; }
            for ($i = 0; $i < 100; $i++) {
                $seen = [enter(), marked(enter(...)), array_map('call_user_func', [enter(...)])];
            }
            has_ended();
            echo json_encode($seen);
            PHP);
        self::assertSame(['[null,[false,null],[null]]', ''], [$result->stdout, $result->stderr]);
    }
}
