<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\DecodeException;
use Packed\Endian;
use Packed\Int32Array;
use Packed\Struct;
use Packed\StructArray;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use Packed\Tests\Support\ScalarType;
use PHPUnit\Framework\TestCase;

final class SerializationTest extends TestCase
{
    use AssertsFaults;

    private static function revive(string $class, array $data): object
    {
        return unserialize(sprintf('O:%d:"%s"%s', strlen($class), $class, substr(serialize($data), 1)));
    }

    private static function assertCopies(object $original, array $plain, \Closure $roundTrip): void
    {
        [$copy, $again] = $roundTrip([$original, $original]);
        self::assertSame($copy, $again);
        self::assertTrue($copy == $original);
        self::assertSame($plain, (array) $copy);
        foreach ($plain as $key => $value) {
            $copy[$key] = $value;
        }
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::values */
    public function testSerializeGivesAWritableCopy(\Closure $make, array $plain): void
    {
        self::assertCopies($make(), $plain, fn ($value) => unserialize(serialize($value)));
    }

    /**
     * @dataProvider \Packed\Tests\Support\Specimens::values
     * @group igbinary
     */
    public function testIgbinary(\Closure $make, array $plain): void
    {
        self::assertCopies($make(), $plain, fn ($value) => igbinary_unserialize(igbinary_serialize($value)));
    }

    /**
     * @dataProvider \Packed\Tests\Support\Specimens::values
     * @group apcu
     */
    public function testApcu(\Closure $make, array $plain): void
    {
        self::assertCopies($make(), $plain, function ($value) {
            self::assertTrue(apcu_store(self::class, $value));
            return apcu_fetch(self::class);
        });
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::allInBothOrders */
    public function testTheFormatIsVersionedAndLittleEndian(ScalarType $type, Endian $endian): void
    {
        $data = ['version' => 1, 'bytes' => $type->pack($type->samples())];
        $view = $type->arrayClass::view($type->pack($type->samples(), $endian), endian: $endian);
        self::assertSame($data, $view->__serialize());
        self::assertSame($type->samples(), self::revive($type->arrayClass, $data)->toArray());
    }

    public function testARestoredArrayOwnsItsBytes(): void
    {
        $points = unserialize(serialize(Layouts::point()->viewArray(Layouts::pointBytes())->window(2)));
        $points[] = ['x' => 7];
        $numbers = unserialize(serialize(Int32Array::view(pack('V', 1))));
        $numbers[] = 2;
        self::assertSame([pack('v*', 5, 6, 7, 0), pack('V*', 1, 2)], [$points->toBytes(), $numbers->toBytes()]);
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::classes */
    public function testMissingMistypedOrExtraEntriesAreRefused(\Closure $make): void
    {
        [$class, $data] = [$make()::class, $make()->__serialize()];
        foreach (array_keys($data) as $key) {
            $rest = array_diff_key($data, [$key => 0]);
            self::assertThrows(DecodeException::class, fn () => self::revive($class, $rest));
            foreach ([null, 0, 1.5, true, [], new \stdClass()] as $value) {
                self::assertThrows(DecodeException::class, fn () => self::revive($class, [$key => $value] + $data));
            }
        }
        self::assertThrows(DecodeException::class, fn () => self::revive($class, []));
        self::assertThrows(DecodeException::class, fn () => self::revive($class, $data + ['extra' => 1]));
        self::assertThrows(DecodeException::class, fn () => self::revive($class, ['version' => 2] + $data), 'version');
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::classes */
    public function testEntriesMayBeReferences(\Closure $make): void
    {
        $data = $make()->__serialize();
        // The object is value 2 of the text and its entries follow it; `R:` makes each a reference.
        $aliases = implode(array_map(fn ($i) => sprintf('i:%d;R:%d;', $i, $i + 2), range(1, count($data))));
        [$copy] = unserialize(sprintf('a:%d:{i:0;%s%s}', count($data) + 1, serialize($make()), $aliases));
        self::assertTrue($copy == $make());
    }

    public function testBytesOfTheWrongLengthAreRefused(): void
    {
        $point = Layouts::point()->new()->__serialize();
        $cases = [[Int32Array::class, 5], [StructArray::class, 5], [Struct::class, 0], [Struct::class, 3]];
        foreach ([...$cases, [Struct::class, 8]] as [$class, $length]) {
            $data = ['bytes' => str_repeat('x', $length)] + ($class === Int32Array::class ? ['version' => 1] : $point);
            self::assertThrows(DecodeException::class, fn () => self::revive($class, $data), $length, 4);
        }
    }

    public function testADamagedLayoutIsRefusedOrStillSound(): void
    {
        $data = Layouts::shape()->view(Layouts::shapeBytes())->__serialize();
        $refused = 0;
        for ($at = 0; $at < strlen($data['layout']); $at++) {
            foreach (['', '0', '9', '-', "\0", '99999999999999999999', $data['layout'][$at - 1]] as $damage) {
                $layout = substr_replace($data['layout'], $damage, $at, 1);
                try {
                    $struct = self::revive(Struct::class, compact('layout') + $data);
                } catch (DecodeException) {
                    $refused++;
                    continue;
                }
                self::assertSame(56, strlen($struct->layout()->encode($struct->toArray())), $layout);
            }
        }
        self::assertGreaterThan(strlen($data['layout']), $refused);
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::classes */
    public function testAnObjectInUseCannotBeRestoredAgain(\Closure $make): void
    {
        $object = $make();
        $data = array_intersect_key(Layouts::point()->new()->__serialize(), $object->__serialize());
        self::assertThrows(\Error::class, fn () => $object->__unserialize($data));
        self::assertThrows(\Error::class, fn () => $object->__unserialize($object->__serialize()));
        self::assertTrue($object == $make());
    }
}
