<?php

declare(strict_types=1);

namespace Packed\Bench;

use Packed\Int32Array;

/** The jobs that run at several sizes. Each suite has packed, NumPy, memcpy and the peers that it is given. */
final class Scalable
{
    /**
     * @param list<Contender> $peers
     * @param list<Goal> $goals
     */
    public static function sum(int $count, array $peers = [], array $goals = []): Suite
    {
        return new Suite('Sum of ' . number_format($count) . ' int32', $count, [
            Bulk::memcpy($count, 4),
            ...$peers,
            new NumPy('sum', [$count]),
            new Loop(Suite::OURS, static fn (Int32Array $a) => $a->sum(), static fn () => Bulk::integers($count)),
        ], $goals);
    }

    /**
     * @param list<Contender> $peers
     * @param list<Goal> $goals
     */
    public static function sort(int $count, array $peers = [], array $goals = []): Suite
    {
        $slow = $count > Bulk::COUNT;
        $sort = static function (Int32Array $a): Int32Array {
            $a->sort();
            return $a;
        };
        $bytes = static fn () => Integers::bytes($count);

        return new Suite('Sort of ' . number_format($count) . ' random int32, in place', $count, [
            Bulk::memcpy($count, 4),
            ...$peers,
            new NumPy('sort', [$count], $slow),
            new Loop(Suite::OURS, $sort, $bytes, slow: $slow, fresh: self::unsorted(...)),
        ], $goals, checksum: static fn (array|Int32Array $sorted) => Bulk::probe($sorted));
    }

    /** @param list<Goal> $goals */
    public static function dot(int $count, array $goals = []): Suite
    {
        $vectors = static fn () => [Bulk::floats($count, 1), Bulk::floats($count, 2)];

        return new Suite('Dot of two vectors of ' . number_format($count) . ' float32', $count, [
            Bulk::memcpy($count, 8),
            new NumPy('dot', [$count]),
            new Loop(Suite::OURS, static fn (array $pair) => $pair[0]->dot($pair[1]), $vectors),
        ], $goals, checksum: static fn (float $dot) => (int) $dot);
    }

    /** The write ensures that the array has its own storage before the clock starts. */
    private static function unsorted(string $bytes): Int32Array
    {
        $array = Int32Array::fromBytes($bytes);
        $array[0] = $array[0];
        return $array;
    }
}
