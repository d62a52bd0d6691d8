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

    /**
     * @param non-empty-list<string> $choices the first is the default
     * @throws UsageError
     */
    public function choice(string $option, array $choices): string
    {
        $value = $this->value($option) ?? $choices[0];
        return in_array($value, $choices, true)
            ? $value
            : throw new UsageError("--$option takes one of " . implode(', ', $choices) . "; '$value' given");
    }

    /**
     * A number from 0 up, in decimal or after "0x" in hexadecimal.
     *
     * @throws UsageError
     */
    public function number(string $option): ?int
    {
        $value = $this->value($option);
        if ($value === null) {
            return null;
        }
        // Both conversions give a float for what does not fit.
        $number = match (1) {
            preg_match('/^0x[0-9a-f]+$/Di', $value) => hexdec($value),
            preg_match('/^\d+$/D', $value) => is_numeric($value) ? +$value : null,
            default => null,
        };
        return is_int($number)
            ? $number
            : throw new UsageError("--$option takes a number from 0 up, such as 64 or 0x40; '$value' given");
    }
}
