<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Schema;
use Packed\Target;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** Other compilers' dialects and missing macros: each is honoured, refused by name, or has a warning. */
final class GuessTest extends TestCase
{
    use AssertsFaults;

    private const BODY = '{ char a; int b; }';
    private const RECORD = 'struct S ' . self::BODY . ';';

    public static function honoured(): iterable
    {
        [$body, $record] = [self::BODY, self::RECORD];
        yield ["typedef struct __PACKED $body S;", 5];
        yield ["typedef __packed struct $body S;", 5];
        yield ["__packed $record", 5];
        yield ["typedef __declspec(align(16)) struct T $body S;", 16];
        yield ["struct __declspec(dllexport align(16)) S $body;", 16];
        yield ["struct S $body __declspec(align(16)) variable;", 8];
        yield ["struct First { char c; }; struct alignas(16) S $body;", 16];
        yield ['struct S { char a; int b alignas(8); };', 16];
        yield ["#define PACK(what) __pragma(pack(push, 1)) what __pragma(pack(pop))\nPACK(struct S $body);", 5];
        yield ["__pragma(pack(push, 1)) __pragma(pack(pop)) $record", 8];
        yield ["#pragma options align=packed\n$record", 5];
        yield ["#define TIGHT <pshpack1.h>\n#define HEADER TIGHT\n#include HEADER\n$record", 5];
        yield ["#if not defined(A) and (0 or 1)\n#pragma pack(1)\n#endif\n$record", 5];
        yield ["#pragma options align=packed\n#pragma options align=reset\n$record", 8];
        yield ["#pragma options align=mac68k\n#pragma options align=reset\n$record", 8];
        yield ["#pragma push\n#pragma pack(1)\n#pragma pop\n#pragma pop\n$record", 8];
        yield ["#include <shared\\PshPack1.h>\n$record", 5];
        yield ["#include \"pack_on.h\"\n#include \"pack_off.h\"\n#include <msgpack.h>\n$record", 8];
        yield ["typedef struct _PACKED_ROW $body PACKED_ROW;", 8];
        yield ["typedef struct _PACKET $body Row;", 8];
        yield ['struct S { unsigned __int64 a; __int8 b; signed __int16 c; __int32 unsigned d; };', 16];
        yield ['typedef long __int64; typedef short __int32; struct S { __int32 a; };', 2];
        yield ["typedef struct T $body S, FAR *LPS, NEAR *NPS;", 8];
        yield ["typedef struct T $body S, far *LPS;", 8];
        yield ["struct __attribute__((packed)) S; struct S $body __attribute__((packed));", 5, Target::Arm32];
        yield ["struct __attribute__((packed)) S; $record", 8];
        yield ['enum { WORD = 3 }; struct S { char a[(WORD) + 1]; };', 4];
        yield ['struct S { int (*f)(Unknown WORD); };', 8];
        yield ["#if defined(A) && A == B\n#error\n#endif\n$record", 8];
        yield ["#define LIMIT 2\n#pragma pack(push, LIMIT)\n$record", 6, Target::Windows64];
        yield ["struct S { char a;\n#pragma pack(1)\nint b; };", 8, Target::Windows64];
        yield ['enum E { A = 0xffffffff, B = -1 }; struct S { enum E e; char c[(A < 0) * 4]; };', 8, Target::Windows32];
        yield ["#ifdef _MSC_VER\n#pragma pack(1)\n#endif\n$record", 8, Target::Linux64];
    }

    /** @dataProvider honoured */
    public function testHonoured(string $source, int $size, ?Target $target = null): void
    {
        self::assertSame($size, Layout::parse($source, target: $target)->size);
        self::assertSame([], Schema::parse($source, target: $target)->warnings());
    }

