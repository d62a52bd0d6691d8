<?php

declare(strict_types=1);

namespace Packed\Cli\Explain;

use Packed\Cli\Text;

/** The counts that end the output of `explain`. */
final class ExplainTotals
{
    /** Files and folders that could not be read or parsed. */
    public int $failures = 0;
    private int $files = 0;
    private int $sites = 0;
    private int $accelerated = 0;

    /** @param list<bool> $verdicts for each call site, whether it is accelerated */
    public function addFile(array $verdicts): void
    {
        $this->files++;
        $this->sites += count($verdicts);
        $this->accelerated += count(array_filter($verdicts));
    }

    public function summary(): string
    {
        return sprintf(
            '%s in %s: %d accelerated, %d not%s',
            Text::count($this->sites, 'call site'),
            Text::count($this->files, 'file'),
            $this->accelerated,
            $this->sites - $this->accelerated,
            $this->failures === 0 ? '' : '; ' . Text::count($this->failures, 'path') . ' skipped',
        );
    }
}
