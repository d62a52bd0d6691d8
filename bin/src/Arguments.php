<?php

declare(strict_types=1);

namespace Packed\Cli;

/** A command's parsed arguments. Options and operands may come in any order; "--" ends the options. */
final class Arguments
{
    /**
     * @param list<string> $operands
     * @param array<string, string> $options by name; empty for a flag
     */
    private function __construct(public readonly array $operands, private readonly array $options)
    {
    }

    /**
     * @param list<string> $words
     * @throws UsageError
     */
    public static function parse(Signature $signature, array $words): self
    {
        $operands = [];
        $options = [];
        while (($word = array_shift($words)) !== null && $word !== '--') {
            if ($word === '-' || !str_starts_with($word, '-')) {
                $operands[] = $word;
                continue;
            }
            $parts = explode('=', $word === '-h' ? '--help' : $word, 2);
            [$spelling, $value] = [$parts[0], $parts[1] ?? null];
            $option = str_starts_with($spelling, '--') ? $signature->options[substr($spelling, 2)] ?? null : null;
            if ($option === null) {
                throw new UsageError("unknown option '$spelling'");
            }
            $options[$option->name] = $option->placeholder === null
                ? ($value === null ? '' : throw new UsageError("$spelling takes no value"))
                : $value ?? array_shift($words) ?? throw new UsageError("$spelling needs a value");
        }
        $arguments = new self([...$operands, ...$words], $options);
        if (!$arguments->has('help')) {
            $signature->checkOperands($arguments->operands);
        }
        return $arguments;
    }

    public function has(string $option): bool
    {
        return isset($this->options[$option]);
    }

    public function value(string $option): ?string
    {
        return $this->options[$option] ?? null;
    }
}
