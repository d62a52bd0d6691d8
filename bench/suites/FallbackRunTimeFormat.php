<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackRunTimeFormat;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::suite(
        'A format known only at run time',
        run(...),
        static fn () => array_merge(...array_fill(0, 256, ['V', 'n', 'C', 'N'])),
        Accelerated::NO_SLOWER,
    );
}

/** @param list<string> $formats */
function run(array $formats): int
{
    $sum = 0;
    foreach ($formats as $format) {
        $sum += unpack($format, 'abcdefgh')[1];
    }
    return $sum;
}
