<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** @group children */
final class NextKeyTest extends TestCase
{
    /** Empty, named and numbered results. A name such as -9 becomes an int key. */
    private const FORMATS = [
        '', 'x', 'x2/x', 'C*', 'J*', 'Jrest*', 'Ca', 'Ca/nb', 'C2a', 'a*', 'a2text', 'C', 'C3', 'C12', 'C/Ca', 'C3/C',
        'C-9', 'C-9/C-7', 'C-2/Ca', 'C1-3/C',
    ];

    private const SHAPES = ['unpack(%s, $s)', 'unpack(%s, substr($s, 0, 12))', 'array_values(unpack(%s, $s))'];

    public function testAResultGivesAnAppendedElementTheKeyThatPhpWould(): void
    {
        $code = '';
        foreach (self::FORMATS as $format) {
            foreach (self::SHAPES as $shape) {
                $call = sprintf($shape, var_export($format, true));
                $body = "{ \$r = $call; \$r[-5] = 1; \$r[] = 2; return \$r; }";
                $code .= "check(function (\$s) $body); check(#[Packed\\Compile] function (\$s) $body);\n";
            }
        }
        // Often enough for a format to get a template, and for a marked function to be compiled.
        $code .= 'function check($site) {
            foreach (["abcdefghijkl", ""] as $s) {
                for ($i = 0, $seen = []; $i < 200; $i++) {
                    try { $seen[json_encode(@$site($s))] = true; } catch (TypeError) {}
                }
                echo implode(" ", array_keys($seen)), "\n";
            }
        }';
        $stock = Php::run($code, ['packed.accelerate' => 0, 'packed.compile' => 0]);
        self::assertSame(4 * count(self::FORMATS) * count(self::SHAPES), substr_count($stock->stdout, "\n"));
        self::assertEquals($stock, Php::run($code, ['packed.accelerate' => 1]));
    }
}
