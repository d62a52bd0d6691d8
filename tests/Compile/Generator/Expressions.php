<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

use Packed\Tests\Support\Dice;

/** Expands patterns into random PHP. A word in angle brackets stands for one of the patterns of its kind. */
final class Expressions
{
    /** The forms that need no further depth. */
    private const LEAVES = [
        'int' => ['<ivar>', '<ivar>', '<ivar>', '<small>', '<small>', '$k', '<literal>', '$o->count'],
        'float' => ['<fvar>', '<fvar>', '0.5', '-2.25', '3.0', '$o->ratio', 'HALF'],
        'bool' => ['$b', '$b', 'true', 'false', '($k < 3)', '(($k & 1) === 0)'],
        'text' => ['<svar>', '<svar>', '"a"', '"0"', '""', '"12"', '"abc"', '$o->name', 'WORD'],
        'index' => ['$k & 7', '$k & 3', '<small>', '<ivar> & 7'],
        'any' => ['$x', '$y', 'null', '<int>', '<float>', '<text>', '<bool>'],
        'value' => ['$v', '$v', 'new Value(<small>, "leaf")'],
        'slice' => ['$slice', '$slice', 'substr(<svar>, <small>, 2)', 'substr(<svar>, $k, 4)'],
    ];

    private const FORMS = [
        'int' => [
            '(<int> + <int>)', '(<int> - <int>)', '(<int> * <int>)', '(<int> & <int>)', '(<int> | <int>)',
            '(<int> ^ <int>)', '(<int> << <shift>)', '(<int> >> <shift>)', '(<int> % <divisor>)', '(~<ivar>)',
            '(-(<int>))', '(<int> & 255)', '(<int> <=> <int>)', '(<ivar> ** 2)', '((int) <number>)', '((int) <bool>)',
            'intdiv(<int>, <divisor>)', 'abs(<int>)', 'min(<int>, <int>)', 'max(<int>, <int>, <int>)',
            '(<bool> ? <int> : <int>)', '(<int> ?: <int>)', '<ivar>++', '(--<ivar>)', '(<ivar> = <int>)',
            'strlen(<text>)', 'ord(<svar>[<index>])', 'ord(<text>)', 'count(<list>)', 'count(<view>)', '<cell>',
            '<cell>', '<cell>', '(<list>[<int>] ?? <int>)', '($map[<key>] ?? <int>)', '$grid[$k & 1][<index>]',
            'unpack("<code>", <svar>, <index>)[1]', 'unpack("va/Cb/nc", <svar>)["<abc>"]', '$fields["<abc>"]',
            '$reader-><integer>()', '$reader-><varint>()', '$reader->uint(<width>)', '$reader->int(<width>, <order>)',
            '$reader->position()', '$reader->bits(8)', '($reader->bits(3) + $reader->bits(13))',
            '$reader->remaining()', '$buffer-><integer>(<index>)',
            '$buffer-><integer>(<index>, <order>)', 'twice(<int>)', '$o->plus(<int>)', 'meddle(<int>)',
            'match (<index>) { 0, 5 => <int>, 1 => <int>, 2, 3, 4 => 9, default => <int> }', '$o->fixed',
            'match (<text>) { "a" => 1, "abc", "0" => <int>, default => 3 }', '$o->next->count', '$row->list[<index>]',
            '(2 ** <shift>)', '((int) <svar>[<index>])',
        ],
        'float' => [
            '(<float> + <number>)', '(<number> - <float>)', '(<float> * <number>)', '(<number> / <divisor>)',
            '(<number> / <number>)', '((float) <int>)', 'sqrt(<number>)', 'floor(<number>)', 'ceil(<number>)',
            'abs(<number>)', 'min(<number>, <number>)', 'max(<float>, <float>)', 'fmod(<number>, 3)', 'sin(<number>)',
            'fdiv(<number>, <number>)', '(<float> ** 2)', '(-(<float>))', '(<bool> ? <float> : <number>)', '<real>',
            '<real>', 'round(<number>)',
        ],
        'bool' => [
            '(<int> <compare> <int>)', '(<int> <compare> <int>)', '(<number> <compare> <number>)',
            '(<text> <compare> <text>)', '(<any> <compare> <any>)', '(<bool> && <bool>)', '(<bool> || <bool>)',
            '(<bool> xor <bool>)', '(!<any>)', '((bool) <any>)', 'is_int(<any>)', 'is_float(<number>)',
            'is_nan(<float>)', 'is_string(<any>)', 'isset(<list>[<int>])', 'isset($map[<key>])', 'isset($x)',
            'empty($y)', 'empty(<list>[<index>])', 'isset(<svar>[<int>])', '$reader->atEnd()', '$reader->has(<index>)',
            '<record>->flag', '($row === $other)',
        ],
        'text' => [
            'substr(<text> . <text>, 0, 24)', '(<int> . "-")', 'chr(<int> & 255)', '<svar>[<index>]', '<svar>[-1]',
            'substr(<svar>, <small>, <int>)', '((string) <int>)', '(<bool> ? <text> : <text>)', '"<{$i}>"',
            '(<svar>[<index>] ^ "k")', '$reader->bytes(<index>)', '<record>->tag', '<record>->label', '$words[<index>]',
            'unpack("a3t/Z4u", <svar>)["u"]', '(<text> ?: "none")', 'pack("n", <int>)', 'pack("C", <int>)',
            'pack("Vc2", <int>, <int>, <any>)', 'pack("gJE", <number>, <int>, <int>)', 'pack("C*", ...<list>)',
            'pack("n*", ...<list>)', 'pack("x$k")',
            'substr("{$s[$k]}:$x:$t$j", 0, 30)', '($words[<int>] ?? throw new \Error())',
        ],
        'index' => ['<int> & 7', '<int> & 7', '(<int> & 3) + <small> % 4'],
        'any' => [
            '<int>', '<float>', '<text>', '<bool>', '($x ?? <any>)', '(<bool> ? <any> : <any>)', '$o->loose',
            '$mixed[<index>]', '($map[<key>] ?? null)',
        ],
        'value' => ['<new>', '<new>', '($maybe ?? <value>)', '(<bool> ? <value> : $v)'],
        'slice' => [
            'substr(<svar>, <index>, <index>)', 'substr(<svar>, <index>)', 'substr(<svar>, -<small>)',
            'substr(<slice>, 1, <small>)', 'substr(<svar>, <small>, -<small>)', 'substr(<text>, <int>, <int>)',
            'substr($o->name, <small>, 3)', 'substr(<svar>, $k, $count)',
        ],
    ];

