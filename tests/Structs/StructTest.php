<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\Buffer;
use Packed\Layout;
use Packed\Struct;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use Packed\Uint16Array;
use PHPUnit\Framework\TestCase;

final class StructTest extends TestCase
{
    use AssertsFaults;

    public function testSharesTheBytesOfABuffer(): void
    {
        $layout = Layouts::point();
        $buffer = Buffer::fromBytes(Layouts::pointBytes());
        $point = $layout->view($buffer, 4);
        $point->x = 30;
        $point->buffer()->setInt16(2, 40);
        self::assertSame(pack('v*', 1, 2, 30, 40, 5, 6), $buffer->toBytes());
        self::assertSame(pack('v*', 30, 40), $point->toBytes());
        self::assertCount(4, $point->buffer());
        self::assertSame($layout, $point->layout());
    }

    public function testEveryPartOfAViewOfAStringIsReadOnly(): void
    {
        $shape = Layouts::shape()->view(Layouts::shapeBytes());
        $writes = [
            fn () => $shape->id = 1,
            fn () => $shape->id++,
            fn () => $shape['id'] = 1,
            fn () => $shape->name = '',
            fn () => $shape->visible = false,
            fn () => $shape->origin = [],
            fn () => $shape->origin->x = 0,
            fn () => $shape->corners[0] = [],
            fn () => $shape->weights = [],
            fn () => $shape->grid[0] = [],
            fn () => $shape->grid[0][0]++,
            fn () => $shape->buffer()->setUint8(0, 0),
        ];
        foreach ($writes as $write) {
            self::assertThrows(\Error::class, $write, 'read-only');
        }
        self::assertSame(Layouts::shapeBytes(), $shape->toBytes());
    }

    public function testAnUnknownFieldThrowsUnlessProbed(): void
    {
        $point = Layouts::point()->new();
        foreach (['depth', 'X', '', "x\0", '0'] as $name) {
            self::assertThrows(\Error::class, fn () => $point->$name, 'Point');
            self::assertThrows(\Error::class, fn () => $point->$name = 1, 'Point');
            self::assertThrows(\Error::class, fn () => $point[$name], 'Point');
            self::assertSame([false, true, 9], [isset($point->$name), empty($point->$name), $point->$name ?? 9]);
            self::assertSame([false, 9], [isset($point[$name]), $point[$name] ?? 9]);
        }
        self::assertThrows(\Error::class, fn () => $point->depth++, 'depth');
    }

    public function testIssetAndEmptyLookAtTheValue(): void
    {
        $shape = Layouts::shape()->new(['origin' => ['y' => 1], 'name' => '0']);
        self::assertSame([true, true, 0], [isset($shape->id), empty($shape->id), $shape->id ?? 9]);
        self::assertSame([true, false], [empty($shape->name), empty($shape->origin->y)]);
        self::assertSame([true, false], [isset($shape->corners[1]->x), isset($shape->corners[2]->x)]);
        self::assertSame([true, false], [property_exists($shape, 'id'), property_exists($shape, 'nope')]);
    }

    public function testCountsAndDestructuresItsFields(): void
    {
        $shape = Layouts::shape()->view(Layouts::shapeBytes());
        ['id' => $id, 'origin' => ['y' => $y], 'corners' => [, ['x' => $x]]] = $shape;
        self::assertSame([8, 7, -2, 5], [count($shape), $id, $y, $x]);
        self::assertSame(['x' => 1, 'y' => -2], [...$shape->origin]);
    }

    public function testCompoundAssignment(): void
    {
        $shape = Layouts::shape()->new();
        self::assertSame([0, 2, 2, 0], [$shape->id++, ++$shape->id, $shape->id--, --$shape->id]);
        self::assertSame([0, 2, 6], [$shape['id']++, ++$shape['id'], $shape['id'] *= 3]);
        $shape->id |= 1;
        $shape->id ??= 99;
        $shape->scale += 0.5;
        $shape->scale++;
        $shape->corners[1]->y--;
        $shape['corners'][1]['y'] -= 2;
        self::assertSame([7, 1.5, -3], [$shape->id, $shape->scale, $shape->corners[1]->y]);
    }

    public function testForeachAndObjectVarsGiveLiveValues(): void
    {
        foreach ([iterator_to_array(...), get_object_vars(...)] as $list) {
            $shape = Layouts::shape()->new();
            $fields = $list($shape);
            self::assertSame(array_keys(Layouts::SHAPE_VALUES), array_keys($fields));
            self::assertInstanceOf(Struct::class, $fields['origin']);
            self::assertInstanceOf(Uint16Array::class, $fields['weights']);
            $fields['origin']->x = 5;
            $shape->id = 6;
            self::assertSame([5, 6], [$shape->origin->x, $list($shape)['id']]);
        }
    }

    public function testFieldsCannotBeUnsetOrReferenced(): void
    {
        $point = Layouts::point()->new(['x' => 1]);
        $other = 2;
        $misuses = [
            function () use ($point) {
                unset($point->x);
            },
            function () use ($point) {
                unset($point['x']);
            },
            function () use ($point) {
                foreach ($point as &$value) {
                    $value = 2;
                }
            },
            fn () => $reference = &$point->x,
            fn () => $reference = &$point['x'],
            fn () => $point->x = &$other,
            fn () => settype($point->x, 'string'),
            fn () => $point->x[] = 2,
        ];
        foreach ($misuses as $misuse) {
            self::assertThrows(\Error::class, $misuse);
        }
        self::assertSame(['x' => 1, 'y' => 0], $point->toArray());
    }

    public function testAFieldMayShareAMethodsName(): void
    {
        $struct = Layout::parse('struct S { uint8_t layout, count, buffer; };')->view("\7\10\11");
        self::assertSame([7, 8, 9, 3], [$struct->layout, $struct->count, $struct->buffer, count($struct)]);
    }

    public function testAWideStructFindsEveryField(): void
    {
        $names = array_map(fn ($i) => "f$i", range(0, 999));
        $struct = Layout::parse('struct S { uint16_t ' . implode(',', $names) . '; };')
            ->view(pack('v*', ...range(0, 999)));
        self::assertSame(range(0, 999), array_map(fn ($name) => $struct->$name, $names));
    }
}
