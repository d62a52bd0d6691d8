<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

/**
 * Further patterns, by subject and kind. A function has few subjects, so that their patterns meet each other.
 * One `opening` starts each round, and renews what the other patterns use up.
 */
final class Topics
{
    public const OBJECTS = [
        'opening' => ['$v = new Value(<byte>, <text>);', '$maybe = $round & 3 ? <new> : null;', '$values = [];'],
        'int' => [
            '$v->id', '$v->id', '($maybe?->id ?? <int>)', '($v->link?->link?->id ?? 0)', '(<new>)->id',
            '($count ?? <int>)', '($count === null ? 0 : $count + 1)', 'count($values)', '(<optional>?->size() ?? 1)',
            '($maybe instanceof Value ? $maybe->id : <int>)', '$v->size()',
        ],
        'float' => ['$v->weight', '($maybe?->weight ?? 0.5)'],
        'text' => ['$v->label', '($maybe?->label ?? "none")', '($word ?? <text>)'],
        'bool' => [
            '(<value> instanceof Heir)', '($maybe instanceof Value)', '($o instanceof Child)', '($x instanceof Value)',
            '($v instanceof \Countable)', '($v instanceof Absent)', '($maybe === null)', '($maybe !== $v)',
            'isset($maybe->link)', 'isset($count)', 'is_null($word)', '($count > 3)', '($word == "")',
        ],
        'any' => ['$count', '$word', '$maybe?->id', '$v->link?->label'],
        'statement' => [
            '$v = <new>;', '$v = <new>;', '$v = <value>;', '$maybe = <optional>;', '$values[] = <new>;', '<new>;',
            '$values[] = <new>;', '$values[$k & 3] = <value>;', '$v = $values[$k & 3] ?? $v;', '$o->loose = <value>;',
            '$count = <bool> ? <byte> : null;', '$word = <bool> ? null : <text>;', '$count ??= <int>;',
            '$values[] = [$count, $word, <optional>];', '$map[<key>] = $count;', '$maybe = $maybe?->link;',
            '$v = clone $v;', 'if (<rare>) { $v->id = <byte>; }', 'if (<rare>) { $v->__construct(1, "again"); }',
            'if (<rare>) { $v = new Value(<byte>); }', '$v = new Value(<byte>, <text>, <rare> ? $o : $maybe);',
            '$v = new Value(<byte>, <rare> ? throw new \Exception("argument") : <text>, <new>);',
            '$v = new Value(label: <text>, id: <byte>);', '$v = new ($k & 1 ? Value::class : Heir::class)(1, <text>);',
        ],
    ];

    public const SLICES = [
        'opening' => ['$s = " \t0123456789 abcdef\0 " . $round;', '$slice = substr($s, 1, 12); $t = "$round$t";'],
        'int' => [
            // Only the sign of these two is fixed: memcmp() gives other sizes on some CPUs, at some addresses.
            '(strcmp(<slice>, <text>) <=> 0)', '(strncmp(<slice>, <text>, <small>) <=> 0)',
            'strlen(<slice>)', 'ord(<slice>)', '(<slice> <=> <text>)', '((int) <slice>)',
            'unpack("n", substr(<svar>, <index>, 2))[1]', '($map[<slice>] ?? 0)',
            'ord($slice[$k & 1] ?? "z")', 'match (<slice>) { "01", "1" => 1, "" => 2, default => 3 }',
        ],
        'text' => [
            '<slice>', '<slice>', '<trim>(<slice>)', '<trim>(<text>)', '<trim>(<slice>, <padding>)',
            'substr(<slice> . <slice>, -20)', '<trim>($reader->peek(<index>))',
        ],
        'bool' => [
            '(<slice> <compare> <slice>)', '(<slice> <compare> "12")', '<search>(<svar>, <slice>)', '((bool) <slice>)',
            '<search>(<slice>, <text>)', '(<slice> === <text>)', 'isset($map[<slice>])', 'isset($slice[<index>])',
        ],
        'statement' => [
            '$slice = <slice>;', '$slice = <slice>;', '$slice = <trim>(<slice>);', '$word = <slice>;',
            '$slice = substr($s, <index>, 6); $s[<index>] = "#";', '$slice = substr($t, 2, 9); $t .= "tail";',
            '$slice = substr($t, <index>); $t = "0123456789abcdef$k";', '$slice .= "+";', '$slice[0] = "!";',
            '$slice = substr($o->name, 1, 4); $o->name = "renamed $k";', '$o->name = <slice>;', '$words[] = <slice>;',
            '$slice = substr($words[$k & 7], 1); $words[$k & 7] = "new$k";', '$map[<slice>] = <int>;',
            '$slice = substr($o->name, <small>, 5); $witness = <witness>;', '$t .= substr($t, <index>, 3);',
            '$slice = substr("made $k for $i", 2, <index>);', 'note(<slice>);', '$writer->bytes(<slice>);',
        ],
    ];

