<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Tests\Declarations\Oracle\Gcc;
use PHPUnit\Framework\TestCase;

/** What the random declarations do not reach. */
final class GrammarTest extends TestCase
{
    public static function corners(): iterable
    {
        $sources = [
            'struct S {};',
            'typedef struct T A __attribute__((aligned(2))); struct T { long l; }; struct S { char c; A a, b[2]; };',
            'typedef struct T A __attribute__((aligned(16))); struct T { long l; }; struct S { char c; A a; };',
            'typedef enum E A __attribute__((aligned(2))); enum E { X }; struct S { char c; A a; };',
            'typedef enum E A __attribute__((aligned(16))); enum E { X }; struct S { char c; A a; };',
            'typedef int A[] __attribute__((aligned(16))); struct S { char c; A a; };',
            'typedef int A __attribute__((aligned(2))); struct S { char c; const A a[2]; };',
            'typedef const int A __attribute__((aligned(2))); struct S { char c; A a, *p[2]; };',
            'typedef const long A __attribute__((aligned(8))); struct S { char c; A a[2]; };',
            'struct S { char c; int a __attribute__((aligned(4), aligned(8))), b __attribute__((aligned(0))); };',
            'struct S { char c; _Alignas(long) char a; _Alignas(0) char b; _Alignas(4) struct { char d; }; };',
            'typedef unsigned B __attribute__((mode(QI))); struct S { B a; long b __attribute__((__mode__(HI))); };',
            'struct S { char c; typeof(int __attribute__((aligned(2)))) a; };',
            'struct S { char c; enum { A = 3 }; char a[A]; _Static_assert(A, ""); };',
            'enum E { A, W = 9 }; struct S { char c; enum E : 3; enum E : W; char a; };',
            'enum E { A = 0x100000000 }; struct S { char a[(A - A - 1 > 0) + 1]; enum E e; };',
            'extern int a[]; int a[] = { 1, (2) }, b = (3); _Static_assert(1, ""); struct S { char c; };',
            'static int f(int a[static 2], int b[const]) { struct S { long l; }; return 0; } struct S { char c; };',
            'struct S { char a[(1 < 2) + (2 > 1) + (2 <= 2) + (1 >= 2) + (_Bool) 7]; };',
            'struct S { char c; int none[0];; };;',
            'struct S { char c; int a __attribute__((packed)), b; };',
            'struct S { char c; int __attribute__((packed)) a, b; };',
            'struct S { char c; int *__attribute__((packed)) p; };',
            'struct S { char c; int (__attribute__((packed)) i); };',
            'struct __attribute__((packed)) S; struct S { char c; int i; };',
            'struct T { char c; int i; }; struct S { char c; struct __attribute__((packed)) T t; };',
            'struct S { char c; struct { char c; int i; } const __attribute__((packed)) t; };',
            'typedef int A, __attribute__((unused)) B; struct S { B b __attribute__((deprecated("a" "b"),,)); };',
            'struct S { struct S *next; struct Later *later; int (*rows)[]; char *restrict text; };',
            'struct S { struct Inner { short s; } first; struct Inner second; };',
            'typedef struct T T; struct T { long l; }; struct S { T T; };',
            'typedef int A[2]; typedef const A B; typedef const int B[2]; struct S { B b; };',
            'typedef int F(int (int), int (named), ...); struct S { char c; F *f; };',
            'typedef int bool; typedef unsigned short uint32_t; struct S { bool b; uint32_t u[3]; };',
            '__extension__ typedef long long L; struct S { __extension__ L l; };',
            "struct S { char a['\\x41']; char b['\\n']; char c[0b11uLL]; };",
            "struct S { char c; // continued \\\n long hidden;\n};",
            "struct S { char c; /* ends *\\\n/ long shown; /* */ };",
            "\xef\xbb\xbfstruct S { char c; // \xe9\r long shown;\r}; // no newline",
        ];
        foreach ($sources as $source) {
            yield addcslashes($source, "\0..\37\177..\377") => [$source];
        }
    }

