<?php

// One ordinary operation in each loop.

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Packed\Compile;
use SplFixedArray;

const N = 20000;

#[Compile]
function shifted(int $a): int
{
    static $by = null;
    $by ??= 3;
    return $a >> $by;
}

#[Compile]
function staticVariable(): int
{
    for ($s = $i = 0; $i < N; $i++) {
        $s += shifted($i);
    }
    return $s;
}

#[Compile]
function silence(): int
{
    for ($s = $i = 0; $i < N; $i++) {
        $s += @($i & 7);
    }
    return $s;
}

/** @param SplFixedArray<SplFixedArray<int>> $rows */
#[Compile]
function fixedArray(SplFixedArray $rows): int
{
    for ($s = $i = 0; $i < N; $i++) {
        $s += $rows[$i >> 6 & 7][$i & 63];
    }
    return $s;
}

/** @param list<string> $bits */
#[Compile]
function stringOr(array $bits): string
{
    $o = str_repeat("\0", 64);
    for ($i = 0; $i < N; $i++) {
        $o[$i & 63] = $o[$i & 63] | $bits[$i & 3];
    }
    return $o;
}

#[Compile]
function put(string &$bytes): void
{
    for ($i = 0; $i < N; $i++) {
        $bytes[$i & 63] = chr($i & 255);
    }
}

#[Compile]
function stringByReference(): string
{
    $bytes = str_repeat("\0", 64);
    put($bytes);
    return $bytes;
}

#[Compile]
function enums(): int
{
    for ($s = $i = 0; $i < N; $i++) {
        $s += match (Kind::from($i & 3)) {
            Kind::Add => 1,
            Kind::Trade => 5,
            default => 0,
        };
    }
    return $s;
}

/** @param iterable<string> $strings */
#[Compile]
function search(iterable $strings): int
{
    $n = 0;
    foreach ($strings as $s) {
        $n += (int) str_contains($s, '77');
    }
    return $n;
}
