<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\DecodeException;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use Packed\Uint16Array;
use Packed\Uint8Array;
use PHPUnit\Framework\TestCase;

final class FlexibleTest extends TestCase
{
    use AssertsFaults;

    private const COUNTED = 'struct Run { int16_t n; uint16_t data[] __attribute__((counted_by(n))); };';
    private const UNCOUNTED = 'struct Rest { uint16_t tag; uint16_t data[]; };';

    public function testACountedMemberEndsWhereItsCountSays(): void
    {
        $bytes = pack('v*', 2, 10, 20, 30);
        $run = Layout::parse(self::COUNTED)->view($bytes);
        self::assertInstanceOf(Uint16Array::class, $run->data);
        self::assertSame(['n' => 2, 'data' => [10, 20]], $run->toArray());
        self::assertSame($run->toArray(), $run->layout()->decode("?$bytes", 1));
        self::assertSame(substr($bytes, 0, 6), $run->toBytes());
        self::assertCount(6, $run->buffer());
    }

    public function testAnUncountedMemberTakesTheRemainingBytes(): void
    {
        $layout = Layout::parse(self::UNCOUNTED);
        self::assertSame([10, 20, 30], $layout->view(pack('v*', 9, 7, 10, 20, 30), 2)->data->toArray());
        self::assertSame([], $layout->view('ab')->data->toArray());
        self::assertThrows(DecodeException::class, fn () => $layout->view('abcde')->data, 'Rest.data', 2, 3);
        self::assertThrows(BoundsException::class, fn () => $layout->view('a'));
    }

    public function testStringsAndRecordsCanBeFlexible(): void
    {
        $name = Layout::parse('struct S { uint8_t n; char text[] __attribute__((counted_by(n))); };');
        self::assertSame("a\0c", $name->view("\3a\0cd")->text);
        self::assertSame('a', Layout::parse('struct S { uint8_t n; cstring text[]; };')->view("\3a\0cd")->text);
        $path = Layout::parse('struct P { int8_t x, y; }; struct S { int8_t n; struct P points[]; };');
        self::assertSame(4, $path->view("\0\1\2\3\4")->points[1]->y);
        self::assertSame(4, $path->offsetOf('points[1].y'));
    }

    public function testACountThatTheBytesDoNotBearOutIsRefusedEverywhere(): void
    {
        $layout = Layout::parse(self::COUNTED);
        foreach ([3, -1, 32767] as $count) {
            $bytes = pack('v*', $count, 10, 20);
            $run = $layout->view($bytes);
            self::assertSame($count, $run->n);
            $uses = [
                fn () => $run->data, $run->toArray(...), $run->toBytes(...), $run->buffer(...), fn () => clone $run,
                fn () => serialize($run), fn () => $run == $layout->view($bytes),
                fn () => $layout->decode($bytes),
            ];
            foreach ($uses as $use) {
                self::assertThrows(DecodeException::class, $use, 'Run.n', $count);
            }
        }
        $huge = Layout::parse('struct S { uint64_t n; uint64_t data[] __attribute__((counted_by(n))); };');
        self::assertThrows(DecodeException::class, fn () => $huge->view(pack('PP', 1 << 61, 0))->data, 1 << 61);
    }

    public function testEncodingSetsOrObeysTheCount(): void
    {
        $layout = Layout::parse(self::COUNTED);
        self::assertSame(pack('v*', 2, 10, 20), $layout->encode(['data' => [10, 20]]));
        self::assertSame(pack('v*', 2, 10, 20), $layout->encode(['data' => Uint8Array::from([10, 20])]));
        self::assertSame(pack('v*', 2, 10, 0), $layout->encode(['data' => [10], 'n' => 2]));
        self::assertSame([0, 0, 0], $layout->new(['n' => 3])->data->toArray());
        self::assertThrows(\ValueError::class, fn () => $layout->encode(['n' => 1, 'data' => [1, 2]]), 'Run.data');
        self::assertThrows(\ValueError::class, fn () => $layout->encode(['n' => -1]), 'Run.n', -1);
        self::assertThrows(\ValueError::class, fn () => $layout->encode(['data' => new Uint8Array(40000)]), 40000);
    }

    public function testWritesStayWithinTheMember(): void
    {
        $buffer = Buffer::fromBytes(pack('v*', 2, 10, 20, 30));
        $run = Layout::parse(self::COUNTED)->view($buffer);
        $run->data = [7];
        $run->data[1]++;
        self::assertThrows(BoundsException::class, fn () => $run->data[2] = 1);
        self::assertThrows(\ValueError::class, fn () => $run->data = [1, 2, 3]);
        self::assertSame(pack('v*', 2, 7, 1, 30), $buffer->toBytes());
        $run->n = 3;
        self::assertSame(30, $run->data[2]);
    }

    public function testCopiesAndComparisonsTakeTheRealSize(): void
    {
        $layout = Layout::parse(self::COUNTED);
        $run = $layout->view(pack('v*', 2, 10, 20, 30));
        foreach ([clone $run, unserialize(serialize($run)), $layout->new($run->toArray())] as $copy) {
            self::assertTrue($copy == $run);
            self::assertSame(pack('v*', 2, 10, 20), $copy->toBytes());
            $copy->data[1] = 0;
            self::assertFalse($copy == $run);
        }
    }

    public function testANestedRecordTakesItsParentsRemainder(): void
    {
        $layout = Layout::parse(self::COUNTED . 'struct Packet { uint16_t kind; struct Run run; };');
        $packet = $layout->new(['kind' => 1, 'run' => ['data' => [5, 6]]]);
        self::assertSame(pack('v*', 1, 2, 5, 6), $packet->toBytes());
        $packet->run = ['data' => [9]];
        self::assertSame(['kind' => 1, 'run' => ['n' => 1, 'data' => [9]]], $packet->toArray());
        self::assertThrows(\ValueError::class, fn () => $packet->run = ['data' => [1, 2, 3]], 'Packet.run', 6, 8);
    }

    public function testTheBytesMayGoAway(): void
    {
        $owner = Uint16Array::from([2, 10, 20]);
        $run = Layout::parse(self::COUNTED)->view($owner->buffer());
        $owner->resize(2);
        self::assertThrows(BoundsException::class, fn () => $run->data);
    }

    public function testThereAreNoArraysOfSuchRecords(): void
    {
        $layout = Layout::parse(self::UNCOUNTED);
        self::assertThrows(\ValueError::class, fn () => $layout->viewArray('abcd'), 'flexible');
        self::assertThrows(\ValueError::class, fn () => $layout->newArray(), 'flexible');
    }
}
