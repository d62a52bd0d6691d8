<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Schema;
use Packed\Struct;
use Packed\StructArray;
use Structs;

use function PHPStan\Testing\assertType;

function attach(Schema $schema, string $bytes): void
{
    /** @var Structs\Shape $shape */
    $shape = $schema->layout('Shape')->view($bytes);
    read($shape);

    /** @var Structs\PointArray_2 $points */
    $points = $schema->layout('Point')->viewArray($bytes);
    assertType('int', $points[0]->x);
    foreach ($points->window(1) as $point) {
        assertType('int', $point->y);
    }
    assertType('int', $points->take($points->column('x')->argsort())[0]->y);
    $points[] = ['x' => 1];

    /** @var Structs\point_2 $other */
    $other = $schema->layout('point')->new();
    assertType('float', $other->x);
}

/** @param Structs\Shape $shape */
function read(Struct $shape): void
{
    assertType('int', $shape->id);
    assertType('int', $shape->kind);
    assertType('string', $shape->name);
    assertType('string', $shape->rest);
    assertType('string', $shape->symbol);
    assertType('int', $shape->stamp);
    assertType('Packed\FieldArray', $shape->stamps);
    assertType('Packed\Uint16Array', $shape->ports);
    assertType('Packed\FieldArray', $shape->grid);
    assertType('int', $shape->origin->x);
    assertType('int', $shape->corners[1]->y);
    assertType('int', $shape->list->class);
    assertType('float', $shape->value->real);
    assertType('string', $shape->toBytes());
}

/** @param Structs\Shape $shape */
function write(Struct $shape): void
{
    $shape->id++;
    $shape->ports[0] = 80;
    $shape->corners[1]->y = 5;
    $shape->ports = [80, 443];
    $shape->origin = ['x' => 1];

    // PHPStan fails the run if it does not find these two mistakes.
    $shape->id = 'one'; // @phpstan-ignore assign.propertyType
    $shape->nmae = 'bolt'; // @phpstan-ignore property.notFound
}

/** @param Structs\ProductArray $products */
function columns(StructArray $products, string $path): void
{
    assertType('int', $products->column('stock')->sum());
    assertType('float', $products->column('price')->sum());
    assertType('float|int', $products->column('views')->sum());
    assertType('Packed\Uint24Array', $products->window(1)->column('code'));
    assertType('Packed\Int16Array', $products->column('corners[1].y'));
    assertType('Packed\Uint8Array', $products->column('grid[1][0]'));
    assertType('float', $products->column('box.weight')[0]);
    assertType('Packed\TypedArray<float|int>', $products->column('history[999]'));
    assertType('float|int', $products->column($path)->sum());
}

/**
 * @param Structs\ProductArray $products
 * @param Structs\PointArray_2 $points
 * @param Structs\Shape $shape
 */
function arrays(StructArray $products, StructArray $points, Struct $shape): void
{
    assertType('array{x: int, y: int}', $points[0]->toArray());
    assertType('list<array{x: int, y: int}>', $points->toArray());
    assertType('bool', $products->toArray()[0]['sold']);
    assertType('list<list<int>>', $products[0]->toArray()['grid']);
    assertType('list<array{x: int, y: int}>', $shape->toArray()['corners']);
    assertType('array{class: int, this: int}', $shape->toArray()['list']);
    assertType('string', $shape->toArray()['rest']);
}

/**
 * @param Structs\BroadArray $broad
 * @param Structs\WideArray $wide
 */
function manyFields(StructArray $broad, StructArray $wide, string $path): void
{
    assertType('int', $broad->toArray()[0]['i449']);
    assertType('float', $broad[0]->toArray()['x5']);
    assertType('int', $wide->column('j449')->sum());
    assertType('float', $wide->column('y449')->sum());
    assertType('float|int', $wide->column($path)->sum());
    assertType('array<string, float|int>', $wide[0]->toArray());
}
