<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

use Packed\Tests\Support\Dice;

/** Writes loops of the kinds that the vectoriser takes, and some that it must refuse. vectors.inc runs them. */
final class VectorLoops
{
    private const INTEGERS = ['Int8', 'Uint8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Int64'];
    private const FLOATS = ['Float32', 'Float64'];
    private const HEADS = [
        'for ($i = 0; $i < $n; $i++)',
        'for ($i = 1; $i < $n - 1; $i++)',
        'for ($i = $from, $j = 0; $i <= $n - 1; $i++, $j++)',
        'for ($i = 0; $i != $n; ++$i)',
        'for ($i = 0; $i < count($a); $i++)',
        'for ($i = $n - 1; $i >= 0; $i--)',
        'for ($i = 0; $i < $n && $a[$i] != $k; $i++)',
        'foreach ($a as $i => $x)',
    ];
    private const CONSTANTS = [0, 1, 2, 3, 7, 10, 15, 32, 97, 127, 128, 255, 256, -1, -128, 1000, 65535, 0x7fffffff];

    /** @var array{a: string, b: string, out: string} */
    private array $types;
    private string $head;

    private function __construct(private readonly Dice $dice)
    {
    }

    public static function script(Dice $dice, int $count): string
    {
        $script = '<?php use Packed\Uint64; require ' . var_export(__DIR__ . '/vectors.inc', true) . ";\n";
        for ($number = 0; $number < $count; $number++) {
            $script .= (new self($dice))->trial("loop$number");
        }
        return $script . 'finish();';
    }

    private function trial(string $name): string
    {
        $usual = $this->dice->pick(self::INTEGERS);
        $type = fn () => $this->dice->chance(14) ? $this->dice->pick(self::FLOATS)
            : ($this->dice->chance(50) ? $usual : $this->dice->pick(self::INTEGERS));
        $this->types = ['a' => $type(), 'b' => $type(), 'out' => $type()];
        $this->head = $this->dice->pick(self::HEADS);
        $body = implode(' ', array_map($this->statement(...), range(1, $this->dice->pick([1, 1, 2, 2, 3]))));
        $arguments = implode(', ', array_map(fn ($value) => var_export($value, true), [
            $name,
            $this->dice->between(1, 1 << 30),
            $this->dice->chance(12),
            ...array_values($this->types),
        ]));
        return "#[Packed\\Compile] function $name(\$a, \$b, \$out, \$s, \$key, \$n, \$from, \$k, \$g, \$sum, \$box) {"
            . ' $text = ""; $copy = $s; $j = $x = $last = $count = $bits = $flag = 0; $low = $high = $k; $i = 0;'
            . " $this->head { $body }"
            . ' return [$text, $copy, $i, $j, $x, $last, $count, $bits, $flag, $low, $high, $sum]; }'
            . " trial($arguments);\n";
    }

    private function statement(): string
    {
        [$value, $other, $test] = [$this->integer(2), $this->integer(1), $this->condition(1)];
        $target = $this->dice->pick(['out', 'out', 'out', 'a']);
        $stored = $this->fitting($target);
        $index = $this->dice->chance(20) ? $this->index() : '$i';
        return $this->dice->pick([
            "\${$target}[$index] = $stored;",
            "\${$target}[$index] = $stored;",
            "\${$target}[$index] = $stored;",
            "if ($test) { \${$target}[$index] = $stored; }",
            "if ($test) { \${$target}[\$i] = $stored; } else { \${$target}[\$i] = {$this->fitting($target)}; }",
            "\${$target}[\$i] += $other & 1;",
            "\$sum += $value;",
            "\$sum = \$sum - $other + $value;",
            "\$sum = \$sum + $value & 0xffff;",
            "\$sum = Uint64::add(\$sum, $value);",
            "\$box->total += $value;",
            "if ($test) { \$count++; }",
            "if ($test) { \$sum += $other; } elseif ({$this->condition(0)}) { \$count--; }",
            "\$bits {$this->dice->pick(['^=', '|='])} $value;",
            "\$low = min(\$low, $value);",
            "if ($other > \$high) { \$high = $other; }",
            "if ($test) { \$high = max(\$high, $other); }",
            "if ($test) { \$flag = 7; }",
            "if ($other == 77) { break; }",
            "if ($test) { continue; }",
            "\$text .= chr($value & 255);",
            "if ($test) { \$text .= chr($other & 255); } else { \$text .= \$s[\$i]; }",
            "\$copy[\$i] = chr($value & 255);",
            "\$sum += $other - \$last; \$last = $other;",
            "\$last = $value;",
        ]);
    }

