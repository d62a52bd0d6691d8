<?php

declare(strict_types=1);

namespace Packed\Bench\FallbackNewFormats;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::suite(
        'Run-time formats that no cache holds: 65,536 different ones in turn',
        run(...),
        static fn () => array_map(static fn (int $i): string => "Vid/nfield$i", range(1, 65536)),
        Accelerated::NO_SLOWER,
        units: 65536,
    );
}

/** @param list<string> $formats */
function run(array $formats): int
{
    $sum = 0;
    foreach ($formats as $format) {
        $sum += unpack($format, 'abcdefgh')['id'];
    }
    return $sum;
}
