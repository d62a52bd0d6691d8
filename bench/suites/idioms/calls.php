<?php

// One ordinary kind of call in each loop.

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Closure;
use Packed\Compile;

/** @return array{int, int} */
#[Compile]
function pair(int $i): array
{
    return [$i & 255, $i + 1];
}

#[Compile]
function tuple(): int
{
    for ($s = $i = 0; $i < N; $i++) {
        [$a, $b] = pair($i);
        $s += $a ^ $b;
    }
    return $s;
}

#[Compile]
function fib(int $n): int
{
    return $n < 2 ? $n : fib($n - 1) + fib($n - 2);
}

#[Compile]
function countIf(Closure $test): int
{
    for ($n = $i = 0; $i < N; $i++) {
        $n += $test($i) ? 1 : 0;
    }
    return $n;
}

/** @param list<Item> $items */
#[Compile]
function polymorphic(array $items): int
{
    $s = 0;
    foreach ($items as $item) {
        $s += $item->size();
    }
    return $s;
}

function unmarkedHelper(int $a): int
{
    return $a * 3 & 255;
}

#[Compile]
function callsUnmarked(): int
{
    for ($s = $i = 0; $i < N; $i++) {
        $s += unmarkedHelper($i);
    }
    return $s;
}

#[Compile]
function markedHelper(int $a): int
{
    return $a * 3 & 255;
}

function callsMarked(): int
{
    for ($s = $i = 0; $i < N; $i++) {
        $s += markedHelper($i);
    }
    return $s;
}

#[Compile]
function totalOfList(Wrapper $w): int
{
    for ($s = $i = 0; $i < N; $i++) {
        $s += $w->get($i);
    }
    return $s;
}
