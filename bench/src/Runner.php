<?php

declare(strict_types=1);

namespace Packed\Bench;

use Random\Engine\Mt19937;
use Random\Randomizer;
use RuntimeException;

/** Runs the cases of a suite in turn, round after round, so that all meet the same noise. */
final class Runner
{
    private const SLOW_SAMPLES = 20;

    public function __construct(
        private readonly Machine $machine,
        private readonly int $rounds,
        private readonly Progress $progress,
    ) {
    }

    /**
     * @param list<Jit> $modes
     * @return list<Results>
     */
    public function run(Listing $listing, array $modes): array
    {
        $timed = $listing->suite->metric === Metric::Time;
        $results = array_map(static fn (?Jit $jit) => new Results($jit), $timed ? $modes : [null]);
        $name = $listing->name;
        try {
            $this->progress->show("$name: warming up");
            $this->interleave($name, $this->start($listing, $results), $timed ? $this->rounds : 1);
        } finally {
            $this->progress->clear();
        }
        return $results;
    }

    /**
     * Each suite gets new workers, so that one suite's heap and traces cannot affect another.
     *
     * @param list<Results> $allResults
     * @return list<Trial>
     */
    private function start(Listing $listing, array $allResults): array
    {
        $workers = [];
        $trials = [];
        foreach ($allResults as $results) {
            foreach ($listing->suite->cases as $case) {
                try {
                    $command = $case->command($results->jit ?? Jit::Off);
                    $worker = $workers[implode("\0", $command)] ??= new Worker($this->machine->pin($command));
                    $trial = new Trial($listing, $case, $results, $worker);
                    // A single round only shows that the cases run and agree.
                    $trial->warmUp($this->rounds > 1 ? $listing->suite->warmUp : 0);
                    $trials[] = $trial;
                } catch (MissingPeer $missing) {
                    $results->missing[$case->name] = $missing->getMessage();
                }
            }
        }
        return $trials;
    }

    /** @param list<Trial> $trials */
    private function interleave(string $name, array $trials, int $rounds): void
    {
        // A new order each round, so that no case always inherits the caches of the same neighbour.
        $randomizer = new Randomizer(new Mt19937(1));
        $first = null;
        $slowInterval = max(1, intdiv($rounds, self::SLOW_SAMPLES));
        for ($round = 1; $round <= $rounds; $round++) {
            $this->progress->show("$name: round $round of $rounds");
            /** @var Trial $trial */
            foreach ($randomizer->shuffleArray($trials) as $trial) {
                if ($trial->case->slow && $round % $slowInterval !== 0) {
                    continue;
                }
                $checksum = $trial->sample($round);
                if ($trial->case->baseline) {
                    continue;
                }
                [$firstCase, $expected] = $first ??= [$trial->case->name, $checksum];
                if ($checksum !== $expected) {
                    throw new RuntimeException(
                        "$name: checksums differ: '$firstCase' gives $expected, '{$trial->case->name}' gives $checksum",
                    );
                }
            }
        }
    }
}
