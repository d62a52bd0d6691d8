<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Schema;
use Packed\Tests\Declarations\Oracle\Gcc;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** Whole headers: what is not data is passed over, and what is unknown fails only those who use it. */
final class HeaderTest extends TestCase
{
    use AssertsFaults;

    public static function headers(): iterable
    {
        yield ['stdio stdlib stddef stdatomic complex math signal pthread time dirent elf link netdb termios ucontext'];
        yield ['sys/stat sys/epoll sys/socket sys/user sys/timex netinet/ip netinet/tcp netinet/ip6 arpa/nameser utmp'];
        yield ['linux/bpf linux/perf_event linux/io_uring linux/kvm linux/btrfs_tree linux/fs linux/usb/ch9'];
        yield ['linux/videodev2 linux/ethtool linux/ip linux/tcp linux/input linux/cdrom linux/virtio_net'];
    }

    /** @dataProvider headers */
    public function testPreprocessedHeadersMatchGcc(string $names): void
    {
        $source = Gcc::preprocess(preg_replace('/(\S+) ?/', "#include <$1.h>\n", $names));
        $schema = Schema::parse($source);
        $claims = [];
        foreach ($schema->names() as $name) {
            try {
                $layout = $schema->layout($name);
            } catch (DeclarationException $fault) {
                self::assertMatchesRegularExpression('/not supported|not a multiple|__int128/', $fault->getMessage());
                continue;
            }
            $type = preg_match("/\\b(struct|union)\\s+$name\\b/", $source, $found) ? "$found[1] $name" : $name;
            $claims[] = "_Static_assert(sizeof($type) == $layout->size && _Alignof($type) == $layout->alignment);";
        }
        self::assertGreaterThan(30, count($claims));
        self::assertTrue(Gcc::accepts($source . implode("\n", $claims)));
    }

    public static function flaws(): iterable
    {
        yield ['struct Bad { unit32_t a; };', "did you mean 'uint32_t'? (line 2, column 14)"];
        yield ['enum { LENGTH = 2 }; struct Bad { char a[LENGHT]; };', "did you mean 'LENGTH'?"];
        yield ['struct Bad { struct timeval t; };', "incomplete type 'struct timeval'"];
        yield ['enum E { A }; struct Bad { enum E : SPARE; char a; };', "Unknown constant 'SPARE'"];
        yield ['struct Bad { enum E : SPARE; char a; };', "'SPARE'"];
        yield ['struct Bad { struct { int a; } PACKED inner; };', "'PACKED'"];
        yield ['struct Bad { int a; MY_PACKED struct Inner { int b; } inner; };', "'MY_PACKED'"];
        yield ['typedef struct { int a; } Bad __attribute__((aligned(8)));', 'not a multiple'];
        yield ['struct Bad { long double a; };', 'long double'];
        yield ['typedef int V __attribute__((vector_size(16))); struct Bad { V v; };', 'vector_size'];
        yield ['struct __attribute__((ms_struct)) Bad { int a : 1; };', 'ms_struct'];
        yield ['struct Bad { int a; } PACKED;', "'PACKED'"];
        yield ['struct PACKED Bad { int a; };', "'PACKED'"];
        yield ['typedef struct { int a; } MY_PACKED Bad;', "'MY_PACKED'"];
        yield ['PACK(struct Bad { int a; });', "'PACK'"];
        yield ['MY_PACKED struct Bad { int a; };', "'MY_PACKED'"];
        yield ['ALIGN(8) struct Bad { int a; };', "'ALIGN'"];
        yield ['PACK_BEGIN struct Bad { int a; } PACK_END;', "'PACK_BEGIN'"];
        yield ['PACK_API int g(void); MSGPACK_BEGIN_DECLS PACKET_START; struct Bad { U a; };', "'U'"];
        yield ['struct Bad { int count; int a[] __counted_by(cuont); };', "did you mean 'count'?"];
        yield ['struct Bad { int a ALIGNED(8); };', "'ALIGNED'"];
        yield ['struct Bad { LIST_ENTRY(Bad) link; };', "'LIST_ENTRY'"];
        yield ['struct Bad { int n; int a[] __counted_by(m); };', 'not a member'];
    }

