<?php

declare(strict_types=1);

namespace Packed\Cli;

/** What a command accepts. Both the parser and the help text follow it. */
final class Signature
{
    /** @var array<string, Option> by name */
    public readonly array $options;

    /**
     * @param list<string> $operands as in a synopsis: "FILE" is required, "[FILE]" optional, "FILE..." repeats
     * @param list<Option> $options
     */
    public function __construct(
        public readonly string $name,
        public readonly string $summary,
        public readonly array $operands,
        array $options = [],
        public readonly string $details = '',
    ) {
        $this->options = array_column([...$options, new Option('help', 'Print this text')], null, 'name');
    }

    /**
     * @param list<string> $given
     * @throws UsageError if there are too few or too many
     */
    public function checkOperands(array $given): void
    {
        $next = $this->operands[count($given)] ?? null;
        if ($next !== null && !str_starts_with($next, '[')) {
            throw new UsageError('missing ' . rtrim($next, '.'));
        }
        $extra = $given[count($this->operands)] ?? null;
        if ($extra !== null && !str_contains(implode($this->operands), '...')) {
            throw new UsageError("unexpected argument '$extra'");
        }
    }
}
