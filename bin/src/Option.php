<?php

declare(strict_types=1);

namespace Packed\Cli;

/** A long option: a flag, or one that takes a value. */
final class Option
{
    /** @param ?string $placeholder what the help calls its value, or null for a flag */
    public function __construct(
        public readonly string $name,
        public readonly string $summary,
        public readonly ?string $placeholder = null,
    ) {
    }

    public function synopsis(): string
    {
        return $this->placeholder === null ? "--$this->name" : "--$this->name=$this->placeholder";
    }
}
