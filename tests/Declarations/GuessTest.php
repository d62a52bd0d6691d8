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

    public static function warnings(): iterable
    {
        [$body, $record] = [self::BODY, self::RECORD];
        yield ["#include \"config.h\"\n#if WIDE > 1 || WIDE\n#endif\n$record", "'WIDE' counts as 0"];
        yield ["\nMY_API $record", "'MY_API' beside a record"];
        yield ["\nstatic SECTION(1) struct S $body variable;", "'SECTION' beside a record"];
        yield ["\n#ifdef __cplusplus\n#pragma pack(1)\n#endif\nclass S $body;", "'__cplusplus' counts as undefined"];
        yield ["\ntypedef int Number END_OF_LINE\n$record", "'END_OF_LINE' beside a record"];
        yield ["\nMY_BEGIN(a, 1)\ntypedef struct $body S;", "'MY_BEGIN' beside a record"];
        yield ["\n#ifdef _MSC_VER\n#pragma pack(1)\n#endif\n#if _MSC_VER > 1200\n#endif\n$record", "'_MSC_VER'"];
        yield ["\n#if defined(_WIN32)\n#endif\n$record", "'_WIN32' counts as undefined"];
        yield ["\ntypedef unsigned long DWORD;\nstruct S { DWORD a; };", "'DWORD' has 8 bytes"];
        yield ["\n#define LONG long\nstruct S { LONG a; };", "'LONG' has 8 bytes"];
        yield ["\n#pragma pack(push, MY_LIMIT)\n$record", "'MY_LIMIT' counts as a label"];
        yield ["\n#include \"pack.h\"\n$record", '"pack.h"'];
        yield ["\ntypedef struct PACKED_ROW $body S;", "'PACKED_ROW' counts as a tag"];
        yield ["\n__attribute__((packed)) $record", "'packed' in front of a definition"];
        yield ["\ntypedef struct $body S __attribute__((packed));", "'packed' behind the name"];
        yield ["\nalignas(16) $record", 'An alignment in front'];
        yield ["enum E { A };\nstruct S { enum E a, b; };", '-fshort-enums', Target::Arm32];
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
