<?php

declare(strict_types=1);

namespace Packed\Bench;

/** One value for each round that a case took part in. */
final class Samples
{
    /** @param non-empty-array<int, float> $values by round */
    public function __construct(private readonly array $values)
    {
    }

    public function median(): float
    {
        return $this->quantile(0.5);
    }

    public function best(): float
    {
        return min($this->values);
    }

    /** The interquartile range as a fraction of the median. */
    public function spread(): float
    {
        return $this->median() > 0 ? ($this->quantile(0.75) - $this->quantile(0.25)) / $this->median() : 0.0;
    }

    /** The median of the ratios within each round, in which a slow spell of the machine cancels out. */
    public function ratioTo(self $other): float
    {
        $ratios = array_map(
            fn (int $round): float => fdiv($this->values[$round], $other->values[$round]),
            array_keys(array_intersect_key($this->values, $other->values)),
        );
        return $ratios === [] ? NAN : (new self($ratios))->median();
    }

    private function quantile(float $fraction): float
    {
        $sorted = $this->values;
        sort($sorted);
        $position = $fraction * (count($sorted) - 1);
        [$low, $high] = [$sorted[(int) floor($position)], $sorted[(int) ceil($position)]];
        return $low + ($high - $low) * ($position - floor($position));
    }
}
