<?php

declare(strict_types=1);

namespace Packed\Tests\Arrays;

use Packed\Buffer;
use Packed\DecodeException;
use Packed\Float16Array;
use Packed\Float32Array;
use Packed\Float64Array;
use Packed\Int32Array;
use Packed\Int64Array;
use Packed\Int8Array;
use Packed\LengthError;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\ScalarType;
use Packed\Uint32Array;
use Packed\Uint64Array;
use Packed\Uint8Array;
use PHPUnit\Framework\TestCase;

final class ConstructionTest extends TestCase
{
    use AssertsFaults;

    public function testRefusesImpossibleCounts(): void
    {
        self::assertThrows(LengthError::class, fn () => new Int32Array(-1), '$count');
        foreach ([PHP_INT_MIN, PHP_INT_MAX, 1 << 62, (1 << 62) + 1] as $count) {
            self::assertThrows(LengthError::class, fn () => new Int32Array($count));
        }
    }

    public function testFromTakesAnyIterableAndIgnoresKeys(): void
    {
        $holed = [1, 9, 2, 3];
        unset($holed[1]);
        $generator = (function () {
            yield 'same' => 1;
            yield 'same' => 2;
            yield 7 => 3;
        })();
        $sources = [$holed, ['b' => 1, 5 => 2, 0 => 3], $generator, new \ArrayObject([1, 2, 3])];
        foreach ([...$sources, Buffer::wrap("\1\2\3")] as $source) {
            self::assertSame([1, 2, 3], Int32Array::from($source)->toArray());
        }
        self::assertSame([], Int32Array::from([])->toArray());
        self::assertThrows(\TypeError::class, fn () => Int32Array::from('123'));
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testFromConvertsEveryOtherTypeByValue(ScalarType $target): void
    {
        foreach (ScalarType::all() as [$source]) {
            $converted = $target->arrayClass::from($source->arrayClass::from([0, 9, 1, 9, 127])->window(0, null, 2));
            self::assertInstanceOf($target->arrayClass, $converted);
            self::assertSame(array_map($target->number(...), [0, 1, 127]), $converted->toArray());
        }
    }

    public function testFromAnotherTypeRefusesWhatDoesNotFit(): void
    {
        self::assertThrows(\ValueError::class, fn () => Int8Array::from(Uint8Array::from([1, 128])), 128);
        self::assertThrows(\ValueError::class, fn () => Uint32Array::from(Int32Array::from([-1])), -1);
        self::assertThrows(\ValueError::class, fn () => Float32Array::from(Float64Array::from([1e39])));
        foreach ([1.5, NAN, INF, 2.0 ** 63] as $value) {
            self::assertThrows(\ValueError::class, fn () => Int64Array::from(Float64Array::from([$value])));
        }
    }

    public function testUint64ConvertsByItsUnsignedValue(): void
    {
        $large = Uint64Array::from([-1, PHP_INT_MIN]);
        self::assertSame([2.0 ** 64, 2.0 ** 63], Float64Array::from($large)->toArray());
        self::assertSame([-1, PHP_INT_MIN], Int64Array::from($large)->toArray());
        self::assertSame([-1, PHP_INT_MIN], Uint64Array::from($large)->toArray());
        self::assertThrows(\ValueError::class, fn () => Int8Array::from($large->window(0, 1)));
    }

    public function testFromAndFromBytesCopy(): void
    {
        $source = Int32Array::from([1, 2]);
        foreach ([Int32Array::from($source), Int32Array::fromBytes($source->buffer())] as $copy) {
            $copy[0] = 9;
            $copy[] = 3;
            self::assertSame([9, 2, 3], $copy->toArray());
        }
        self::assertSame([1, 2], $source->toArray());
    }

    public function testFromBytesRefusesAPartialElement(): void
    {
        self::assertThrows(DecodeException::class, fn () => Int32Array::fromBytes('1234567'), 7, 4);
        self::assertThrows(\TypeError::class, fn () => Int32Array::fromBytes(new \stdClass()));
        self::assertCount(0, Int32Array::fromBytes(''));
    }

    public function testUint64ConvertsToAndFromFloatsByValue(): void
    {
        $large = Uint64Array::from(Float64Array::from([2.0 ** 63]));
        self::assertSame([PHP_INT_MIN], $large->toArray());
        self::assertThrows(\ValueError::class, fn () => Float16Array::from($large), '9.223372036854776E+18 given');
    }

    public function testAnIteratorMayThrowFromCurrent(): void
    {
        $values = new class ([1]) extends \ArrayIterator {
            public function current(): mixed
            {
                throw new \LogicException('no value');
            }
        };
        self::assertThrows(\LogicException::class, fn () => Float64Array::from($values), 'no value');
    }
}