    public static function refused(): iterable
    {
        [$body, $record] = [self::BODY, self::RECORD];
        yield ["typedef struct MY_PACKED $body S;", "'MY_PACKED'"];
        yield ["typedef struct PACK_STRUCT $body T; typedef struct PACK_STRUCT $body S;", "'PACK_STRUCT'"];
        yield ["struct S { struct ALIGN16 $body inner; };", "'ALIGN16'"];
        yield ["__declspec(align(UNKNOWN)) $record", "'UNKNOWN'"];
        yield ['typedef __packed int Loose; struct S { char a; Loose b; };', "'__packed'"];
        yield ["#include \"pack_on.h\"\n$record", '"pack_on.h"'];
        yield ["#include <util/pack1.h>\n$record", '<util/pack1.h>'];
        yield ["#include \"arch/bpstruct.h\"\n$record\n#include \"arch/epstruct.h\"", 'bpstruct.h'];
        yield ["#pragma options align=mac68k\n$record", 'mac68k'];
        yield ["#pragma nomember_alignment\n$record", 'nomember_alignment'];
        yield ["#pragma option -a1\n$record", 'option -a1'];
        yield ["#pragma bitfields=reversed\n#pragma pack()\n$record", 'bitfields'];
        yield ["PACKED_STRUCT(S) $body;", "'PACKED_STRUCT'"];
        yield ["RECORD(8, S) $body;", "'RECORD'"];
        yield ["typedef RECORD $body S, *P;", "'RECORD'"];
        yield ["strcut S $body;", "'strcut'"];
        yield ["struct API ONE S $body;", "'S'"];
        yield ["MY_NAMESPACE name { $record }", "'MY_NAMESPACE'"];
        yield ["MY_NAMESPACE name { typedef struct $body S; }", "'MY_NAMESPACE'"];
        yield ["struct Outer { ENTRY(x) link; struct S $body s; };", "'ENTRY'"];
        yield ['typedef Unknown WORD; struct S { WORD a; };', "'Unknown'"];
        yield ['typedef __int128 LONGLONG; struct S { LONGLONG a; };', "'__int128'"];
        yield ['typedef SIZED(2) DWORD; struct S { DWORD a; };', "'SIZED'"];
        yield ['typedef SIZED(2) DWORD, *PDWORD; struct S { DWORD a; };', "'SIZED'"];
        yield ['typedef SIZED(2) DWORD __attribute__((unused)); struct S { DWORD a; };', "'SIZED'"];
        yield ['typedef SIZED(2) enum { NO, YES } BOOLEAN; struct S { BOOLEAN a; };', "'SIZED'"];
        yield ['typedef char FAR *TEXT, BOOL, *PBOOL; struct S { BOOL a; };', "'FAR'"];
        yield ['typedef void (CALLBACK *BOOL)(struct Job *, int); struct S { BOOL a; };', "'CALLBACK'"];
        yield ["typedef ALIGN(16) struct S $body Name;", "'ALIGN'"];
        yield ["typedef ATTRIBUTE(packed) struct $body S;", "'ATTRIBUTE'"];
        yield ["typedef PACK(struct $body) S;", "'PACK'"];
        yield ["static ALIGN(16) struct S $body variable;", "'ALIGN'"];
        yield ["MY_API ALIGN(16) $record", "'ALIGN'"];
        yield ["DEPRECATED(1) MY_PACKED $record", "'MY_PACKED'"];
        yield ["typedef struct $body PACKED First; PACKED $record", "'PACKED'"];
        yield ["typedef struct $body PACKED First; typedef PACKED struct S $body Name;", "'PACKED'"];
        yield ['struct S { char a; __packed int *b; };', 'in front of a pointer'];
        yield ['typedef struct { int a; } Base; struct S { Base; int b; };', 'anonymous member'];
        yield ['struct S { char FAR *text; };', "'FAR'"];
        yield ['struct S { void (WINAPI *call)(void); };', "'WINAPI'"];
        yield ["class First MY_FINAL $body; class S MY_FINAL $body;", "'MY_FINAL'"];
        yield ["struct FIRST MY_ATTRIBUTE $body; struct S MY_ATTRIBUTE $body;", "'MY_ATTRIBUTE'"];
        yield ["typedef struct $body PACKED First; struct S { PACKED int a; };", "'PACKED'"];
        yield ['typedef unsigned LONG_TYPE ULONG, *PULONG; struct S { ULONG a; };', "'LONG_TYPE'"];
        yield ['extern char WORD[16]; struct S { char a[sizeof(WORD)]; };', "'WORD'"];

        $compared = "compares 'ORDER' with 'BIG'";
        yield ["#if ORDER == BIG\n$record\n#else\nstruct S { char a; };\n#endif", $compared];
        yield ["#if ORDER != BIG\n#elif 1\n$record\n#endif", $compared];
        yield ["struct S { char a;\n#if (ORDER) != (BIG)\nint b;\n#endif\n};", $compared];
        yield ["struct S $body\n#if ORDER < BIG\n__attribute__((packed))\n#endif\n;", $compared];
        yield ["#if ORDER == BIG\n#define N 1\n#endif\nstruct S { char a[N]; };", $compared];
        yield ["#if ORDER == BIG\n#define P\n#endif\nstruct P S $body;", $compared];
        yield ["#if ORDER != BIG\n#define WIDE\n#endif\nstruct S {\n#ifndef WIDE\nchar a;\n#endif\n};", $compared];
        yield ["#if ORDER != BIG\n#pragma pack(1)\n#endif\n$record", $compared];
        yield ["#if ORDER == BIG\ntypedef int T;\n#endif\nstruct S { T a; };", $compared];
        yield ["enum { A,\n#if ORDER != BIG\nB,\n#endif\nN };\nstruct S { char a[N]; };", $compared];
        yield ["#define MINE ORDER\n#if MINE == BIG\n#if 1\n$record\n#endif\n#endif", $compared];
    }

