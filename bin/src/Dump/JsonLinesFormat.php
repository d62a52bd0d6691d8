<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use Packed\Cli\Record;
use Packed\Struct;

final class JsonLinesFormat implements Format
{
    public function __construct(private readonly Record $record)
    {
    }

    public function start(): string
    {
        return '';
    }

    public function add(Struct $struct, int $offset): string
    {
        return Value::record($struct, $this->record) . "\n";
    }

    public function finish(): string
    {
        return '';
    }
}
