<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * Rewriting must not lead safe code into the fault of TracingJit::survivesNestedFramelessCalls().
 *
 * @group children
 */
final class FramelessCallTest extends TestCase
{
    /** trim(), strpos() and substr() are frameless, and will get an array for $s. */
    private const READS = [
        'unpack("C", \trim($s))', 'unpack("C", trim($s))[1]', 'unpack("C", \trim($s))[1]', 'unpack("C2", \trim($s))[1]',
        'current(unpack("C", \trim($s)))', 'array_values(unpack("C2", \trim($s)))', '\current(unpack("C", \trim($s)))',
        'unpack("C", $good, \strpos($s, "b"))[1]', 'unpack("C", substr($s, $o))[1]', 'unpack("C", \substr($s, $o))[1]',
        'unpack("C2", \substr($s, $o, 2))', 'unpack("C*", \substr($s, $o))', 'unpack("C", substr(\trim($s), $o))[1]',
        'unpack("C", $good)[1] . \trim($s)', '(ord($good[0]) | ord($good[1]) << 8) . \trim($s)',
        'unpack("C", $good)[1] . trim($s)', '\substr($s, unpack("C", $good)[1])', 'substr($s, unpack("C", $good)[1])',
        'unpack("C", $good, unpack("x/C", $good)[1] * 0 + \strpos($s, "b"))[1]',
        'unpack("C", $good, ord($good[0]) + ord($good[1]) * 256 - 28519 + strpos($s, "b"))[1]',
        'unpack("C", $constant)[1] . \trim($s)', '(ord($constant[0]) | ord($constant[1]) << 8) . \trim($s)',
    ];

    private const CALLERS = [
        '%', '\var_export(%, true)', 'new \ArrayObject([!%])', '\json_encode(\array_fill(0, 1, %))',
    ];

    /** Fills the unused stack with one object, whose count drops if PHP frees an argument that was never sent. */
    private const DRIVER = <<<'PHP'
        namespace {
            function references($object) {
                ob_start();
                debug_zval_dump($object);
                return ob_get_clean();
            }
            function litter(...$arguments) {}
            $marker = new stdClass();
            // A cycle that is never collected, so that the object outlives the references that it loses.
            gc_disable();
            $marker->reserve = array_fill(0, 10000, $marker);
            $litter = array_fill(0, 80, $marker);
            foreach ($sites as $name => $site) {
                $before = references($marker);
                foreach ([...array_fill(0, 6, 'abcdefgh'), [], []] as $s) {
                    litter(...$litter);
                    try {
                        $site($s, 1, 'good');
                    } catch (TypeError) {
                    }
                }
                echo references($marker) === $before ? "$name\n" : '';
            }
        }
        PHP;

    public function testWhatIsSafeOnStockPhpStaysSafe(): void
    {
        $safe = self::safeSites(accelerate: false);
        self::assertContains('App: \var_export(unpack("C", \trim($s))[1], true)', $safe);
        self::assertSame([], array_values(array_diff($safe, self::safeSites(accelerate: true))));
    }

    private static function safeSites(bool $accelerate): array
    {
        $code = '';
        foreach (['', 'App'] as $namespace) {
            $code .= "namespace $namespace {\n";
            foreach (self::CALLERS as $caller) {
                foreach (self::READS as $read) {
                    $call = str_replace('%', $read, $caller);
                    $code .= "\$sites['$namespace: $call'] = function (\$s, \$o, \$good) {
                        \$constant = 'abcd';
                        return $call;
                    };\n";
                }
            }
            $code .= "}\n";
        }
        $ini = ['packed.accelerate' => (int) $accelerate] + Php::MODES['tracing JIT'];
        $result = Php::run($code . self::DRIVER, $ini);
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
        return explode("\n", $result->stdout);
    }
}
