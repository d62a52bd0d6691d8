<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * Ordinary constructs stay in machine code. The scenes check their results.
 *
 * @group children
 * @group arm64
 */
final class IdiomTest extends TestCase
{
    private const ROUNDS = 20000;

    /** Declarations, the body of a loop over $i, and what drives f() if it is a generator. */
    public static function idioms(): array
    {
        $resumed = ['', 'for ($j = 0; $j < 3; $j++) { if ($i & $j) { $t += (int) yield $j; } }'];
        return [
            'foreach over a generator' => [...$resumed, 'foreach ($g as $_);'],
            'send()' => [...$resumed, 'while ($g->valid()) { $g->send(1); }'],
            'yield from' => [...$resumed, 'foreach ((fn () => yield from $g)() as $_);'],
            'a tuple' => ['function pair($i) { return [$i, 0.5]; }', '[$a, $b] = pair($i); $t += $a;'],
            'finally' => ['', 'try { if ($i & 1) { continue; } } finally { $t++; }'],
            'unset()' => ['', '$list[$i & 3] = "v$i"; unset($list[$i & 3]);'],
            'comparisons' => ['', '$t += (int) ($list === [1, 2] && $list != null && in_array($i, [1, 5], true));'],
            'an absent class' => ['', '$t += (int) ($writer instanceof Absent);'],
            'a variable by name' => ['', '$name = "i"; $t += isset($$name) ? $$name : 0;'],
            'a StringArray' => ['', 'if ($i === 0) { foreach ($strings as $s) { $t += strlen($s); } }'],
            'widths' => ['', '$writer->uint($i, 2 + $i % 7); $t += strlen($writer->toBytes()); $writer->clear();'],
            'a callee that seldom needs the engine' => [
                'function seldom($i) { if ($i % 5000 === 0) { echo ""; } return $i; }', '$t += seldom($i);',
            ],
            'an accessor of seven kinds' => [
                'function get($a) { return $a[0]; }
                 foreach (["Int8", "Int16", "Int32", "Int64", "Uint8", "Uint16"] as $type) {
                     eval("#[Packed\Compile] function of$type(\$a) { for (\$i = 0; \$i < 999; \$i++) { get(\$a); } }");
                     "of$type"("Packed\\\\{$type}Array"::from([0]));
                 }
                 $before = Packed\Compile::statistics()["steps"];',
                '$t += get($list);',
            ],
            'an oversized function' => [
                '', 'if ($i < 0) { ' . str_repeat('$t ^= $i + 1;', 2600) . ' } if ($i === 0) {
                    for (; $i < ' . self::ROUNDS . '; $i++) { $t += $i; } }',
            ],
        ];
    }

    /** @dataProvider idioms */
    public function testItTakesNoStepsOfTheEngine(string $declarations, string $body, string $resumption = ''): void
    {
        $rounds = self::ROUNDS;
        $result = Stress::at(0, fn () => Php::run(<<<PHP
            $declarations
            #[Packed\Compile] function f(\$list, \$writer, \$strings) {
                for (\$t = \$i = 0; \$i < $rounds; \$i++) { $body }
            }
            \$g = f([1, 2], new Packed\Writer(), Packed\StringArray::from(array_fill(0, $rounds, 'text')));
            $resumption
            echo Packed\Compile::statistics()['steps'] - (\$before ?? 0);
            PHP));
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
        // Watching the first rounds takes some.
        self::assertThat((int) $result->stdout, self::logicalAnd(self::greaterThan(0), self::lessThan($rounds / 2)));
    }

    public function testManyRareCallsAreQuickToSize(): void
    {
        $cases = implode(array_map(fn (int $case) => "case $case: return evaluate(0);", range(1, 200)));
        $result = Php::run(<<<PHP
            #[Packed\Compile] function evaluate(\$k) { switch (\$k) { case 0: return 1; $cases } }
            #[Packed\Compile] function f() {
                for (\$t = \$i = 0; \$i < 9000; \$i++) { \$t += evaluate(\$i % 200); }
                return \$t;
            }
            echo f();
            PHP, ['max_execution_time' => 60]);
        self::assertSame('9000', $result->stdout, $result->stderr);
    }
}
