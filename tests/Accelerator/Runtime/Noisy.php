<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Runtime;

/** A Stringable that tells when it is converted and destroyed. */
final class Noisy
{
    public function __construct(private readonly mixed $value)
    {
    }

    public function __toString(): string
    {
        Transcript::event('converted');
        return is_string($this->value) || is_int($this->value) ? (string) $this->value : '';
    }

    public function __destruct()
    {
        echo 'destroyed ', Transcript::describe($this->value), "\n";
    }
}
