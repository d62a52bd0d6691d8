<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A suite, with the file and the name by which a worker finds it. */
final class Listing
{
    public function __construct(
        public readonly string $file,
        public readonly string $name,
        public readonly Suite $suite,
    ) {
    }
}
