<?php

// Reads a market data feed in the shape of NASDAQ's ITCH 5 into readonly objects.

declare(strict_types=1);

namespace Packed\Bench\Marked\Itch;

use Packed\Compile;
use Packed\Endian;
use Packed\Reader;

/** @return list<object> */
#[Compile]
function plain_itch(string $s): array
{
    $out = [];
    for ($p = 0, $n = strlen($s); $p + 2 <= $n; $p += 2 + $len) {
        $len = ord($s[$p]) << 8 | ord($s[$p + 1]);
        if ($p + 2 + $len > $n) {
            break;
        }
        switch (ord($s[$p + 2])) {
            case 65:
                $v = unpack('na/Jb/Jc/ad/Ne/A8f/Ng', $s, $p + 3);
                $out[] = new Add(
                    $v['a'],
                    $v['b'] >> 48 & 0xffff,
                    $v['b'] & 0xffffffffffff,
                    $v['c'],
                    $v['d'],
                    $v['e'],
                    $v['f'],
                    $v['g'],
                );
                break;
            case 68:
                $v = unpack('na/Jb/Jc', $s, $p + 3);
                $out[] = new Delete($v['a'], $v['b'] >> 48 & 0xffff, $v['b'] & 0xffffffffffff, $v['c']);
                break;
            case 85:
                $v = unpack('na/Jb/Jc/Jd/Ne/Nf', $s, $p + 3);
                $out[] = new Replace(
                    $v['a'],
                    $v['b'] >> 48 & 0xffff,
                    $v['b'] & 0xffffffffffff,
                    $v['c'],
                    $v['d'],
                    $v['e'],
                    $v['f'],
                );
                break;
            case 69:
                $v = unpack('na/Jb/Jc/Nd/Je', $s, $p + 3);
                $out[] = new Executed(
                    $v['a'],
                    $v['b'] >> 48 & 0xffff,
                    $v['b'] & 0xffffffffffff,
                    $v['c'],
                    $v['d'],
                    $v['e'],
                );
                break;
            case 88:
                $v = unpack('na/Jb/Jc/Nd', $s, $p + 3);
                $out[] = new Cancel($v['a'], $v['b'] >> 48 & 0xffff, $v['b'] & 0xffffffffffff, $v['c'], $v['d']);
                break;
        }
    }
    return $out;
}

/** @return list<object> */
#[Compile]
function packed_itch_reader(string $s): array
{
    $out = [];
    $feed = new Reader($s, Endian::Big);
    while ($r = $feed->frame(2, 64)) {
        switch ($r->uint8()) {
            case 65:
                $out[] = new Add(
                    $r->uint16(),
                    $r->uint16(),
                    $r->uint(6),
                    $r->uint64(),
                    $r->bytes(1),
                    $r->uint32(),
                    rtrim($r->bytes(8)),
                    $r->uint32(),
                );
                break;
            case 68:
                $out[] = new Delete($r->uint16(), $r->uint16(), $r->uint(6), $r->uint64());
                break;
            case 85:
                $out[] = new Replace(
                    $r->uint16(),
                    $r->uint16(),
                    $r->uint(6),
                    $r->uint64(),
                    $r->uint64(),
                    $r->uint32(),
                    $r->uint32(),
                );
                break;
            case 69:
                $out[] = new Executed(
                    $r->uint16(),
                    $r->uint16(),
                    $r->uint(6),
                    $r->uint64(),
                    $r->uint32(),
                    $r->uint64(),
                );
                break;
            case 88:
                $out[] = new Cancel($r->uint16(), $r->uint16(), $r->uint(6), $r->uint64(), $r->uint32());
                break;
        }
    }
    return $out;
}