    /** @dataProvider refused */
    public function testRefusedByName(string $source, string $cause): void
    {
        $schema = Schema::parse("struct Earlier { int a; };\n$source");
        self::assertSame(4, $schema->layout('Earlier')->size);
        self::assertThrows(DeclarationException::class, fn () => $schema->layout('S'), $cause);
        self::assertThrows(DeclarationException::class, fn () => Layout::parse("struct Earlier { int a; };\n$source"));
    }

    public function testAnAttributeOnAnEarlierDeclarationAlone(): void
    {
        $source = 'struct __declspec(align(16)) S; ' . self::RECORD;
        self::assertThrows(
            DeclarationException::class,
            fn () => Layout::parse($source, target: Target::Windows64),
            'only an earlier declaration',
        );
    }

    public function testAnUnreadTypedefSparesTheTypesThatItUses(): void
    {
        $unread = 'typedef API(1) void (*Call)(DWORD, WORD (*)(BYTE)); typedef API(1) Map<DWORD, WORD> Table;';
        self::assertSame(8, Layout::parse("$unread struct S { DWORD a; WORD b; BYTE c[sizeof(WORD)]; };")->size);
    }

    public function testAComparisonSparesTheRecordsAroundIt(): void
    {
        $source = "struct A { char a; };\n#if ORDER != BIG\nstruct B { int b; };\n#endif\n";
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), 'neither is defined');
        $schema = Schema::parse("$source struct C { short c; };");
        self::assertSame([1, 2], [$schema->layout('A')->size, $schema->layout('C')->size]);
        self::assertSame([2], array_column($schema->warnings(), 'line'));
    }

    public function testADefinitionAfterAnUnreadOneCounts(): void
    {
        self::assertSame(8, Layout::parse('UNKNOWN block { struct S { char a; }; } ' . self::RECORD)->size);
    }

    /** A source, what its refusal must name, and that advice followed, with the size that it then has. */
    public static function decidingGuesses(): iterable
    {
        [$body, $record] = [self::BODY, self::RECORD];
        $windows = fn (string $source, int $size) =>
            [$source, 'Target::Windows64', [$source, Target::Windows64], $size];
        $above = fn (string $source, string $line, int $size) => [$source, $line, ["$line\n$source"], $size];
        $edit = fn (string $source, string $advice, array $edits, int $size) =>
            [$source, $advice, [strtr($source, $edits)], $size];

        yield $windows('typedef unsigned long DWORD; struct S { DWORD a; };', 4);
        yield $windows('typedef long LONG; typedef LONG Pair[2]; struct S { Pair a; };', 8);
        yield $windows('typedef unsigned long DWORD; struct S { char a[sizeof(DWORD)]; };', 4);
        yield $windows('typedef unsigned long DWORD; struct S { char a[(DWORD) -1 >> 31 > 1 ? 1 : 2]; };', 2);
        yield $windows("#define LONG long\nstruct S { LONG a; };", 4);
        yield $windows("#define WIDE unsigned long\n#define DWORD WIDE\nstruct S { DWORD a; };", 4);
        yield $windows("#include <Windows.h>\nstruct S { unsigned long a; };", 4);
        yield $windows("#ifdef _MSC_VER\n#pragma pack(1)\n#endif\n$record", 5);
        yield $windows("#ifndef _WIN32\n#else\n#include <pshpack2.h>\n#endif\n$record", 6);

        $setting = "#include \"config.h\"\n#if WIDE\n#define N 2\n#else\n#define N 1\n#endif\nstruct S { int a[N]; };";
        yield [$setting, '#define or #undef it', ["#undef WIDE\n$setting"], 4];
        yield [$setting, "'WIDE'", ["#define WIDE 1\n$setting"], 8];
        $cxx = "struct S { int a;\n#ifdef __cplusplus\nint b;\n#endif\n}; namespace n {}";
        yield $above($cxx, '#define __cplusplus 201703L', 8);
        yield $above($cxx, '#undef __cplusplus', 4);
        yield $above("typedef struct PACKED_ROW $body S;", 'struct PACKED_ROW;', 8);

        $header = ['#include "pack.h"' => '#pragma pack(1)'];
        yield $edit("#include \"pack.h\"\n$record", 'put its text in its place', $header, 5);
        $nested = "#include \"pack.h\"\nstruct T { int a; };\n#pragma pack()\nstruct S { char a; struct T t[2]; };";
        yield $edit($nested, '"pack.h"', $header, 9);
        yield $edit("#include \"pack.h\"\nunion S { char a[5]; int b; };", '"pack.h"', $header, 5);
        yield $edit("#pragma pack(push, LIMIT)\n$record\n#pragma pack(pop)", 'write the number', ['LIMIT' => '2'], 6);
        $packed = '__attribute__((packed))';
        $moved = [$packed => '', '}' => "} $packed"];
        yield $edit("$packed $record", "behind the '}'", $moved, 5);
        yield $edit("typedef struct $body S $packed;", "behind the '}'", $moved, 5);
        yield $edit("struct T $body; typedef struct T U $packed; struct S { U u; };", "behind the '}'", $moved, 5);
        yield $edit("typedef enum { A } E $packed; struct S { E e; };", "behind the '}'", $moved, 1);
        yield $edit("alignas(16) $record", "behind 'struct'", ['alignas(16) struct' => 'struct alignas(16)'], 16);

        $uses = ['enum E a, b;' => [2, 8], 'enum E a : 2;' => [1, 4], 'char a[sizeof(enum E)];' => [1, 4]];
        foreach ($uses as $members => $sizes) {
            $source = "enum E { A }; struct S { $members };";
            foreach (array_combine([1, 4], $sizes) as $width => $size) {
                $settled = ["#define __ARM_SIZEOF_MINIMAL_ENUM $width\n$source", Target::Arm32];
                yield [$source, '#define __ARM_SIZEOF_MINIMAL_ENUM', $settled, $size, Target::Arm32];
            }
        }
    }

    /** @dataProvider decidingGuesses */
    public function testAGuessThatDecidesIsRefusedWithWhatSettlesIt(
        string $source,
        string $advice,
        array $settled,
        int $size,
        ?Target $target = null,
    ): void {
        $schema = Schema::parse('struct Earlier ' . self::BODY . ";\n$source", target: $target);
        self::assertSame(8, $schema->layout('Earlier')->size);
        self::assertThrows(DeclarationException::class, fn () => $schema->layout('S'), $advice);
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source, target: $target), $advice);
        self::assertSame($size, Layout::parse($settled[0], target: $settled[1] ?? null)->size);
    }

    public static function warnings(): iterable
    {
        [$body, $record] = [self::BODY, self::RECORD];
        yield ["#include \"config.h\"\n#if WIDE > 1 || WIDE\n#endif\n$record", "'WIDE' counts as 0"];
        yield ["\nMY_API $record", "'MY_API' beside a record"];
        yield ["\nstatic SECTION(1) struct S $body variable;", "'SECTION' beside a record"];
        yield ["\ntypedef int Number END_OF_LINE\n$record", "'END_OF_LINE' beside a record"];
        yield ["\nMY_BEGIN(a, 1)\ntypedef struct $body S;", "'MY_BEGIN' beside a record"];
        yield ["\n#if defined(_WIN32)\n#endif\n$record", "'_WIN32' counts as undefined"];

        // The guess is there, but does not decide this record.
        [$tight, $windows] = ['{ int a; short b, c; }', "\n#ifdef _MSC_VER\n#pragma pack"];
        yield ["\n#include \"pack.h\"\nstruct S $tight;", '"pack.h"'];
        yield ["\n#include \"pack.h\"\n#pragma pack(4)\n$record", '"pack.h"'];
        yield ["\ntypedef struct PACKED_ROW $tight S;", "'PACKED_ROW' counts as a tag"];
        yield ["\n__attribute__((packed)) struct S $tight;", "'packed' in front of a definition"];
        yield ["\nalignas(4) $record", 'An alignment in front'];
        yield ["\n#pragma pack(push, MINE)\n$record\n#pragma pack(pop, MINE)", "'MINE' counts as a label"];
        yield ["$windows(push, 1)\n#endif$windows(pop)\n#endif\n$record", "'_MSC_VER'"];
        yield ["\n#ifdef _WIN32\n#include <Packet32.h>\n#endif\n$record", "'_WIN32'"];
        yield ["\n#ifdef _WIN32\n#pragma comment(lib, \"msgpack-4.lib\")\n#endif\n$record", "'_WIN32'"];
        yield ["$windows(push, 8)\n#endif\n$record", "'_MSC_VER'"];
        yield ["$windows(2)\n#else\n#pragma pack(4)\n#endif\n$record", "'_MSC_VER'"];
        yield ["\n#ifdef _WIN32\ntypedef long T;\n#else\ntypedef int T;\n#endif\nstruct S { T a, b; };", "'_WIN32'"];
        yield ["\ntypedef unsigned long DWORD;\nstruct S { DWORD *a[(DWORD) 1]; };", "'DWORD' has 8 bytes"];
        yield ["#include <stdint.h>\n#if WIDE\n#pragma pack(1)\n#endif\n$record", "'WIDE' counts as 0"];
        yield ["#include <a.h>\n#if __clang__\n#pragma pack(1)\n#endif\n$record", "'__clang__' counts as 0"];
        $cxx = fn (string $text) => "\n#ifdef __cplusplus\n$text\n#endif\n";
        yield [$cxx('extern "C" {') . $record . $cxx('}') . 'namespace n {}', "'__cplusplus' counts"];
        $declarations = $cxx("#define BEGIN extern \"C\" {\n#else\n#define BEGIN");
        yield ["$declarations BEGIN $record namespace n {}", "'__cplusplus' counts"];
    }

    /** @dataProvider warnings */
    public function testWhatMayBeRightHasOneWarning(string $source, string $message, ?Target $target = null): void
    {
        $schema = Schema::parse($source, target: $target);
        self::assertSame(8, $schema->layout('S')->size);
        self::assertSame([2], array_column($schema->warnings(), 'line'));
        self::assertStringContainsString($message, $schema->warnings()[0]['message']);
    }

    public function testNoWarningWhereNothingIsAssumed(): void
    {
        $sources = ["#if WIDE\n#endif", "#include <a.h>\n#undef WIDE\n#if WIDE || __cplusplus\n#endif",
            "#include <a.h>\n#if defined(WIDE) && WIDE\n#endif", 'MY_API int f(void);',
            file_get_contents('/usr/include/elf.h')];
        foreach ($sources as $source) {
            self::assertSame([], Schema::parse("$source\n" . self::RECORD)->warnings());
        }
    }
}
