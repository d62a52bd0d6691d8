<?php

declare(strict_types=1);

namespace Packed\Bench\IntMap;

use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Metric;
use Packed\Bench\Products;
use Packed\Bench\Suite;
use Packed\Compile;
use Packed\IntMap;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    $count = 5 * Products::count();
    $many = number_format($count);
    $ids = static fn (int $count) => static fn () => ids($count);
    $size = static fn (array|IntMap $map) => count($map);
    yield 'IntMapMemory' => new Suite("A map of $many keys", $count, [
        new Loop('PHP array', countInArray(...), $ids($count)),
        new Loop('packed', countInMap(...), $ids($count)),
    ], [Goal::atMost(28)], Metric::Memory, $size);

    yield 'IntMapAddNew' => new Suite("Counting $many random ids, each once", $count, [
        new Loop('PHP array', countInArray(...), $ids($count), ini: Loop::NO_COMPILER, slow: true),
        new Loop('packed', countInMap(...), $ids($count), slow: true),
    ], [Goal::speedup(1.5, over: 'PHP array')], checksum: $size);

    foreach (['IntMapAddKnown' => $count, 'IntMapAddFew' => 10_000] as $name => $keys) {
        $filled = static fn (callable $fill) => static fn () => (object) [
            'counts' => $fill(ids($keys)),
            'ids' => array_map(static fn ($i) => id(crc32("$i") % $keys), range(1, Products::count())),
        ];
        yield $name => new Suite('Counting ids that are among ' . number_format($keys), Products::count(), [
            new Loop('PHP array', addToArray(...), $filled(countInArray(...)), ini: Loop::NO_COMPILER, slow: true),
            new Loop('packed', addToMap(...), $filled(countInMap(...)), slow: true),
        ], [Goal::speedup(1.5, over: 'PHP array')]);
    }
}

/** Different for each number, and with no pattern in its low bits. */
function id(int $number): int
{
    return (int) hexdec(hash('xxh32', "$number")) + ($number << 32);
}

/** @return list<int> */
function ids(int $count): array
{
    return array_map(id(...), range(0, $count - 1));
}

/**
 * @param list<int> $ids
 * @return array<int, int>
 */
function countInArray(array $ids): array
{
    $counts = [];
    foreach ($ids as $id) {
        $counts[$id] = ($counts[$id] ?? 0) + 1;
    }
    return $counts;
}

/** @param list<int> $ids */
#[Compile]
function countInMap(array $ids): IntMap
{
    $counts = new IntMap();
    foreach ($ids as $id) {
        $counts->add($id);
    }
    return $counts;
}

function addToArray(\stdClass $data): int
{
    /** @var array{array<int, int>, list<int>} $parts */
    $parts = [$data->counts, $data->ids];
    [$counts, $ids] = $parts;
    // With no other holder, the array is changed in place.
    $parts = $data->counts = null;
    foreach ($ids as $id) {
        $counts[$id] = ($counts[$id] ?? 0) + 1;
    }
    return count($data->counts = $counts);
}

#[Compile]
function addToMap(\stdClass $data): int
{
    /** @var array{IntMap, list<int>} $parts */
    $parts = [$data->counts, $data->ids];
    [$counts, $ids] = $parts;
    foreach ($ids as $id) {
        $counts->add($id);
    }
    return count($counts);
}
