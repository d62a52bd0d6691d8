<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\Endian;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** How they behave in PHP. Where their bits lie is compared with GCC in tests/Declarations. */
final class BitFieldTest extends TestCase
{
    use AssertsFaults;

    private const FLAGS = 'struct Flags { uint8_t low: 4; int8_t high: 3; bool on: 1; };';

    public function testEachFieldHasItsOwnRange(): void
    {
        $flags = Layout::parse(self::FLAGS)->new(['low' => 15, 'high' => -4, 'on' => true]);
        self::assertThrows(\ValueError::class, fn () => $flags->low++, 'Flags.low', '0 to 15', 16);
        self::assertThrows(\ValueError::class, fn () => $flags->high = 4, 'Flags.high', '-4 to 3');
        self::assertThrows(\TypeError::class, fn () => $flags->on = 1, 'Flags.on', 'bool');
        self::assertSame(['low' => 15, 'high' => -4, 'on' => true], $flags->toArray());
    }

    public function testAWriteLeavesItsNeighboursAlone(): void
    {
        foreach ([[Endian::Little, "\x9f"], [Endian::Big, "\xf3"]] as [$endian, $expected]) {
            $flags = Layout::parse(self::FLAGS, $endian)->new(['low' => 15, 'on' => true]);
            $flags->high++;
            self::assertSame($expected, $flags->toBytes());
        }
    }

    public function testFieldsGivesThePositionInBits(): void
    {
        $field = Layout::parse('struct S { unsigned a: 13, b: 6; };')->fields()['b'];
        self::assertSame([1, 2, 5, 6], [$field['offset'], $field['size'], $field['bitOffset'], $field['bitWidth']]);
    }

    public function testUnusedBitsDoNotCountInComparisons(): void
    {
        $layout = Layout::parse('struct S { uint8_t a: 4; };');
        self::assertTrue($layout->view("\x15") == $layout->view("\xf5"));
        self::assertFalse($layout->view("\x15") == $layout->view("\x16"));
        self::assertThrows(\Error::class, fn () => $layout->view("\x15")->a = 1, 'read-only');
    }
}