    public const TABLES = [
        'opening' => ['$table = [];', '$table = ["a" => 1, 5 => 2];', '$table = $list;', 'Holder::$shared = [];'],
        'int' => [
            '($table[<key>] ?? <int>)', 'count($table)', 'Holder::$ticks', 'Base::$total', 'Child::$total++',
            '(Holder::$shared[<key>] ?? 0)', '($o->items[<int>] ?? 0)', '($grid[<index>][<index>] ?? 0)',
        ],
        'text' => ['Holder::$title'],
        'bool' => [
            'isset($table[<key>])', 'empty($table[<key>])', 'array_key_exists(<key>, $table)', 'isset(Base::$total)',
            'isset($grid[<index>][<int>])', 'isset($o->items[<int>])', 'isset(Holder::$shared[<key>])',
            'isset($mixed[<index>])',
        ],
        'statement' => [
            '$table[] = <int>;', '$table[] = <int>;', '$table[<key>] = <int>;', 'unset($table[<key>]);',
            '$table[<key>] ??= <int>;', 'unset($table[count($table) - 1]);', '$table[$k] = $k; $table[$k]++;',
            '$map = $table;', '$x = array_pop($table);', '$o->items[] = <byte>;', 'unset($o->items[9 + $k]);',
            'unset($grid[$k & 1][9]);', 'Base::$total += <byte>;', 'Child::$total = <byte>;', '$o::$total ^= <byte>;',
            'Holder::$title = <text>;', 'Holder::$title .= "x";', 'Holder::$shared[<key>] = <int>;',
            'Holder::$shared[] = <int>;', 'unset(Holder::$shared[<key>]);', '$table = Holder::$shared;',
            '$guests[$k & 1] = <witness>;', '$guests ??= []; unset($guests[$k & 1]);',
            'if (<rare>) { Base::$total = <any>; }',
            'if (<rare>) { $table[PHP_INT_MAX] = 1; }', 'if (<rare>) { $n = &Base::$total; }',
            '$table = <rare> ? [1] : []; $table[-1 - $k] = 1; $table[] = 2; $j = array_key_last($table);',
            '$same = &$table; $table["self"] = $same; $j = count($table["self"]); unset($table["self"], $same);',
            '$j = $table[<rare> ? "absent" : $k] = <byte>;', '$j = $list[<rare> ? 99 : <index>];',
        ],
        'loop' => ['$c@ = 0; foreach ($table as $y => $j) { if (++$c@ > 6) { break; } unset($table[$y]); % }'],
    ];

    public const FRAMES = [
        'opening' => [
            '<next>', '<next>', '<next> $head = $part->struct($layout);',
            '$reader->seek(<index>); $part = $reader->window(200 + $k);',
        ],
        'int' => [
            '$part-><integer>()', '$part->uint8()', '$part->uint16()', '$part->uint(<width>)', '$part-><varint>()',
            '$part->position()', '$part->remaining()', '$head-><abc>', '$head-><abc>', '$feed->position()',
            '$part->struct($layout)-><abc>', '$part->window(4)->uint16()', 'ord($part->peek(1))', 'count($kept)',
            '($weak[$part] ?? 0)', '($weak[$head] ?? 0)', '$twin->remaining()',
        ],
        'text' => ['$part->bytes(<index>)', '$part->peek(<index>)', 'rtrim($part->bytes(4))'],
        'bool' => ['$part->atEnd()', '$part->has(<byte>)', '($twin === $part)', '($head === ($kept[0] ?? null))'],
        'statement' => [
            '<next>', '<next>', '$head = $part->struct($layout);', '$head = $part->struct($layout);',
            '$part->seek(<index>);', '$part->seek(0);', '$part->skip(<index>);', '$twin = $part->window(<index>);',
            '$part = $part->window($part->remaining());', '$twin = $part;', '$part->setEndian(<order>);',
            '$kept[$k & 3] = $part;', '$kept[0] = $head;', 'if (<rare>) { $kept[] = $part; }', '$o->loose = $head;',
            'if (<rare>) { $kept[] = $head; }', 'if (<rare>) { $twin = $part; }', 'if (<rare>) { $twin = &$part; }',
            'if (<rare>) { $weak[$part] = 7; }', 'if (<rare>) { $weak[$head] = 8; }', 'note($part, $head);',
            'if (<rare>) { $feed->feed(FRAME); }', '$feed->feed(FRAME);', 'if (<rare>) { $part->feed("more"); }',
            'if (<rare>) { $part->skip($part->remaining() - 1); }', 'if (<rare>) { $feed->skip(1); }',
            '$t = $part->peek(16); <next>', '$part->bits(3); <next>', '$twin = $part->window(<rare> ? 999 : 2);',
            '$reader->seek(<index>); $head = $reader->struct($layout); $buffer->setUint16(<index>, <byte>);',
            '$part->seek(0); $twin = $part->frame(1, 300, <small>, <small>) ?? $twin;', '$head = clone $head;',
            'if (<rare>) { $head->a = 1; }', '$feed->frame(2, <rare> ? 9 : 255);',
        ],
        'loop' => [
            '$c@ = 0; while ($c@++ < 6 && ($part = $feed->frame(2, 255))) { % } $part ??= new \Packed\Reader(FRAME);',
            'for ($c@ = 0; $c@ < 5 && $part->has(40); $c@++) { $head = $part->struct($layout); % }',
            'for ($c@ = 0; $c@ < 5 && $part->has(40); $c@++) { $twin = $part->window(8); $j = $twin->uint8(); % }',
        ],
    ];

