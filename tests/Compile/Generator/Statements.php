<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

use Packed\Tests\Support\Dice;

/** Writes random statements that always end. */
final class Statements
{
    private const STATEMENTS = [
        '<ivar> = <int>;', '<ivar> = <int>;', '<ivar> <update> <int>;', '<ivar> = <int> & 0xffff;', '<ivar><step>;',
        '<ivar> >>= <shift>;', '<ivar> %= <divisor>;', '<fvar> = <float>;', '<fvar> += <number>;', '<fvar> /= 2;',
        '$b = <bool>;', '$x = <any>;', '$y = <any>;', '$x ??= <any>;', '[$i, $j] = [$j, <int>];',
        '<svar> .= <piece>;', '<svar> .= <piece>;', '<svar> = <svar>;', '<svar> = "01234567890123456" . <piece>;',
        '<svar>[<index>] = chr(<int> & 255);', '$x = <svar>;', '$o->name .= <piece>;', '$o->name = <svar>;',
        '$words[<index>] = <text>;', '$words[<index>] .= <piece>;', '$map[<key>] = <int>;', '$o->loose = <any>;',
        '$map[<svar>] = ($map[<svar>] ?? 0) + 1;', '$mixed[<index>] = <any>;', 'unset($map[<key>]);',
        '<cell> = <int> & 15;', '<cell> = <int> & 15;', '<cell> = <int>;', '<cell> ^= <int> & 7;', '<cell><step>;',
        '<ivar> = <step><cell>;', '<ivar> = <cell> = <int> & 7;', '<real> = <number>;', '<real> *= 0.5;',
        '<record>->flag = <bool>;', '<list>[] = <int>;', '$ints[] = <int> & 127;', '$reals[] = <number>;',
        '$copy = <list>;', '$o->items = $list;', '[$list, $copy] = [$copy, $list];', '[$i, , $j] = <list>;',
        '$list = [<int>, 1, 2, $i, $j, 5, 6, <int>];', '$map = ["a" => <int>, <key> => 2, 3];',
        '$grid[$k & 1][<index>] <update> <int>;', '$grid[$k & 1] = <list>;', '$copy = $grid[$k & 1];',
        '$row = $rows[<index>];', '$other = <record>;', '$rows[<index>] = <record>;', '$o = $o->next;',
        '$fields = unpack("va/Cb/nc", <svar>, <index>);', '$fields["a"] = <int>;', '$reader->seek(<index>);',
        '$reader->skip(<index>);', '$writer-><integer>(<int> & 127);', '$writer-><varint>(<int>);',
        '$writer->float32(<number>, <order>);', '$writer->uint(<int> & 255, <width>);',
        '$writer->bytes(<text>);', '$writer->bits(<int> & 7, 3); $writer->bits(<int> & 63, <index> | 5);',
        '$buffer->setUint16(<index>, <int> & 0xffff, <order>);', '$buffer->setFloat64(<index>, <number>);',
        'note(<any>);', 'note(<any>, <record>->id);', 'note(<list>);', 'bump(<ivar>);', 'bump(<list>[<index>]);',
        '$witness = new Witness(<int>);', '$witness = null;', '$o->guest = $witness;', '$o->guest = new Witness(1);',
        '$guest = $o->guest;', '$guests[$k & 1] = $witness;', '$o->guest = $k & 1 ? $witness : null;',
        '$grid[<index>][] = <int>;', '$groups[<key>][$k & 1][<index>] = <any>; $y = count($groups, 1);',
        '$b = !$witness;', '$b = $witness || <bool>;', '$row = $rows[<index>]; $row = $row;',
        '$x = substr(<text> . <svar> . <int> . <text>, -30);',
    ];

    private const ODD_STATEMENTS = [
        '$j = &$i;', '$n = &$list[1];', '$n = &$o->count;', '$t = &$s;', '$copy = &$list;', 'unset(<ivar>);',
        'unset($x);', 'unset($list[<index>]);', '<ivar> = <any>;', '<svar> = <any>;', '$o->count = <any>;',
        '$o->guest = $o;', '$o->fixed = 1;', 'unset($o->loose);', '$ints = $alias;', '$row = clone $row;',
        '$z = function () use (&$i) { $i++; }; $z();', '$list["name"] = 1;',
        'note(compact("i", "s"));', 'note(func_num_args());', 'spl_autoload(<rare> ? Intruder::next() : "absent");',
        'if (<bool>) { throw new \Exception("k=$k"); }', 'if (<bool>) { return <any>; }', 'gc_collect_cycles();',
    ];

