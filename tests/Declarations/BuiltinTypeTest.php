<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Schema;
use Packed\Target;
use Packed\Tests\Declarations\Oracle\Clang;
use Packed\Tests\Declarations\Oracle\Gcc;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** The type names that need no typedef. */
final class BuiltinTypeTest extends TestCase
{
    use AssertsFaults;

    /** Each row of the table, so that one which is out of order, and cannot be found, fails a test. */
    private static function names(): array
    {
        preg_match_all('/\{"(\w+)", [A-Z]/', file_get_contents(__DIR__ . '/../../ext_src/cdecl/builtins.c'), $rows);
        return $rows[1];
    }

    private static function typeOf(string $name, ?Target $target = null, string $before = ''): string
    {
        return Layout::parse("$before\nstruct S { $name field; };", target: $target)->fields()['field']['type'];
    }

    public static function targets(): iterable
    {
        foreach (Target::cases() as $target) {
            yield $target->name => [$target];
        }
    }

    public function testTheTableIsInOrder(): void
    {
        $sorted = array_unique(self::names());
        sort($sorted, SORT_STRING);
        self::assertSame($sorted, self::names());
        self::assertGreaterThan(100, count($sorted));
    }

    /** @dataProvider targets */
    public function testANameWithAWidthHasIt(Target $target): void
    {
        foreach (preg_grep('/^(?!.*(fast|32x)).*\d/', self::names()) as $name) {
            $kind = match (1) {
                preg_match('/^_*f/i', $name) => 'float',
                preg_match('/^_*(i|s\d|sint|LONG)/i', $name) => 'int',
                default => 'uint',
            };
            $expected = $kind . preg_replace('/\D/', '', $name);
            self::assertSame($expected, preg_replace('/_[bl]e$/', '', self::typeOf($name, $target)), $name);
        }
    }

    /**
     * A typedef may be repeated only with the very same type, which tells long from long long.
     *
     * @dataProvider targets
     */
    public function testStandardNamesAreClangsTypes(Target $target): void
    {
        $names = ['size', 'ptrdiff', 'intptr', 'uintptr', 'intmax', 'uintmax', 'wchar', 'char16', 'char32', 'int64',
            'uint64', 'int_least64', 'uint_least64', 'int_fast64', 'uint_fast64', 'int32', 'uint_least16'];
        $source = '';
        foreach ($names as $name) {
            $source .= 'typedef __' . strtoupper($name) . "_TYPE__ own_$name; typedef {$name}_t own_$name;\n";
        }
        $source = Clang::preprocess(Clang::TRIPLES[$target->name], __DIR__, $source);
        foreach ($names as $name) {
            self::assertSame(self::typeOf("{$name}_t", $target), self::typeOf("own_$name", $target, $source));
        }
    }

    public function testUnixNamesAreGlibcsTypes(): void
    {
        $headers = "#include <stdint.h>\n#include <stddef.h>\n#include <sys/types.h>\n#include <linux/types.h>\n";
        $source = Gcc::preprocess($headers);
        $names = array_filter(self::names(), fn ($name) => preg_match("/\\b$name\\b[^;(]*;/", $source) === 1);
        self::assertGreaterThan(60, count($names));
        foreach ($names as $name) {
            self::assertSame(self::typeOf($name, null, $source), self::typeOf($name), $name);
        }
    }

    public static function mingwTriples(): iterable
    {
        yield 'Windows64' => [Target::Windows64, 'x86_64-w64-mingw32'];
        yield 'Windows32' => [Target::Windows32, 'i686-w64-mingw32'];
    }

    /** @dataProvider mingwTriples */
    public function testWindowsNamesAreThoseOfItsHeaders(Target $target, string $triple): void
    {
        $names = array_diff(preg_grep('/^[A-Z]/', self::names()), ['VOID']);
        $record = 'struct S { ' . implode(array_map(fn ($name) => "$name of_$name; ", $names)) . '};';
        $headers = "#include <windows.h>\n#include <windns.h>\n";
        $source = Clang::preprocess($triple, '/usr/share/mingw-w64/include', $headers . $record);

        self::assertGreaterThan(50, count($names));
        self::assertSame(
            Schema::parse($source, target: $target)->layout('S')->fields(),
            Layout::parse($record, target: $target)->fields(),
        );
    }

