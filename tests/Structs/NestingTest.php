<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\BoundsException;
use Packed\FieldArray;
use Packed\Int32Array;
use Packed\Layout;
use Packed\StructArray;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use PHPUnit\Framework\TestCase;

final class NestingTest extends TestCase
{
    use AssertsFaults;

    public function testNestedViewsWriteThrough(): void
    {
        $shape = Layouts::shape()->new(['id' => 7, 'name' => 'box', 'visible' => true, 'scale' => 1.5]);
        $shape->origin->x = 1;
        $shape->origin->y = -2;
        $shape->corners[0] = ['x' => 3, 'y' => 4];
        $shape->corners[1] = Layouts::point()->new(['x' => 5, 'y' => 6]);
        $shape->weights = Int32Array::from([10, 20, 30]);
        $shape->grid = [[1, 2, 3]];
        $shape->grid[1] = [4, 4];
        $shape->grid[1][1]++;
        $shape->grid[1][2] = 6;
        self::assertSame(Layouts::shapeBytes(), $shape->toBytes());
    }

    public function testANestedViewOutlivesItsParentAndLayout(): void
    {
        $corners = Layouts::shape()->new(Layouts::SHAPE_VALUES)->corners;
        gc_collect_cycles();
        self::assertInstanceOf(StructArray::class, $corners);
        self::assertSame(6, $corners[1]->y);
        self::assertTrue($corners[1]->layout() == Layouts::point());
    }

    public function testAssignmentZeroesWhatItLeavesOut(): void
    {
        $shape = Layouts::shape()->new(Layouts::SHAPE_VALUES);
        $shape->origin = ['y' => 9];
        $shape->corners = [['x' => 8]];
        $shape->weights = [7];
        $shape->grid = [];
        self::assertSame(pack('v15', 0, 9, 8, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 0), substr($shape->toBytes(), 4, 30));
    }

    public static function badAssignments(): iterable
    {
        yield 'unknown field' => ['origin', ['x' => 9, 'z' => 9], \Error::class];
        yield 'field out of range' => ['origin', ['x' => 9, 'y' => 40000], \ValueError::class];
        yield 'number for a struct' => ['origin', 9, \TypeError::class];
        yield 'foreign object' => ['origin', (object) ['x' => 9], \TypeError::class];
        yield 'other layout' => ['origin', Layout::parse('struct Spot { short x, y; };')->new(), \TypeError::class];
        yield 'too many structs' => ['corners', [[], [], []], \ValueError::class];
        yield 'bad last struct' => ['corners', [['x' => 9], ['x' => 'nine']], \TypeError::class];
        yield 'too many numbers' => ['weights', [9, 9, 9, 9], \ValueError::class];
        yield 'long typed array' => ['weights', new Int32Array(4), \ValueError::class];
        yield 'bad last number' => ['weights', Int32Array::from([9, 9, -1]), \ValueError::class];
        yield 'string for an array' => ['weights', 'abc', \TypeError::class];
        yield 'long last row' => ['grid', [[9], [9, 9, 9, 9]], \ValueError::class];
        yield 'flat list for rows' => ['grid', [9, 9], \TypeError::class];
    }

    /** @dataProvider badAssignments */
    public function testAFailedAssignmentChangesNothing(string $field, mixed $value, string $fault): void
    {
        $shapes = Layouts::shape()->newArray();
        $shapes[] = Layouts::SHAPE_VALUES;
        self::assertThrows($fault, fn () => $shapes[0]->$field = $value);
        self::assertThrows($fault, fn () => $shapes[0] = ['id' => 9, $field => $value]);
        self::assertThrows($fault, fn () => $shapes[] = ['id' => 9, $field => $value]);
        self::assertSame(Layouts::shapeBytes(), $shapes->toBytes());
    }

    public function testTheSourceMayOverlapTheTarget(): void
    {
        $shape = Layouts::shape()->new(Layouts::SHAPE_VALUES);
        $shape->corners = [$shape->corners[1], $shape->corners[0]];
        $shape->grid = [$shape->grid[1], $shape->grid[0]];
        $shape->grid = $shape->grid;
        $shape->corners = $shape->corners;
        $shape->weights = $shape->weights->window(1);
        self::assertSame(array_reverse(Layouts::SHAPE_VALUES['corners']), $shape->corners->toArray());
        self::assertSame(array_reverse(Layouts::SHAPE_VALUES['grid']), $shape->grid->toArray());
        self::assertSame([20, 30, 0], $shape->weights->toArray());
    }

    public function testArrayFieldsHaveAFixedLength(): void
    {
        $shape = Layouts::shape()->new();
        self::assertThrows(\Error::class, fn () => $shape->weights[] = 1);
        self::assertThrows(\Error::class, fn () => $shape->corners[] = []);
        self::assertThrows(\Error::class, fn () => $shape->grid[] = []);
        self::assertThrows(\Error::class, fn () => $shape->corners->resize(3));
        self::assertThrows(BoundsException::class, fn () => $shape->grid[0][3]);
    }

    public static function fieldArrays(): iterable
    {
        yield 'rows' => ['uint8_t f[2][2]', "\1\2\3\4", [[1, 2], [3, 4]]];
        yield 'planes' => ['uint8_t f[2][1][2]', "\1\2\3\4", [[[1, 2]], [[3, 4]]]];
        yield 'chars' => ['char f[2][2]', "a\0cd", ["a\0", 'cd']];
        yield 'cstrings' => ['cstring f[2][2]', "a\0cd", ['a', 'cd']];
        yield 'bools' => ['bool f[2]', "\0\1", [false, true]];
        yield 'rows of structs' => ['struct { char c; } f[2][1]', "\1\2", [[['c' => 1]], [['c' => 2]]]];
    }

    /** @dataProvider fieldArrays */
    public function testOtherArraysAreFieldArrays(string $member, string $bytes, array $values): void
    {
        $struct = Layout::parse("struct S { $member; };")->new();
        $field = $struct->f;
        self::assertInstanceOf(FieldArray::class, $field);
        foreach ($values as $index => $value) {
            $field[$index] = $value;
        }
        self::assertSame($bytes, $struct->toBytes());
        self::assertSame($values, $field->toArray());
        self::assertSame($values, (array) $field);
        self::assertSame(json_encode($values), json_encode($field));
        self::assertSame(json_encode($values), json_encode([...$field]));
        self::assertThrows(\Exception::class, fn () => serialize($field), 'FieldArray');
    }
}
