<?php

// Loops that a C compiler vectorises or keeps in registers. vectors_worker.c has the same ones.

declare(strict_types=1);

namespace Packed\Bench\Vectors;

use Packed\{Compile, Float32Array, Int32Array, Int8Array, Uint8Array};

#[Compile]
function sum(Int32Array $a): int
{
    $s = 0;
    foreach ($a as $x) {
        $s += $x;
    }
    return $s;
}

#[Compile]
function between(Int32Array $a, int $low, int $high): int
{
    $n = 0;
    foreach ($a as $x) {
        if ($x >= $low && $x < $high) {
            $n++;
        }
    }
    return $n;
}

#[Compile]
function dot(Int8Array $a, Int8Array $b): int
{
    for ($s = $i = 0, $n = count($a); $i < $n; $i++) {
        $s += $a[$i] * $b[$i];
    }
    return $s;
}

#[Compile]
function mix(Float32Array $a, Float32Array $b, Float32Array $out, float $gain): int
{
    for ($i = 0, $n = count($out); $i < $n; $i++) {
        $out[$i] = $a[$i] * $gain + $b[$i];
    }
    return (int) $out[999];
}

#[Compile]
function mask(string $bytes, string $key): int
{
    for ($out = '', $i = 0, $n = strlen($bytes); $i < $n; $i++) {
        $out .= chr(ord($bytes[$i]) ^ ord($key[$i & 3]));
    }
    return ord($out[999]);
}

#[Compile]
function sharpen(Uint8Array $in, Uint8Array $out, int $width, int $height): int
{
    for ($y = 1; $y < $height - 1; $y++) {
        for ($p = $y * $width + 1, $end = $p + $width - 2; $p < $end; $p++) {
            $out[$p] = max(0, min(255, 5 * $in[$p] - $in[$p - 1] - $in[$p + 1] - $in[$p - $width] - $in[$p + $width]));
        }
    }
    return $out[999];
}

#[Compile]
function chacha(int $blocks): int
{
    [$a, $b, $c, $d, $e, $f, $g, $h] = range(1, 8);
    for ($i = 0; $i < $blocks; $i++) {
        $a = $a + $b & 0xffffffff;
        $d ^= $a;
        $d = ($d << 16 | $d >> 16) & 0xffffffff;
        $e = $e + $f & 0xffffffff;
        $h ^= $e;
        $h = ($h << 16 | $h >> 16) & 0xffffffff;
        $c = $c + $d & 0xffffffff;
        $b ^= $c;
        $b = ($b << 12 | $b >> 20) & 0xffffffff;
        $g = $g + $h & 0xffffffff;
        $f ^= $g;
        $f = ($f << 12 | $f >> 20) & 0xffffffff;
        $a = $a + $f & 0xffffffff;
        $h ^= $a;
        $h = ($h << 8 | $h >> 24) & 0xffffffff;
        $e = $e + $b & 0xffffffff;
        $d ^= $e;
        $d = ($d << 8 | $d >> 24) & 0xffffffff;
    }
    return $a ^ $c ^ $e ^ $g;
}
