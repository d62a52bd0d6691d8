<?php

declare(strict_types=1);

namespace Packed\Tests\Preprocessor;

use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

/**
 * GCC's preprocessor is the oracle.
 *
 * @group children
 * @group oracles
 */
final class ExpansionTest extends TestCase
{
    private const QUOTE = "#define Q(...) #__VA_ARGS__\n#define XQ(...) Q(__VA_ARGS__)\n";

    private Randomizer $random;

    public static function sources(): iterable
    {
        yield 'recursion' => ["#define A B x\n#define B A y\n#define I(v) v\nA B I(A) I(I)(1) I(I(I(B)))"];
        yield 'call completed by the source' => ["#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)(4)"];
        yield 'call opened by a macro' => ["#define F(a) [a]\n#define OPEN F(OPEN\nOPEN 1) F\n(2) F + F"];
        yield 'deferred call' => ["#define E\n#define F() ok\n#define I(v) v\nF E () I(F E ())"];
        yield 'pasting' => ["#define P(a,b,c) a##b##c\n#define N 1\n#define NN 2\nP(,,) P(N,N,) P(,N,) P(x y,,z w)"];
        yield 'pasted operators' => ["#define P(a,b) a##b\n#define H # ## #\nP(<,<) x H"];
        yield 'quoting' => [self::QUOTE . "#define N 4\nQ( a  +/**/b\n\"\\n\" '\"' ) Q() Q(N) XQ(-N, N)"];
        yield 'comma' => ["#define L(f,r...) (f,##r)\n#define M(...) (0,##__VA_ARGS__)\nL(1) L(1,) L(1,2,3) M() M(1)"];
        yield 'option' => ["#define E\n#define O(a,...) a##__VA_OPT__(x (,) a) #__VA_OPT__(a)\nO(1) O(1,E) O(k,2)"];
        yield 'groups in arguments' => ["#define F(a) (a)\nF(\n#if F(1)\nx\n#else\ny\n#endif\n#undef F\n) F(1)"];
        yield 'continuations' => ["#def\\\nine A\\\r\nB 1\\ \n2 /\\\n* c *\\\n/ <\\\n<\nA\\\n\\\nB // \\\nhidden"];
        yield 'skipped text' => ["#if 0\n#bad don't\n#if 1/0\n#else\na\n#endif\n#elif 1\nb\n#elif 1/0\n#else\n#endif"];
        yield 'defined' => ["#define A\n#define D defined(A)\n#if D && !defined B\nx\n#endif\n#ifndef A\ny\n#endif"];
        yield 'saved macros' => ["#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA"];
        yield 'counters' => ["#define L __LINE__\n\\\nL\r\n__COUNTER__ __COUNTER__ L"];
        yield 'attributes' => ["#if __has_attribute(packed) > __has_attribute(no) + __has_builtin(no)\nx\n#endif"];
        foreach (['#if', '#if 1 1', '#else', '#define', '#define F(a,a)', '#define F(a', '#x', '#error no'] as $line) {
            yield $line => ["$line\n"];
        }
        foreach (['F(1)', 'F(1,2,3)', 'F(1,2', 'F(+,x)'] as $use) {
            yield $use => ["#define F(a,b) a##b\n$use"];
        }
    }

    /** @dataProvider sources */
    public function testExpansion(string $source): void
    {
        self::assertSame(Tokens::ofGcc($source), Tokens::ours($source));
    }

