<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

/** An object with each kind of declared property. */
class Holder
{
    public const STEP = 3;

    /** Counts the chances of a surprise. */
    public static int $ticks = 0;
    public static string $title = '';
    public static array $shared = [];

    public int $count = 2;
    public float $ratio = 1.5;
    public string $name = 'holder';
    public array $items = [8, 7, 6, 5, 4, 3, 2, 1, 0];
    public $loose = 4;
    public ?Witness $guest = null;
    public Holder $next;

    public function __construct(public readonly int $fixed)
    {
    }
}
