<?php

// Tuples, finally, unset, and the less common tests and reads.

namespace Opcodes;

use Exception;
use Loud;
use Packed\{Buffer, Compile, Endian, Reader, StringArray, Writer};

function pair($a, $b): array { return [$a, $b + 1]; }
function either($a) { if ($a & 1) { return [$a, true, 0.5]; } return [$a > 4, $a * 2, $a / 2, $a]; }
#[Compile] function tuples($a, $b) { for ($s = $i = 0; $i < 5; $i++) { [$x, $y] = pair($a, $b); [$x, $y] = [$y, $x]; [$p, , $q] = either($i); $s += $x - $y + $q + pair($i, 1)[1]; } return [$s, $p]; }
#[Compile] function shortTuple($n) { for ($i = 0; $i < 3; $i++) { [$a, $b, $c] = $n ? [$n, 1, 2] : pair($i, $i); [0 => [$d], 'k' => $e] = [0 => [$i], 'k' => 1]; } return [$a, $b, $c, $d, $e]; }

#[Compile] function tidy($n, $loud)
{
    for ($s = '', $i = 0; $i < 6; $i++) {
        try {
            try {
                if ($i === $n) { return new Loud("returned $s"); }
                if ($i & 1) { continue; }
                if ($i + 6 === $n) { break; }
                $s .= intdiv(9, $n - 12 - $i);
            } finally {
                $s .= 'i';
                if ($loud && $i === $n) { throw new Exception($s); }
            }
        } finally {
            for ($j = 0; $j < 2; $j++) { $s .= 'o'; }
            if ($n === 3) { return $s; }
        }
    }
    return $s;
}
function locked($box, $n) { $box->depth++; try { return intdiv(12, $n) . $box->name; } finally { $box->depth--; } }
#[Compile] function locking($box, $n) { for ($s = '', $i = 4; $i > 0; $i--) { $s .= locked($box, $i - $n); } return $s; }

#[Compile]
class Bag
{
    public static $shared = [];
    public function __construct(public $items, public readonly array $fixed = [1]) {}
    public function drop($key) { for ($i = 0; $i < 2; $i++) { $old = $this->items[$key] ?? null; unset($this->items[$key], self::$shared[$key]); } return $old; }
    public function dropFixed($key) { for ($i = 0; $i < $key; $i++) { unset($this->fixed[$i]); } }
    public function names($other) { for ($s = '', $i = 0; $i < 2; $i++) { $s .= static::class . \get_class($other) . $other::class . \get_called_class(); } return $s; }
    public function other($other): static { for ($i = 0; $i < 2; $i++); return $other; }
}
class Sack extends Bag {}
#[Compile] function without($list, $keys) { foreach ($keys as $key) { $first = $list[$key] ?? null; unset($list[$key]); $first = 0; } $list[] = 1; return $list; }
#[Compile] function emptied($table) { foreach ($table as $key => $_) { unset($table[$key]); } return $table; }

#[Compile] function same($a, $b) { for ($i = 0; $i < 2; $i++) { $r = [$a === $b, $a !== []]; } return $r; }
#[Compile] function loosely($a) { for ($i = 0; $i < 2; $i++) { $r = [$a == null, null != $a, $a == true, false == $a]; } return $r; }
#[Compile] function among($a) { for ($i = 0; $i < 2; $i++) { $r = [\in_array($a, ['x', 'yes']), \in_array($a, [1, '7', 'x'], true)]; } return $r; }
#[Compile] function isOpen($a) { for ($i = 0; $i < 2; $i++) { $r = [\is_resource($a), isset($a), \is_int($a)]; } return $r; }
#[Compile] function memo($n) { for ($seen = [], $i = 0; $i < 6; $i++) { $seen['k' . $i % $n] ??= $i; $seen[$i % $n] ??= "v$i"; } return $seen; }

#[Compile] function strings($strings, $kept) { $all = []; $text = ''; foreach ($strings as $i => $s) { $text .= substr($s, 1); if ($i === $kept) { $all[$s] = $s; } $all[] = isset($all[$s]); } return [$all, $text, $s ?? null]; }
#[Compile] function widths($reader, $writer, $width, $value)
{
    for ($seen = [], $i = 0; $i < 2; $i++) {
        $writer->clear();
        $writer->int($reader->int($width), $width);
        $writer->uint($value, $width, Endian::Big);
        $seen[] = [$reader->uint($width, Endian::Big), $writer->position(), bin2hex($writer->toBytes() . $reader->bytes($width))];
    }
    return $seen;
}

