<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Schema;
use Packed\Struct;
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