    /** @dataProvider targets */
    public function testWindowsNamesKeepTheirSizes(Target $target): void
    {
        $typeOf = fn ($name) => self::typeOf($name, $target);
        self::assertSame(
            ['uint8', 'uint16', 'uint32', 'int32', 'uint32', 'int32', 'uint16', $typeOf('char'), $typeOf('void *')],
            array_map($typeOf, ['BYTE', 'WORD', 'DWORD', 'LONG', 'ULONG', 'BOOL', 'WCHAR', 'CHAR', 'HANDLE']),
        );
        $layout = Layout::parse('struct S { CHAR name[2]; VOID *data; };', target: $target);
        self::assertSame('ab', $layout->new(['name' => 'ab'])->name);
    }

    public function testFastIntegersFollowTheCLibrary(): void
    {
        $expected = [
            'Linux64' => 'int8 uint64 int64',
            'LinuxArm64' => 'int8 uint64 int64',
            'Linux32' => 'int8 uint32 int32',
            'Windows64' => 'int8 uint32 int32',
            'Windows32' => 'int8 uint32 int32',
        ];
        foreach ($expected as $name => $types) {
            $typeOf = fn ($type) => self::typeOf($type, constant(Target::class . "::$name"));
            $found = array_map($typeOf, ['int_fast8_t', 'uint_fast16_t', 'int_fast32_t']);
            self::assertSame($types, implode(' ', $found));
        }
        self::assertSame('uint32', self::typeOf('uint_fast32_t', Target::Arm32));
        self::assertThrows(
            DeclarationException::class,
            fn () => self::typeOf('int_fast8_t', Target::Arm32),
            "Unknown type 'int_fast8_t' (line",
        );
    }

    public function testTheSourcesOwnDefinitionWins(): void
    {
        foreach (preg_grep('/^(?!int24_t)/', self::names()) as $name) {
            self::assertSame('int24', self::typeOf($name, null, "typedef int24_t $name;"), $name);
            self::assertSame('int24', self::typeOf($name, null, "#define $name int24_t"), $name);
        }
    }

    public function testEachNameIsFreeForAFieldAnEnumeratorOrATag(): void
    {
        foreach (self::names() as $name) {
            $layout = Layout::parse("struct $name { char $name; }; enum { $name = 3 };
                struct S { struct $name $name; unsigned bits : $name; char text[($name) * 1]; };");
            self::assertSame([$name, 'bits', 'text'], array_keys($layout->fields()));
            self::assertSame([3, 3], [$layout->fields()['bits']['bitWidth'], $layout->fields()['text']['size']]);
        }
    }

    public function testANameThatIsBeingDeclaredIsNotTakenForTheType(): void
    {
        foreach (['typedef my_long DWORD; struct S { DWORD a; };', 'struct S { my_long u32; };'] as $source) {
            self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), "Unknown type 'my_long'");
        }
    }

    public function testAnEnumeratorOrATagHidesTheType(): void
    {
        self::assertSame(2, Layout::parse('enum { BYTE = 2 }; struct S { _Alignas(BYTE) char c; };')->size);
        self::assertSame(4, Layout::parse('struct BYTE { int a; }; struct S { BYTE a; };')->size);
    }

    public static function hints(): iterable
    {
        $hints = [
            'unit32_t' => 'uint32_t', 'U16' => 'u16', 'uint16_bee' => 'uint16_be', 'DWROD' => 'DWORD', 'lnog' => 'long',
            'doble' => 'double', 'sizee_t' => 'size_t', 'my_u61' => null, 'my_v16' => 'my_u16', 'Pont' => 'Point',
            'Paint' => 'Point', 'uint36_t' => null, 'uint128_t' => null, 'uint_t' => null, 'Long' => null,
            'ulong' => null, 'SWORD' => null, 'TCHAR' => null, 'RESULT' => null, 'time_t' => null, 'f8' => null,
            'my_u32' => null, 'Vec4' => null, 'xhalf' => null,
        ];
        foreach ($hints as $unknown => $hint) {
            yield $unknown => [$unknown, $hint];
        }
    }

    /** @dataProvider hints */
    public function testAHintNeverHasAnotherSize(string $unknown, ?string $hint): void
    {
        $own = 'typedef short my_u16, half; typedef struct { int x; } Point; typedef struct { float v[3]; } Vec3;';
        self::assertThrows(
            DeclarationException::class,
            fn () => self::typeOf($unknown, null, $own),
            "Unknown type '$unknown'" . ($hint === null ? ' (line' : "; did you mean '$hint'?"),
        );
    }
}
