<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\DecodeException;
use Packed\Layout;
use Packed\LengthError;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class StructArrayTest extends TestCase
{
    use AssertsFaults;

    public function testReadsRandomRecordsAsUnpackDoes(): void
    {
        $layout = Layout::parse('struct __attribute__((packed)) Item {
            uint32_t id; uint16_t num; uint8_t x; int8_t len; char rest[21];
        };');
        $bytes = (new Randomizer(new Mt19937(28)))->getBytes(29 * 100);
        $expected = array_map(fn ($record) => unpack('Vid/vnum/Cx/clen/a21rest', $record), str_split($bytes, 29));
        $items = $layout->viewArray($bytes);
        self::assertSame($expected, $items->toArray());
        self::assertSame($expected, array_map(get_object_vars(...), [...$items]));
        self::assertSame($bytes, implode(array_map($layout->encode(...), $expected)));
        self::assertSame($layout, $items->layout());
        self::assertSame($layout, $items[0]->layout());
    }

    public function testAStrideSkipsBytesAndLeavesThemAlone(): void
    {
        $buffer = Buffer::fromBytes('-aaaa--bbbb');
        $points = Layouts::point()->viewArray($buffer, 1, null, 6);
        self::assertSame('aaaabbbb', $points->toBytes());
        $points[0] = [];
        $points[1] = $points[0];
        self::assertSame("-\0\0\0\0--\0\0\0\0", $buffer->toBytes());
        self::assertThrows(\Error::class, fn () => $points->buffer(), 'contiguous');
    }

    public function testTheLastRecordNeedsNoGapButMustBeWhole(): void
    {
        $view = fn ($length) => Layouts::point()->viewArray(new Buffer($length), stride: 6);
        foreach ([0 => 0, 4 => 1, 5 => 1, 6 => 1, 10 => 2, 12 => 2] as $length => $count) {
            self::assertCount($count, $view($length));
        }
        foreach ([1, 3, 7, 9] as $length) {
            self::assertThrows(DecodeException::class, fn () => $view($length));
        }
        self::assertThrows(DecodeException::class, fn () => Layouts::point()->viewArray('1234567'), 7, 4);
    }

    public function testRefusesImpossibleViews(): void
    {
        $view = fn ($arguments) => fn () => Layouts::point()->viewArray(Layouts::pointBytes(), ...$arguments);
        $outside = [[-1], [13], [PHP_INT_MAX], [0, 4], [1, 3], [0, 1 << 62], [0, 2, PHP_INT_MAX], [0, 5, 1 << 62]];
        foreach ($outside as $arguments) {
            self::assertThrows(BoundsException::class, $view($arguments));
        }
        foreach ([[0, -1], [0, 1, 3], [0, null, 0], [0, 1, -4]] as $arguments) {
            self::assertThrows(LengthError::class, $view($arguments));
        }
        foreach ([-1, PHP_INT_MAX, (1 << 62) + 1] as $count) {
            self::assertThrows(LengthError::class, fn () => Layouts::point()->newArray($count));
            self::assertThrows(LengthError::class, fn () => Layouts::point()->newArray()->resize($count));
        }
    }

    public function testAssigningAnElementCopies(): void
    {
        $points = Layouts::point()->newArray(1);
        $point = Layouts::point()->new(['x' => 1, 'y' => 2]);
        $points[0] = $point;
        $points[] = $point;
        $point->x = 9;
        $points[1] = ['y' => 3];
        self::assertSame(pack('v*', 1, 2, 0, 3), $points->buffer()->toBytes());
    }

    public function testAppendsItsOwnElementWhileGrowing(): void
    {
        $points = Layouts::point()->newArray();
        $points[] = ['x' => 1, 'y' => 2];
        for ($i = 0; $i < 999; $i++) {
            $points[] = $points[$i];
        }
        self::assertSame(str_repeat(pack('v*', 1, 2), 1000), $points->toBytes());
    }

    public function testWindowsShareBytesAndKeepTheirLength(): void
    {
        $points = clone Layouts::point()->viewArray(Layouts::pointBytes());
        $ends = $points->window(0, null, 2);
        $ends[1]->x = 50;
        $points[] = [];
        self::assertSame(pack('v*', 1, 2, 50, 6), $ends->toBytes());
        self::assertSame(50, $points[2]->x);
        self::assertThrows(\Error::class, fn () => $ends[] = []);
        self::assertThrows(\Error::class, fn () => $ends->resize(1));
        self::assertThrows(BoundsException::class, fn () => $points->window(2, 3));
    }

    public function testElementsFollowTheOwnerAndThrowOnceDropped(): void
    {
        $shapes = Layouts::shape()->newArray(2);
        $shape = $shapes[1];
        [$origin, $grid, $window] = [$shape->origin, $shape->grid, $shapes->window(0)];
        $shapes->resize(10_000);
        $origin->x = 4;
        self::assertSame(4, $shapes[1]->origin->x);

        $shapes->resize(1);
        $uses = [
            fn () => $shape->id,
            fn () => $shape->name,
            fn () => $shape->id = 1,
            fn () => $shape->origin = [],
            fn () => isset($shape->id),
            fn () => $shape->toArray(),
            fn () => $shape->toBytes(),
            fn () => [...$shape],
            fn () => clone $shape,
            fn () => serialize($shape),
            fn () => $shapes[0] = $shape,
            fn () => $shapes[] = $shape,
            fn () => $origin->x,
            fn () => $grid[0][0],
            fn () => $grid->toArray(),
            fn () => $window[1]->id,
            fn () => $window->toArray(),
        ];
        foreach ($uses as $use) {
            self::assertThrows(BoundsException::class, $use);
        }
        self::assertSame([1, 0], [count($shapes), $window[0]->id]);
        $shapes->resize(2);
        self::assertSame(0, $window[1]->id);
        self::assertThrows(BoundsException::class, fn () => $origin->x, 'dropped');
    }
}
