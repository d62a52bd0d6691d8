<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Tests\Declarations\Oracle\Gcc;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

final class RefusalTest extends TestCase
{
    use AssertsFaults;

    public static function invalidSources(): iterable
    {
        yield ['struct S { int a; }', "Expected ';', found the end of the source"];
        yield ['struct S { int a;', "Expected a member or '}'"];
        yield ['struct S { int a b; };', "Expected ';', found 'b'"];
        yield ['struct S { int if; };', "Expected a name, found 'if'"];
        yield ['struct { int a; } struct S { int b; };', "found 'struct'"];
        yield ['struct S { long long long a; };', "found 'long'"];
        yield ['struct S { signed unsigned a; };', "found 'unsigned'"];
        yield ['struct S { unsigned float a; };', "found 'float'"];
        yield ['typedef int T; struct S { T long a; };', "found 'long'"];
        yield ['struct S { ulong a; };', "Unknown type 'ulong'"];
        yield ['struct T { int a; }; int T; struct S { T t; };', "write 'struct T'"];
        yield ['struct S { int a; char a; };', "Duplicate member 'a'"];
        yield ['struct S { struct S self; };', "incomplete type 'struct S'"];
        yield ['struct S { struct S { int a; } inner; };', "'struct S' is defined twice"];
        yield ['union S; struct S { int a; };', "'S' was declared as a union"];
        yield ['struct S { char a : 9; };', 'wider than its type'];
        yield ['struct S { int a : 0; };', 'width 0'];
        yield ['struct S { int a : -1; };', 'negative width'];
        yield ['struct S { float a : 1; };', 'integer type'];
        yield ['struct S { int n, a[], b; };', 'must be the last member'];
        yield ['struct S { int a; union { int a; }; };', "Duplicate member 'a'"];
        yield ['struct S { _Alignas(3) int a; };', 'power of two'];
        yield ['enum E { A, A };', "Duplicate enumerator 'A'"];
        yield ['struct S { void a; };', 'cannot be void'];
        yield ['typedef int F(void); struct S { F f; };', 'cannot be a function'];
        yield ['struct S { int (*f)(void)[2]; };', 'cannot return an array'];
        yield ['struct S { int (*f)(int, void); };', 'A parameter cannot be void'];
        yield ['struct S { int (*f)(int a, int a); };', "Duplicate parameter 'a'"];
        yield ['struct S { int a[2][]; };', 'without a size'];
        yield ['struct S { restrict int a; };', 'restrict'];
        yield ['struct S { int (*f)(typedef int a); };', 'cannot be a typedef'];
        yield ['typedef long T; typedef long long T;', "Typedef 'T' is redefined"];
        yield ['struct S { int a __attribute__((packed(1))); };', "Expected ')'"];
        yield ['struct S { int a; }; /* open', "Expected '*/'"];
        yield ['struct S { int a; } @', "Unexpected character '@'"];
        yield ['struct S { int a[N]; };', "Unknown constant 'N'"];
        yield ['struct S { int a[1 - 3]; };', 'Array size -2 is negative'];
        yield ['struct S { int a[1.5]; };', "Expected an integer, found '1.5'"];
        yield ['struct S { int a[08]; };', "Expected an integer, found '08'"];
        yield ['struct S { int a[1lL]; };', "Expected an integer, found '1lL'"];
        yield ['struct S { int a[1 ++ 2]; };', "found '++'"];
        yield ['struct S { int "a"; };', 'found a string'];
        yield ["struct S { int 'a'; };", 'found a character constant'];
        yield ['struct S { int *_Complex a; };', "'_Complex' is not supported"];
        yield ['struct S { extern int a; };', 'storage class'];
        yield ['struct S { int a : ; };', 'Expected an integer constant'];
        yield ['struct S { int a; } __attribute__(packed);', "'((' after __attribute__"];
        yield ['struct S { int a __attribute__((aligned(,))); };', 'Expected an integer constant'];
        yield ['struct S { int a __attribute__((mode)); };', "Expected '('"];
        yield ['struct S { _Alignas 4 int a; };', "Expected '('"];
        yield ['struct S { _Alignas(int b) int a; };', "Expected ')', found 'b'"];
        yield ['struct S { int a; } __attribute__((scalar_storage_order(1)));', 'Expected a string'];
        yield ['struct S { int a; } __attribute__((scalar_storage_order("big")));', 'Expected "big-endian" or'];
        yield ['struct S { char a[(int b) 1]; };', "Expected ')', found 'b'"];
        yield ['struct S { char a[(int) ]; };', 'Expected an integer constant'];
        yield ['struct S { char a[sizeof(Missing)]; };', "Unknown type 'Missing'"];
        yield ['struct S { char a[sizeof(int[])]; };', 'without a size'];
        yield ['struct S { typeof(int) typeof(int) a; };', "found 'typeof'"];
        yield ['struct S { int *__attribute__(x) a; };', "'((' after __attribute__"];
        yield ['enum E { 1 };', 'Expected an enumerator'];
        yield ['enum E { A = };', 'Expected an integer constant'];
        yield ['enum E { A; };', "Expected ',' or '}'"];
        yield ['enum E { ENTRY(A) }; struct S { enum E e; };', "'ENTRY' may be a macro"];
        yield ['enum E : float { A }; struct S { enum E e; };', 'must be an integer'];
        yield ['enum E : char { A = 128 }; struct S { enum E e; };', 'do not fit int8'];
        yield ['enum __attribute__((mode(QI))) E { A = 256 }; struct S { enum E e; };', 'do not fit uint8'];
        yield ['typedef int A __attribute__((aligned(8))); struct S { A a[2]; };', 'cannot each be aligned to 8'];
        yield ["struct S { int a['']; };", 'Expected one to four bytes'];
    }

