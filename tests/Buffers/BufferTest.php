<?php

declare(strict_types=1);

namespace Packed\Tests\Buffers;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\LengthError;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use Packed\Uint8Array;
use PHPUnit\Framework\TestCase;

final class BufferTest extends TestCase
{
    use AssertsFaults;

    public function testStartsAsZeros(): void
    {
        self::assertSame("\0\0\0", (new Buffer(3))->toBytes());
        self::assertSame('', (new Buffer(0))->toBytes());
        self::assertThrows(LengthError::class, fn () => new Buffer(-1), '$size');
    }

    public function testFromBytesAndToBytesCopy(): void
    {
        $source = str_repeat('a', 3);
        $buffer = Buffer::fromBytes($source);
        $before = $buffer->toBytes();
        $buffer->setBytes(1, 'b');
        self::assertSame(['aaa', 'aaa', 'aba'], [$source, $before, $buffer->toBytes()]);
    }

    public function testOnlyACloneOfAWrappedStringIsWritable(): void
    {
        $wrapped = Buffer::wrap('abc');
        self::assertThrows(\Error::class, fn () => $wrapped->window(1)->setBytes(0, 'x'), 'read-only');
        $copy = clone $wrapped->window(1);
        $copy->setBytes(0, 'x');
        self::assertSame(['abc', 'bc', 'xc'], [$wrapped->toBytes(), $wrapped->window(1)->toBytes(), $copy->toBytes()]);
    }

    public function testWindowsShareBytes(): void
    {
        $buffer = Buffer::fromBytes('abcdef');
        $inner = $buffer->window(1, 4)->window(2);
        $inner->setBytes(0, 'XY');
        self::assertCount(2, $inner);
        self::assertSame('abcXYf', $buffer->toBytes());
        self::assertSame('', $buffer->window(6)->toBytes());
    }

    public function testAWindowMustLieInside(): void
    {
        $buffer = (new Buffer(99))->window(1, 4);
        foreach ([[-1], [5], [0, 5], [4, 1], [1, PHP_INT_MAX], [PHP_INT_MAX, PHP_INT_MAX], [PHP_INT_MIN]] as $range) {
            self::assertThrows(BoundsException::class, fn () => $buffer->window(...$range));
        }
        self::assertThrows(LengthError::class, fn () => $buffer->window(0, -1), '$length');
    }

    public function testSetBytesWritesAllOrNothing(): void
    {
        $buffer = Buffer::fromBytes('abcd');
        foreach ([-1, 2, 5, PHP_INT_MAX, PHP_INT_MIN] as $offset) {
            self::assertThrows(BoundsException::class, fn () => $buffer->setBytes($offset, 'xyz'), $offset);
        }
        $buffer->setBytes(4, '');
        self::assertSame('abcd', $buffer->toBytes());
    }

    public function testSetBytesHandlesOverlap(): void
    {
        $bytes = implode(array_map(chr(...), range(0, 255)));
        foreach ([[0, 3], [3, 0], [2, 2]] as [$from, $to]) {
            $buffer = Buffer::fromBytes($bytes);
            $buffer->setBytes($to, $buffer->window($from, 250));
            self::assertSame(substr_replace($bytes, substr($bytes, $from, 250), $to, 250), $buffer->toBytes());
        }
    }

    public function testIsAFixedSequenceOfUint8(): void
    {
        $buffer = Buffer::fromBytes("\xff");
        self::assertThrows(\ValueError::class, fn () => $buffer[0] = 256, 255, 256);
        self::assertThrows(\ValueError::class, fn () => $buffer[0]++);
        self::assertThrows(\TypeError::class, fn () => $buffer[0] = 'a');
        self::assertThrows(\Error::class, fn () => $buffer[] = 1);
        self::assertSame([255], [...$buffer]);
    }

    public function testThrowsOnceTheOwnerDropsItsBytes(): void
    {
        $owner = Uint8Array::from([1, 2, 3, 4]);
        $buffer = $owner->buffer();
        $owner->resize(3);
        self::assertSame(0x0302, $buffer->uint16(1));
        $uses = [
            fn () => $buffer->uint16(2),
            fn () => $buffer->setUint16(2, 0),
            fn () => $buffer->setBytes(2, 'ab'),
            fn () => $buffer->toBytes(),
            fn () => clone $buffer,
            fn () => (new Buffer(4))->setBytes(0, $buffer),
            fn () => Uint8Array::fromBytes($buffer),
            fn () => Layouts::point()->decode($buffer),
            fn () => Layouts::point()->view($buffer)->y,
        ];
        foreach ($uses as $use) {
            self::assertThrows(BoundsException::class, $use);
        }
        self::assertSame([1, 2, 3], $owner->toArray());
    }
}
