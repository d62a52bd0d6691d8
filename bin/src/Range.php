<?php

declare(strict_types=1);

namespace Packed\Cli;

/** A run of bits or bytes. */
final class Range
{
    public function __construct(public readonly int $start, public readonly int $length)
    {
    }

    public function end(): int
    {
        return $this->start + $this->length;
    }

    /**
     * Lists the parts in their order, and among them the gaps that none of them covers. Parts may overlap.
     *
     * @param list<self> $parts
     * @return list<array{self, ?int}> each range, with the part's index or null for a gap
     */
    public static function withGaps(array $parts, int $total): array
    {
        $sorted = [...$parts, new self($total, 0)];
        usort($sorted, static fn (self $left, self $right): int => $left->start <=> $right->start);
        $gapsByEnd = [];
        $covered = 0;
        foreach ($sorted as $part) {
            if ($part->start > $covered) {
                $gapsByEnd[$part->start] = [new self($covered, $part->start - $covered), null];
            }
            $covered = max($covered, $part->end());
        }

        $ranges = [];
        foreach ($parts as $index => $part) {
            if (isset($gapsByEnd[$part->start])) {
                $ranges[] = $gapsByEnd[$part->start];
                unset($gapsByEnd[$part->start]);
            }
            $ranges[] = [$part, $index];
        }
        return [...$ranges, ...$gapsByEnd];
    }
}
