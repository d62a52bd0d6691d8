<?php

declare(strict_types=1);

namespace Packed\Bench\BulkPeak;

use Packed\Bench\Bulk;
use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\NumPy;
use Packed\Bench\Suite;
use Packed\Int24Array;

use function ord;

function suite(): Suite
{
    $frames = static fn () => Integers::noise(Bulk::COUNT * 6);

    return new Suite('Peak of the left channel in 1,000,000 frames of 24-bit stereo', Bulk::COUNT, [
        Bulk::memcpy(Bulk::COUNT, 6),
        new Loop('plain PHP', plain(...), $frames, ini: Loop::STOCK, slow: true),
        new NumPy('peak', [Bulk::COUNT]),
        new Loop('packed', packed(...), $frames),
    ], [
        Goal::speedup(30, over: 'plain PHP'),
    ]);
}

function plain(string $frames): int
{
    $low = $high = 0;
    for ($at = 0, $end = strlen($frames); $at < $end; $at += 6) {
        $sample = (ord($frames[$at]) | ord($frames[$at + 1]) << 8 | ord($frames[$at + 2]) << 16) << 40 >> 40;
        if ($sample > $high) {
            $high = $sample;
        } elseif ($sample < $low) {
            $low = $sample;
        }
    }
    return max($high, -$low);
}

function packed(string $frames): int
{
    $left = Int24Array::view($frames)->window(0, step: 2);
    return max($left->max(), -$left->min());
}
