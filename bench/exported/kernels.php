<?php

// What suites/Exported.php exports beside examples/chunking. kernels.c has the same in C.

declare(strict_types=1);

namespace Packed\Bench\Exported;

use Packed\{Compile, Uint32Array, Uint64};

const FIRST_PRIME = 0x9e3779b1 << 32 | 0x85ebca87;
const SECOND_PRIME = 0xc2b2ae3d << 32 | 0x27d4eb4f;

#[Compile]
function crc(string $bytes): int
{
    $table = new Uint32Array(256);
    for ($byte = 0; $byte < 256; $byte++) {
        for ($entry = $byte, $bit = 0; $bit < 8; $bit++) {
            $entry = $entry >> 1 ^ ($entry & 1) * 0xedb88320;
        }
        $table[$byte] = $entry;
    }
    for ($crc = 0xffffffff, $i = 0; $i < strlen($bytes); $i++) {
        $crc = $table[($crc ^ ord($bytes[$i])) & 0xff] ^ $crc >> 8;
    }
    return $crc ^ 0xffffffff;
}

/** The rounds of XXH64 over whole stripes, without its last mixing. */
#[Compile]
function stripes(string $bytes): int
{
    for ($a = 1, $b = 2, $c = 3, $d = 4, $at = 0; $at + 32 <= strlen($bytes); $at += 32) {
        $a = Uint64::add($a, Uint64::multiply(unpack('P', $bytes, $at)[1], SECOND_PRIME));
        $b = Uint64::add($b, Uint64::multiply(unpack('P', $bytes, $at + 8)[1], SECOND_PRIME));
        $c = Uint64::add($c, Uint64::multiply(unpack('P', $bytes, $at + 16)[1], SECOND_PRIME));
        $d = Uint64::add($d, Uint64::multiply(unpack('P', $bytes, $at + 24)[1], SECOND_PRIME));
        $a = Uint64::multiply(Uint64::rotateLeft($a, 31), FIRST_PRIME);
        $b = Uint64::multiply(Uint64::rotateLeft($b, 31), FIRST_PRIME);
        $c = Uint64::multiply(Uint64::rotateLeft($c, 31), FIRST_PRIME);
        $d = Uint64::multiply(Uint64::rotateLeft($d, 31), FIRST_PRIME);
    }
    return $a ^ $b ^ $c ^ $d;
}

/** Each byte less the one before it, as a codec's filter makes them. */
#[Compile]
function deltas(string $bytes): string
{
    for ($out = '', $last = 0, $i = 0; $i < strlen($bytes); $i++) {
        $out .= chr((ord($bytes[$i]) - $last) & 0xff);
        $last = ord($bytes[$i]);
    }
    return $out;
}
