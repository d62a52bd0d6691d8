<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

use Packed\Tests\Support\Dice;

/** Writes numbers put together from ord() calls. One in three has a flaw that a single load would get wrong. */
final class OrdChains
{
    private const FLAWS = ['gap', 'repeat', 'shift', 'string', 'operator', 'effect', 'function', 'precedence', 'extra'];

    public function __construct(private readonly Dice $dice, private readonly Operands $operands)
    {
    }

    public function next(): string
    {
        $length = $this->dice->pick([2, 2, 3, 4, 4, 4, 5, 6, 7, 8, 8, 9]);
        $string = $this->dice->chance(85) ? '$s' : "({$this->operands->string()})";
        $base = $this->dice->mostly(['$o', '$o', '$o + $k', ''], ['$p->o', '$missing', '$o * 2', '$v + $o', '$s']);
        $start = $this->dice->mostly([0, 0, 1, 4], [-1, -2, -$length, 2147483646, PHP_INT_MAX - 9]);
        $isBigEndian = $this->dice->chance(50);
        $flawed = $this->dice->chance(33) ? $this->dice->between(0, $length - 1) : -1;
        $flaw = $this->dice->pick(self::FLAWS);

        $terms = [];
        for ($i = 0; $i < $length; $i++) {
            $shift = 8 * ($isBigEndian ? $length - 1 - $i : $i);
            $terms[] = $this->term($string, $base, $start + $i, $shift, $i === $flawed ? $flaw : null);
        }
        $odd = [[...array_slice($terms, 1), $terms[0]]];
        return $this->join($this->dice->mostly([$terms, $terms, array_reverse($terms)], $odd, 10));
    }

    private function term(string $string, string $base, int $position, int $shift, ?string $flaw): string
    {
        $position += ['gap' => 1, 'repeat' => -1][$flaw ?? ''] ?? 0;
        $index = match (true) {
            $flaw === 'effect' => '$o++',
            $base === '' => (string) $position,
            $position === 0 => $this->dice->mostly([$base], ["$base + 0"]),
            $position < 0 => "$base - " . -$position,
            default => $this->dice->mostly(["$base + $position"], ["$position + $base"], 3),
        };
        $string = $flaw === 'string' ? '$f' : $string;
        $byte = $this->operands->call($flaw === 'function' ? 'crc32' : 'ord', "{$string}[$index]");
        return match (true) {
            $flaw === 'shift' => "($byte << " . $this->dice->pick([$shift + 1, $shift + 64, -8, '$k', '8.0']) . ')',
            $flaw === 'operator' => "($byte >> $shift)",
            $flaw === 'precedence' => "$byte << $shift",
            $flaw === 'extra' => "(($byte & 127) << $shift)",
            $shift < 64 && $this->dice->chance(12) => "$byte * " . (1 << $shift),
            $shift === 0 => $this->dice->mostly([$byte], ["($byte << 0)"]),
            default => "($byte << $shift)",
        };
    }

    private function join(array $terms): string
    {
        $operators = $this->dice->mostly([['|'], ['|'], ['+']], [['|', '+'], ['^'], ['|', '-']], 10);
        $groupsToTheRight = $this->dice->chance(8);
        $chain = array_shift($terms);
        foreach ($terms as $term) {
            $operator = $this->dice->pick($operators);
            $chain = $groupsToTheRight ? "$term $operator ($chain)" : "$chain $operator $term";
        }
        return $this->dice->mostly([$chain], ["$chain | \$v", "\$v + $chain", "$chain + 1"], 8);
    }
}
