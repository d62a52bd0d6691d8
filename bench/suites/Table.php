<?php

declare(strict_types=1);

namespace Packed\Bench\Table;

use Closure;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Metric;
use Packed\Bench\Products;
use Packed\Bench\Scratch;
use Packed\Bench\Suite;
use Packed\Compile;
use Packed\HashIndex;
use Packed\Npz;
use Packed\StringArray;
use Packed\StructArray;
use Packed\Uint32Array;
use RuntimeException;

const LOOKUPS = 200_000;
const WANTED = 12_345;
/** What the arrays of Products::table() hold at the least: a record, an SKU, a name, two offsets and the slots. */
const BYTES_PER_PRODUCT = 16 + 12 + 16 + 8 + 7;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    $many = number_format(Products::count());
    $skus = static fn () => Products::each(Products::sku(...));
    yield 'TableStringMemory' => new Suite("$many strings of 12 bytes", Products::count(), [
        new Loop('PHP array', static fn () => [...$skus()]),
        new Loop('packed', static fn () => StringArray::from($skus())),
    ], [Goal::atMost(Products::SKU_LENGTH + 4.5)], Metric::Memory, static fn ($strings) => $strings[WANTED]);

    yield 'TableIndexMemory' => new Suite("An index of $many strings", Products::count(), [
        new Loop('PHP array', array_flip(...), static fn () => [...$skus()]),
        new Loop('packed', HashIndex::build(...), static fn () => StringArray::from($skus())),
    ], [Goal::atMost(8)], Metric::Memory, static fn ($index) => count($index));

    yield 'TableFindSku' => findSuite('of 12 bytes', Products::sku(...));
    yield 'TableFindName' => findSuite('of different lengths', Products::name(...));
    yield 'TableSortSku' => stringSortSuite('SKUs', Products::sku(...));
    yield 'TableSortName' => stringSortSuite('names', Products::name(...));

    yield 'TableSortTwoKeys' => new Suite("$many products by category and falling price", Products::count(), [
        new Loop('array_multisort()', multisort(...), columns(...), slow: true),
        new Loop('packed', sortRecords(...), Products::records(...), slow: true),
    ], [Goal::speedup(20, over: 'array_multisort()')], checksum: digestOfOrder(...));

    $apcu = ['apc.enable_cli' => '1', 'apc.shm_size' => '2048M'];
    yield 'TableOpen' => new Suite("Getting a table of $many products, and finding one", 1, [
        new Loop('apcu_fetch()', fetchAndFind(...), store(...), needs: 'apcu', ini: $apcu, slow: true),
        new Loop('packed', openAndFind(...), publish(...)),
    ], [Goal::speedup(1000, over: 'apcu_fetch()')]);

    yield 'TableSave' => new Suite("The most memory that saving $many products adds", Products::count(), [
        new Loop('packed', save(...), Products::table(...)),
    ], [Goal::atMost(0.05 * BYTES_PER_PRODUCT)], Metric::PeakMemory);
}

/**
 * The wanted keys are strings of their own, as those of a request are. PHP hashes each only in the first pass.
 *
 * @param Closure(int): string $key
 */
function findSuite(string $kind, Closure $key): Suite
{
    $count = Products::count();
    $wanted = static fn () => array_map(static fn ($i) => $key(crc32("$i") % $count), range(1, LOOKUPS));
    $index = static fn () => [HashIndex::build(StringArray::from(Products::each($key))), $wanted()];
    $many = number_format($count);
    return new Suite("Finding random keys $kind among $many", LOOKUPS, [
        new Loop(
            'PHP array',
            lookUp(...),
            static fn () => [array_flip([...Products::each($key)]), $wanted()],
            slow: true,
        ),
        new Loop('packed', find(...), $index, ini: Loop::NO_COMPILER, slow: true),
        new Loop('marked', find(...), $index, slow: true),
    ], [Goal::speedup(1, over: 'PHP array'), Goal::speedup(1, over: 'PHP array', case: 'marked')]);
}

/** @param array{array<string, int>, list<string>} $data */
function lookUp(array $data): int
{
    [$positions, $keys] = $data;
    $sum = 0;
    foreach ($keys as $key) {
        $sum += $positions[$key] ?? 0;
    }
    return $sum;
}

/** @param array{HashIndex, list<string>} $data */
#[Compile]
function find(array $data): int
{
    [$index, $keys] = $data;
    $sum = 0;
    foreach ($keys as $key) {
        $sum += $index->find($key) ?? 0;
    }
    return $sum;
}

/** @param Closure(int): string $string */
function stringSortSuite(string $kind, Closure $string): Suite
{
    $packed = static fn () => StringArray::from(Products::each($string));
    $many = number_format(Products::count());
    return new Suite("The order of $many $kind", Products::count(), [
        new Loop('asort()', sortStrings(...), static fn () => [...Products::each($string)], slow: true),
        new Loop('packed', static fn (StringArray $strings) => $strings->argsort(), $packed, slow: true),
    ], [Goal::speedup(4, over: 'asort()')], checksum: digestOfOrder(...));
}

/**
 * @param list<string> $strings
 * @return list<int>
 */
function sortStrings(array $strings): array
{
    asort($strings, SORT_STRING);
    return array_keys($strings);
}

/** @return array{list<int>, list<float>, list<int>} categories, prices and positions */
function columns(): array
{
    $records = Products::records();
    /** @var array{list<int>, list<float>, list<int>} */
    return [
        $records->column('category')->toArray(),
        $records->column('price')->toArray(),
        range(0, Products::count() - 1),
    ];
}

/**
 * @param array{list<int>, list<float>, list<int>} $columns
 * @return list<int>
 */
function multisort(array $columns): array
{
    [$categories, $prices, $positions] = $columns;
    array_multisort($categories, SORT_ASC, $prices, SORT_DESC, $positions);
    return $positions;
}

function sortRecords(StructArray $records): Uint32Array
{
    return $records->argsort(['category' => SORT_ASC, 'price' => SORT_DESC]);
}

/** @param iterable<int> $order */
function digestOfOrder(iterable $order): int
{
    return crc32(Uint32Array::from($order)->toBytes());
}

function store(): string
{
    $table = [];
    for ($position = 0, $count = Products::count(); $position < $count; $position++) {
        $table[Products::sku($position)] = ['name' => Products::name($position)] + Products::row($position);
    }
    return apcu_store('products', $table) ? 'products' : throw new RuntimeException('the table does not fit APCu');
}

function fetchAndFind(string $key): string
{
    /** @var array<string, array{name: string, stock: int}> $table */
    $table = apcu_fetch($key);
    $product = $table[Products::sku(WANTED)];
    return "$product[name] $product[stock]";
}

function publish(): string
{
    Npz::save($path = Scratch::file(), Products::table());
    return $path;
}

function openAndFind(string $path): string
{
    /** @var array{products: StructArray, name: StringArray, bySku: HashIndex} $table */
    $table = Npz::open($path);
    $position = $table['bySku']->find(Products::sku(WANTED)) ?? 0;
    return $table['name'][$position] . ' ' . $table['products']->column('stock')[$position];
}

/** @param array<StructArray|StringArray|HashIndex> $table */
function save(array $table): bool
{
    Npz::save($path = Scratch::file(), $table);
    return filesize($path) > Products::count() * BYTES_PER_PRODUCT;
}
