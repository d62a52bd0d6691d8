<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A figure that one case should reach: a speed-up over a peer, or a limit per element. */
final class Goal
{
    private function __construct(
        public readonly string $case,
        public readonly ?string $peer,
        public readonly float $target,
    ) {
    }

    public static function speedup(float $factor, string $over, string $case = Suite::OURS): self
    {
        return new self($case, $over, $factor);
    }

    public static function atMost(float $perElement, string $case = Suite::OURS): self
    {
        return new self($case, null, $perElement);
    }

    /** The measured figure, or null if a case is missing or was filtered out. */
    public function measure(Results $results): ?float
    {
        return $this->peer === null
            ? $results->samples($this->case)?->median()
            : $results->ratio($this->peer, $this->case);
    }

    public function isMetBy(float $measured): bool
    {
        return $this->peer === null ? $measured <= $this->target : $measured >= $this->target;
    }
}
