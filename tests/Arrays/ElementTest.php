<?php

declare(strict_types=1);

namespace Packed\Tests\Arrays;

use Packed\Buffer;
use Packed\Endian;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\ScalarType;
use Packed\TypedArray;
use Packed\Uint64Array;
use PHPUnit\Framework\TestCase;

final class ElementTest extends TestCase
{
    use AssertsFaults;

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testStartsAsZeros(ScalarType $type): void
    {
        $array = $type->zeros(3);
        self::assertInstanceOf(TypedArray::class, $array);
        self::assertSame($type->width, $array::BYTES_PER_ELEMENT);
        self::assertSame(array_fill(0, 3, $type->number(0)), $array->toArray());
        self::assertSame(str_repeat("\0", 3 * $type->width), $array->toBytes());
        self::assertCount(0, new ($type->arrayClass)());
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::allInBothOrders */
    public function testReadsWhatPackWroteAtEveryAlignment(ScalarType $type, Endian $endian): void
    {
        for ($offset = 0; $offset < 8; $offset++) {
            $bytes = str_repeat("\xaa", $offset) . $type->pack($type->samples(), $endian);
            $view = $type->arrayClass::view($bytes, $offset, null, $endian);
            self::assertSame($type->samples(), $view->toArray());
            self::assertSame($type->samples(), iterator_to_array($view));
            self::assertSame($type->samples(), array_map(fn ($i) => $view[$i], array_keys($type->samples())));
        }
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::allInBothOrders */
    public function testWritesWhatPackWritesAndNothingBesideIt(ScalarType $type, Endian $endian): void
    {
        $guard = str_repeat("\xaa", $type->width);
        $buffer = Buffer::fromBytes("\xaa$guard$guard$guard");
        $view = $type->arrayClass::view($buffer, 1, 3, $endian);
        foreach ($type->samples() as $value) {
            $view[1] = $value;
            self::assertSame("\xaa$guard" . $type->pack([$value], $endian) . $guard, $buffer->toBytes());
        }
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::allInBothOrders */
    public function testConvertsToAndFromBytes(ScalarType $type, Endian $endian): void
    {
        $bytes = $type->pack($type->samples(), $endian);
        self::assertSame($bytes, $type->arrayClass::from($type->samples())->toBytes($endian));
        foreach ([$bytes, Buffer::wrap($bytes)] as $source) {
            self::assertSame($type->samples(), $type->arrayClass::fromBytes($source, $endian)->toArray());
        }
        $view = $type->arrayClass::view($bytes, endian: $endian);
        self::assertSame($type->pack($type->samples()), $view->toBytes());
        self::assertSame($type->pack($type->samples(), Endian::Big), $view->toBytes(Endian::Big));
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testOwnedBytesAreLittleEndian(ScalarType $type): void
    {
        $big = $type->pack($type->samples(), Endian::Big);
        $copies = [
            $type->arrayClass::fromBytes($big, Endian::Big),
            clone $type->arrayClass::view($big, endian: Endian::Big),
        ];
        foreach ($copies as $copy) {
            self::assertSame($type->pack($type->samples()), $copy->buffer()->toBytes());
        }
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::narrowIntegers */
    public function testNothingWraps(ScalarType $type): void
    {
        $array = $type->arrayClass::from([$type->min(), $type->max()]);
        foreach ([$type->min() - 1, $type->max() + 1, 1 << 32, PHP_INT_MIN, PHP_INT_MAX] as $value) {
            self::assertThrows(\ValueError::class, fn () => $array[0] = $value, $type->min(), $type->max(), $value);
            self::assertThrows(\ValueError::class, fn () => $array[] = $value);
        }
        self::assertThrows(\ValueError::class, fn () => $array[0]--);
        self::assertThrows(\ValueError::class, fn () => --$array[0]);
        self::assertThrows(\ValueError::class, fn () => $array[1]++);
        self::assertThrows(\ValueError::class, fn () => ++$array[1]);
        self::assertThrows(\ValueError::class, fn () => $array[1] *= 2);
        self::assertSame([$type->min(), $type->max()], $array->toArray());
    }

    public function testUint64TakesAndGivesThePattern(): void
    {
        $bytes = str_repeat("\xff", 8) . "\0\0\0\0\0\0\0\x80";
        self::assertSame(array_values(unpack('P*', $bytes)), Uint64Array::view($bytes)->toArray());
        self::assertSame($bytes, Uint64Array::from([-1, PHP_INT_MIN])->toBytes());
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testIncrementAndDecrement(ScalarType $type): void
    {
        $array = $type->arrayClass::from([5]);
        $results = [$array[0]++, $array[0], ++$array[0], $array[0]--, --$array[0], $array[0] += 3, $array[0]];
        self::assertSame(array_map($type->number(...), [5, 6, 7, 7, 5, 8, 8]), $results);
    }
}
