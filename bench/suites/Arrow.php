<?php

declare(strict_types=1);

namespace Packed\Bench\Arrow;

use Closure;
use Packed\Arrow;
use Packed\Bench\ArrowTool;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Products;
use Packed\Bench\Sales;
use Packed\Bench\Suite;
use Packed\Column;
use Packed\Compile;
use RuntimeException;

const WANTED = 12_345;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    $many = number_format(Products::count());
    $apcu = ['apc.enable_cli' => '1', 'apc.shm_size' => '2048M'];
    yield 'ArrowOpen' => new Suite("Getting $many rows of 8 columns, and reading one value", 1, [
        new Loop('apcu_fetch()', fetchOne(...), store(...), needs: 'apcu', ini: $apcu, slow: true),
        new Loop('packed', openOne(...), Sales::file(...)),
        new Loop('batches', openOne(...), Sales::fileOfBatches(...)),
    ], goals(10_000, 'apcu_fetch()'));

    yield 'ArrowFilter' => query("A filter on three nullable columns of $many", 'filter', filter(...));
    yield 'ArrowGroup' => query("A sum grouped by a dictionary column of $many", 'group', group(...));

    $sum = static fn (Column $column) => $column->sum();
    yield 'ArrowSum' => new Suite("The sum of $many int64, of which a tenth are null", Products::count(), [
        new ArrowTool('pyarrow', 'sum'),
        new Loop('packed', $sum, static fn () => Arrow::open(Sales::file())['cents'], slow: true),
        new Loop('batches', $sum, static fn () => Arrow::open(Sales::fileOfBatches())['cents'], slow: true),
    ], goals(1, 'pyarrow'));
}

/** @return list<Goal> */
function goals(float $factor, string $peer): array
{
    return [Goal::speedup($factor, over: $peer), Goal::speedup($factor, over: $peer, case: 'batches')];
}

/** PHP gets a list for each column, which is its quickest layout, and runs the same loop. */
function query(string $title, string $job, Closure $loop): Suite
{
    $lists = static fn () => Sales::columns('quantity', 'cents', 'weight', 'region');
    return new Suite($title, Products::count(), [
        new Loop('PHP arrays', $loop, $lists, ini: Loop::NO_COMPILER, slow: true),
        new ArrowTool('DuckDB', $job),
        new Loop('packed', $loop, static fn () => Arrow::open(Sales::file()), slow: true),
        new Loop('batches', $loop, static fn () => Arrow::open(Sales::fileOfBatches()), slow: true),
    ], [...goals(2, 'PHP arrays'), ...goals(1, 'DuckDB')]);
}

/** @param array<Column|list<int|float|null>> $table */
#[Compile]
function filter(array $table): int
{
    ['quantity' => $quantities, 'cents' => $cents, 'weight' => $weights] = $table;
    $count = 0;
    for ($row = 0, $rows = count($cents); $row < $rows; $row++) {
        $quantity = $quantities[$row];
        $price = $cents[$row];
        $weight = $weights[$row];
        if (
            $quantity !== null && $quantity >= 50 && $price !== null && $price < 20_000
            && $weight !== null && $weight > 500
        ) {
            $count++;
        }
    }
    return $count;
}

/** @param array{region: Column|list<string>, cents: Column|list<?int>} $table */
#[Compile]
function group(array $table): int
{
    ['region' => $regions, 'cents' => $cents] = $table;
    $totals = [];
    for ($row = 0, $rows = count($cents); $row < $rows; $row++) {
        /** @var string $region */
        $region = $regions[$row];
        /** @var ?int $price */
        $price = $cents[$row];
        $totals[$region] = ($totals[$region] ?? 0) + ($price ?? 0);
    }
    return max([0, ...$totals]);
}

function store(): string
{
    $columns = Sales::columns();
    $rows = array_map(static fn (...$row) => array_combine(array_keys($columns), $row), ...array_values($columns));
    return apcu_store('sales', $rows) ? 'sales' : throw new RuntimeException('the table does not fit APCu');
}

function fetchOne(string $key): string
{
    /** @var list<array{sku: string}> $rows */
    $rows = apcu_fetch($key);
    return $rows[WANTED]['sku'];
}

function openOne(string $path): mixed
{
    return Arrow::open($path)['sku'][WANTED];
}
