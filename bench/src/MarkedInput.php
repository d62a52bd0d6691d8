<?php

declare(strict_types=1);

namespace Packed\Bench;

use Random\Engine\Mt19937;
use Random\Randomizer;

/** The seeded input of the marked loops. loops_worker.c and numba_worker.py repeat the key and the image's size. */
final class MarkedInput
{
    public const COUNT = 4096;
    public const KEY = 'k3y!';
    public const STRIDE = 768;
    public const HEIGHT = 64;

    /** @return list<int> */
    public static function numbers(Randomizer $random = new Randomizer(new Mt19937(1))): array
    {
        return array_map(static fn (): int => $random->nextInt(), range(1, self::COUNT));
    }

    public static function bytes(): string
    {
        return pack('V*', ...self::numbers());
    }

    /** In the layout of Item. */
    public static function records(): string
    {
        $encode = static fn (int $id): string => pack('VvCCa20', $id, $id & 0xffff, $id & 0xff, 20, '');
        return implode(array_map($encode, self::numbers()));
    }

    /** Of one to four bytes, in random order. */
    public static function varints(): string
    {
        $random = new Randomizer(new Mt19937(1));
        $varints = '';
        foreach (self::numbers($random) as $value) {
            for ($value >>= $random->getInt(3, 30); $value > 127; $value >>= 7) {
                $varints .= chr($value & 127 | 128);
            }
            $varints .= chr($value & 127);
        }
        return $varints;
    }

    /** Each of the five filters in turn, over differences that are mostly zero. */
    public static function scanlines(int $stride = self::STRIDE): string
    {
        $random = new Randomizer(new Mt19937(1));
        $difference = static fn (): int => $random->getInt(0, 9) > 0 ? 0 : $random->getInt(0, 6);
        $lines = '';
        for ($y = 0; $y < self::HEIGHT; $y++) {
            $lines .= pack('C*', $y % 5, ...array_map($difference, range(1, $stride)));
        }
        return $lines;
    }
}
