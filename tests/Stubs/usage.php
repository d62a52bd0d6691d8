<?php

declare(strict_types=1);

namespace Packed\Tests\Stubs;

use Packed\Buffer;
use Packed\Float32Array;
use Packed\Float64Array;
use Packed\Int32Array;
use Packed\Int64Array;
use Packed\Layout;
use Packed\Npy;
use Packed\Reader;
use Packed\StructArray;
use Packed\TypedArray;
use Packed\Uint64Array;
use Packed\Writer;

use function PHPStan\Testing\assertType;

function integers(Int32Array $ints): void
{
    assertType('int', $ints[0]);
    assertType('int|null', $ints[1] ?? null);
    foreach ($ints as $index => $value) {
        assertType('int', $index);
        assertType('int', $value);
    }
    [$first] = $ints;
    assertType('int', $first);
    assertType('list<int>', [...$ints]);
    assertType('list<int>', $ints->toArray());
    assertType('array<int, int>', $ints->topK(3));
    assertType('int', $ints->pop());
    assertType('int', $ints->min());
    assertType('int', $ints->max());
    assertType('int', $ints->sum());
    assertType('int<0, max>', count($ints));
    assertType('Packed\Int32Array', $ints->window(1));
    assertType('Packed\Int32Array', $ints->take($ints->argsort()));
    assertType('int', $ints->window(1)[0]);
}

function floats(Float32Array $floats, Float64Array $doubles): void
{
    assertType('float', $floats[0]);
    foreach ($floats as $index => $value) {
        assertType('int', $index);
        assertType('float', $value);
    }
    assertType('list<float>', $floats->toArray());
    assertType('float', $floats->pop());
    assertType('float', $floats->min());
    assertType('float', $floats->sum());
    assertType('float', $floats->dot($doubles));
    assertType('Packed\Float32Array', $floats->dotRows($floats));
    assertType('Packed\Float64Array', $doubles->dotRows($doubles));
    assertType('Packed\Int32Array', (new \Packed\Int8Array(1))->dotRows(new \Packed\Int8Array(1)));
}

function totalsThatMayPassTheRangeOfInt(Int64Array $signed, Uint64Array $unsigned, Int32Array $ints): void
{
    assertType('float|int', $signed->sum());
    assertType('float|int', $unsigned->sum());
    assertType('float|int', $ints->dot($ints));
    assertType('float', $ints->dot(new Float32Array()));
}

function construction(Reader $reader, string $bytes): void
{
    assertType('int', (new Int32Array(1))[0]);
    assertType('Packed\Int32Array', Int32Array::from([1, 2]));
    assertType('float', Float32Array::from(Int32Array::view($bytes))[0]);
    assertType('float', Float64Array::fromBytes($bytes)[0]);
    assertType('Packed\Float32Array', $reader->array(Float32Array::class, 3));
    assertType('int', $reader->array(Int32Array::class, 3)[0]);
}

/**
 * @template T of int|float
 * @param TypedArray<T> $numbers
 * @return T
 */
function firstOf(TypedArray $numbers): int|float
{
    return $numbers[0];
}

function writes(Int32Array $ints, Float32Array $floats, Buffer $buffer, Writer $writer): void
{
    $ints[] = 1;
    $ints[0]++;
    $ints[1] += 2;
    $floats[] = 1;
    $floats[0] = 0.5;
    $floats->fill(0);
    $floats->extend($ints);
    $floats->add($ints);
    $buffer[0] = 255;
    $writer->array($floats);
    assertType('Packed\Int32Array', $ints);
    assertType('int', firstOf($ints));
    assertType('float', firstOf($floats));
}

/** PHPStan fails the run if it does not find each of these mistakes. */
function mistakes(Int32Array $ints, Float32Array $floats, Buffer $buffer, StructArray $records, Reader $reader): void
{
    $ints[0] = 1.5; // @phpstan-ignore offsetAssign.valueType
    $ints[] = 'one'; // @phpstan-ignore offsetAssign.valueType
    $ints['first'] = 1; // @phpstan-ignore offsetAssign.dimType
    $floats[0] = null; // @phpstan-ignore offsetAssign.valueType
    $buffer[0] = 'a'; // @phpstan-ignore offsetAssign.valueType
    $records[] = 1; // @phpstan-ignore offsetAssign.valueType
    $ints->fill(1.5); // @phpstan-ignore argument.type
    $ints->extend(['one']); // @phpstan-ignore argument.type
    $ints->take($floats); // @phpstan-ignore argument.type
    $reader->array(Buffer::class, 1); // @phpstan-ignore argument.type, argument.templateType
}

function buffers(Buffer $buffer): void
{
    assertType('int', $buffer[0]);
    assertType('int', $buffer->uint32(0));
    assertType('float', $buffer->float16(0));
    assertType('list<int>', $buffer->toArray());
}

function records(Layout $layout, string $bytes): void
{
    $records = $layout->viewArray($bytes);
    assertType('Packed\Struct', $records[0]);
    foreach ($records as $index => $record) {
        assertType('int', $index);
        assertType('Packed\Struct', $record);
    }
    assertType('mixed', $records[0]->id);
    $records[0]->id = 1;
    $records[] = ['id' => 1];
    assertType('float|int', $records->column('id')[0]);
    assertType('float|int', $records->column('id')->sum());
    assertType('list<array<string, mixed>>', $records->toArray());
    $records->take($records->column('id'));
}

function callsThatMoveOn(Reader $reader, Int32Array $ints): void
{
    if ($reader->uint8() === 1 && $reader->position() === 1 && $ints->pop() === 1) {
        assertType('int', $reader->uint8());
        assertType('int', $reader->position());
        assertType('int', $ints->pop());
    }
}

function files(Int32Array $ints): void
{
    Npy::save('ints.npy', $ints);
    $file = Npy::open('ints.npy');
    assertType('list<int>', $file->shape);
    if ($file->data instanceof Float32Array) {
        assertType('float', $file->data[0]);
    }
}
