<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

/** What a finished child process left behind. */
final class PhpResult
{
    public function __construct(
        public readonly string $stdout,
        public readonly string $stderr,
        public readonly int $exitCode,
    ) {
    }
}
