<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A case that one of the jobs in numpy_worker.py does. */
final class NumPy extends Contender
{
    public const NAME = 'NumPy';

    /** @param list<int> $sizes the job's arguments */
    public function __construct(private readonly string $job, private readonly array $sizes, bool $slow = false)
    {
        parent::__construct(self::NAME, slow: $slow);
    }

    public function command(Jit $jit): array
    {
        $path = Python::path('NumPy 2');
        return [$path, dirname(__DIR__) . '/numpy_worker.py', $this->job, ...array_map(strval(...), $this->sizes)];
    }
}
