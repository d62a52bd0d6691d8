<?php

// Undoes PNG's five scanline filters on pixels of RGB.

declare(strict_types=1);

namespace Packed\Bench\Marked;

use Packed\Buffer;
use Packed\Compile;

#[Compile]
function plain_unfilter(string $raw, int $stride, int $h): string
{
    $out = '';
    $n = $stride + 3;
    $up = $row = array_fill(0, $n, 0);
    for ($y = 0, $p = 0; $y < $h; $y++) {
        switch (ord($raw[$p++])) {
            case 0:
                for ($i = 3; $i < $n; $i++) {
                    $row[$i] = ord($raw[$p++]);
                }
                break;
            case 1:
                for ($i = 3; $i < $n; $i++) {
                    $row[$i] = ord($raw[$p++]) + $row[$i - 3] & 255;
                }
                break;
            case 2:
                for ($i = 3; $i < $n; $i++) {
                    $row[$i] = ord($raw[$p++]) + $up[$i] & 255;
                }
                break;
            case 3:
                for ($i = 3; $i < $n; $i++) {
                    $row[$i] = ord($raw[$p++]) + ($row[$i - 3] + $up[$i] >> 1) & 255;
                }
                break;
            case 4:
                for ($i = 3; $i < $n; $i++) {
                    $a = $row[$i - 3];
                    $b = $up[$i];
                    $c = $up[$i - 3];
                    $pa = $b - $c;
                    $pb = $a - $c;
                    $pc = $pa + $pb;
                    if ($pa < 0) {
                        $pa = -$pa;
                    }
                    if ($pb < 0) {
                        $pb = -$pb;
                    }
                    if ($pc < 0) {
                        $pc = -$pc;
                    }
                    $row[$i] = ord($raw[$p++]) + ($pa <= $pb && $pa <= $pc ? $a : ($pb <= $pc ? $b : $c)) & 255;
                }
                break;
        }
        $out .= substr(pack('C*', ...$row), 3);
        [$up, $row] = [$row, $up];
    }
    return $out;
}

#[Compile]
function packed_unfilter(string $bytes, int $stride, int $h): string
{
    $out = '';
    $n = $stride + 3;
    $up = new Buffer($n);
    $row = new Buffer($n);
    $raw = Buffer::wrap($bytes);
    for ($y = 0, $p = 0; $y < $h; $y++) {
        switch ($raw[$p++]) {
            case 0:
                $row->setBytes(3, $raw->window($p, $stride));
                $p += $stride;
                break;
            case 1:
                for ($i = 3; $i < $n; $i++) {
                    $row[$i] = $raw[$p++] + $row[$i - 3] & 255;
                }
                break;
            case 2:
                for ($i = 3; $i < $n; $i++) {
                    $row[$i] = $raw[$p++] + $up[$i] & 255;
                }
                break;
            case 3:
                for ($i = 3; $i < $n; $i++) {
                    $row[$i] = $raw[$p++] + ($row[$i - 3] + $up[$i] >> 1) & 255;
                }
                break;
            case 4:
                for ($i = 3; $i < $n; $i++) {
                    $a = $row[$i - 3];
                    $b = $up[$i];
                    $c = $up[$i - 3];
                    $pa = $b - $c;
                    $pb = $a - $c;
                    $pc = $pa + $pb;
                    if ($pa < 0) {
                        $pa = -$pa;
                    }
                    if ($pb < 0) {
                        $pb = -$pb;
                    }
                    if ($pc < 0) {
                        $pc = -$pc;
                    }
                    $row[$i] = $raw[$p++] + ($pa <= $pb && $pa <= $pc ? $a : ($pb <= $pc ? $b : $c)) & 255;
                }
                break;
        }
        $out .= $row->window(3)->toBytes();
        [$up, $row] = [$row, $up];
    }
    return $out;
}
