<?php

declare(strict_types=1);

namespace Packed\Bench;

/** What the cases of one suite gave in one JIT mode. */
final class Results
{
    /** @var array<string, non-empty-array<int, float>> by case and round */
    private array $values = [];
    /** @var array<string, string> the reason, by case */
    public array $missing = [];

    /** @param ?Jit $jit null where the mode has no bearing on the metric */
    public function __construct(public readonly ?Jit $jit)
    {
    }

    public function add(string $case, int $round, float $perElement): void
    {
        $this->values[$case][$round] = $perElement;
    }

    public function samples(string $case): ?Samples
    {
        return isset($this->values[$case]) ? new Samples($this->values[$case]) : null;
    }

    /** How many times the cost of $reference the case has. Null if either was not measured, or that cost is 0. */
    public function ratio(string $case, string $reference = Suite::OURS): ?float
    {
        $other = $this->samples($reference);
        $ratio = $other === null ? null : $this->samples($case)?->ratioTo($other);
        return is_finite($ratio ?? NAN) ? $ratio : null;
    }

    /** Speed goals are set for the JIT; without it a figure is reported but not judged. */
    public function meets(Goal $goal): ?bool
    {
        $measured = $goal->measure($this);
        return $measured === null || $this->jit === Jit::Off ? null : $goal->isMetBy($measured);
    }
}
