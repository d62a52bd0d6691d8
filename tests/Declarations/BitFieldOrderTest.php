<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Tests\Cli\CliTestCase;

/** Bit-fields whose type has a byte order of its own. */
final class BitFieldOrderTest extends CliTestCase
{
    private const VALUES = ['stamp' => 0x010203040506, 'delta' => -0x0708, 'kind' => 9, 'size' => 0x0a0b0c];

    public static function orders(): array
    {
        return [[Endian::Little, 'be', 'big'], [Endian::Big, 'le', 'little']];
    }

    /** @dataProvider orders */
    public function testWholeBytesLieAsInARecordOfThatOrder(Endian $record, string $suffix, string $order): void
    {
        $members = 'uint64_t stamp : 48; int64_t delta : 16; uint32_t kind : 8, size : 24;';
        $values = implode(', ', self::VALUES);
        $source = $this->file('write.c', "#include <stdint.h>\n#include <stdio.h>
            struct __attribute__((packed, scalar_storage_order(\"$order-endian\"))) S { $members } s = { $values };
            int main(void) { fwrite((char *)&s, sizeof s, 1, stdout); }");
        $program = escapeshellarg("$this->folder/write");
        $bytes = shell_exec("gcc -w -o $program " . escapeshellarg($source) . " && $program");

        $members = str_replace('_t ', "_$suffix ", $members);
        $layout = Layout::parse("struct __attribute__((packed)) S { $members };", $record);
        self::assertSame($bytes, $layout->encode(self::VALUES));
        self::assertSame(self::VALUES, unserialize(serialize($layout))->decode($bytes));
    }

    /** @dataProvider orders */
    public function testPartsOfBytesFailOnlyTheirRecord(Endian $record, string $suffix, string $order): void
    {
        $members = ["uint16_$suffix bad : 4;", "uint16_$suffix bad : 12;", "int a : 1; uint32_$suffix bad : 16;"];
        foreach ($members as $bad) {
            $schema = Schema::parse("struct Bad { $bad }; struct Good { int a; };", $record);
            self::assertSame(4, $schema->layout('Good')->size);
            try {
                $schema->layout('Bad');
                self::fail("Accepted $bad");
            } catch (DeclarationException $refusal) {
                self::assertStringMatchesFormat("%s'bad' is $order-endian%swhole bytes%a", $refusal->getMessage());
            }
        }
    }

    public function testAnOrderThatChangesNothingGivesTheSameLayout(): void
    {
        $stored = static fn (string $members, Endian $endian = Endian::Little) =>
            serialize(Layout::parse("struct S { $members };", $endian));
        self::assertSame($stored('uint16_t a : 3, b : 9;'), $stored('__le16 a : 3, b : 9;'));
        self::assertSame($stored('uint16_t a : 3;', Endian::Big), $stored('__be16 a : 3;', Endian::Big));
        self::assertSame($stored('uint8_t a : 3;'), $stored('uint8_be a : 3;'));
        self::assertSame($stored('uint16_t a : 8, : 3;'), $stored('__be16 a : 8, : 3;'));
    }
}
