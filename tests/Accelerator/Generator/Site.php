<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

/** One generated function, and where it stands. */
final class Site
{
    public function __construct(
        public readonly Shape $shape,
        public readonly Scope $scope,
        public readonly string $file,
        public readonly int $line,
        public readonly string $code,
    ) {
    }

    public function lines(): array
    {
        return range($this->line, $this->line + substr_count($this->code, "\n"));
    }

    public function __toString(): string
    {
        return "$this->file:$this->line, after `{$this->scope->opening}`:\n$this->code";
    }
}