    /** Each `%` is a block, and each `@` the number of the loop. */
    private const LOOPS = [
        'for ($c@ = 0; $c@ < 9; $c@++) { $k = $c@; % }',
        'for ($c@ = 0, $e@ = <ivar> & 7; $c@ <= $e@; $c@++) { $k = $c@; % }',
        'for ($c@ = 7; $c@ >= 0; $c@--) { $k = $c@; % }',
        'for ($c@ = 0, $e@ = min(count(<view>), 9); $c@ < $e@; $c@++) { $n ^= <view>[$c@]; % }',
        'for ($c@ = <small>; $c@ < 9; $c@ += 2) { $j = <list>[$c@ - 1] ?? ord(<svar>[$c@ + 1]); % }',
        '$c@ = 6; do { $k = $c@; % } while (--$c@ > 0);',
        '$c@ = 0; while ($c@++ < 7 && <bool>) { % }',
        '$c@ = 3; $e@ = 2; while ($c@ || $e@) { while ($c@) { $c@--; % } $c@ = $e@--; if (!$c@) { break; } % }',
        '$c@ = 0; if (<bool>) { goto into@; } top@: $k = $c@; into@: $c@++; if ($c@ < 6) { $j ^= <int>; goto top@; }',
        '$c@ = 0; foreach (<subject> as $x) { if (++$c@ > 10) { break; } % }',
        '$c@ = 0; foreach (<subject> as $y => $x) { if (++$c@ > 10) { break; } % }',
        'foreach ($rows as $k => $row) { % }',
        'foreach (range(1, 5) as $k => $j) { % }',
        'foreach ($grid as [$i, $j]) { % }',
    ];

    private const BRANCHES = [
        'if (<bool>) { % }', 'if (<bool>) { % } else { % }', 'if (<any>) { % } elseif (<bool>) { % }',
        'switch (<index>) { case 0: % break; case 1: case 4: % case 2: % break; case 6: break; default: % }',
        'switch (<text>) { case "a": % break; case "abc": case "k": % break; default: % }',
    ];

    private const HANDLERS = ['try { % } catch (\Throwable $error) { note($error); }', 'try { % } finally { $k = 1; }'];

    private const PIECES = ['"x"', '"yz"', 'chr($k)', '<int>', 'substr(<text>, 0, 5)', '<svar>[<index>]'];

    private readonly Expressions $expressions;
    private int $loops = 0;

    /** @param list<array<string, list<string>>> $extras sets of further patterns by kind, as in Topics */
    public function __construct(private readonly Dice $dice, private readonly int $oddness, array $extras)
    {
        $this->expressions = new Expressions($dice, $oddness, $extras);
    }

    public function line(string $pattern, int $depth): string
    {
        $pattern = str_replace('<piece>', $this->dice->pick(self::PIECES), $pattern);
        return $this->expressions->expand($pattern, $depth) . "\n";
    }

    public function simple(int $depth): string
    {
        $pattern = $this->expressions->extra('statement', 60)
            ?? $this->dice->mostly(self::STATEMENTS, self::ODD_STATEMENTS, intdiv($this->oddness, 3));
        return $this->line($pattern, $this->dice->between(0, $depth));
    }

    public function loop(int $depth): string
    {
        return $this->compound($this->expressions->extra('loop', 40) ?? $this->dice->pick(self::LOOPS), $depth, true);
    }

    public function block(int $depth, bool $isInLoop): string
    {
        $block = '';
        for ($count = $this->dice->between($isInLoop ? 1 : 0, 3); $count > 0; $count--) {
            $block .= $this->statement($depth, $isInLoop);
        }
        return $block;
    }

    private function statement(int $depth, bool $isInLoop): string
    {
        if ($depth > 0 && $this->dice->chance(25)) {
            $patterns = $this->dice->mostly([self::LOOPS, self::BRANCHES, self::BRANCHES], [self::HANDLERS], 8);
            return $patterns === self::LOOPS
                ? $this->loop($depth - 1)
                : $this->compound($this->dice->pick($patterns), $depth - 1, false);
        }
        return $isInLoop && $this->dice->chance(4)
            ? $this->line($this->dice->pick(['if (<bool>) { break; }', 'if (<bool>) { continue; }']), 2)
            : $this->simple(3);
    }

    private function compound(string $pattern, int $depth, bool $isLoop): string
    {
        $parts = explode('%', str_replace('@', (string) $this->loops++, $pattern));
        $code = $this->expressions->expand(array_shift($parts), 1);
        foreach ($parts as $part) {
            $code .= "\n" . $this->block($depth, $isLoop) . $this->expressions->expand($part, 1);
        }
        return "$code\n";
    }
}
