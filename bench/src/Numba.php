<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;

/** A case that one of the jobs in numba_worker.py does. */
final class Numba extends Contender
{
    private ?string $input = null;

    /** @param Closure(): string $bytes builds the job's input */
    public function __construct(private readonly string $job, private readonly Closure $bytes)
    {
        parent::__construct('Numba');
    }

    public function command(Jit $jit): array
    {
        $this->input ??= Scratch::file(($this->bytes)());
        return [Python::path('Numba'), dirname(__DIR__) . '/numba_worker.py', $this->job, $this->input];
    }
}
