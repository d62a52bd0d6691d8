<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackOrdChain;

use Packed\Bench\Accelerated;
use Packed\Bench\Integers;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::suite(
        'An ord() chain over an array of characters, not a string',
        run(...),
        static fn () => str_split(Integers::bytes(1024)),
        Accelerated::NO_SLOWER,
    );
}

/** @param list<string> $s */
function run(array $s): int
{
    $sum = 0;
    for ($o = 0; $o < 4096; $o += 4) {
        $sum += ord($s[$o]) << 24 | ord($s[$o + 1]) << 16 | ord($s[$o + 2]) << 8 | ord($s[$o + 3]);
    }
    return $sum;
}
