<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** @group children */
final class UnsignedStepTest extends TestCase
{
    public static function modes(): array
    {
        return Php::modes();
    }

    /** @dataProvider modes */
    public function testAUint64StepsThroughItsOwnRange(array $mode): void
    {
        [$most, $middle, $half] = ['18446744073709551615', '9223372036854775807', '9223372036854775808'];
        $steps = [
            ['--%s', 0, 'ValueError 0'], ['%s--', 0, 'ValueError 0'], ['%s++', 0, '0 1'],
            ['++%s', -1, "ValueError $most"], ['%s++', -1, "ValueError $most"],
            ['++%s', 'PHP_INT_MAX', "$half $half"], ['%s++', 'PHP_INT_MAX', "$middle $half"],
            ['--%s', 'PHP_INT_MIN', "$middle $middle"], ['%s--', 'PHP_INT_MIN', "$half $middle"],
        ];
        $code = '$a = new Packed\Uint64Array(1);
            $s = Packed\Layout::parse("struct S { uint64_t n; uint64_be big; uint64_t bits: 64; };")->new();
            $name = "n";
            function show(int $value) { return sprintf("%u", $value); }';
        $expected = '';
        foreach (['$a[0]', '$a["0"]', '$s->n', '$s->big', '$s->bits', '$s->$name', '$s["n"]'] as $place) {
            foreach ($steps as [$step, $start, $outcome]) {
                $expression = sprintf($step, $place);
                $expected .= str_repeat("$expression $outcome\n", 5);
                $code .= "for (\$i = 0; \$i < 5; \$i++) {
                    $place = $start;
                    try { \$result = show($expression); } catch (ValueError) { \$result = 'ValueError'; }
                    echo '$expression ', \$result, ' ', show($place), \"\\n\";
                }";
            }
        }
        $result = Php::run("declare(strict_types=1); $code", $mode);

        self::assertSame([$expected, ''], [$result->stdout, $result->stderr]);
    }

    /** @dataProvider modes */
    public function testOneInstructionServesStructsAndTypedProperties(array $mode): void
    {
        $result = Php::run(<<<'PHP'
            class Counter { public int $n = 0; }
            function step($object) { return $object->n++; }
            $struct = Packed\Layout::parse('struct S { uint64_t n; };')->new();
            for ($i = 0; $i < 9; $i++) {
                $struct->n = PHP_INT_MAX;
                echo step(new Counter()), step($struct) === PHP_INT_MAX && $struct->n === PHP_INT_MIN ? '.' : '!';
            }
            PHP, $mode);

        self::assertSame([str_repeat('0.', 9), ''], [$result->stdout, $result->stderr]);
    }
}
