<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

use Packed\Tests\Support\Dice;

/** Writes an expression of a given shape, or a near miss of it. */
final class Expressions
{
    private const ODD_KEYS = ['0', '1', '2', '-1', '"1"', '"01"', '"i"', '""', '1.0', 'true', 'null', '$k', '$missing'];

    private const ODD_TARGETS = [
        '$s', '$o', '$p->x', '$p->typed', '$p->magic', '$p[$k]', '$x[]', '$x[$p->say(1)]', '$p::$shared', '[$x]', '$x',
        '$p->list[$o++]', '$s[0]', '${"x"}', '$_GET',
    ];

    private readonly Formats $formats;
    private readonly Operands $operands;

    public function __construct(private readonly Dice $dice)
    {
        $this->formats = new Formats($dice);
        $this->operands = new Operands($dice);
    }

    public function of(Shape $shape): string
    {
        return match ($shape) {
            Shape::Element => $this->element(),
            Shape::Destructuring => $this->destructuring(),
            Shape::Wrapped => $this->wrapped(),
            Shape::WholeArray => $this->unpack($this->format(25)),
            Shape::Pack => $this->pack(),
            Shape::OrdChain => (new OrdChains($this->dice, $this->operands))->next(),
        };
    }

    private function format(int $singlePercent): Format
    {
        return match (true) {
            $this->dice->chance($singlePercent) => $this->formats->forUnpack(1),
            $this->dice->chance(45) => $this->formats->repeated(),
            default => $this->formats->forUnpack($this->dice->between(2, 5)),
        };
    }

    private function unpack(Format $format): string
    {
        $text = $this->operands->format($format);
        $data = match (true) {
            $this->dice->chance(35) => $this->operands->substring($format->size),
            $this->dice->chance(5) => $this->pack(),
            default => $this->operands->string(),
        };
        $offset = $this->dice->chance(4) ? $this->element() : $this->operands->offset();
        $usual = [[$text, $data], [$text, $data, $offset]];
        $odd = [
            [], [$text], [$text, $data, $offset, '0'], [$text, "...[$data, $offset]"],
            [$text, $data, "offset: $offset"], ["string: $data", "format: $text"],
        ];
        return $this->operands->call('unpack', ...$this->dice->mostly($usual, $odd, 4));
    }

    private function key(Format $format): string
    {
        return $this->dice->mostly(array_map(Operands::literal(...), $format->keys), self::ODD_KEYS, 10);
    }

    private function element(): string
    {
        $format = $this->format(80);
        return $this->unpack($format) . '[' . $this->key($format) . ']';
    }

    private function destructuring(): string
    {
        $format = $this->format(55);
        $isKeyed = $this->dice->chance(is_string($format->keys[0]) ? 90 : 20);
        $isList = $this->dice->chance(40);
        $targets = $isKeyed ? [] : $this->dice->mostly([['']], [[], ['', '']], 10);
        $count = $this->dice->mostly([min(3, count($format->keys))], [1, 2, 3]);
        foreach (array_slice(['$x', '$y', '$z'], 0, $count) as $variable) {
            $target = $this->dice->mostly([$variable], self::ODD_TARGETS);
            $target = $isList && $target === '[$x]' ? 'list($x)' : $target;
            $targets[] = ($isKeyed ? $this->key($format) . ' => ' : '') . $target;
        }
        return sprintf($isList ? 'list(%s) = %s' : '[%s] = %s', implode(', ', $targets), $this->unpack($format));
    }

    private function wrapped(): string
    {
        $function = $this->dice->mostly(['current', 'reset', 'array_values'], ['end', 'key', 'array_pop', 'count']);
        $call = $this->operands->call($function, $this->unpack($this->format(70)));
        return $function === 'array_values'
            ? $this->dice->pick([$call, "{$call}[0]", "{$call}[1]", "([\$x] = $call)", "([\$x, \$y] = $call)"])
            : $call;
    }

    private function pack(): string
    {
        $format = $this->formats->forPack();
        $values = array_map(
            fn (bool $isText) => $isText ? $this->operands->string() : $this->operands->number(),
            $format->takesText,
        );
        $odd = [array_slice($values, 1), [...$values, '$v'], ['...[' . implode(', ', $values) . ']']];
        $values = $this->dice->mostly([$values], $odd, 10);
        return $this->operands->call('pack', $this->operands->format($format), ...$values);
    }
}
