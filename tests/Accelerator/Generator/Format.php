<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

/** A format string, with what a caller would expect of it. For an odd format that is only a guess. */
final class Format
{
    /**
     * @param list<int|string> $keys the keys that unpack() gives
     * @param list<bool> $takesText for each argument of pack(), whether it is a string
     */
    public function __construct(
        public readonly string $text,
        public readonly int $size = 4,
        public readonly array $keys = [1],
        public readonly array $takesText = [],
    ) {
    }
}
