<?php

declare(strict_types=1);

namespace Packed\Bench;

/** The result of a pass that has timed itself, such as a request in another process. */
final class Timed
{
    public function __construct(public readonly int $nanoseconds, public readonly mixed $result)
    {
    }
}
