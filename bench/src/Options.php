<?php

declare(strict_types=1);

namespace Packed\Bench;

use InvalidArgumentException;

final class Options
{
    public const USAGE = <<<'TEXT'
        Usage: bench/run [options] [FILTER...]

          FILTER, --filter=FILTER  run only the cases whose "Suite/case" name contains FILTER;
                                   the groups are Int32, Item, Bulk, Scale, Stream, Decode, Native, Header,
                                   Table, Arrow, IntMap, Shape, Fallback, Compile, Library, Marked,
                                   Vector, Idiom, Request and Wasm
          --jit=on|off|both        tracing JIT, opcache alone, or both (default)
          --quick                  20 rounds instead of 200
          --rounds=N               any other number of rounds
          --json                   print JSON instead of tables
          --help                   print this text

        TEXT;

    /** @var list<string> */
    public array $filters = [];
    /** @var list<Jit> */
    public array $modes = [Jit::Off, Jit::On];
    public int $rounds = 200;
    public bool $json = false;
    public bool $help = false;

    /** @param list<string> $arguments */
    public static function parse(array $arguments): self
    {
        $options = new self();
        foreach ($arguments as $argument) {
            $value = explode('=', $argument, 2)[1] ?? '';
            match (true) {
                $argument === '--help', $argument === '-h' => $options->help = true,
                $argument === '--json' => $options->json = true,
                $argument === '--quick' => $options->rounds = 20,
                str_starts_with($argument, '--rounds=') => $options->rounds = self::rounds($value),
                str_starts_with($argument, '--jit=') => $options->modes = self::modes($value),
                str_starts_with($argument, '--filter=') => $options->filters[] = $value,
                !str_starts_with($argument, '-') => $options->filters[] = $argument,
                default => throw new InvalidArgumentException("unknown option '$argument'; try --help"),
            };
        }
        return $options;
    }

    public function selects(string $name): bool
    {
        foreach ($this->filters as $filter) {
            if (stripos($name, $filter) !== false) {
                return true;
            }
        }
        return $this->filters === [];
    }

    private static function rounds(string $value): int
    {
        return filter_var($value, FILTER_VALIDATE_INT, ['options' => ['min_range' => 1]])
            ?: throw new InvalidArgumentException("--rounds takes a positive integer, '$value' given");
    }

    /** @return list<Jit> */
    private static function modes(string $value): array
    {
        return $value === 'both' ? Jit::cases() : [
            Jit::tryFrom($value) ?? throw new InvalidArgumentException("--jit takes on, off or both, '$value' given"),
        ];
    }
}