    /** @dataProvider corners */
    public function testGccAgrees(string $source): void
    {
        $layout = Layout::parse($source);
        $claims = ["sizeof(struct S) == $layout->size", "_Alignof(struct S) == $layout->alignment"];
        foreach ($layout->fields() as $name => $field) {
            $claims[] = "__builtin_offsetof(struct S, $name) == {$field['offset']}";
        }
        $claim = implode(' && ', $claims);
        self::assertTrue(Gcc::accepts("$source\n_Static_assert($claim, \"\");"), $claim);
    }

    public static function members(): iterable
    {
        yield ['uint16_t m', 'uint16', 'uint16_be'];
        yield ['uint16_le m', 'uint16', 'uint16'];
        yield ['float32_be m[2]', 'float32_be[2]', 'float32_be[2]'];
        yield ['uint8_be m', 'uint8', 'uint8'];
        yield ['int24_t m', 'int24', 'int24_be'];
        yield ['__be32 m', 'uint32_be', 'uint32_be'];
        yield ['__le64 m', 'uint64', 'uint64'];
        yield ['__s16 m', 'int16', 'int16_be'];
        yield ['wchar_t m', 'int32', 'int32_be'];
        yield ['int_fast16_t m', 'int64', 'int64_be'];
        yield ['void *m[2]', 'uint64[2]', 'uint64_be[2]'];
        yield ['char m', 'int8', 'int8'];
        yield ['signed char m[4]', 'int8[4]', 'int8[4]'];
        yield ['const char m[2][20]', 'char[2][20]', 'char[2][20]'];
        yield ['cstring m[8]', 'cstring[8]', 'cstring[8]'];
        yield ['bool m[2][3]', 'bool[2][3]', 'bool[2][3]'];
        yield ['union U { int i; } m[4]', 'union U[4]', 'union U[4]'];
    }

    /** @dataProvider members */
    public function testTypeInEachByteOrder(string $member, string $little, string $big): void
    {
        self::assertSame($little, Layout::parse("struct S { $member; };")->fields()['m']['type']);
        self::assertSame($big, Layout::parse("struct S { $member; };", Endian::Big)->fields()['m']['type']);
    }

    /** GCC reads this form only from version 13 on. */
    public function testAnEnumCanNameItsType(): void
    {
        $schema = Schema::parse('enum E : uint8_t { A = 255 }; enum E : uint8_t; enum F : __be16 { B };
            struct S { enum E e; enum F f; enum : long { C = -1 } g; };');
        self::assertSame(['uint8', 'uint16_be', 'int64'], array_column($schema->layout('S')->fields(), 'type'));
        self::assertSame([255, -1], [$schema->constant('A'), $schema->constant('C')]);
    }

    public function testCppLinkageIsPassedOver(): void
    {
        self::assertSame(2, Layout::parse('extern "C" { struct S { short s; }; } extern "C" int f(void);')->size);
    }

    public function testThreeByteIntegersAreNotPadded(): void
    {
        $layout = Layout::parse('struct S { char c; int24_t a; uint24_be b[2]; };');
        self::assertSame([10, 1], [$layout->size, $layout->alignment]);
    }

    public function testLinuxTypedefsKeepTheirByteOrder(): void
    {
        $layout = Layout::parse('typedef unsigned short __u16; typedef __u16 __be16; struct S { __be16 port; };');
        self::assertSame(['port' => 80], $layout->decode(pack('n', 80)));
    }

    public function testNameIsTheTagOrElseTheFirstTypedef(): void
    {
        self::assertSame('Tag', Layout::parse('typedef struct Tag { int i; } Name;')->name);
        self::assertSame('First', Layout::parse('typedef struct { int i; } *Pointer, First, Second;')->name);
        self::assertSame('Outer', Layout::parse('struct Outer { struct Inner { int i; } inner; };')->name);
    }
}
