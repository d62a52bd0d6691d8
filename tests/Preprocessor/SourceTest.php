<?php

declare(strict_types=1);

namespace Packed\Tests\Preprocessor;

use Packed\DeclarationException;
use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Tests\Declarations\Oracle\Gcc;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

final class SourceTest extends TestCase
{
    use AssertsFaults;

    private const HEADER = "#ifndef H\n# define H // note\n#include <none.h>\n#define N \\\n 3 /* note */\n"
        . "#warning it's old\n#pragma once\nstruct S {\n char a[N];\n int b;\n};\n#endif\n";

    public static function savedForms(): iterable
    {
        yield 'CRLF' => [str_replace("\n", "\r\n", self::HEADER)];
        yield 'CR' => [strtr(self::HEADER, "\n", "\r")];
        yield 'BOM' => ["\u{feff}" . self::HEADER];
        yield 'no final newline' => [rtrim(self::HEADER)];
        yield 'Ctrl-Z' => [self::HEADER . "\x1a"];
        yield 'comments' => [str_replace('note', "caf\xe9 \u{1f600}", self::HEADER)];
        yield 'continued everywhere' => [chunk_split(str_replace("\\\n", '', self::HEADER), 1, "\\\n")];
        foreach (["\t", "\f", "\xa0", "\u{a0}", "\u{200b}", "\u{202f}", "\u{2060}", "\u{feff}"] as $blank) {
            yield bin2hex($blank) => [strtr(self::HEADER, [' ' => $blank, "\n" => "$blank\n$blank"])];
        }
    }

    /** @dataProvider savedForms */
    public function testTextAsPeopleSaveIt(string $source): void
    {
        $layout = Layout::parse($source);
        self::assertSame([8, 3], [$layout->size, $layout->fields()['a']['size']]);
    }