final class Holder { public function __construct(private $values) {} #[Compile] public function get($i) { return $this->values[$i]; } }
#[Compile] function first($holder) { for ($s = $i = 0; $i < 4; $i++) { $s += $holder->get($i); } return $s; }
#[Compile] function second($holder) { for ($s = '', $i = 0; $i < 4; $i++) { $s .= $holder->get($i); } return $s; }
#[Compile] function third($holder, $n) { for ($s = $i = 0; $i < $n; $i++) { $s ^= $holder->get($i); } return $s; }

// Too large to be compiled, but for its loops.
eval('namespace Opcodes; #[\Packed\Compile] function oversized($list, $n) { $s = 0; $kept = "k$n"; '
    . implode(array_map(fn ($i) => "\$v$i = \$n + $i;", range(0, 320))) . '
    foreach ($list as $key => $item) { $part = substr($kept, 1); for ($i = 0; $i < 3; $i++) { $s += $item * $v7; } if ($s > 9000) { return "{$s}{$part}"; } }
    while ($n-- > 70) {' . str_repeat('$s ^= $s >> 3;', 2600) . 'do { $v300 .= $n; } while (--$i > 0); }
    return [$s, $key ?? null, $part ?? null, $v300]; }');

final class Source
{
    private $at = 0;
    private $text = '';
    public function __construct(private $size) {}
    public function next() { if ($this->at === strlen($this->text)) { $this->refill(); } return ord($this->text[$this->at++]); }
    private function refill() { echo count(debug_backtrace()); $this->text = str_repeat('r', $this->size); $this->at = 0; }
}
#[Compile] function drink($source) { for ($s = $i = 0; $i < 300; $i++) { $s += $source->next(); } return $s; }

enum Suit { case Hearts; }

return [
    'tuples' => fn ($round) => tuples([70 => 'text', 71 => 1.5, 72 => null][$round] ?? $round, $round === 74 ? PHP_INT_MAX : 2),
    'a tuple that is too short' => fn ($round) => shortTuple($round % 30),
    'finally' => fn ($round) => tidy($round % 19, $round > 60),
    'finally in a callee' => function ($round) {
        $box = (object) ['depth' => 0, 'name' => "box$round"];
        return [caught(fn () => locking($box, $round % 25 ? 0 : 2)), $box->depth];
    },
    'unset in properties' => function ($round) {
        $items = [1, "k$round" => "v$round", 7 => $round > 60 ? new Loud('item') : [$round], 'a' => 2];
        $bag = new Bag($round === 75 ? new \ArrayObject($items) : $items);
        Bag::$shared = $round & 1 ? $items : ['a' => 1];
        $items = $round & 2 ? $items : null;
        array_map($bag->drop(...), [0, '7', "k$round", 'absent']);
        return [$bag->items, Bag::$shared, $items, $bag->dropFixed((int) ($round > 76))];
    },
    'unset in variables' => function ($round) {
        $cycle = new \stdClass();
        $cycle->self = $cycle;
        $list = [new \stdClass(), "s$round", &$cycle, $round > 70 ? new Loud('element') : 4];
        return [array_keys(without($list, $round < 74 ? [3, 0, 2] : ['1', 1.0, null])), emptied(["a$round" => 1, "b$round" => [$round]])];
    },
    'names of classes' => fn ($round) => [new Bag([]), new Sack([])][$round & 1]->names($round === 75 ? 5 : new class {}),
    'a static return type' => fn ($round) => [new Bag([]), new Sack([])][(int) ($round > 70)]->other($round & 1 && $round > 66 ? new Sack([]) : new Bag([]))::class,
    'identical arrays' => function ($round) {
        $holed = [1, 2, 3];
        unset($holed[1]);
        $one = 1;
        $all = [[], [1, 3], $holed, [0 => 1, 2 => 3], [2 => 3, 0 => 1], ["k$round" => 1.0], ['k' . $round => 1.0], ["k$round" => 1], [NAN * $round]];
        $all = $round < 70 ? $all : [...$all, [[1], 3], [&$one, 3], 'text', null];
        return array_map(fn ($a) => array_map(fn ($b) => same($a, $b), $all), $all);
    },
    'against null and bools' => fn ($round) => array_map(
        loosely(...),
        [[0, 1], [null, new \stdClass(), Suit::Hearts], [[], [0]], ['', '0', 'a'], [0.0, 0.5, true, false]][intdiv($round, 16)],
    ),
    'in_array' => fn ($round) => array_map(among(...), $round < 70 ? ['x', '7', '1', "ye$round", ''] : [1, 7, 0, true, null]),
    'resources' => function ($round) {
        $stream = fopen('php://memory', 'r');
        return [isOpen($stream), fclose($stream), isOpen($round === 75 ? 1 : $stream)];
    },
    'assigning if absent' => fn ($round) => memo(1 + $round % 4),
    'a StringArray' => function ($round) {
        $strings = ['abc', 'abd', '', 'x', 'longer than a word', "round $round", "round $round", '12'];
        return strings($round === 76 ? $strings : StringArray::from(array_slice($strings, 0, $round % 9)), $round % 7);
    },
    'widths' => function ($round) {
        $bytes = str_repeat(md5("$round", true), 3);
        file_put_contents($path = tempnam(sys_get_temp_dir(), 'packed'), $bytes);
        $reader = new Reader($round > 40 ? Buffer::map($path) : $bytes);
        unlink($path);
        return widths($reader, new Writer(), $round < 70 ? 1 + $round % 8 : $round - 70, $round % 23 ? 200 : 256 << 8);
    },
    'an oversized function' => fn ($round) => oversized($round % 11 ? range(0, $round % 20) : [], $round === 60 ? 0.5 : $round),
    'a rare need of the engine' => fn ($round) => drink(new Source($round < 60 ? 200 : 79 - $round)),
    'an accessor with many callers' => fn ($round) => [
        first(new Holder(\Packed\Int8Array::from([1, 2, 3, $round]))),
        second(new Holder($round < 75 ? 'text' : ['a', 'b', 'c', 'd'])),
        third(new Holder([1, 2, 3, 4]), $round === 77 ? 5 : 4),
    ],
];
