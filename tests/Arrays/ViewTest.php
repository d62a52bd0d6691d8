<?php

declare(strict_types=1);

namespace Packed\Tests\Arrays;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\DecodeException;
use Packed\Endian;
use Packed\Int32Array;
use Packed\LengthError;
use Packed\Tests\Support\AssertsFaults;
use Packed\Uint16Array;
use Packed\Uint8Array;
use PHPUnit\Framework\TestCase;

final class ViewTest extends TestCase
{
    use AssertsFaults;

    public function testViewsOfOneBufferSeeEachOther(): void
    {
        $buffer = new Buffer(4);
        $halves = Uint16Array::view($buffer, endian: Endian::Big);
        $bytes = Uint8Array::view($buffer->window(1), 1);
        $halves[1] = 0x0102;
        self::assertSame([1, 2], $bytes->toArray());
        self::assertSame("\0\0\1\2", $halves->buffer()->toBytes());
    }

    public function testAViewOfAStringIsReadOnly(): void
    {
        $bytes = str_repeat("\1", 4);
        $view = Uint8Array::view($bytes);
        foreach ([$view, $view->window(1), $view->buffer(), Uint8Array::view(Buffer::wrap($bytes))] as $target) {
            self::assertThrows(\Error::class, fn () => $target[0] = 2, 'read-only', 'clone');
            self::assertThrows(\Error::class, fn () => $target[0] += 2, 'read-only');
            self::assertThrows(\Error::class, fn () => $target[0]++, 'read-only');
        }
        self::assertSame("\1\1\1\1", $bytes);
    }

    public function testAViewKeepsItsBytes(): void
    {
        $bytes = str_repeat("\1", 3);
        $ofString = Uint8Array::view($bytes);
        $bytes[0] = "\2";
        unset($bytes);
        $ofArray = Uint8Array::from([4, 5, 6])->window(1);
        self::assertSame([[1, 1, 1], [5, 6]], [$ofString->toArray(), $ofArray->toArray()]);
    }

    public function testAPartialLastElementNeedsACount(): void
    {
        self::assertThrows(DecodeException::class, fn () => Int32Array::view('12345678901'), 11, 4);
        self::assertThrows(DecodeException::class, fn () => Int32Array::view('12345678', 1), 7, 4);
        self::assertCount(2, Int32Array::view('12345678901', 0, 2));
        self::assertCount(0, Int32Array::view('1234', 4));
    }

    public function testAViewMustLieInsideItsBytes(): void
    {
        $outside = [[-1, null], [9, null], [9, 0], [1, 2], [0, 3], [PHP_INT_MAX, 1], [PHP_INT_MIN, 1], [0, 1 << 62]];
        foreach (['12345678', (new Buffer(99))->window(4, 8)] as $bytes) {
            foreach ([...$outside, [4, PHP_INT_MAX]] as [$offset, $count]) {
                self::assertThrows(BoundsException::class, fn () => Int32Array::view($bytes, $offset, $count));
            }
            self::assertThrows(LengthError::class, fn () => Int32Array::view($bytes, 0, -1), '$count');
        }
    }

    public function testEverySmallWindowOfAWindow(): void
    {
        $outer = Int32Array::from(range(0, 20))->window(1, 7, 3);
        $values = range(1, 19, 3);
        for ($offset = 0; $offset <= 7; $offset++) {
            for ($step = 1; $step <= 8; $step++) {
                $all = array_column(array_chunk(array_slice($values, $offset), $step), 0);
                self::assertSame($all, $outer->window($offset, null, $step)->toArray());
                for ($count = 0; $count <= count($all); $count++) {
                    $bytes = $outer->window($offset, $count, $step)->toBytes();
                    self::assertSame(pack('V*', ...array_slice($all, 0, $count)), $bytes);
                }
                self::assertThrows(BoundsException::class, fn () => $outer->window($offset, $count, $step));
            }
        }
    }

    public function testExtremeWindows(): void
    {
        $array = Int32Array::from([1, 2, 3]);
        $outside = [[-1], [4], [PHP_INT_MAX], [PHP_INT_MIN], [1, PHP_INT_MAX], [0, 2, PHP_INT_MAX], [0, 5, 1 << 62]];
        foreach ($outside as $arguments) {
            self::assertThrows(BoundsException::class, fn () => $array->window(...$arguments));
        }
        foreach ([[0, -1], [0, 1, 0], [0, 1, -1], [0, null, PHP_INT_MIN]] as $arguments) {
            self::assertThrows(LengthError::class, fn () => $array->window(...$arguments));
        }
        foreach ([PHP_INT_MAX, 1 << 62] as $step) {
            $single = $array->window(1, null, $step);
            self::assertSame([2], $single->window(0, null, $step)->toArray());
            self::assertSame([], $single->window(1)->toArray());
        }
    }

    public function testOnlyAContiguousArrayHasABuffer(): void
    {
        $array = Int32Array::from([1, 2, 3]);
        $array->window(1, 1)->buffer()->setInt32(0, 9);
        self::assertSame([1, 9, 3], $array->toArray());
        self::assertThrows(\Error::class, fn () => $array->window(0, 2, 2)->buffer(), 'contiguous');
    }
}
