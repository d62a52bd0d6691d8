<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

/** Self-contained C source, and the record that it defines last. */
final class Sample
{
    /** @param bool $isPlain whether it keeps to what libffi can express */
    public function __construct(
        public readonly string $source,
        public readonly CType $record,
        public readonly bool $isPlain,
    ) {
    }
}