    private const WORDS = [
        'ivar' => ['$i', '$j', '$n'],
        'fvar' => ['$f', '$g'],
        'svar' => ['$s', '$t'],
        'list' => ['$list', '$list', '$copy', '$o->items'],
        'view' => ['$ints', '$ints', '$alias', '$buffer', '$column'],
        'record' => ['$rows[<index>]', '$rows[<index>]', '$row', '$other'],
        'cell' => [
            '<list>[<index>]', '<list>[<index>]', '<view>[<index>]', '<view>[<index>]', '<record>-><field>',
            '<record>->inner-><abc>', '<record>->list[<index>]', '$o->count',
        ],
        'real' => ['$reals[<index>]', '<record>->single', '<record>->wide', '$o->ratio'],
        'field' => ['id', 'big', 'tiny', 'huge', 'low', 'mid', 'high'],
        'abc' => ['a', 'b', 'c'],
        'number' => ['<int>', '<float>'],
        'small' => ['0', '1', '2', '3', '5', '7'],
        'literal' => [
            '(-1)', '255', '256', '65535', '2147483647', '(-2147483648)', '4294967295', 'PHP_INT_MAX', 'PHP_INT_MIN',
            '4611686018427387904', 'SEVEN', 'Holder::STEP',
        ],
        'shift' => ['<small>', '<small>', '31', '63', '(<int> & 63)', '($k * 7)'],
        'divisor' => ['3', '8', '10', '(-7)', '65521', '1', '(-1)', '4294967296', '(<int> | 1)', '($k + 1)'],
        'compare' => ['<', '<=', '>', '>=', '==', '!=', '===', '!=='],
        'key' => ['<index>', '"a"', '"12"', '<text>', '<int>'],
        'code' => ['C', 'c', 'v', 'n', 's', 'V', 'N', 'l', 'q', 'J'],
        'integer' => ['uint8', 'int8', 'uint16', 'int16', 'uint32', 'int32', 'int64', 'uint64'],
        'varint' => ['varuint', 'zigzag', 'sleb128'],
        'width' => ['1', '3', '5', '6', '7', '8'],
        'order' => ['Endian::Big', 'Endian::Little'],
        'update' => ['+=', '+=', '-=', '*=', '&=', '|=', '^='],
        'step' => ['++', '--'],
        'subject' => ['$list', '$copy', '$mixed', '$map', '$words', '$ints', '$reals', '$buffer', '$row->list'],
        'byte' => ['(<int> & 255)', '(<ivar> & 127)', '$k', '<small>'],
        'rare' => ['++Holder::$ticks === 23', '(++Holder::$ticks & 63) === 0', '$k + Holder::$ticks++ === 40'],
        'passed' => ['<int>', '<ivar>', '<ivar>', '<byte>', '<byte>', '<byte>', '(<rare> ? <misfit> : <byte>)'],
        'misfit' => ['"12"', '2.0', '2.5', 'null', 'true', '"text"', '[]'],
        'long' => ['<svar>', '<svar>', '<svar>', '(<text> . "0123456789abcdef")', '(<rare> ? <misfit> : <svar>)'],
        'new' => [
            'new Value(<byte>, <text>)', 'new Value(<passed>, <text>, <optional>)', 'new Heir(<byte>, <text>)',
            'new Value(<byte>, <slice>, null, <number>)', 'new Heir(<byte>, <long>, $maybe, <float>)',
        ],
        'optional' => ['$maybe', '$maybe', 'null', '$v', '$v->link', '($k & 1 ? <value> : null)'],
        'holder' => ['$o', '$o', '$o->next'],
        'witness' => ['new Witness($k)', 'new Witness($k, <deed>)', 'new Witness(<small>, <rare> ? <deed> : "")'],
        'deed' => ['"trace"', '"trace"', '"change"', '"change"', '"throw"'],
        'guest' => ['$witness', '<witness>', '<witness>', '$o->guest'],
        'trim' => ['rtrim', 'rtrim', 'ltrim', 'trim'],
        'padding' => ['"\0"', '" 0"', '"0..9"', '""', '<text>'],
        'search' => ['str_starts_with', 'str_ends_with', 'str_contains'],
        'next' => [
            '$part = $feed->frame(2, 255) ?? new \Packed\Reader(FRAME);',
            'if (!($part = $feed->frame(2, 255))) { $feed->feed(FRAME); $part = $feed->frame(2, 255); }',
        ],
    ];

