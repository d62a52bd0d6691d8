<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\StructArray;
use Packed\Tests\Bulk\Numbers;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Bits;
use Packed\Tests\Model\Types\Flag;
use Packed\Tests\Model\Types\Number;

/** A StructArray. */
final class RecordsTwin extends Sequence
{
    public function objectClass(): string
    {
        return StructArray::class;
    }

    public function column(string $path): ArrayTwin
    {
        [$type, $offset] = $this->fieldAt($path);
        $this->elements();
        Refusal::unless($type instanceof Number, \TypeError::class);
        return new ArrayTwin($this->storage, $type, $this->offset + $offset, $this->count, $this->stride);
    }

    public function sortBy(string $path): void
    {
        [$type, $offset] = $this->fieldAt($path);
        $this->requireWritable();
        Refusal::unless($type instanceof Number || $type instanceof Bits || $type instanceof Flag, \TypeError::class);
        $records = $this->elements();
        $keys = array_map(static fn ($record) => $type->decode(substr($record, $offset, $type->size)), $records);
        $ranks = $type instanceof Number ? Numbers::ranks($type->scalar, $keys) : $keys;
        asort($ranks);
        $this->replace(array_values(array_replace($ranks, $records)));
        $this->moveViews(array_flip(array_keys($ranks)));
    }

    public function swap(int $first, int $second): void
    {
        foreach ([$first, $second] as $index) {
            $this->storage->requireWritable($this->positionOf($index), $this->type->size);
            $records[] = $this->storage->read($this->positionOf($index), $this->type->size);
        }
        $this->replace([$first => $records[1], $second => $records[0]]);
        $this->moveViews([$first => $second, $second => $first]);
    }

    public function resize(int $count): void
    {
        $oldCount = $this->count;
        parent::resize($count);
        for ($index = $count; $index < $oldCount; $index++) {
            foreach ($this->storage->viewsOf($this->type, $index * $this->type->size) as $view) {
                $view->moveTo(new Storage(''), $view->offset);
            }
        }
    }

    /** @param array<int, int> $newIndexes by old index */
    private function moveViews(array $newIndexes): void
    {
        $moves = [];
        foreach ($newIndexes as $old => $new) {
            foreach ($this->storage->viewsOf($this->type, $this->positionOf($old)) as $view) {
                $moves[] = [$view, $view->offset + ($new - $old) * $this->stride];
            }
        }
        foreach ($moves as [$view, $offset]) {
            $view->moveTo($this->storage, $offset);
        }
    }

    private function fieldAt(string $path): array
    {
        return $this->type->paths()[$path] ?? throw new Refusal(\Error::class);
    }
}
