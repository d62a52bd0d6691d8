<?php

declare(strict_types=1);

namespace Packed\Tests\Tables;

use Error;
use Packed\{BoundsException, DecodeException, Float64Array, HashIndex, Int32Array, StringArray};
use Packed\Tests\Support\{AssertsFaults, Dice, ScalarType};
use PHPUnit\Framework\TestCase;
use TypeError;

/** A PHP array is the judge. */
final class HashIndexTest extends TestCase
{
    use AssertsFaults;

    private const ODD_KEYS = [
        '', '-', '0', '-0', '00', '7', '07', '7 ', '7.0', '-7', 7, -7, 0, PHP_INT_MIN, PHP_INT_MAX,
    ];

    private static function assertIndexes(array $keys, HashIndex $index, array $others): void
    {
        $first = array_flip(array_reverse($keys, true));
        $wanted = [...$keys, ...array_map(strval(...), $keys), ...$others, ...self::ODD_KEYS];
        self::assertSame(array_map(fn ($key) => $first[$key] ?? null, $wanted), array_map($index->find(...), $wanted));
        self::assertCount(count($first), $index);
    }

    public function testFindsTheFirstOfEachString(): void
    {
        $dice = Dice::named(__METHOD__);
        $some = fn () => $dice->mostly([$dice->bytes($dice->between(0, 20))], array_map(strval(...), self::ODD_KEYS));
        foreach ([...range(0, 18), 255, 256, 5000] as $count) {
            $keys = array_map($some, array_fill(0, $count, null));
            $index = HashIndex::build(StringArray::from($keys));
            foreach ([$index, clone $index, unserialize(serialize($index))] as $same) {
                self::assertIndexes($keys, $same, array_map($some, range(0, 200)));
                self::assertTrue($same == $index);
            }
        }
    }

    public function testFindsIntegersOfEveryTypeAndStride(): void
    {
        $dice = Dice::named(__METHOD__);
        foreach (ScalarType::allInBothOrders() as [$type, $endian]) {
            if (!str_starts_with($type->name, 'float')) {
                $keys = $type->arrayClass::view($dice->bytes(600 * $type->width), endian: $endian)->window(1, null, 2);
                $values = $keys->toArray();
                if ($type->name === 'uint64') {
                    $values = array_map(fn (int $bits) => sprintf('%u', $bits), $values);
                }
                self::assertIndexes($values, HashIndex::build($keys), range(-300, 300));
            }
        }
    }

    public function testKeepsItsKeysAlive(): void
    {
        $strings = StringArray::from(['a']);
        $byString = HashIndex::build($strings);
        unset($strings);
        self::assertSame(0, $byString->find('a'));

        $numbers = Int32Array::from([5, 6]);
        $byNumber = HashIndex::build($numbers);
        $numbers->pop();
        self::assertThrows(BoundsException::class, fn () => $byNumber->find(6), 'shrunk');
    }

    public function testRefusesMisuse(): void
    {
        self::assertThrows(TypeError::class, fn () => HashIndex::build(new Float64Array(1)), 'Float64Array given');
        self::assertThrows(TypeError::class, fn () => HashIndex::build(['a']), 'array given');
        self::assertThrows(Error::class, fn () => new HashIndex(), 'directly');
        $stored = 'O:16:"Packed\HashIndex":2:{s:7:"version";i:1;s:4:"keys";r:1;}';
        self::assertThrows(DecodeException::class, fn () => unserialize($stored), 'keys');
        self::assertFalse(HashIndex::build(Int32Array::from([1])) == HashIndex::build(Int32Array::from([2])));
    }
}
