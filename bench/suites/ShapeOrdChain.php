<?php

declare(strict_types=1);

namespace Packed\Bench\ShapeOrdChain;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers('A four-byte ord() chain', run(...), goal: 4);
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $sum += ord($s[$o]) << 24 | ord($s[$o + 1]) << 16 | ord($s[$o + 2]) << 8 | ord($s[$o + 3]);
    }
    return $sum;
}