    public const IDIOMS = [
        'opening' => [
            '$fixed = \SplFixedArray::fromArray([1, 2, 3, 4, 5, 6, 7, 8]); $call = fn ($n) => $n ^ $round;',
            '$fixed = new \SplFixedArray(8); $call = function ($n) use (&$round, $list) { return $round + $n; };',
        ],
        'int' => [
            '$fixed[<index>]', '($fixed[<int>] ?? 0)', 'count($fixed)', '@(<int>)', '@$list[<int>]', '$call(<int>)',
            '$call(<byte>)', '$call($call(1))', '(fn ($n) => $n + $k)(<byte>)',
            '(<value>)->{<rare> ? "SIZE" : "size"}()',
            '("12" + <byte>)', '("$k" * 2)', '((int) "$i")', '($count + 1)', '($b + $k)', 'error_reporting()',
        ],
        'text' => ['(<text> ^ <text>)', '($s[<index>] | <text>)', '@(<text>)'],
        'bool' => [
            'isset($fixed[<int>])', 'empty($fixed[<index>])', 'isset(Holder::$title)',
            '(<list> === <list>)', '($map !== $table)', '(<any> == null)', '(<any> != <bool>)',
            '\in_array(<any>, ["a", "k", 3], true)', '\in_array(<text>, ["a", "k"])',
        ],
        'statement' => [
            '$fixed[<index>] = <byte>;', '$fixed[<index>] ^= <byte>;', 'if (<rare>) { $fixed[1] = <any>; }',
            'if (<rare>) { $fixed->setSize(<index>); }', 'if (<rare>) { note((array) $fixed); }', '$fixed[2] .= "x";',
            '$o->name[<index>] = <text>;', '$words[$k & 7][0] = chr(<byte>);', '$t = $o->name; $o->name[0] = "!";',
            '$map[$o->name] = 1; $o->name[1] = chr(65 + $k); $map[$o->name] = 2;', '@$j = intdiv(1, $k & 7);',
            'try { if (<bool>) { $j = intdiv(<int>, <index>); } elseif (<rare>) { return <any>; } } finally { $i++; }',
            'if (<rare>) { $call = abs(...); }', 'if (<rare>) { $call = static fn (int $n) => intdiv(9, $n); }',
            '$guest = <witness>; $call = fn ($n) => $n + !$guest; $guest = null;', '$j = $call($call = $call);',
            'if (<rare>) { $call = fn (&$n) => $n++; }', '$j = $call($i);', '$t = $o::class . $t;',
            'foreach (\Packed\StringArray::from($words) as $j => $word) { $map[$word] = <text>; }',
            '$writer->uint(<byte>, 1 + $k); $t = $writer->toBytes() . $t; $writer->clear();',
            '$j = $reader->int(<index>);', '[$f, $i, $b] = [<number>, <int>, <bool>];',
        ],
    ];

    /** These make the function a generator. */
    public const YIELDS = [
        'statement' => [
            'yield <any>;', 'yield <int>;', 'yield <text> => <svar>;', '$x = yield <int> & 63 => <byte>;', 'yield;',
            'if (<bool>) { yield $i; }', 'yield <witness>;', 'note($s, yield <list>);', 'yield <record>;',
            'yield from [$i, $s];', '$j = yield from World::inner(<byte>);', '$j = <int> + (yield $list);',
        ],
    ];

    /** What a callee does besides its work. */
    public const SURPRISES = [
        'if (<rare>) { throw new \Exception("in a callee"); }', 'if (<rare>) { note(World::trace()); }',
        '$j = $list[<rare> ? 99 : 1];', '$i = intdiv($i, <rare> ? 0 : 1);', '$j += <rare> ? "1 apple" : 1;',
        '$i = <rare> ? $undefined : $i;', '$i += <rare> ? PHP_INT_MAX : 1;', 'if (<rare>) { note(func_get_args()); }',
        '$guest = <witness>;', 'if (<rare>) { $guest = <witness>; }', '$witness = null;', '$o->guest = <witness>;',
        '$b = !$witness;', '$o->name = "callee $k";', '$o->name[0] = "C";', '$o->items[$k & 7] = <byte>;',
        '$o->count = <byte>;', '$s[0] = "c";', '$s .= "c";', '$list[] = 1;', '$i = <byte>;', '$i++;', 'meddle(0);',
        'static $calls = 0; $j = ++$calls;', 'spl_autoload(<rare> ? Intruder::next() : "absent");',
    ];

    /** What a method can say and a function cannot. */
    public const IN_CLASS = [
        'int' => ['self::$total', 'static::$total', 'static::RANK', 'self::RANK', '$o->secret', '$o->next->secret'],
        'statement' => ['static::$total = <byte>;', 'self::$total++;', '$o->secret = <byte>;'],
    ];
}