    public function testRandomMacros(): void
    {
        $this->random = new Randomizer(new Mt19937(4));
        $accepted = 0;
        for ($round = 0; $round < 150; $round++) {
            $source = '';
            foreach (['A', 'B', 'AB'] as $name) {
                $source .= "#define $name {$this->text(2, ['A ## B'])}\n";
            }
            foreach (['F', 'G'] as $name) {
                $uses = ['p', 'p', '__VA_ARGS__', 'p(x)', 'A ## p', '__VA_OPT__(p;)', 'G(x, ## __VA_ARGS__)'];
                $source .= "#define $name(p, ...) {$this->text(2, $uses)}\n";
            }
            $source .= "{$this->text(3)} ; F({$this->text(2)}) G({$this->text(1)}, A) (B)";
            $expected = Tokens::ofGcc($source);
            self::assertSame($expected, Tokens::ours($source), $source);
            $accepted += (int) ($expected !== null);
        }
        self::assertGreaterThan(75, $accepted);
    }

    public function testRandomConditions(): void
    {
        $this->random = new Randomizer(new Mt19937(4));
        $source = "#define N (-3)\n";
        for ($i = 0; $i < 2000; $i++) {
            $value = $this->expression(3);
            $source .= "#if ($value) < 0\nnegative$i\n#elif ($value) & 1\nodd$i\n#elif $value\neven$i\n#endif\n";
        }
        self::assertSame(explode(' ', Tokens::ofGcc($source)), explode(' ', Tokens::ours($source)));
    }

    /** Every number that the compiler's macros and the limits stand for, where the host is the target. */
    public function testPredefinedNumbers(): void
    {
        $table = file_get_contents(__DIR__ . '/../../ext_src/cdecl/preprocess/predefined.c');
        preg_match_all('/"(__SIZEOF_\w+|\w+_(?:MAX|MIN|BIT|ORDER|ENDIAN)(?:__)?|__WORDSIZE) /', $table, $names);
        $source = "#include <limits.h>\n#include <stdint.h>\n#include <endian.h>\nSTART\n";
        foreach (array_diff($names[1], ['__LITTLE_ENDIAN__', '__BIG_ENDIAN__']) as $name) {
            $source .= "#if $name - $name - 1 < 0\nsigned\n#endif\n";
            for ($bit = 0; $bit < 64; $bit++) {
                $source .= "#if ($name >> $bit) & 1\n{$name}_$bit\n#endif\n";
            }
        }
        self::assertGreaterThan(40, count($names[1]));
        self::assertSame(strstr(Tokens::ofGcc($source), 'START'), Tokens::ours($source));
    }

    private function text(int $depth, array $extra = []): string
    {
        $parts = [];
        for ($count = $this->random->getInt(0, 3); $count > 0; $count--) {
            $parts[] = $depth > 0 && $this->random->getInt(0, 2) === 0
                ? $this->pick(['F', 'G', '']) . "({$this->text($depth - 1, $extra)}"
                    . $this->pick([')', ", {$this->text($depth - 1, $extra)})"])
                : $this->pick(['A', 'B', 'F', 'G', 'x', '1', ...$extra]);
        }
        return implode(' ', $parts);
    }

    /** Stays clear of signed overflow, which GCC wraps and we refuse. */
    private function expression(int $depth): string
    {
        $small = ['0', '1', '7', '2u', 'N', 'unknown', 'defined N', "'\\377'", '010'];
        if ($depth === 0) {
            return $this->pick([...$small, '0xffffffff', '2147483647', '0xffffffffffffffff']);
        }
        [$left, $right] = [$this->expression($depth - 1), $this->expression($depth - 1)];
        $operator = $this->pick(['+', '-', '&', '|', '^', '<', '>', '<=', '>=', '==', '!=', '&&', '||']);
        return $this->pick([
            "$left $operator $right",
            "($left) $operator ($right)",
            "($left ? $right : {$this->pick($small)})",
            $this->pick(['-', '~', '!', '+']) . "($left)",
            "(($left) {$this->pick(['*', '/', '%', '>>'])} {$this->pick(['3', '5u'])})",
            "((($left) & 255) << 33)",
            "(0 && 1 / 0 || $left)",
        ]);
    }

    private function pick(array $choices): string
    {
        return $choices[$this->random->getInt(0, count($choices) - 1)];
    }
}
