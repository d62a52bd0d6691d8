<?php

declare(strict_types=1);

namespace Packed\Bench\Exported;

use Packed\Bench\{ExportedKernel, Goal, Suite};

const KERNELS = [
    'fingerprint' => 'FNV-1a of 64 bits',
    'stripes' => 'The rounds of XXH64',
    'cuts' => 'Content-defined chunking',
    'crc' => 'CRC-32',
    'deltas' => 'A filter that appends each byte to a string',
];
const HASHES_OF_64_BITS = ['fingerprint', 'stripes'];

/** @return iterable<string, Suite> */
function suites(): iterable
{
    foreach (KERNELS as $kernel => $title) {
        $hasBigInts = in_array($kernel, HASHES_OF_64_BITS, true);
        $sides = [...($kernel === 'fingerprint' ? ['BigInt, masked'] : []), ...($hasBigInts ? ['BigInt'] : [])];
        yield 'Exported' . ucfirst($kernel) => new Suite(
            "$title, on 256 KiB in Node",
            256 << 10,
            array_map(static fn (string $side) => new ExportedKernel($side, $kernel), [...$sides, 'C', Suite::OURS]),
            [Goal::speedup(0.7, over: 'C'), ...($hasBigInts ? [Goal::speedup(10, over: 'BigInt')] : [])],
            warmUp: 0.3,
        );
    }
}