    /**
     * @param int $oddness in how many of a thousand places a value of any type or size stands
     * @param array<array<string, list<string>>> $extras sets of further patterns, by kind
     */
    public function __construct(
        private readonly Dice $dice,
        private readonly int $oddness,
        private readonly array $extras,
    ) {
    }

    /** At the given rate, one of the further patterns, if the kind has any. */
    public function extra(string $kind, int $percent): ?string
    {
        $sets = array_column($this->extras, $kind);
        return $sets !== [] && $this->dice->chance($percent) ? $this->dice->pick($this->dice->pick($sets)) : null;
    }

    public function expand(string $pattern, int $depth): string
    {
        return preg_replace_callback('/<([a-z]+)>/', fn ($match) => $this->of($match[1], $depth), $pattern);
    }

    private function of(string $kind, int $depth): string
    {
        if (isset(self::WORDS[$kind])) {
            return $this->expand($this->dice->pick(self::WORDS[$kind]), $depth);
        }
        if ($this->dice->between(1, 1000) <= $this->oddness) {
            return $this->expand($kind === 'index' ? '(<ivar> % 20)' : $this->dice->pick(['$x', '$y']), 0);
        }
        $forms = $depth > 0 && $this->dice->chance(65) ? self::FORMS : self::LEAVES;
        $extra = $depth > 0 ? $this->extra($kind, 45) : null;
        return $this->expand($extra ?? $this->dice->pick($forms[$kind]), $depth - 1);
    }
}