    /** Mostly a value that the array can hold. */
    private function fitting(string $array): string
    {
        $type = $this->types[$array];
        if (str_starts_with($type, 'Float')) {
            return $this->float(2);
        }
        $value = $this->integer(2);
        $bits = min((int) preg_replace('/\D/', '', $type), 40);
        [$least, $most] = $type[0] === 'U' ? [0, (1 << $bits) - 1] : [-1 << $bits - 1, (1 << $bits - 1) - 1];
        return $this->dice->pick(["$value & $most", "max($least, min($most, $value))", $this->integer(0), $value]);
    }

    private function index(): string
    {
        $near = str_contains($this->head, '$n - 1; $i++') ? ['$i - 1', '$i + 1', '$j', '$i - $from'] : ['$i + $from'];
        $periodic = ['$i & 3', '$i % 8', $this->dice->pick(['($i & 3) + 40', '($i & 7) * 2', '($i & 3) - 1'])];
        return $this->dice->pick(['$i', '$i', '$i', '$i', '$i', '$i', '2 * $i', '0', ...$periodic, ...$near]);
    }

    private function element(string $array): string
    {
        $isValueOfLoop = $array === 'a' && $this->head[3] === 'e' && $this->dice->chance(50);
        return $isValueOfLoop ? '$x' : "\${$array}[{$this->index()}]";
    }

    private function integer(int $depth): string
    {
        $constant = $this->dice->pick(self::CONSTANTS);
        if ($depth === 0 || $this->dice->chance(25)) {
            $array = $this->dice->pick(['a', 'a', 'b', 'out']);
            $element = (str_starts_with($this->types[$array], 'Float') ? '(int) ' : '') . $this->element($array);
            return $this->dice->pick([
                ...array_fill(0, 9, $element),
                "ord(\$s[{$this->index()}])",
                'ord($s[$i])',
                'ord($key[$i & 3])',
                "unpack('n', \$s, 2 * \$i)[1]",
                '$i',
            ]);
        }
        $left = $this->integer($depth - 1);
        $right = $this->dice->pick([$this->integer($depth - 1), $this->integer(0), "($constant)", '$k']);
        $count = $this->dice->pick([1, 2, 4, 7, 8, 9, 16, 33, '($from + 1)']);
        $divisor = $this->dice->pick([2, 3, 4, 10, 255, 256, 1000]);
        return '(' . $this->dice->pick([
            ...array_map(fn (string $sign) => "$left $sign $right", ['+', '+', '-', '*', '&', '|', '^', '<=>']),
            "$left << $count",
            "$left >> $count",
            "Uint64::shiftRight($left, $count)",
            "intdiv($left, $divisor)",
            "$left % $divisor",
            "min($left, $right)",
            "max($left, $right)",
            "abs($left)",
            "~$left",
            "{$this->condition(0)} ? $left : $right",
            "(int) ({$this->condition(0)})",
            "(int) {$this->float(1)}",
        ]) . ')';
    }

    private function float(int $depth): string
    {
        if ($depth === 0) {
            return "(float) {$this->element($this->dice->pick(['a', 'b']))}";
        }
        $left = $this->float($depth - 1);
        $right = $this->dice->pick([$this->float($depth - 1), '$g', '0.5', '3']);
        return '(' . $this->dice->pick([
            ...array_map(fn (string $sign) => "$left $sign $right", ['+', '-', '*', '*', '/']),
            ...array_map(fn (string $function) => "$function($left)", ['abs', 'floor', 'ceil']),
            "sqrt(abs($left))",
            "$left < $right ? $left : 1.5",
            "min($left, 100.5)",
        ]) . ')';
    }

    private function condition(int $depth): string
    {
        if ($depth > 0 && $this->dice->chance(50)) {
            return "({$this->condition(0)} {$this->dice->pick(['&&', '||', 'xor'])} {$this->condition($depth - 1)})";
        }
        $sign = $this->dice->pick(['<', '<=', '>', '>=', '==', '!=']);
        $sides = $this->dice->chance(12) ? [$this->float(0), '$g']
            : [$this->integer(0), $this->dice->pick([$this->integer(0), '$k', $this->dice->pick(self::CONSTANTS)])];
        return implode(" $sign ", $this->dice->chance(33) ? array_reverse($sides) : $sides);
    }
}
