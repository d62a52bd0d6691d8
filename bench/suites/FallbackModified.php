<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackModified;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers('A result that is then modified', run(...), Accelerated::NO_SLOWER);
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $pair = unpack('nlow/nhigh', $s, $o) ?: [];
        $pair['offset'] = $o;
        $list = unpack('C4', $s, $o) ?: [];
        $list[] = $o;
        $list['name'] = $o;
        $sum += array_sum($pair) + array_sum($list);
    }
    return $sum;
}
