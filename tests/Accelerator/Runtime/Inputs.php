<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Runtime;

use Packed\Tests\Accelerator\Generator\Formats;
use Packed\Tests\Support\Dice;

/** The arguments that sites are called with. */
final class Inputs
{
    private const ODD_NUMBERS = [0.5, -0.0, 1e19, 3.5e38, INF, NAN, '7', '7 up', '', null, true, [], PHP_INT_MAX];

    private readonly Formats $formats;

    public function __construct(private readonly Dice $dice)
    {
        $this->formats = new Formats($dice);
    }

    /** Arguments that suit nearly every site. */
    public function valid(): Probe
    {
        $dice = $this->dice;
        $bytes = $dice->bytes($dice->between(48, 56));
        // Text codes trim these bytes, and 0xff makes negative numbers and NaNs.
        $bytes = $dice->chance(25) ? strtr($bytes & str_repeat("\7", 56), "\1\2\3\4\5", " \xff\xff\n\t") : $bytes;
        $format = $dice->chance(75) ? $this->formats->forUnpack($dice->between(1, 2)) : $this->formats->forPack();
        $number = $dice->between(PHP_INT_MIN, PHP_INT_MAX) >> $dice->pick([0, 31, 47, 55]);
        return new Probe($bytes, $dice->between(0, 9), $number, $format->text, $dice->between(0, 3));
    }

    /** Valid arguments with one or two things wrong, or at the very edge. */
    public function odd(): Probe
    {
        $dice = $this->dice;
        $probe = $this->valid();
        $length = strlen($probe->s);
        do {
            match ($dice->between(1, 7)) {
                1 => $probe->s = $dice->bytes($dice->between(0, 12)),
                2 => $probe->s = $dice->pick([null, 1234567890, 1.5, false, range('a', 'z'), new Noisy('abcdefghi')]),
                3, 4 => $probe->o = $length - $dice->between(-1, 9),
                5 => $probe->o = $dice->pick([-1, -2, -4, -8, -$length, -99, PHP_INT_MAX, PHP_INT_MIN, 1 << 32]),
                6 => $probe->o = $dice->pick(['1', '1x', 'x', 2.0, 1.5, null, true, []]),
                7 => $probe->v = $dice->mostly(self::ODD_NUMBERS, [new Noisy(5)]),
            };
        } while ($dice->chance(25));
        return $probe;
    }
}
