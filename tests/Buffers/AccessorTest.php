<?php

declare(strict_types=1);

namespace Packed\Tests\Buffers;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\Endian;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\ScalarType;
use PHPUnit\Framework\TestCase;

final class AccessorTest extends TestCase
{
    use AssertsFaults;

    /** @dataProvider \Packed\Tests\Support\ScalarType::allInBothOrders */
    public function testAgreesWithPack(ScalarType $type, Endian $endian): void
    {
        foreach ($type->samples() as $offset => $value) {
            $bytes = str_repeat("\xaa", $offset) . $type->pack([$value], $endian) . "\xaa";
            self::assertSame($value, Buffer::wrap($bytes)->{$type->name}($offset, $endian));
            $buffer = Buffer::fromBytes(str_repeat("\xaa", strlen($bytes)));
            $buffer->{$type->setter}($offset, $value, $endian);
            self::assertSame($bytes, $buffer->toBytes());
        }
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testDefaultsToLittleEndian(ScalarType $type): void
    {
        $buffer = new Buffer($type->width);
        $buffer->{$type->setter}(value: 1, offset: 0);
        self::assertSame($type->pack([1]), $buffer->toBytes());
        self::assertSame($type->number(1), $buffer->{$type->name}(0));
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testStaysInsideItsWindow(ScalarType $type): void
    {
        $whole = new Buffer(64);
        $buffer = $whole->window(16, 20);
        $last = 20 - $type->width;
        self::assertSame($type->number(0), $buffer->{$type->name}($last));
        foreach ([-1, $last + 1, 20, 1 << 32, PHP_INT_MAX, PHP_INT_MAX - $type->width + 1, PHP_INT_MIN] as $offset) {
            self::assertThrows(BoundsException::class, fn () => $buffer->{$type->name}($offset), $offset, 20);
            self::assertThrows(BoundsException::class, fn () => $buffer->{$type->setter}($offset, 1), $offset);
        }
        self::assertSame(str_repeat("\0", 64), $whole->toBytes());
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testCannotWriteToAString(ScalarType $type): void
    {
        $buffer = Buffer::wrap('12345678');
        self::assertThrows(\Error::class, fn () => $buffer->{$type->setter}(0, 1), 'read-only');
        self::assertSame('12345678', $buffer->toBytes());
    }

    public function testChecksItsArguments(): void
    {
        $buffer = new Buffer(8);
        self::assertThrows(\TypeError::class, fn () => $buffer->uint16('0'));
        self::assertThrows(\TypeError::class, fn () => $buffer->uint16(0, 'Big'));
        self::assertThrows(\TypeError::class, fn () => $buffer->setUint16(0, 1, new \stdClass()));
        self::assertThrows(\ArgumentCountError::class, fn () => $buffer->uint16());
        self::assertThrows(\ArgumentCountError::class, fn () => $buffer->setUint16(0));
    }

    public function testAWeakCallerMayGiveTheOffsetAsAString(): void
    {
        self::assertSame([0x0203], array_map(Buffer::wrap("\1\2\3")->uint16(...), ['1'], [Endian::Big]));
    }
}
