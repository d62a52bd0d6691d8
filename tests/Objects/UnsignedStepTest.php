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
            ['%s -= 1', 0, 'ValueError 0'], ['%s += -1', 0, 'ValueError 0'], ['%s += -1', 5, '4 4'],
            ['%s -= true', 0, 'ValueError 0'], ['%s -= $i + 1', 0, 'ValueError 0'],
            ['%s += 1', -1, "ValueError $most"], ['%s += 1', 'PHP_INT_MAX', "$half $half"],
            ['%s -= 1', 'PHP_INT_MIN', "$middle $middle"], ['%s -= PHP_INT_MIN', 0, "$half $half"],
            ["%s += \"$most\"", 0, "$most $most"], ["%s -= \"$half\"", -1, "$middle $middle"],
            ['%s *= 2', '1 << 62', "$half $half"], ['%s *= 2', -1, "ValueError $most"], ['%s *= -1', 1, 'ValueError 1'],
            ['%s /= 5', -1, '3689348814741910323 3689348814741910323'], ['%s /= 2', -1, "ValueError $most"],
            ['%s %%= 10', -1, '5 5'], ['%s >>= 1', -1, "$middle $middle"], ['%s >>= 64', -1, '0 0'],
            ['%s **= 63', 2, "$half $half"], ['%s **= 64', 2, 'ValueError 2'], ['%s **= PHP_INT_MAX', 1, '1 1'],
            ['%s *= 0.5', -2, 'ValueError 18446744073709551614'], ['%s ^= -1', 0, "$most $most"],
            ['%s /= 0', -1, "DivisionByZeroError $most"], ['%s >>= -1', 1, 'ArithmeticError 1'],
            ['%s += []', 1, 'TypeError 1'], ['%s += 1.0', 1, 'TypeError 1'],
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
                    try { \$result = show($expression); } catch (Error \$error) { \$result = \$error::class; }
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
