<?php

// Small loops over 4,096 elements. Twins have one body, and are apart so that PHP's JIT sees one type in each.

declare(strict_types=1);

namespace Packed\Bench\Marked;

use Packed\Compile;
use Packed\Int32Array;
use Packed\Reader;
use Packed\StructArray;
use Packed\Uint32Array;

final class Item
{
    public function __construct(public int $id, public int $num, public int $x, public int $len)
    {
    }
}

/** @param list<int> $a */
#[Compile]
function sumPlain(array $a): int
{
    for ($s = 0, $i = 0, $n = count($a); $i < $n; $i++) {
        $s += $a[$i];
    }
    return $s;
}

#[Compile]
function sumPacked(Int32Array $a): int
{
    for ($s = 0, $i = 0, $n = count($a); $i < $n; $i++) {
        $s += $a[$i];
    }
    return $s;
}

/** @param list<Item> $items */
#[Compile]
function fieldPlain(array $items): int
{
    for ($s = 0, $i = 0, $n = count($items); $i < $n; $i++) {
        $s += $items[$i]->id;
    }
    return $s;
}

#[Compile]
function fieldPacked(StructArray $items): int
{
    for ($s = 0, $i = 0, $n = count($items); $i < $n; $i++) {
        $s += $items[$i]->id;
    }
    return $s;
}

/** @param list<Item> $items */
#[Compile]
function fourPlain(array $items): int
{
    $s = 0;
    foreach ($items as $x) {
        $s += $x->id + $x->num + $x->x + $x->len;
    }
    return $s;
}

#[Compile]
function fourPacked(StructArray $items): int
{
    $s = 0;
    foreach ($items as $x) {
        $s += $x->id + $x->num + $x->x + $x->len;
    }
    return $s;
}

#[Compile]
function unpackPlain(string $bytes): int
{
    for ($s = 0, $i = 0, $n = strlen($bytes) >> 2; $i < $n; $i++) {
        $s += unpack('V', $bytes, $i * 4)[1];
    }
    return $s;
}

#[Compile]
function histogramPlain(string $bytes): int
{
    $counts = array_fill(0, 256, 0);
    for ($i = 0, $n = strlen($bytes); $i < $n; $i++) {
        $counts[ord($bytes[$i])]++;
    }
    return $counts[7];
}

#[Compile]
function histogramPacked(string $bytes): int
{
    $counts = new Uint32Array(256);
    for ($i = 0, $n = strlen($bytes); $i < $n; $i++) {
        $counts[ord($bytes[$i])]++;
    }
    return $counts[7];
}

#[Compile]
function varintPlain(string $bytes): int
{
    for ($s = 0, $p = 0, $n = strlen($bytes); $p < $n; $s += $v) {
        $v = $shift = 0;
        do {
            $b = ord($bytes[$p++]);
            $v |= ($b & 0x7f) << $shift;
            $shift += 7;
        } while ($b >= 0x80);
    }
    return $s;
}

#[Compile]
function varintPacked(string $bytes): int
{
    for ($s = 0, $reader = new Reader($bytes); !$reader->atEnd();) {
        $s += $reader->varuint();
    }
    return $s;
}

#[Compile]
function maskPlain(string $bytes, string $key): string
{
    for ($out = '', $i = 0, $n = strlen($bytes); $i < $n; $i++) {
        $out .= chr(ord($bytes[$i]) ^ ord($key[$i & 3]));
    }
    return $out;
}
