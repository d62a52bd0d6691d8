<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\FlexibleTwin;
use Packed\Tests\Model\Twins\IteratorTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\StructTwin;
use Packed\Tests\Model\Twins\View;
use Packed\Tests\Model\Types\Record;
use Packed\Tests\Model\Types\Row;

/** Views of other objects, and loops over them. */
final class Viewing extends Family
{
    #[Step(7)]
    public function array(BufferTwin $buffer): void
    {
        [$type, $bytes] = [$this->inputs->number(), $this->bufferOrString($buffer)];
        $half = BufferTwin::of($bytes)->count >> 1;
        $this->referee->check(
            'view',
            [$bytes, $type, $this->inputs->upTo($half), $this->inputs->upToOrNull(intdiv($half, $type->size))],
            ArrayTwin::over(...),
            static fn ($bytes, $class, $offset, $count) => $class::view($bytes, $offset, $count, $type->endian),
        );
    }

    #[Step(4)]
    public function struct(BufferTwin $buffer): void
    {
        [$record, $bytes] = [$this->inputs->record(), $this->bufferOrString($buffer)];
        $decodes = $this->dice->chance(25);
        $this->referee->check(
            $decodes ? 'decode' : 'view',
            [$bytes, $record, $this->inputs->upTo(BufferTwin::of($bytes)->count - $record->size)],
            static function ($bytes, $record, $offset) use ($decodes) {
                $struct = StructTwin::over($bytes, $record, $offset, 1);
                return $decodes ? $struct->toArray() : $struct;
            },
            static fn ($bytes, $layout, $offset) => $layout->{$decodes ? 'decode' : 'view'}($bytes, $offset),
        );
    }

    #[Step(2)]
    public function flexibleStruct(BufferTwin $buffer): void
    {
        $this->referee->check(
            'view',
            [$buffer, $this->inputs->flexibleRecord(), $this->inputs->upTo($buffer->count - 1)],
            static function ($buffer, $record, $offset) {
                $struct = FlexibleTwin::over($buffer, $record, $offset, 1);
                $struct->stride = $buffer->count - $offset;
                return $struct;
            },
            static fn ($buffer, $layout, $offset) => $layout->view($buffer, $offset),
        );
    }

    #[Step(4)]
    public function records(BufferTwin $buffer): void
    {
        [$record, $bytes] = [$this->inputs->record(), $this->bufferOrString($buffer)];
        $count = $this->inputs->upToOrNull(intdiv(BufferTwin::of($bytes)->count, $record->size + 2));
        $stride = $this->inputs->upToOrNull($record->size + 4, $record->size);
        $this->referee->check(
            'viewArray',
            [$bytes, $record, $this->inputs->upTo(3), $count, $stride],
            RecordsTwin::over(...),
            static fn ($bytes, $layout, ...$range) => $layout->viewArray($bytes, ...$range),
        );
    }

    #[Step(14)]
    public function window(ArrayTwin|RecordsTwin|BufferTwin $view): void
    {
        $range = [$this->inputs->upTo($view->count >> $this->dice->between(0, 2))];
        $range[] = $this->inputs->upToOrNull($view->count >> 1);
        if (!$view instanceof BufferTwin && $this->dice->chance(60)) {
            $range[] = $this->inputs->upTo(3, 1);
        }
        $this->referee->call($view, 'window', ...$range);
    }

    #[Step(7)]
    public function buffer(ArrayTwin|RecordsTwin|StructTwin $view): void
    {
        $this->referee->call($view, 'buffer');
    }

    #[Step(5)]
    public function column(RecordsTwin $records): void
    {
        $this->referee->call($records, 'column', $this->dice->mostly(array_keys($records->type->paths()), ['gone'], 3));
    }

    #[Step(8)]
    public function member(StructTwin $struct): void
    {
        $isView = static fn (array $field) => $field[0] instanceof Row || $field[0] instanceof Record;
        $names = array_keys(array_filter($struct->type->fields, $isView));
        if ($names !== []) {
            $model = static fn ($struct, $name) => $struct->get($name);
            $real = static fn ($struct, $name) => $struct->$name;
            $this->referee->check('->', [$struct, $this->dice->pick($names)], $model, $real);
        }
    }

    #[Step(3, canThrow: false)]
    public function iterator(View $view): void
    {
        $this->referee->call($view, 'getIterator');
    }

    #[Step(12)]
    public function iterate(IteratorTwin $iterator): void
    {
        $this->referee->call($iterator, $this->dice->mostly(['current', 'current', 'next'], ['rewind'], 8));
    }
}
