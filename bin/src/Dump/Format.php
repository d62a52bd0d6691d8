<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use Packed\Struct;

/** One way for `dump` to print records. Each method returns the text that is ready. */
interface Format
{
    public function start(): string;

    public function add(Struct $struct, int $offset): string;

    public function finish(): string;
}
