<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A case that pyarrow or DuckDB does in arrow_worker.py, on the table of Sales. */
final class ArrowTool extends Contender
{
    public function __construct(string $name, private readonly string $job)
    {
        parent::__construct($name, slow: true);
    }

    public function command(Jit $jit): array
    {
        return [Python::path('pyarrow'), dirname(__DIR__) . '/arrow_worker.py', $this->job, Sales::file()];
    }
}
