<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

final class LimitTest extends TestCase
{
    use AssertsFaults;

    public static function deepSources(): iterable
    {
        yield 'records' => ['', 'struct { '];
        yield 'declarators' => ['typedef int ', '('];
        yield 'parameters' => ['typedef int f', '(int '];
        yield 'parentheses' => ['typedef int a[', '('];
        yield 'signs' => ['typedef int a[', '- '];
        yield 'operators' => ['typedef int a[', '1 || 1 && 1 | 1 ^ 1 & 1 == 1 < 1 << 1 + 1 * ('];
        yield 'conditionals' => ['typedef int a[', '0 ? 1 : '];
        yield 'operands' => ['typedef int a[sizeof', '(*'];
        yield 'offsets' => ['struct S { int m[1]; }; typedef int a[', 'offsetof(struct S, m['];
        yield 'namespaces' => ['', 'namespace n { '];
        yield 'qualified namespaces' => ['', 'namespace a::b::c { '];
        yield 'linkages' => ['', 'extern "C" { '];
        yield 'arrays' => ['using T = ', 'std::array<'];
        yield 'casts' => ['typedef int a[', 'static_cast<int>('];
        yield 'classes' => ['', 'class { int f(); struct { '];
    }

    /** @dataProvider deepSources */
    public function testDeepSourceIsRefusedAtTheLimitInAFiber(string $start, string $repeated): void
    {
        $result = Php::run('(new Fiber(function () use ($argv) {
            try {
                Packed\Layout::parse($argv[1] . str_repeat($argv[2], 100_000));
            } catch (Packed\DeclarationException $fault) {
                echo $fault->getMessage();
            }
        }))->start();', ['fiber.stack_size' => '2M'], [$start, $repeated]);

        self::assertStringContainsString('limit of 128 levels', $result->stdout, $result->stderr);
    }

    /** Each makes source from a number, with the largest number that is accepted. */
    public static function limits(): iterable
    {
        yield 'array size' => [fn ($n) => "struct S { char a[$n]; };", 1 << 48, 'limit of 281474976710656 bytes'];
        yield 'element count' => [fn ($n) => "struct S { long a[$n]; };", 1 << 45, 'bytes'];
        yield 'record size' => [fn ($n) => "struct S { char a[1L << 47], b[$n]; };", 1 << 47, 'bytes'];
        yield 'dimensions' => [fn ($n) => 'struct S { int a' . str_repeat('[1]', $n) . '; };', 63, '64 levels'];
        yield 'nested records' => [fn ($n) => self::chain($n, 'a'), 63, '64 levels'];
        yield 'doubling unions' => [fn ($n) => self::chain($n, 'a, b'), 18, '1048576 members'];
        yield 'empty elements' => [fn ($n) => "struct S { struct {} a[$n]; };", (1 << 20) - 1, '1048576 members'];
        yield 'name' => [fn ($n) => 'struct S { int ' . str_repeat('a', $n) . '; };', 255, 'limit of 255'];
        yield 'bases' => [fn ($n) => 'class C0 {};' . self::repeat($n, 'class C%2$d : C%1$d {};'), 16, '16 levels'];
        yield 'path' => [fn ($n) => 'namespace ' . str_repeat('n', $n) . '{ struct S {}; }', 252, '255 bytes'];
        yield 'namespaces in use' => [
            fn ($n) => self::repeat($n, 'namespace n%1$d {} using namespace n%1$d;') . 'struct S { int a; };',
            32,
            'limit of 32',
        ];
        yield 'inherited members' => [
            fn ($n) => 'class B { char a' . str_repeat(', :0', 65_535) . '; };' . self::repeat($n, 'class D%d : B {};'),
            16,
            '1048576 members',
        ];
        yield 'source' => [fn ($n) => str_pad('struct S { int a; };', $n), 1 << 24, 'limit of 16777216'];
    }

    /** @dataProvider limits */
    public function testLimitIsExact(\Closure $source, int $largest, string $reason): void
    {
        $layout = Layout::parse($source($largest));
        self::assertSame($layout->fields(), unserialize(serialize($layout))->fields());
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source($largest + 1)), $reason);
    }

    public function testSizesDoNotWrap(): void
    {
        foreach (['long a[1L << 61]', 'char a[-1UL]', 'char a[1L << 32][1L << 32]', 'int a[-1UL][0]'] as $member) {
            self::assertThrows(DeclarationException::class, fn () => Layout::parse("struct S { $member; };"), 'limit');
        }
    }

    public function testLongSourceNeedsNoDepth(): void
    {
        [$typedefs, $members] = ['typedef short T0;', ''];
        for ($i = 1; $i <= 20_000; $i++) {
            $typedefs .= 'typedef T' . ($i - 1) . " T$i;";
            $members .= "T$i m$i;";
        }
        $members .= 'char sum[0' . str_repeat(' + 1', 20_000) . ']; int ' . str_repeat('*', 20_000) . 'p;';

        self::assertSame(60_008, Layout::parse("$typedefs struct S { $members };")->size);
    }

    /** The format with each number below $count, and the number after it. */
    private static function repeat(int $count, string $format): string
    {
        return implode('', array_map(fn ($i) => sprintf($format, $i, $i + 1), range(0, $count - 1)));
    }

    /** Unions, each holding the one before it under the given names. */
    private static function chain(int $length, string $names): string
    {
        $source = 'union U0 { char c; };';
        for ($i = 1; $i <= $length; $i++) {
            $source .= "union U$i { union U" . ($i - 1) . " $names; };";
        }
        return $source;
    }
}
