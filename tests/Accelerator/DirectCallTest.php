<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** Any program can call the functions that are meant for rewritten code. They may refuse, but not crash. */
final class DirectCallTest extends TestCase
{
    private const PRELUDE = <<<'PHP'
        set_error_handler(fn ($level, $text) => $text[0] === 'U' || mt_rand(0, 9) ? true : throw new Error());
        mt_srand(1);
        function nonsense() {
            static $values;
            $values ??= [
                0, 1, 2, 4, 8, 9, -1, 255, 1 << 31, 1 << 32, PHP_INT_MAX, PHP_INT_MIN, 1.5, NAN, null, true, false,
                '', 'N', 'N', 'V*', 'n2', 'Ca/Cb', 'x', 'a*', 'y', 'unpack', 'app\unpack', '<?php unpack(', [], [2],
                str_repeat("\xff", 3), str_repeat('bytes', 4), str_repeat('bytes', 4), new stdClass(), STDIN,
                new Exception(),
            ];
            return $values[mt_rand(0, count($values) - 1)];
        }
        function attempt(callable $call) {
            try {
                serialize($call(nonsense(), nonsense(), nonsense(), nonsense(), nonsense(), nonsense()));
            } catch (Error) {
            }
        }

        PHP;

    public static function modes(): array
    {
        return Php::modes();
    }

    public function testATargetCannotReachADisabledFunction(): void
    {
        $ini = ['packed.accelerate' => 1, 'disable_functions' => 'unpack'];
        $result = Php::run('Packed\Internal\unpack("H2", "a");', $ini);
        self::assertStringContainsString('Call to undefined function unpack()', $result->stderr);
    }

    public function testOnlyABuiltInFunctionIsBound(): void
    {
        $result = Php::run('namespace { function own() {} }
            namespace App { var_export(\Packed\Internal\binds_globally("app\\\\own")); own(); }');
        self::assertSame('false', $result->stdout, $result->stderr);
    }

    /** @dataProvider modes */
    public function testNonsenseDoesNoHarm(array $ini): void
    {
        $list = Php::run('echo implode(",", preg_grep("/^packed.internal/i", get_defined_functions()["internal"]));');
        $functions = explode(',', $list->stdout);
        self::assertGreaterThan(10, count($functions));

        $calls = '';
        foreach ($functions as $function) {
            // Literal calls, which may be frameless, then calls that have no PHP code as their caller.
            for ($count = 0; $count <= 6; $count++) {
                $arguments = implode(', ', array_slice(['$a', '$b', '$c', '$d', '$e', '$f'], 0, $count));
                $calls .= "fn (\$a, \$b, \$c, \$d, \$e, \$f) => $function($arguments),\n";
            }
            $calls .= "fn (\$a, \$b, \$c) => $function('N', str_repeat('ab', 4), \$a) . $function('abcd', \$b),
                fn (\$a, \$b) => $function(\$undefined, \$a) . $function(\$a, name: \$b),
                fn (\$a, \$b, \$c) => array_map('$function', [\$a], [\$b], [\$c]),
                fn (\$a, \$b) => (new Fiber('$function'))->start(\$a, \$b),\n";
        }
        $code = self::PRELUDE . "foreach ([$calls] as \$call) { for (\$i = 0; \$i < 40; \$i++) { attempt(\$call); } }";
        $result = Php::run("$code echo 'finished';", ['packed.accelerate' => 1] + $ini);

        self::assertSame(['finished', '', 0], [$result->stdout, $result->stderr, $result->exitCode]);
    }
}
