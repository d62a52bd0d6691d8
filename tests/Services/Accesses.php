<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\{Buffer, Float32Array, Int32Array, Int64Array, Layout, Reader, Writer};

/** Every way to touch the bytes of a buffer. */
final class Accesses
{
    /** Makes the views now, and returns functions that use them. None touches only the first half. */
    public static function of(Buffer $buffer): array
    {
        $half = $buffer->window(count($buffer) >> 1);
        $layout = Layout::parse('struct Row { int32_t id; uint32_t flag:3; cstring name[4]; int16_t pair[2]; };');
        [$ints, $floats, $rows] = [Int32Array::view($half), Float32Array::view($half), $layout->viewArray($half)];
        [$row, $column, $heap] = [$rows[1], $rows->column('id'), new Int32Array(count($ints))];
        $reader = new Reader($half);
        $read = function (string $method, ...$arguments) use ($reader) {
            return function () use ($reader, $method, $arguments) {
                $reader->seek(0);
                return $reader->$method(...$arguments);
            };
        };
        $loop = fn ($iterable) => function () use ($iterable) {
            foreach ($iterable as $value) {
                $last = $value;
            }
            return $last;
        };
        $class = (new class (0, 0, '', []) {
            public function __construct(public $id, public $flag, public $name, public $pair)
            {
            }
        })::class;
        return [
            'element' => fn () => $ints[1] + 1,
            'element ??' => fn () => $ints[1] ?? 0,
            'element empty' => fn () => empty($ints[1]),
            'element =' => fn () => $ints[1] = 1,
            'element +=' => fn () => $ints[1] += 1,
            'element ++' => fn () => $ints[1]++,
            'float' => fn () => $floats[1] * 2,
            'field' => fn () => $row->id,
            'field =' => fn () => $row->id = 1,
            'field ++' => fn () => $row->id++,
            'bit-field =' => fn () => $row->flag = 1,
            'text' => fn () => $row->name,
            'text =' => fn () => $row->name = 'ab',
            'nested' => fn () => $rows[2]->pair[1],
            'row =' => fn () => $rows[2] = ['id' => 1],
            'foreach' => $loop($ints),
            'foreach field' => $loop($row),
            'spread' => fn () => [...$ints],
            'sum' => fn () => $column->sum(),
            'max' => fn () => $floats->max(),
            'dot' => fn () => $heap->dot($ints),
            'search' => fn () => $ints->upperBound(1),
            'toArray' => fn () => $rows->toArray(),
            'fill' => fn () => $ints->fill(1),
            'add' => fn () => $ints->add(1),
            'sort' => fn () => $ints->sort(),
            'sort column' => fn () => $column->sort(),
            'sortBy' => fn () => $rows->sortBy('id'),
            'swap' => fn () => $rows->swap(1, 2),
            'reverse' => fn () => $ints->reverse(),
            // PHP 8.6 deprecates passing an object.
            'properties' => fn () => @http_build_query($ints),
            'argsort' => fn () => $ints->argsort(),
            'topK' => fn () => $ints->topK(3),
            'take' => fn () => $ints->take($heap),
            'copy in' => fn () => $ints->copyFrom($heap),
            'copy out' => fn () => (clone $heap)->copyFrom($ints),
            'extend' => fn () => (new Int32Array())->extend($ints),
            'convert' => fn () => Int64Array::from($ints),
            'atomicAdd' => fn () => $ints->atomicAdd(1, 1),
            'compareExchange' => fn () => $ints->compareExchange(1, 0, 1),
            'clone' => fn () => clone $ints,
            'compare' => fn () => $ints == $heap,
            'serialize' => fn () => serialize([$ints, $rows, $half]),
            'json' => fn () => json_encode($row),
            'decode' => fn () => $layout->decode($half),
            'decodeAs' => fn () => $layout->decodeAs($class, $half),
            'Buffer uint' => fn () => $half->uint(4, 6),
            'Buffer part' => fn () => $half->bytes(4, 6),
            'Buffer number' => fn () => $half->uint32(4),
            'Buffer number =' => fn () => $half->setUint32(4, 1),
            'Buffer bytes' => fn () => $buffer->toBytes(),
            'Buffer bytes =' => fn () => $half->setBytes(0, 'abc'),
            'Reader number' => $read('uint32'),
            'Reader varuint' => $read('varuint'),
            'Reader peekUint' => $read('peekUint', 3),
            'Reader object' => $read('object', $layout, $class),
            'Reader bits' => $read('bits', 8),
            'Reader bytes' => $read('bytes', 9),
            'Reader until' => $read('until', "\0"),
            'Reader frame' => $read('frame', 1, 300),
            'Writer bytes' => fn () => (new Writer())->bytes($half),
            'Writer array' => fn () => (new Writer())->array($ints),
            'Writer struct' => fn () => (new Writer())->struct($row),
        ];
    }

    /** What a call throws, as "class: message". */
    public static function outcome(\Closure $access): string
    {
        try {
            $access();
            return 'nothing';
        } catch (\Throwable $thrown) {
            return $thrown::class . ': ' . $thrown->getMessage();
        }
    }
}
