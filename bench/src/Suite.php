<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;

/** One job, the cases that each do it in their own way, and the goals for ours. */
final class Suite
{
    /** The name of the case that the others are compared with. */
    public const OURS = 'packed';

    /**
     * @param int $units how many elements one pass of a case handles; 1 for a job that is timed as a whole
     * @param list<Contender> $cases
     * @param list<Goal> $goals
     * @param ?Closure $checksum turns a loop's result and its data into a scalar, outside the measurement;
     *                           without it the result is the checksum
     * @param float $warmUp how many seconds each case runs before it is timed
     */
    public function __construct(
        public readonly string $title,
        public readonly int $units,
        public readonly array $cases,
        public readonly array $goals = [],
        public readonly Metric $metric = Metric::Time,
        public readonly ?Closure $checksum = null,
        public readonly float $warmUp = 0.02,
    ) {
    }

    /** @param Closure(Contender): bool $keep */
    public function only(Closure $keep): self
    {
        $cases = array_values(array_filter($this->cases, $keep));
        return new self(...['cases' => $cases] + get_object_vars($this));
    }
}
