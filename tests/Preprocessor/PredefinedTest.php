<?php

declare(strict_types=1);

namespace Packed\Tests\Preprocessor;

use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Target;
use Packed\Tests\Declarations\Oracle\Clang;
use PHPUnit\Framework\TestCase;

/** The macros that each target has without an include. */
final class PredefinedTest extends TestCase
{
    /** Those that name another compiler's version, or come from a library that Clang does not bring. */
    private const NOT_CLANGS = '/^(__GNUC_|__STDC_|__USE_|__GLIBC|__FILE|__FLOAT_WORD|__BITS_PER|__BYTE_ORDER$'
        . '|__\w*(WORD|TIME)SIZE|__\w+_ENDIAN$|[A-Z]+_(ENDIAN|ORDER)$|WIN32|true)/';

    /** Clang has these where MSVC, or GCC for Arm, does not. */
    private const ONLY_CLANGS = [
        'Arm32' => '/^(__ARM_ARCH|_*ILP32_*)$/',
        'Windows64' => '/^__(x86_64|amd64|BIGGEST|SIZEOF_INT128)/',
        'Windows32' => '/^(__i386|__BIGGEST|_*ILP32)/',
    ];

    private const CLANG_OPTIONS = [
        'Arm32' => ['-mcpu=cortex-m4'],
        'Windows64' => ['-fms-compatibility-version=19.30'],
        'Windows32' => ['-fms-compatibility-version=19.30'],
    ];

    public static function targets(): iterable
    {
        foreach (Target::cases() as $target) {
            yield $target->name => [$target];
        }
    }

    /**
     * Each name that any target defines is defined exactly where Clang defines it, with the same value and type.
     *
     * @dataProvider targets
     */
    public function testTheyAreClangs(Target $target): void
    {
        $table = file_get_contents(__DIR__ . '/../../ext_src/cdecl/preprocess/predefined.c');
        preg_match_all('/"(\w+) /', $table, $rows);
        $names = preg_grep(self::NOT_CLANGS, array_unique($rows[1]), PREG_GREP_INVERT);
        $names = preg_grep(self::ONLY_CLANGS[$target->name] ?? '/^$/', $names, PREG_GREP_INVERT);

        [$source, $facts] = ["#include <limits.h>\n#include <stdint.h>\n", []];
        foreach ($names as $name) {
            $probes = str_ends_with($name, '_TYPE__')
                ? ['size' => "sizeof($name)", 'sign' => "($name)-1 < 0"]
                : ['value' => $name, 'width' => "$name * 0 - 1U", 'sign' => "$name * 0 - 1 < 0"];
            foreach ($probes as $fact => $probe) {
                $facts[] = $macro = "{$fact}_of_$name";
                $source .= "#ifdef $name\n#define $macro (long long)($probe)\n#else\n#define $macro -7\n#endif\n";
            }
        }
        $clang = new Clang($target, self::CLANG_OPTIONS[$target->name] ?? []);
        $facts = array_combine($facts, $facts);
        $ours = array_map(Schema::parse($source, target: $target)->constant(...), $facts);

        self::assertGreaterThan(100, count($names));
        self::assertSame(self::withoutDisputes($clang->evaluate($source, $facts)), self::withoutDisputes($ours));
    }

    /** On Arm, wint_t is unsigned only for GCC. Clang 14's UINT8_MAX and UINT16_MAX are unsigned, against C's rule. */
    private static function withoutDisputes(array $facts): array
    {
        return array_diff_key($facts, array_flip(['sign_of___WINT_TYPE__', 'sign_of_UINT8_MAX', 'sign_of_UINT16_MAX']));
    }

    /** @dataProvider targets */
    public function testTheSystemsOwnMacros(Target $target): void
    {
        $expected = [
            'Linux64' => '__GNUC__=12 __GLIBC__=2 __WORDSIZE=64 __BITS_PER_LONG=64 __TIMESIZE=64 __USE_MISC=1',
            'LinuxArm64' => '__GNUC__=12 __GLIBC__=2 __WORDSIZE=64 __BITS_PER_LONG=64 __TIMESIZE=64 __USE_MISC=1',
            'Linux32' => '__GNUC__=12 __GLIBC__=2 __WORDSIZE=32 __BITS_PER_LONG=32 __TIMESIZE=32 __USE_MISC=1',
            'Arm32' => '__GNUC__=12',
            'Windows64' => '_MSC_VER=1930',
            'Windows32' => '_MSC_VER=1930',
        ];
        $names = ['__GNUC__', '__GLIBC__', '__WORDSIZE', '__BITS_PER_LONG', '__TIMESIZE', '__USE_MISC', '_MSC_VER'];
        $found = [];
        foreach ([...$names, '__cplusplus', '__cdecl', '__PACKED', '__IO'] as $name) {
            $source = "#ifdef $name\n#define VALUE $name\n#else\n#define VALUE 0\n#endif";
            $value = Schema::parse($source, target: $target)->constant('VALUE');
            $found[] = $value === 0 ? null : "$name=$value";
        }
        self::assertSame($expected[$target->name], implode(' ', array_filter($found)));
    }

    public function testArmsOwnByteOrderMacros(): void
    {
        $source = "#if defined __ARMEB__ || defined __AARCH64EB__\nenum { BIG = 1 };\n#endif
            #if defined __ARMEL__ || defined __AARCH64EL__\nenum { BIG = 0 };\n#endif";
        foreach ([Target::Arm32, Target::LinuxArm64] as $target) {
            self::assertSame(0, Schema::parse($source, Endian::Little, $target)->constant('BIG'));
            self::assertSame(1, Schema::parse($source, Endian::Big, $target)->constant('BIG'));
        }
    }

    public static function annotations(): iterable
    {
        yield ['struct S { char a; int b; } __PACKED;', null, 5];
        yield ['typedef struct __PACKED { char a; int b; } S;', null, 5];
        yield ['__PACKED_STRUCT S { char a; int b; };', Target::Arm32, 5];
        yield ['typedef __PACKED_UNION { char a[5]; int b; } S;', null, 5];
        yield ['struct S { char a; __ALIGNED(8) char b; };', null, 16];
        yield ['struct S { __IO uint32_t a; __IM uint32_t b; __OM uint32_t c; __IOM uint32_t d; };', null, 16];
        yield ['struct S { __I uint32_t a; __O uint32_t b; };', Target::Arm32, 8];
        yield ['struct S { int (__stdcall *a)(void); int (__cdecl *b)(void); int (__fastcall *c)(); };', null, 24];
        yield ['__forceinline int f(void) { return 0; } struct S { char __unaligned *a; };', Target::Windows32, 4];
        yield ["#ifndef __PACKED\n#define __PACKED\n#endif\nstruct S { char a; int b; } __PACKED;", null, 8];
        yield ['struct S { char __I, __O, __unaligned, _cdecl; };', null, 4];
        yield ["#ifdef WIN32\nenum { WIN32 = 3 }; struct S { char a[WIN32]; };\n#endif", Target::Windows64, 3];
        yield ["#if !__has_attribute(packed)\nstruct S { char a; };\n#endif", Target::Windows64, 1];
    }

    /** @dataProvider annotations */
    public function testAnnotations(string $source, ?Target $target, int $size): void
    {
        self::assertSame($size, Layout::parse($source, target: $target)->size);
    }
}
