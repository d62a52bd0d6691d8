<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A table for each suite, with the JIT modes side by side. */
final class TextReport implements Report
{
    private const NAME = '  %-24s';
    private const TIME_CELLS = '%9s%8s%7s%8s';
    private const MEMORY_CELLS = '%9s%8s';

    public function begin(Machine $machine, int $rounds): string
    {
        $pinning = $machine->pinnedCpu === null ? 'not pinned' : "pinned to CPU $machine->pinnedCpu";
        return sprintf("PHP %s on %s, %s, %d rounds\n", PHP_VERSION, $machine->processor, $pinning, $rounds)
            . "Spread is the interquartile range. Ratio is a case's cost over packed's: above 1, packed wins.\n";
    }

    public function suite(string $name, Suite $suite, array $modes): string
    {
        $wholeJob = $suite->metric === Metric::Time && $suite->units === 1;
        [$unit, $scale] = $wholeJob ? ['ms', 1e-6] : ["{$suite->metric->value} per element", 1.0];
        $lines = ['', "$name: $suite->title ($unit)"];
        $lines[] = self::row('', array_map(self::heading(...), $modes));
        foreach ($suite->cases as $case) {
            $cells = array_map(static fn (Results $results) => self::cells($case, $results, $scale), $modes);
            $reasons = array_map(static fn (Results $results) => $results->missing[$case->name] ?? null, $modes);
            $note = implode('; ', array_unique(array_filter($reasons)));
            $lines[] = rtrim(self::row($case->name, $cells) . "  $note");
        }
        foreach ($suite->goals as $goal) {
            $target = $goal->peer === null ? 'at most ' . $scale * $goal->target : "{$goal->target}x $goal->peer";
            $verdicts = array_map(static fn (Results $results) => self::verdict($goal, $results, $scale), $modes);
            $lines[] = "  Goal for $goal->case, $target: " . implode('; ', array_unique($verdicts));
        }
        return implode("\n", $lines) . "\n";
    }

    public function end(): string
    {
        return '';
    }

    /** @param list<string> $groups */
    private static function row(string $name, array $groups): string
    {
        return sprintf(self::NAME, $name) . implode('  |', $groups);
    }

    private static function heading(Results $results): string
    {
        return $results->jit === null
            ? sprintf(self::MEMORY_CELLS, 'size', 'ratio')
            : sprintf(self::TIME_CELLS, "JIT {$results->jit->value}", 'best', 'spread', 'ratio');
    }

    private static function cells(Contender $case, Results $results, float $scale): string
    {
        $samples = $results->samples($case->name);
        $ratio = $case->baseline ? null : $results->ratio($case->name);
        $ratio = $ratio === null ? '' : sprintf('%.2fx', $ratio);
        $median = $samples === null ? 'missing' : sprintf('%.2f', $scale * $samples->median());
        if ($results->jit === null) {
            return sprintf(self::MEMORY_CELLS, $median, $ratio);
        }
        $best = $samples === null ? '' : sprintf('%.2f', $scale * $samples->best());
        $spread = $samples === null ? '' : sprintf('%.0f%%', 100 * $samples->spread());
        return sprintf(self::TIME_CELLS, $median, $best, $spread, $ratio);
    }

    private static function verdict(Goal $goal, Results $results, float $scale): string
    {
        $measured = $goal->measure($results);
        if ($measured === null) {
            return 'not measured';
        }
        $figure = $goal->peer === null ? sprintf('%.2f', $scale * $measured) : sprintf('%.2fx', $measured);
        return $figure . match ($results->meets($goal)) {
            true => ', met',
            false => ', MISSED',
            null => ' with the JIT off',
        };
    }
}