    /** @dataProvider invalidSources */
    public function testInvalidC(string $source, string $reason): void
    {
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), $reason);
        self::assertFalse(Gcc::accepts($source));
    }

    public static function undefinedSizes(): iterable
    {
        yield ['1 / 0', 'Division by zero'];
        yield ['1 % 0', 'Division by zero'];
        yield ['2147483647 + 1', 'overflow'];
        yield ['-2147483647 - 2', 'overflow'];
        yield ['4294967296 * 4294967296', 'overflow'];
        yield ['-(-2147483647 - 1)', 'overflow'];
        yield ['(-9223372036854775807 - 1) % -1', 'overflow'];
        yield ['1u << 32', 'width'];
        yield ['1 >> -1', 'negative count'];
        yield ['9223372036854775808', 'too large'];
        yield ['0x10000000000000000', 'too large'];
    }

    /** @dataProvider undefinedSizes */
    public function testSizeWithoutAValue(string $size, string $reason): void
    {
        $source = "struct S { char a[($size) != 0]; };";
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), $reason);
    }

    public static function unsupportedSources(): iterable
    {
        yield ['struct S { long double a; };', "'long double'"];
        yield ['struct S { unsigned __int128 a; };', "'__int128'"];
        yield ['struct S { float _Complex a; };', "'_Complex'"];
        yield ['typedef const int A __attribute__((aligned(2))); struct S { A a[2]; };', 'qualified and aligned'];
        yield ['typedef const int A[2] __attribute__((aligned(8))); struct S { volatile A a; };', 'and aligned'];
        yield ['struct S { _Atomic(int) a; };', "'_Atomic'"];
        yield ['struct S { int a __attribute__((mode(TI))); };', "Mode 'TI'"];
        yield ['struct S { int *a __attribute__((mode(DI))); };', 'only on a plain integer'];
        yield ['struct S { int a : 3 __attribute__((mode(QI))); };', 'on a bit-field'];
        yield ['struct S { int *__attribute__((aligned(16))) a; };', 'inside a declarator'];
        yield ['struct __attribute__((aligned(4), aligned(8))) S { int a; };', 'Two different alignments'];
        yield ['enum __attribute__((aligned(8))) E { A }; struct S { enum E e; };', 'on an enum'];
        yield ['typedef int A __attribute__((aligned(32))); struct S { A a : 3; };', 'aligned to 32'];
        yield ['struct S { struct T { int a; }; };', 'anonymous member with a tag'];
        yield ['struct S { int (*f)(struct T { int a; } *); };', 'in a parameter list'];
        yield ['struct S { char a[sizeof(1 + 1)]; };', 'type of an expression'];
        yield ['struct S { char a[sizeof 1]; };', 'type of an expression'];
        yield ['struct S { char a[(long) (char *) 1]; };', 'anything but an integer'];
        yield ["struct S { char a[L'a']; };", 'Wide character'];
        yield ['typedef struct { int a; } S __attribute__((scalar_storage_order("big-endian")));', 'on a typedef'];
        $order = '__attribute__((scalar_storage_order("big-endian")))';
        yield ["struct T { int i; }; struct S { typeof(struct T $order) t; };", 'in a type name'];
        yield ["struct T { int i; }; struct S { struct T ($order t); };", 'inside a declarator'];
    }

    /** @dataProvider unsupportedSources */
    public function testUnsupportedC(string $source, string $feature): void
    {
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), $feature, 'not supported');
        self::assertTrue(Gcc::accepts($source));
    }

    /** GCC 12 refuses these, and GCC 14 widens the enum. */
    public function testAnEnumeratorThatCountsPastItsType(): void
    {
        foreach (['2147483647', '18446744073709551615u'] as $largest) {
            $source = "enum E { A = $largest, B }; struct S { enum E e; };";
            self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), 'overflows');
        }
    }

    public function testCstringNeedsASize(): void
    {
        self::assertThrows(DeclarationException::class, fn () => Layout::parse('struct S { cstring s; };'), 'a size');
    }

    public function testSourceWithoutARecord(): void
    {
        foreach (['', '/* nothing */', 'typedef int T;', 'struct S;'] as $source) {
            self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), 'no struct or union');
        }
    }

    public function testEveryTruncationIsRefused(): void
    {
        $source = "struct __attribute__((packed)) S { /* c */ int (*f[1 ? '\\n' : 0x2u])(int, ...); };";
        for ($length = 0; $length < strlen($source); $length++) {
            self::assertThrows(DeclarationException::class, fn () => Layout::parse(substr($source, 0, $length)));
        }
    }
}
