<?php

declare(strict_types=1);

namespace Packed\Bench\Marked\Itch;

final readonly class Replace
{
    public function __construct(
        public int $locate,
        public int $track,
        public int $ts,
        public int $ref,
        public int $newRef,
        public int $shares,
        public int $price,
    ) {
    }
}
