<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * @group children
 * @group arm64
 */
final class UnsignedUpdateTest extends TestCase
{
    public function testMachineCodeUpdatesAUint64AsTheEngineDoes(): void
    {
        $script = '$a = new Packed\Uint64Array(1); $s = Packed\Layout::parse("struct S { uint64_t n; };")->new();';
        foreach (['$a[0]', '$s->n'] as $place) {
            foreach (['+', '-', '*', '/', '%', '>>', '**', '^'] as $operator) {
                $script .= "\$f = #[Packed\\Compile] function (\$a, \$s, \$x) { return $place $operator= \$x; };
                    for (\$i = 0; \$i < 300; \$i++) { $place = 6; \$f(\$a, \$s, 2); }
                    foreach ([0, 7, -1, PHP_INT_MAX, PHP_INT_MIN] as \$start) {
                        foreach ([1, 2, -1] as \$x) {
                            $place = \$start;
                            try { echo \$f(\$a, \$s, \$x); } catch (Error \$error) { echo \$error->getMessage(); }
                            echo ' ', $place, \"\\n\";
                        }
                    }";
            }
        }
        [$compiled, $plain] = [Php::run($script), Php::run($script, ['packed.compile' => 0])];
        self::assertStringContainsString('Cannot compute 0 - 1', $plain->stdout);
        self::assertSame([$plain->stdout, ''], [$compiled->stdout, $compiled->stderr]);
    }
}