    public function testWideEncodingsAreNamed(): void
    {
        foreach (['UTF-16LE', 'UTF-16BE', 'UTF-32LE', 'UTF-32BE'] as $encoding) {
            foreach (['', "\u{feff}"] as $mark) {
                $source = mb_convert_encoding($mark . self::HEADER, $encoding, 'UTF-8');
                $name = substr($encoding, 0, 6);
                self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), $name);
            }
        }
    }

    public static function faults(): iterable
    {
        yield ["\u{feff}struct S { @", "'@' (line 1, column 12)"];
        yield ["struct \\\r\nS { in\\\nt a\\\n  @", "'@' (line 4, column 3)"];
        yield ["#line 90\n# 7 \"x.h\" 1\n@", "'@' (line 3, column 1)"];
        yield ["#define A @\n#define B A\nstruct S { B };", "'@' (line 3, column 12)"];
        yield ["#define F(a) int a\nstruct S { F(\n @) };", "'@' (line 3, column 2)"];
        yield ["#define F(a, b)\n F(1)", "Macro 'F' takes 2 arguments, 1 given (line 2, column 2)"];
        yield ["#define F(a) #b\nF(1)", "a parameter after '#'"];
        yield ["#define A x ##\nA", "each side of '##'"];
        yield ["#error can't \e[2J", "#error can't ?[2J (line 1"];
        yield ["\n#ifdef A\n", 'Expected an #endif for this #if (line 2'];
        yield ["#if 0\n#else\n#elif 1\n#endif", 'after #else, found #elif'];
        yield ["#if 0\n/*\n#endif", "Expected '*/'"];
        yield ["#if 1 / 0\n#endif", 'Division by zero in the condition (line 1, column 7)'];
        yield ["#if 0x7fffffffffffffff + 1\n#endif", 'overflow'];
        yield ["#if VERSION(1, 2)\n#endif", "Macro 'VERSION' is not defined"];
        yield ["#if (1\n#endif", "Expected ')' in the condition, found the end of the line"];
        yield ["#if 1 2\n#endif", 'Expected an operator in the condition'];
        yield ["#if 1 ? 2\n#endif", "Expected ':' in the condition"];
        yield ["#if -\n#endif", 'Expected a value'];
        yield ["#if defined 1\n#endif", "a macro name after 'defined'"];
        yield ["#if 1.5\n#endif", "Expected an integer, found '1.5'"];
        yield ['#define 1', 'Expected a macro name after #define'];
        yield ['#define F(a, a)', 'a different name for each parameter'];
        yield ['#define F(1)', 'Expected a parameter name'];
        yield ['#define F(a', "')' after the parameters"];
        yield ["#define F(a) a\nF(1", "Expected ')' to end the arguments"];
        yield ["#define F(a) a ## +\nF(1)", 'into one token'];
        yield ["#define F(...) __VA_OPT__ x\nF(1)", 'one level of __VA_OPT__'];
        yield ["#define F(...) __VA_OPT__(#x)\nF(1)", "a parameter after '#'"];
        yield ['#else', 'Expected an #if before this #else'];
        yield ['#endif', 'Expected an #if before this #endif'];
        yield ['#defien A', 'Unknown directive #defien'];
        yield ['#!', 'the name of a directive'];
        yield ['#pragma push_macro(A)', 'Expected ("NAME")'];
        yield ['_Pragma(pack)', 'a string in parentheses'];
        yield ['#pragma pack(1.0)', 'Expected an integer'];
        yield ['#pragma pack(3)', '1, 2, 4, 8 or 16'];
        yield ['#pragma pack(N)', 'after #pragma pack'];
        yield ["#define N 1\n#pragma pack(push, N)", 'expands no macro'];
        yield ['#pragma pack(push, 1, 2)', 'at most one name and one number'];
        yield ['#pragma pack(push, a, b, 1)', 'at most one name and one number'];
        yield ['#pragma pack(pop)', 'matching #pragma pack(push)'];
        yield ['#pragma ms_struct on', 'ms_struct'];
        yield ['_Pragma("scalar_storage_order big-endian")', 'scalar_storage_order'];
    }

    /** @dataProvider faults */
    public function testFault(string $source, string $message): void
    {
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), $message);
    }

    /** Each defines N. */
    public static function numbers(): iterable
    {
        $branches = "\n#define N 1\n#else\n#define N 2\n#endif";
        yield ["#if (1 ? -1 : 0u) > 0$branches"];
        yield ["#if 0xffffffff > -1 && -1 < 0 && !(1u > -1)$branches"];
        yield ["#if 0 ? 1 / 0 : 1 >= 2$branches"];
        yield ["#\n\r\n#if __LINE__ == 3$branches"];
        yield ["enum { A = __COUNTER__, B = __COUNTER__ };\n#define N B"];
        yield ["#define N 1\n#pragma push_macro(\"N\")\n#undef N\n#define N 2\n#pragma pop_macro(\"N\")"];
        yield ["#define SUM(a, ...) (a __VA_OPT__(+ (__VA_ARGS__)))\n#define N SUM(1) * SUM(2, 3)"];
        yield ["#define ONE(a) 1\n#define CALL(a, ...) ONE(a, ## __VA_ARGS__)\n#define N CALL(x)"];
        yield ["#define P(text) _Pragma(#text)\n#define N 1\nP(push_macro(\"N\"))\n#undef N\nP(pop_macro(\"N\"))"];
    }

    /** @dataProvider numbers */
    public function testConstantMatchesGcc(string $source): void
    {
        $value = Schema::parse($source)->constant('N');
        self::assertTrue(Gcc::accepts("$source\n_Static_assert((N) == $value, \"\");"), "N is not $value");
    }

    public static function byteOrderTests(): iterable
    {
        yield ['if __BYTE_ORDER__ == __ORDER_%s_ENDIAN__'];
        yield ['if __BYTE_ORDER == __%s_ENDIAN'];
        yield ['if BYTE_ORDER == %s_ENDIAN'];
        yield ['ifdef __%s_ENDIAN'];
        yield ['ifdef __%s_ENDIAN_BITFIELD'];
        yield ["if 0\n#elifdef __%s_ENDIAN__"];
    }

    /** @dataProvider byteOrderTests */
    public function testByteOrderMacros(string $test): void
    {
        $source = sprintf("struct S {\n#$test\nint Little;\n#endif\n#$test\nint Big;\n#endif\n};", 'LITTLE', 'BIG');
        foreach (Endian::cases() as $endian) {
            self::assertSame([$endian->name], array_keys(Layout::parse($source, $endian)->fields()));
        }
    }

    public function testPredefinedMacrosGiveWay(): void
    {
        $struct = 'struct S { char BIG_ENDIAN; int b; } __packed;';
        self::assertSame(5, Layout::parse($struct)->size);
        self::assertSame(8, Layout::parse("#ifndef __packed\n#define __packed\n#endif\n$struct")->size);
    }

    public static function excesses(): iterable
    {
        $chain = fn ($line, $count) => implode(array_map(fn ($i) => sprintf($line, $i, $i + 1), range(0, $count)));
        yield [$chain("#define A%d A%2\$d A%2\$d\n", 60) . "#define A61\nA0", '1048576 tokens'];
        yield [$chain("#define F%d(x) F%d(x##x)\n", 60) . 'F0(a)', '1048576 tokens'];
        yield [$chain("#define A%d A%d\n", 1024) . 'A0', '1024 levels'];
        yield ["#define F(x) x\n" . str_repeat('F(', 65) . str_repeat(')', 65), '64 levels'];
        yield ['#define F(' . $chain('p%d,', 256) . 'q)', '256 parameters'];
        yield [str_repeat("#if 1\n", 1025), '1024 levels'];
        yield ['#if ' . str_repeat('(-', 5000), '128 levels'];
    }

    /** @dataProvider excesses */
    public function testLimitsHoldInAFiber(string $source, string $limit): void
    {
        $result = Php::run('(new Fiber(function () use ($argv) {
            try {
                Packed\Layout::parse($argv[1]);
            } catch (Packed\DeclarationException $fault) {
                echo $fault->getMessage();
            }
        }))->start();', ['fiber.stack_size' => '2M'], [$source]);

        self::assertStringContainsString("limit of $limit", $result->stdout, $result->stderr);
    }
}
