<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

use Packed\Buffer;
use Packed\Endian;
use Packed\Float32Array;
use Packed\Int32Array;
use Packed\Layout;
use Packed\Uint16Array;

/** Factories for one object of each kind. Factories, so that every test has the only reference. */
final class Specimens
{
    /** Writable sequences that hold the integers 1, 2 and 3. */
    public static function numbers(): iterable
    {
        yield 'array' => [fn () => Int32Array::from([1, 2, 3])];
        yield 'stepped window' => [fn () => Int32Array::from([9, 1, 9, 2, 9, 3])->window(1, null, 2)];
        yield 'big-endian view' => [
            fn () => Uint16Array::view(Buffer::fromBytes(pack('xn*', 1, 2, 3)), 1, null, Endian::Big),
        ];
        yield 'array field' => [fn () => Layouts::shape()->new(['weights' => [1, 2, 3]])->weights];
        yield 'buffer' => [fn () => Buffer::fromBytes("\1\2\3")];
        yield 'buffer window' => [fn () => Buffer::fromBytes("\0\1\2\3\4")->window(1, 3)];
    }

    /** Objects with an integer index and three elements. */
    public static function sequences(): iterable
    {
        yield from self::numbers();
        yield 'struct array' => [fn () => Layouts::point()->viewArray(Buffer::fromBytes(Layouts::pointBytes()))];
        yield 'field array' => [fn () => Layout::parse('struct S { int m[3][2]; };')->new()->m];
    }

    /** Serializable objects, each with the plain array that it stands for. */
    public static function values(): iterable
    {
        foreach (self::numbers() as $name => [$make]) {
            yield $name => [$make, [1, 2, 3]];
        }
        yield 'empty array' => [fn () => new Int32Array(), []];
        yield 'floats' => [fn () => Float32Array::from([0.5, -2.25]), [0.5, -2.25]];
        yield 'view of a string' => [fn () => Uint16Array::view(pack('v*', 1, 2)), [1, 2]];
        yield 'wrapped string' => [fn () => Buffer::wrap("\1\xff"), [1, 255]];
        yield 'struct' => [fn () => Layouts::shape()->view(Layouts::shapeBytes()), Layouts::SHAPE_VALUES];
        yield 'nested struct' => [
            fn () => Layouts::shape()->new(Layouts::SHAPE_VALUES)->origin,
            Layouts::SHAPE_VALUES['origin'],
        ];
        yield 'big-endian struct' => [
            fn () => Layout::parse(Layouts::POINT, Endian::Big)->view(pack('n*', 1, 2)),
            ['x' => 1, 'y' => 2],
        ];
        yield 'strided struct array' => [
            fn () => Layouts::point()->viewArray(Layouts::pointBytes(), 0, null, 8),
            [['x' => 1, 'y' => 2], ['x' => 5, 'y' => 6]],
        ];
    }

    /** One object of every class that holds bytes or a layout. */
    public static function classes(): iterable
    {
        yield 'typed array' => [fn () => Int32Array::from([1, 2, 3])];
        yield 'buffer' => [fn () => Buffer::fromBytes("\1\2\3")];
        yield 'layout' => [fn () => Layouts::shape()];
        yield 'struct' => [fn () => Layouts::shape()->new(Layouts::SHAPE_VALUES)];
        yield 'struct array' => [fn () => Layouts::shape()->newArray(2)];
    }
}
