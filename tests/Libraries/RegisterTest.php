<?php

declare(strict_types=1);

namespace Packed\Tests\Libraries;

use Packed\Library;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/**
 * Small structs at each position among the registers, against what GCC's code reads there.
 *
 * @group arm64
 */
final class RegisterTest extends TestCase
{
    use AssertsFaults;

    public static function structs(): iterable
    {
        yield ['long a; double b;', ['a' => 3, 'b' => 4.0]];
        yield ['double a; long b;', ['a' => 3.0, 'b' => 4]];
        yield ['long a; long b;', ['a' => 3, 'b' => 4]];
        yield ['double a; double b;', ['a' => 3.0, 'b' => 4.0]];
        yield ['float pad; int a; float b;', ['pad' => 9.0, 'a' => 3, 'b' => 4.0]];
        yield ['char pad[7]; char a; float b;', ['pad' => 'padding', 'a' => 3, 'b' => 4.0]];
        yield ['struct { short x; } pad[2]; float a, b;', ['pad' => [['x' => 1], ['x' => 2]], 'a' => 3.0, 'b' => 4.0]];
    }

    /** @dataProvider structs */
    public function testEveryArgumentArrives(string $members, array $struct): void
    {
        $source = "struct s { $members }; struct small { double seen; }; struct large { double seen, pad[2]; };";
        $calls = [];
        foreach (['small', 'large'] as $result) {
            foreach ([0, 1, 7, 8] as $floats) {
                foreach (range(0, 6) as $integers) {
                    $types = [...array_fill(0, $floats, 'double'), ...array_fill(0, $integers, 'long')];
                    $name = "{$result}_{$floats}_$integers";
                    $source .= self::define($result, $name, $types);
                    $calls[$name] = [...array_fill(0, count($types), 1), $struct, $struct, 5, 6.0];
                }
            }
        }
        $compiled = new CompiledLibrary($source);
        $library = Library::open($compiled->path, $source);
        foreach ($calls as $name => $arguments) {
            self::assertSame(1.0, $library->$name(...$arguments)->seen, $name);
        }
    }

    public function testAStructWithAnUnnamedBitFieldIsRefused(): void
    {
        $compiled = new CompiledLibrary('struct s { float a; int :8; double b; }; float f(struct s s) { return s.a; }');
        $library = Library::open($compiled->path, $compiled->source);
        self::assertThrows(\Error::class, fn () => $library->f(['a' => 1.0, 'b' => 2.0]), 'bit-fields');
    }

    private static function define(string $result, string $name, array $types): string
    {
        $parameters = $checks = '';
        foreach ($types as $i => $type) {
            $parameters .= "$type p$i, ";
            $checks .= "p$i == 1 && ";
        }
        return "struct $result $name($parameters struct s s, struct s t, long u, double v) {
            return (struct $result) { $checks s.a == 3 && s.b == 4 && t.a == 3 && t.b == 4 && u == 5 && v == 6 };
        }";
    }
}
