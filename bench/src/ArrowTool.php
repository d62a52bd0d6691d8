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
        return self::commandFor($this->job);
    }

    /** @return list<string> */
    public static function commandFor(string $job): array
    {
        $python = Python::path('pyarrow', 'PACKED_ARROW_PYTHON');
        return [$python, dirname(__DIR__) . '/arrow_worker.py', $job, Sales::file()];
    }
}
