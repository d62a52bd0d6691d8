<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\{Arrow, Column, HashIndex, Int64Array, IntMap, StringArray};
use Packed\Tests\Model\Twins\{ColumnTwin, IndexTwin, ListTwin, MapTwin, StringsTwin, TableTwin};

/** Columns, string arrays, their indexes, and maps. */
final class Tables extends Family
{
    private const TEXTS = ['', '0', '7', '07', '-1', 'a', "b\0\xff", 'more than twelve bytes'];
    private const ODD = ['01', 'x', '3', 1.5, true, [], 200, PHP_INT_MAX];

    #[Step(2)]
    public function makeColumn(): void
    {
        $type = $this->dice->pick(ColumnTwin::TYPES);
        $usual = str_contains($type, 'binary') ? self::TEXTS : range(-2, 7);
        $values = $this->listOf($this->dice->chance(60) ? [null, ...$usual] : $usual);
        $this->referee->check('from', [$values, $type], ColumnTwin::from(...), Column::from(...));
    }

    #[Step(1)]
    public function makeStrings(): void
    {
        $this->referee->check('from', [$this->listOf(self::TEXTS)], StringsTwin::from(...), StringArray::from(...));
    }

    #[Step(1, canThrow: false)]
    public function makeMap(): void
    {
        $capacity = $this->dice->pick([0, 0, 50]);
        $this->referee->check('new', [], static fn () => new MapTwin(), static fn () => new IntMap($capacity));
    }

    #[Step(2, canThrow: false)]
    public function makeIndex(ListTwin $keys): void
    {
        $this->referee->check('build', [$keys], static fn ($keys) => new IndexTwin($keys), HashIndex::build(...));
    }

    #[Step(4)]
    public function read(TableTwin $table): void
    {
        $this->referee->call($table, $this->dice->pick(['offsetGet', 'offsetExists']), $this->key());
    }

    #[Step(1)]
    public function append(StringsTwin $strings): void
    {
        $value = $this->dice->mostly(self::TEXTS, self::ODD);
        $this->referee->call($strings, 'offsetSet', $this->dice->mostly([null], [0]), $value);
        $this->referee->call($strings, 'indexOf', $this->dice->pick(self::TEXTS));
    }

    #[Step(2)]
    public function take(ListTwin $list): void
    {
        $indexes = array_map(fn () => $this->inputs->upTo($list->count() - 1), range(0, $this->dice->between(0, 4)));
        $real = static fn ($list, $indexes) => $list->take(Int64Array::from($indexes));
        $this->referee->check('take', [$list, $indexes], static fn ($list, $indexes) => $list->take($indexes), $real);
    }

    #[Step(3)]
    public function reduce(ColumnTwin $column): void
    {
        $this->referee->call($column, $this->dice->pick(['nullCount', 'sum', 'min', 'max']));
        $values = static fn ($column) => [...$column->values()];
        $this->referee->check('values', [$column], $values, $values);
    }

    #[Step(3)]
    public function find(IndexTwin $index): void
    {
        $find = static fn ($index, $key) => [$index->find($key), ...$index->findAll($key)];
        $this->referee->check('find', [$index, $this->dice->pick([...self::TEXTS, 0, 7, -1])], $find, $find);
    }

    #[Step(8)]
    public function change(MapTwin $map): void
    {
        $delta = $this->dice->mostly([1, -5], [PHP_INT_MAX, PHP_INT_MIN], 30);
        match ($this->dice->mostly(['add', 'set', 'set', 'unset'], ['clear'], 2)) {
            'add' => $this->referee->call($map, 'add', $this->dice->between(-2, 20), $delta),
            'set' => $this->referee->call($map, 'offsetSet', $this->key(), $this->dice->mostly([0, 9], self::ODD)),
            'unset' => $this->referee->call($map, 'offsetUnset', $this->key()),
            'clear' => $this->referee->call($map, 'clear'),
        };
    }

    #[Step(1, canThrow: false)]
    public function copy(TableTwin|IndexTwin $table): void
    {
        $this->checkClone($table);
    }

    #[Step(2)]
    public function store(TableTwin|IndexTwin $table): void
    {
        $model = static fn ($table) => $table instanceof IndexTwin ? $table->restored() : $table->copy();
        $this->referee->check('serialize', [$table], $model, static fn ($table) => unserialize(serialize($table)));
    }

    #[Step(1, canThrow: false)]
    public function encode(ColumnTwin $column): void
    {
        $real = static fn ($column) => Arrow::decode(Arrow::encode(['c' => $column]))['c'];
        $this->referee->check('encode', [$column], static fn ($column) => $column->copy(), $real);
    }

    private function key(): mixed
    {
        return $this->dice->mostly(range(-2, 20), self::ODD, 10);
    }

    private function listOf(array $usual): array
    {
        $count = $this->dice->pick([0, 1, 9, 20, 70]);
        return array_map(fn () => $this->dice->mostly($usual, self::ODD, 1), array_fill(0, $count, null));
    }
}
