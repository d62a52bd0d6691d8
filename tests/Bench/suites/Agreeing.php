<?php

declare(strict_types=1);

namespace Packed\Bench\Agreeing;

use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Metric;
use Packed\Bench\Suite;

function suite(): Suite
{
    return new Suite('Strings of known size', 1_000_000, [
        new Loop('packed', static fn (int $size) => str_repeat('x', $size), static fn () => 4_000_000),
        new Loop('double', static fn (int $size) => str_repeat('x', $size), static fn () => 8_000_000),
        new Loop('absent', static fn () => 'y', needs: 'no_such'),
    ], [
        Goal::atMost(4.1),
        Goal::atMost(3.9),
        Goal::speedup(1.9, over: 'double'),
        Goal::speedup(2.1, over: 'double'),
        Goal::speedup(1, over: 'absent'),
    ], Metric::Memory, static fn (string $result) => $result[0]);
}
