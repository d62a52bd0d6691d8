<?php

declare(strict_types=1);

namespace Packed\Tests\Arrays;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\Int32Array;
use Packed\LengthError;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\ScalarType;
use Packed\Uint8Array;
use PHPUnit\Framework\TestCase;

final class GrowthTest extends TestCase
{
    use AssertsFaults;

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testAppendsAndPops(ScalarType $type): void
    {
        $values = array_merge(...array_fill(0, 40, $type->samples()));
        $array = $type->zeros(0);
        foreach ($values as $value) {
            $array[] = $value;
        }
        self::assertSame($values, $array->toArray());
        self::assertSame(array_reverse($values), array_map(fn () => $array->pop(), $values));
        self::assertThrows(\ValueError::class, fn () => $array->pop(), 'empty');
    }

    public function testWritingJustPastTheEndDoesNotAppend(): void
    {
        $array = Int32Array::from([1]);
        self::assertThrows(BoundsException::class, fn () => $array[1] = 2);
        self::assertCount(1, $array);
    }

    public function testRegrowingGivesZerosRatherThanOldValues(): void
    {
        $array = Int32Array::from([1, 2, 3, 4]);
        $array->pop();
        $array->resize(1);
        $array->resize(5);
        self::assertSame([1, 0, 0, 0, 0], $array->toArray());
    }

    public function testRefusesImpossibleSizes(): void
    {
        $array = Int32Array::from([1]);
        foreach ([-1, PHP_INT_MIN, PHP_INT_MAX, (1 << 62) + 1] as $count) {
            self::assertThrows(LengthError::class, fn () => $array->resize($count));
        }
        self::assertSame([1], $array->toArray());
    }

    public function testExtendsFromItselfAndFromItsOwnViews(): void
    {
        $array = Uint8Array::from(range(0, 199));
        $array->extend($array);
        $array->extend($array->window(0, 100, 2));
        $array->extend($array->buffer()->window(0, 2));
        self::assertSame([...range(0, 199), ...range(0, 199), ...range(0, 198, 2), 0, 1], $array->toArray());
    }

    public function testAFailedExtendAddsNothing(): void
    {
        $array = Uint8Array::from([1]);
        $failing = function () {
            yield 2;
            throw new \LogicException();
        };
        self::assertThrows(\ValueError::class, fn () => $array->extend([2, 3, 256]), 256);
        self::assertThrows(\ValueError::class, fn () => $array->extend(Int32Array::from([2, -1])));
        self::assertThrows(\TypeError::class, fn () => $array->extend([2, null]));
        self::assertThrows(\LogicException::class, fn () => $array->extend($failing()));
        $array->resize(3);
        self::assertSame([1, 0, 0], $array->toArray());
    }

    public static function views(): iterable
    {
        yield 'whole window' => [fn () => (new Int32Array(2))->window(0)];
        yield 'of a buffer' => [fn () => Int32Array::view(new Buffer(8))];
        yield 'of a string' => [fn () => Int32Array::view('12345678')];
    }

    /** @dataProvider views */
    public function testAViewCannotChangeLength(\Closure $make): void
    {
        $view = $make();
        self::assertThrows(\Error::class, fn () => $view[] = 1);
        self::assertThrows(\Error::class, fn () => $view->resize(1));
        self::assertThrows(\Error::class, fn () => $view->extend([1]));
        self::assertThrows(\Error::class, fn () => $view->pop());
        self::assertCount(2, $view);
    }

    public function testViewsFollowTheOwnerWhenItGrows(): void
    {
        $owner = Int32Array::from([1, 2, 3]);
        $window = $owner->window(1);
        $buffer = $owner->buffer();
        $owner->resize(1_000_000);
        $owner[1] = 20;
        $window[1] = 30;
        self::assertSame([20, 30], $window->toArray());
        self::assertSame(pack('V*', 1, 20, 30), $buffer->toBytes());
    }

    public function testOnlyDroppedElementsOfAViewThrow(): void
    {
        $owner = Int32Array::from([1, 2, 3]);
        $view = $owner->window(1);
        $owner->pop();
        self::assertSame([2, 2], [$view[0], count($view)]);
        $uses = [
            fn () => $view[1],
            fn () => $view[1] = 0,
            fn () => $view[1]++,
            fn () => isset($view[1]),
            fn () => $view->toArray(),
            fn () => $view->toBytes(),
            fn () => [...$view],
            fn () => (array) $view,
            fn () => clone $view,
            fn () => serialize($view),
            fn () => json_encode($view),
            fn () => $view == Int32Array::from([2, 3]),
            fn () => Int32Array::from($view),
            fn () => $owner->extend($view),
        ];
        foreach ($uses as $use) {
            self::assertThrows(BoundsException::class, $use);
        }
        $owner[] = 4;
        self::assertSame([2, 4], $view->toArray());
    }

    public function testAnElementThatLostSomeOfItsBytesThrows(): void
    {
        $owner = new Uint8Array(8);
        $view = Int32Array::view($owner->buffer());
        $owner->pop();
        self::assertSame(0, $view[0]);
        self::assertThrows(BoundsException::class, fn () => $view[1]);
    }
}
