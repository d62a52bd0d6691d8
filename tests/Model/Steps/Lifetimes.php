<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\ReaderTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\Twin;
use Packed\Tests\Model\Twins\View;
use Packed\Tests\Model\Twins\WriterTwin;

/** Bytes that move, shrink and go, and objects that are copied and freed. */
final class Lifetimes extends Family
{
    private const LONGEST_EXTENDED = 64;

    #[Step(12)]
    public function resize(ArrayTwin|RecordsTwin $array): void
    {
        $this->referee->call($array, 'resize', $this->inputs->size($array instanceof ArrayTwin ? 16 : 6));
    }

    #[Step(4)]
    public function extend(ArrayTwin $array, ArrayTwin|BufferTwin $source): void
    {
        $converts = $this->dice->chance(40) && $array->count + $source->count <= self::LONGEST_EXTENDED;
        $this->referee->call($array, 'extend', $converts ? $source : $this->inputs->values($array->type, 6));
    }

    #[Step(3)]
    public function pop(ArrayTwin $array): void
    {
        $this->referee->call($array, 'pop');
    }

    #[Step(2)]
    public function close(BufferTwin $buffer): void
    {
        $this->referee->call($buffer, $this->dice->pick(['close', 'isStale']));
    }

    /** The first access meets the lost page. Every later step meets storage that was cut short. */
    #[Step(4)]
    public function losePages(ArrayTwin|BufferTwin|RecordsTwin $view): void
    {
        if ($view->storage->file && $view->extent() > 0 && !$view->storage->isClosed) {
            $view->storage->isLost = ftruncate($view->storage->file, 0);
        }
        $this->referee->call($view, 'toBytes');
    }

    #[Step(5)]
    public function copy(View|ReaderTwin|WriterTwin $twin): void
    {
        $this->checkClone($twin);
    }

    /** The object is left to a cycle, which a later collection frees. */
    #[Step(3, canThrow: false)]
    public function abandon(Twin $twin): void
    {
        $collects = $this->dice->chance(20);
        $this->referee->check('unset', [$twin], static fn () => null, function ($object) use ($twin, $collects): void {
            $cycle = (object) ['object' => $object];
            $cycle->self = $cycle;
            $this->pool->drop($twin);
            unset($object, $cycle);
            if ($collects) {
                gc_collect_cycles();
            }
        });
    }
}
