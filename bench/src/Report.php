<?php

declare(strict_types=1);

namespace Packed\Bench;

/** Each method returns the text that can be printed at that point of the run. */
interface Report
{
    public function begin(Machine $machine, int $rounds): string;

    /** @param list<Results> $modes */
    public function suite(string $name, Suite $suite, array $modes): string;

    public function end(): string;
}
