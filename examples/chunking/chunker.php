<?php

/**
 * Content-defined chunking, for the server and the browser alike. A cut depends only on the bytes just before it,
 * so after an edit most chunks are as before, and need not be uploaded again.
 */

declare(strict_types=1);

namespace Packed\Examples\Chunking;

use Packed\{Compile, Int64Array, Uint32Array, Uint64};

const SHORTEST = 2 << 10;
const LONGEST = 64 << 10;
// A cut comes where this many of the hash's top bits are zero: every 8 KiB on average, after the shortest length.
const CUT_BITS = 13;

/** SplitMix64's finaliser, which spreads each bit over all the others. */
function scramble(int $value): int
{
    $value = Uint64::multiply($value ^ Uint64::shiftRight($value, 30), 0xbf58476d << 32 | 0x1ce4e5b9);
    $value = Uint64::multiply($value ^ Uint64::shiftRight($value, 27), 0x94d049bb << 32 | 0x133111eb);
    return $value ^ Uint64::shiftRight($value, 31);
}

/** Where each chunk ends. The hash is Gear's: a byte is shifted out of it 64 bytes later. */
#[Compile]
function cuts(string $bytes): Uint32Array
{
    $gear = new Int64Array(256);
    for ($byte = 0; $byte < 256; $byte++) {
        $gear[$byte] = scramble($byte + 1);
    }
    $ends = new Uint32Array();
    for ($start = 0, $size = strlen($bytes); $start < $size; $start = $at) {
        $limit = min($start + LONGEST, $size);
        for ($at = min($start + SHORTEST, $size), $hash = 0; $at < $limit;) {
            $hash = Uint64::add($hash << 1, $gear[ord($bytes[$at++])]);
            if ($hash >> (64 - CUT_BITS) === 0) {
                break;
            }
        }
        $ends[] = $at;
    }
    return $ends;
}

/** FNV-1a of 64 bits. It tells chunks apart, but use SHA-256 if someone could gain from a collision. */
#[Compile]
function fingerprint(string $chunk): int
{
    $hash = 0xcbf29ce4 << 32 | 0x84222325;
    for ($i = 0; $i < strlen($chunk); $i++) {
        $hash = Uint64::multiply($hash ^ ord($chunk[$i]), 0x100000001b3);
    }
    return $hash;
}
