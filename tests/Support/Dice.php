<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

use Random\Engine\Xoshiro256StarStar;
use Random\Randomizer;

/** Seeded choices. */
final class Dice
{
    private readonly Randomizer $randomizer;

    public function __construct(int $seed)
    {
        $this->randomizer = new Randomizer(new Xoshiro256StarStar($seed));
    }

    /** Dice of their own for each name. PACKED_SEED varies them all. */
    public static function named(string $name): self
    {
        return new self(crc32($name . getenv('PACKED_SEED')));
    }

    public function between(int $least, int $most): int
    {
        return $this->randomizer->getInt($least, $most);
    }

    public function chance(int $percent): bool
    {
        return $this->between(1, 100) <= $percent;
    }

    public function pick(array $choices): mixed
    {
        return $choices[$this->between(0, count($choices) - 1)];
    }

    /** One of the usual choices or, at the given rate, one of the odd ones. */
    public function mostly(array $usual, array $odd, int $oddPercent = 15): mixed
    {
        return $this->pick($this->chance($oddPercent) ? $odd : $usual);
    }

    public function bytes(int $length): string
    {
        return $length > 0 ? $this->randomizer->getBytes($length) : '';
    }
}