    /** @dataProvider flaws */
    public function testAFlawFailsOnlyItsStruct(string $bad, string $reason): void
    {
        $schema = Schema::parse("__BEGIN_DECLS extern int f(void) __THROW;\n$bad
            __BEGIN_DECLS struct Good { struct Bad *bad; Unknown *other; }; __END_DECLS");
        self::assertSame(16, $schema->layout('Good')->size);
        self::assertThrows(DeclarationException::class, fn () => $schema->layout('Bad'), $reason);
    }

    public static function packingPairs(): iterable
    {
        yield ['PACK_BEGIN', 'PACK_END'];
        yield ['PACKED_STRUCT_BEGIN', 'PACKED_STRUCT_END'];
        yield ['BEGIN_PACKED;', 'END_PACKED;'];
        yield ['BeginPack', 'EndPack'];
        yield ['BYTEPACK_BEGIN', 'BYTEPACK_END'];
        yield ['PACKON', 'PACKOFF'];
        yield ['PACK(1)', 'PACK()'];
        yield ['MY_PACK_1', 'MY_PACK_RESTORE'];
        yield ['DO_PRAGMA(pack(push, 1))', 'DO_PRAGMA(pack(pop))'];
        yield ['MY_DECLS PACK_BEGIN', 'PACK_END MY_DECLS'];
        yield ["MY_NAMESPACE(a, 1)\nPACK_BEGIN", 'PACK_END'];
        yield ['PACK_BEGIN int f(void); typedef int T; enum { K };', 'PACK_END'];
        yield ['PACK_BEGIN PACK_BEGIN PACK_END', 'PACK_END'];
        yield ['PACK_BEGIN DO_PRAGMA(warning(pop)) int f(void);', 'PACK_END'];
    }

    /** @dataProvider packingPairs */
    public function testAnUnknownPairFailsEveryRecordBetween(string $begin, string $end): void
    {
        $body = '{ char a; int b; }';
        $schema = Schema::parse("struct Before $body;\n$begin\nstruct A $body; typedef struct $body B;
            enum E { X }; union C $body;\n$end\nstruct After { char a; enum E e; };");
        self::assertSame([8, 8], [$schema->layout('Before')->size, $schema->layout('After')->size]);
        foreach (['A', 'B', 'C'] as $name) {
            self::assertThrows(DeclarationException::class, fn () => $schema->layout($name), 'changes the layout');
        }
    }

    public function testAMacroThatNamesARecordSparesTheNext(): void
    {
        $source = 'PACKED_STRUCT(A) { int a; };';
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($source), "'PACKED_STRUCT'");
        self::assertSame(4, Layout::parse("$source struct B { int b; };")->size);
    }

    public function testEveryMacroOfElfHMatchesGcc(): void
    {
        $header = file_get_contents('/usr/include/elf.h');
        $schema = Schema::parse($header);
        preg_match_all('/^#\s*define\s+(\w+)[ \t]+(\S+)/m', $header, $macros);
        $claims = "#include <elf.h>\n";
        foreach (array_combine($macros[1], $macros[2]) as $name => $start) {
            if ($start[0] === '"') {
                self::assertThrows(\ValueError::class, fn () => $schema->constant($name), $name);
                continue;
            }
            // The cast to a wider type keeps C from hiding a wrong sign.
            $claims .= "_Static_assert((__int128) ($name) == {$schema->constant($name)}, \"\");\n";
        }
        self::assertGreaterThan(2000, substr_count($claims, '_Static_assert'));
        self::assertTrue(Gcc::accepts($claims));
    }

    public function testHalfAPairFailsAllThatFollows(): void
    {
        foreach (['PACK_BEGIN', "#define PACK_BEGIN _Pragma(\"pack(1)\")\nPACK_BEGIN PACK_END"] as $start) {
            $schema = Schema::parse("$start struct A { int a; }; struct B { int b; };");
            self::assertThrows(DeclarationException::class, fn () => $schema->layout('B'), "'PACK_");
        }
    }

    public function testCountedMembersAndBitFieldsSurviveSerialization(): void
    {
        $layout = Schema::parse('struct S { uint8_t n : 4; struct { uint8_t a[] __counted_by(n); }; };')->layout('S');
        self::assertSame(['n' => 2, 'a' => [7, 8]], unserialize(serialize($layout))->decode("\xf2\x07\x08\x09"));
    }
}
