<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackArgument;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers(
        "twice(unpack('N', \$s, \$o)[1]), as the argument of a user function",
        run(...),
        Accelerated::NO_SLOWER,
    );
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $sum += twice(unpack('N', $s, $o)[1]);
    }
    return $sum;
}

function twice(int $value): int
{
    return 2 * $value;
}
