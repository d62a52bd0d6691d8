<?php

// Without strict types, so that PHP converts the offset.

namespace Packed\Bench\FallbackStringOffset;

use Packed\Bench\Accelerated;
use Packed\Bench\Integers;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::suite(
        "unpack('N', \$s, \$o)[1] where \$o is a numeric string",
        run(...),
        static fn () => [Integers::bytes(1024), array_map(strval(...), range(0, 4092, 4))],
        Accelerated::NO_SLOWER,
    );
}

/** @param array{string, list<mixed>} $data */
function run(array $data): int
{
    [$s, $offsets] = $data;
    $sum = 0;
    foreach ($offsets as $o) {
        $sum += unpack('N', $s, $o)[1];
    }
    return $sum;
}
