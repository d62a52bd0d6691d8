<?php

// The 64-bit hash XXH64 with a seed of 0, for input whose length is a multiple of 32.

declare(strict_types=1);

namespace Packed\Bench\Vectors;

use Packed\Compile;
use Packed\Uint64;

const PRIME_1 = 0x9E3779B1 << 32 | 0x85EBCA87;
const PRIME_2 = 0xC2B2AE3D << 32 | 0x27D4EB4F;
const PRIME_3 = 0x165667B1 << 32 | 0x9E3779F9;
const PRIME_4 = 0x85EBCA77 << 32 | 0xC2B2AE63;

function absorb(int $state, int $word): int
{
    return Uint64::multiply(Uint64::rotateLeft(Uint64::add($state, Uint64::multiply($word, PRIME_2)), 31), PRIME_1);
}

#[Compile]
function xxh64(string $bytes): int
{
    [$a, $b, $c, $d] = [Uint64::add(PRIME_1, PRIME_2), PRIME_2, 0, -PRIME_1];
    for ($i = 0, $n = strlen($bytes); $i < $n; $i += 32) {
        $words = unpack('P4', $bytes, $i);
        $a = absorb($a, $words[1]);
        $b = absorb($b, $words[2]);
        $c = absorb($c, $words[3]);
        $d = absorb($d, $words[4]);
    }
    $hash = 0;
    foreach ([1 => $a, 7 => $b, 12 => $c, 18 => $d] as $count => $state) {
        $hash = Uint64::add($hash, Uint64::rotateLeft($state, $count));
    }
    foreach ([$a, $b, $c, $d] as $state) {
        $hash = Uint64::add(Uint64::multiply($hash ^ absorb(0, $state), PRIME_1), PRIME_4);
    }
    $hash = Uint64::add($hash, $n);
    $hash = Uint64::multiply($hash ^ Uint64::shiftRight($hash, 33), PRIME_2);
    $hash = Uint64::multiply($hash ^ Uint64::shiftRight($hash, 29), PRIME_3);
    return $hash ^ Uint64::shiftRight($hash, 32);
}
