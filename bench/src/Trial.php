<?php

declare(strict_types=1);

namespace Packed\Bench;

/** One case in one JIT mode, bound to its worker. */
final class Trial
{
    // Short, so that the cases of one round meet the same conditions.
    private const SAMPLE_NS = 2_000_000;

    private int $passes = 1;

    public function __construct(
        private readonly Listing $listing,
        public readonly Contender $case,
        private readonly Results $results,
        private readonly Worker $worker,
    ) {
    }

    /**
     * Lets the JIT compile the case, and finds the number of passes that fills a sample.
     *
     * @throws MissingPeer
     */
    public function warmUp(float $seconds): void
    {
        [$spent] = $this->measure();
        while ($this->listing->suite->metric === Metric::Time && $spent < $seconds * 1e9) {
            $total = max(1.0, $this->measure()[0]);
            $spent += $total;
            $this->passes = (int) ceil($this->passes * min(10, self::SAMPLE_NS / $total));
            $this->passes = min($this->passes, $this->case->mostPasses);
        }
    }

    /** Records one sample and returns its checksum. */
    public function sample(int $round): string
    {
        [$total, $checksum] = $this->measure();
        $this->results->add($this->case->name, $round, $total / $this->passes / $this->listing->suite->units);
        return $checksum;
    }

    /** @return array{float, string} */
    private function measure(): array
    {
        $jit = $this->results->jit ?? Jit::Off;
        return $this->worker->measure($this->listing, $this->case->name, $jit, $this->passes);
    }
}
