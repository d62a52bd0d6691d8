<?php

declare(strict_types=1);

namespace Packed\Bench\Int32Memory;

use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\Metric;
use Packed\Bench\Suite;
use Packed\Int32Array;
use SplFixedArray;

function suite(): Suite
{
    $values = static fn () => Integers::values(1_000_000);

    return new Suite('1,000,000 int32', 1_000_000, [
        new Loop('PHP array', $values),
        new Loop('SplFixedArray', static fn () => SplFixedArray::fromArray($values())),
        new Loop('FFI', static fn () => Integers::ffi($values()), needs: 'ffi'),
        new Loop('packed', static fn () => Int32Array::from($values())),
    ], [
        Goal::atMost(4.2),
    ], Metric::Memory, static fn (mixed $a) => Integers::checksum($a));
}
