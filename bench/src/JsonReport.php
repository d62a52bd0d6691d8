<?php

declare(strict_types=1);

namespace Packed\Bench;

/** One JSON document, with an entry for each suite and JIT mode. */
final class JsonReport implements Report
{
    /** @var array<string, mixed> */
    private array $header = [];
    /** @var list<array<string, mixed>> */
    private array $entries = [];

    public function begin(Machine $machine, int $rounds): string
    {
        $this->header = [
            'php' => PHP_VERSION,
            'packed' => phpversion('packed'),
            'processor' => $machine->processor,
            'pinned' => $machine->pinnedCpu !== null,
            'rounds' => $rounds,
        ];
        return '';
    }

    public function suite(string $name, Suite $suite, array $modes): string
    {
        foreach ($modes as $results) {
            $this->entries[] = [
                'suite' => $name,
                'title' => $suite->title,
                'unit' => $suite->metric->value,
                'elements' => $suite->units,
                'jit' => $results->jit?->value,
                'cases' => array_map(static fn (Contender $case) => self::case($case, $results), $suite->cases),
                'goals' => array_map(static fn (Goal $goal) => self::goal($goal, $results), $suite->goals),
            ];
        }
        return '';
    }

    public function end(): string
    {
        $flags = JSON_PRETTY_PRINT | JSON_UNESCAPED_SLASHES | JSON_THROW_ON_ERROR;
        return json_encode($this->header + ['results' => $this->entries], $flags) . "\n";
    }

    /** @return array<string, mixed> */
    private static function case(Contender $case, Results $results): array
    {
        $samples = $results->samples($case->name);
        if ($samples === null) {
            return ['name' => $case->name, 'missing' => $results->missing[$case->name]];
        }
        return [
            'name' => $case->name,
            'median' => $samples->median(),
            'best' => $samples->best(),
            'spread' => $samples->spread(),
            'ratio' => $case->baseline ? null : $results->ratio($case->name),
        ];
    }

    /** @return array<string, mixed> */
    private static function goal(Goal $goal, Results $results): array
    {
        return [
            'case' => $goal->case,
            'peer' => $goal->peer,
            'target' => $goal->target,
            'measured' => $goal->measure($results),
            'met' => $results->meets($goal),
        ];
    }
}
