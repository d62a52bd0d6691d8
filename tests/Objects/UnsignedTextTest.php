<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\{HashIndex, Int64Array, Layout, Uint64Array, Writer};
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;
use TypeError;
use ValueError;

/** A uint64 as decimal text, beyond plain writes. */
final class UnsignedTextTest extends TestCase
{
    use AssertsFaults;

    private const MOST = '18446744073709551615';
    private const ODD = '9223372036854775809';

    /** Code in eval() has no strict_types. */
    private static function weakly(object $object, string $method, mixed ...$arguments): mixed
    {
        return eval('return $object->$method(...$arguments);');
    }

    public function testSearchesAreExact(): void
    {
        $ids = Uint64Array::from([0, 7, PHP_INT_MIN, PHP_INT_MIN + 1, -1]);
        $index = HashIndex::build($ids);
        $cases = [
            ['0', 0, 0, 1], ['9223372036854775807', null, 2, 2], ['9223372036854775808', 2, 2, 3],
            [self::ODD, 3, 3, 4], ['9223372036854775808.5', null, 3, 3], ['18446744073709551614', null, 4, 4],
            [self::MOST, 4, 4, 5], ['18446744073709551616', null, 5, 5], ['18446744073709551623', null, 5, 5],
            ['-1', null, 0, 0], ['-0.5', null, 0, 0], ['-9223372036854775807', null, 0, 0],
        ];
        foreach ($cases as [$text, $position, $lower, $upper]) {
            $search = fn (string $method) => self::weakly($ids, $method, $text);
            self::assertSame(
                [$position, $position, $lower, $upper],
                [$index->find($text), ...array_map($search, ['indexOf', 'lowerBound', 'upperBound'])],
                $text,
            );
        }
        $signed = Int64Array::from([PHP_INT_MIN, 2 ** 53, 2 ** 53 + 1]);
        self::assertNull(self::weakly($signed, 'indexOf', '-9223372036854775809'));
        self::assertSame(2, self::weakly($signed, 'indexOf', '9007199254740993.0'));
        self::assertThrows(TypeError::class, fn () => self::weakly($ids, 'indexOf', 'seven'), 'int|float');
        self::assertThrows(TypeError::class, fn () => $ids->indexOf('7'), 'int|float');
    }

    public function testOperandsAreExact(): void
    {
        $ids = new Uint64Array(1);
        $steps = [
            ['add', [self::ODD], self::ODD], ['add', ['-9223372036854775808'], '1'],
            ['multiply', [self::MOST], self::MOST], ['subtract', [self::MOST], '0'],
            ['atomicAdd', [0, self::ODD], self::ODD], ['compareExchange', [0, '9223372036854775808', 5], self::ODD],
            ['compareExchange', [0, self::ODD, '0'], '0'], ['fill', [self::MOST], self::MOST],
        ];
        foreach ($steps as [$method, $arguments, $expected]) {
            self::weakly($ids, $method, ...$arguments);
            self::assertSame($expected, sprintf('%u', $ids[0]), $method);
        }
        self::assertThrows(ValueError::class, fn () => $ids->atomicAdd(0, 1), self::MOST . ' + 1');
        self::assertThrows(ValueError::class, fn () => self::weakly($ids, 'add', '2e19'), '0 to ' . self::MOST);
    }

    public function testWritersAndBitFieldsTakeIt(): void
    {
        $writer = new Writer();
        self::weakly($writer, 'uint64', self::ODD);
        self::weakly($writer, 'uint', self::ODD, 8);
        self::weakly($writer, 'bits', self::ODD, 64);
        self::weakly($writer, 'varuint', self::MOST);
        self::assertSame(str_repeat(pack('P', PHP_INT_MIN + 1), 3) . str_repeat("\xff", 9) . "\1", $writer->toBytes());
        self::assertThrows(ValueError::class, fn () => self::weakly($writer, 'varuint', '-1'), '0 to ' . self::MOST);

        $layout = Layout::parse('struct S { uint64_t bits : 64; };');
        self::assertSame(-1, self::weakly($layout, 'new', ['bits' => self::MOST])->bits);
    }
}
