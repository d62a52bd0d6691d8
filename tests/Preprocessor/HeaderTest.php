<?php

declare(strict_types=1);

namespace Packed\Tests\Preprocessor;

use Packed\Layout;
use Packed\Schema;
use Packed\Tests\Declarations\Oracle\Gcc;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

final class HeaderTest extends TestCase
{
    use AssertsFaults;

    public static function headers(): iterable
    {
        yield ['elf.h', 'Elf64_Sym'];
        yield ['netinet/ip.h', 'struct iphdr'];
        yield ['netinet/tcp.h', 'struct tcphdr'];
        yield ['linux/ip.h', 'struct iphdr'];
        yield ['linux/tcp.h', 'struct tcphdr'];
    }

    /** @dataProvider headers */
    public function testASystemHeaderWorksAsItIs(string $header, string $record): void
    {
        $ours = Schema::parse(file_get_contents("/usr/include/$header"))->layout($record);
        $gccs = Schema::parse(Tokens::preprocessedByGcc("#include <$header>"))->layout($record);
        $bytes = substr(hash('sha512', $header, true), 0, $ours->size);

        self::assertSame($gccs->decode($bytes), $ours->decode($bytes));
        self::assertTrue(Gcc::accepts("#include <$header>\n_Static_assert(sizeof($record) == $ours->size, \"\");"));
    }

    public static function packings(): iterable
    {
        yield ['#pragma pack(2)'];
        yield ["#pragma pack(1)\n#pragma pack()"];
        yield ["#pragma pack(2)\n#pragma pack(push)\n#pragma pack(push, 1)\n#pragma pack(pop)"];
        yield ["#pragma pack(4)\n#pragma pack(push, a, 1)\n#pragma pack(push, 2)\n#pragma pack(pop, a)"];
        yield ["#define DO(x) _Pragma(#x)\nDO(pack(push, 1))"];
        yield ["#if 0\n#pragma pack(1)\n#endif"];
    }

    /** @dataProvider packings */
    public function testPack(string $pragmas): void
    {
        $source = "$pragmas\nstruct S { char a; long b; };\n#pragma pack(1)\n";
        $size = Layout::parse($source)->size;
        self::assertTrue(Gcc::accepts("$source _Static_assert(sizeof(struct S) == $size, \"\");"));
    }

    public function testWindowsPackingHeaders(): void
    {
        $fields = '{ char a; int b; };';
        $schema = Schema::parse("#include <PshPack2.h>\nstruct A $fields\n#include \"poppack.h\"\nstruct B $fields");
        self::assertSame([6, 8], [$schema->layout('A')->size, $schema->layout('B')->size]);
    }

    public function testBadMacrosSpoilOnlyTheirOwnConstants(): void
    {
        $source = "#define F(x) x\n#define OPEN F(\n#define STRAY @\n#define GONE 1\n#undef GONE\n#define B0 1\n";
        for ($i = 1; $i <= 2000; $i++) {
            $source .= sprintf("#define B%d (B%2\$d + F(B%2\$d))\n", $i, $i - 1);
        }
        $schema = Schema::parse("$source#define LAST (B0 + F(2))");

        self::assertSame([32, 3], [$schema->constant('B5'), $schema->constant('LAST')]);
        foreach (['OPEN', 'STRAY', 'GONE', 'B40', '__GNUC__'] as $name) {
            self::assertThrows(\ValueError::class, fn () => $schema->constant($name), $name);
        }
    }
}
