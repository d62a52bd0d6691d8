<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** `sstring name[N]` */
final class SpacedTextTest extends TestCase
{
    use AssertsFaults;

    private const QUOTE = 'struct Quote { sstring stock[6]; sstring venues[2][3]; };';

    public function testItAgreesWithPackAndUnpack(): void
    {
        $layout = Layout::parse(self::QUOTE);
        foreach (['', 'A', 'AB ', ' A B', "A\0B", 'ABCDEF'] as $stock) {
            $bytes = pack('A6A3A3', $stock, 'X', 'XYZ');
            $expected = ['stock' => unpack('A6', $bytes)[1], 'venues' => ['X', 'XYZ']];
            self::assertSame($bytes, $layout->encode(['stock' => $stock] + $expected));
            self::assertSame($expected, $layout->decode($bytes));

            $quote = $layout->new(['stock' => 'before']);
            [$quote->stock, $quote->venues[0], $quote->venues[1]] = [$stock, 'X', 'XYZ'];
            self::assertSame([$bytes, $expected['stock']], [$quote->toBytes(), $quote->stock]);
            self::assertTrue($quote == unserialize(serialize($quote)) && $quote != $layout->new());
        }
    }

    public function testOnlySpacesAreDropped(): void
    {
        $layout = Layout::parse(self::QUOTE);
        self::assertSame("A\t\n\0", $layout->view("A\t\n\0        ")->stock);
        self::assertSame("\0\0\0\0\0\0", $layout->new()->stock);
    }

    public function testItCanBeFlexible(): void
    {
        $layout = Layout::parse('struct S { uint8_t size; sstring text[] __counted_by(size); };');
        self::assertSame("\4ab  ", $layout->encode(['size' => 4, 'text' => 'ab']));
        self::assertSame(['size' => 3, 'text' => 'a'], unserialize(serialize($layout))->decode("\3a  b"));
    }

    public function testItIsATypeOfItsOwn(): void
    {
        $layout = Layout::parse(self::QUOTE);
        self::assertSame(['sstring[6]', 'sstring[2][3]'], array_column($layout->fields(), 'type'));
        self::assertFalse($layout == Layout::parse(str_replace('sstring', 'cstring', self::QUOTE)));
        self::assertThrows(\ValueError::class, fn () => $layout->new(['stock' => 'ABCDEFG']), 'Quote.stock', '6 bytes');
        self::assertThrows(\TypeError::class, fn () => $layout->newArray(1)->column('stock'), 'sstring[6]');
        self::assertThrows(DeclarationException::class, fn () => Layout::parse('struct S { sstring a; };'), 'a size');
    }
}
