<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Buffer;
use Packed\TypedArray;

/** A method call on a view of some bytes, in a form that can be sent to another process. */
final class Call
{
    public function __construct(
        public readonly string $memory,
        public readonly Place $target,
        public readonly string $method,
        public readonly array $arguments = [],
    ) {
    }

    public function __toString(): string
    {
        $spell = static fn ($argument) => $argument instanceof Place ? "$argument" : var_export($argument, true);
        return "$this->method(" . implode(', ', array_map($spell, $this->arguments)) . ") on $this->target";
    }

    /** The result, and all the bytes afterwards. */
    public function run(): array
    {
        $buffer = Buffer::fromBytes($this->memory);
        $array = $this->target->view($buffer);
        $arguments = array_map(static fn ($it) => $it instanceof Place ? $it->view($buffer) : $it, $this->arguments);
        try {
            $result = $array->{$this->method}(...$arguments);
        } catch (\ValueError | \OutOfBoundsException $thrown) {
            $result = ['thrown' => $thrown::class, 'message' => $thrown->getMessage()];
        }
        return [$result instanceof TypedArray ? [$result::class, $result->toArray()] : $result, $buffer->toBytes()];
    }
}
