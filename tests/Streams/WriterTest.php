<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\Endian;
use Packed\Int16Array;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use Packed\Tests\Support\ScalarType;
use Packed\Writer;
use PHPUnit\Framework\TestCase;

final class WriterTest extends TestCase
{
    use AssertsFaults;

    public function testARefusedValueChangesNothing(): void
    {
        $calls = [
            ['int', 128, 1], ['int', -(1 << 39) - 1, 5], ['uint', -1, 7], ['uint', 1 << 56, 7], ['uint', 0, 9],
            ['bits', 8, 3], ['bits', -1, 63], ['bits', 1, 0], ['bits', 0, 65], ['skip', -1], ['skip', PHP_INT_MAX],
            ['align', 0], ['until', 'a,b', ','], ['until', 'xa', 'aa'], ['until', 'a', ''],
            ['struct', ['x' => 1, 'y' => 1 << 20], Layouts::point()],
        ];
        foreach (ScalarType::narrowIntegers() as [$type]) {
            array_push($calls, [$type->name, $type->min() - 1], [$type->name, $type->max() + 1]);
        }
        $writer = new Writer();
        $writer->bytes('abcdef');
        $writer->seek(2);
        foreach ($calls as $call) {
            self::assertThrows(\ValueError::class, fn () => $writer->{$call[0]}(...array_slice($call, 1)));
        }
        foreach (['uint8', 'float32', 'varuint', 'struct'] as $method) {
            self::assertThrows(\TypeError::class, fn () => $writer->$method('1'));
        }
        self::assertThrows(BoundsException::class, fn () => $writer->seek(7), 7, 6);
        self::assertSame(['abcdef', 2], [$writer->toBytes(), $writer->position()]);
    }

    public function testPatchingKeepsTheBytesAndBitsAround(): void
    {
        $writer = new Writer(Endian::Big);
        $writer->bytes(str_repeat("\xff", 12));
        $writer->seek(1);
        $writer->uint16(0x0102);
        $writer->varuint(3);
        $writer->skip(1);
        $writer->bits(0, 4);
        self::assertThrows(\Error::class, fn () => $writer->uint8(0), '4 bits');
        $writer->align(11);
        $writer->uint16(0x0405);
        self::assertSame(['ff010203ff0fffffffffff0405', 13], [bin2hex($writer->toBytes()), count($writer)]);
    }

    public function testOldBytesDoNotShowAfterClear(): void
    {
        $writer = new Writer();
        $writer->bytes(str_repeat("\xff", 1000));
        $writer->clear();
        $writer->bits(1, 1);
        $writer->align(4);
        $writer->skip(500);
        self::assertSame("\1" . str_repeat("\0", 503), $writer->toBytes());
    }

    public function testACloneGoesItsOwnWay(): void
    {
        $writer = new Writer(Endian::Big);
        $writer->skip(300);
        $writer->bits(1, 4);
        $copy = clone $writer;
        $writer->bits(2, 4);
        $copy->bits(3, 12);
        self::assertSame([pack('x300C', 0x12), pack('x300n', 0x1003)], [$writer->toBytes(), $copy->toBytes()]);
    }

    public function testRecordsKeepTheirByteOrderAndNumbersTakeTheWriters(): void
    {
        $points = Layouts::point()->viewArray(Layouts::pointBytes());
        $writer = new Writer(Endian::Big);
        $writer->struct($points[1]);
        $writer->struct(['y' => 9], Layouts::point());
        $writer->structs($points);
        $writer->array($points->column('x'));
        $writer->array(new Int16Array());
        $writer->bytes(Buffer::wrap('end'));
        self::assertSame(pack('v10n3a*', 3, 4, 0, 9, 1, 2, 3, 4, 5, 6, 1, 3, 5, 'end'), $writer->toBytes());
    }
}
