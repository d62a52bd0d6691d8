<?php

// What PHP 8.6 has added or changed.

use Packed\Compile;

#[Compile] function twice($value) { return $value * 2; }
#[Compile] function joined(...$values) { return json_encode($values); }
#[Compile] function third($a, $b, $c) { return [$a, count($b), $c]; }
#[Compile] function picky(int $value) { return $value % 37 === 36 ? throw new Exception("not $value") : new Loud("v$value"); }
function unmarked($value) { return $value + 1; }
function &shared($value) { static $last; $last = $value; return $last; }

#[Compile]
class Scale
{
    public function __construct(private int $factor) {}
    public function apply($value, $offset = 0) { return $value * $this->factor + $offset; }
    public static function negate($value) { return -$value; }
    public function all(array $values) { return array_map($this->apply(...), array_map(self::negate(...), $values)); }
    public function later($offset) { return $this->apply(?, $offset); }
    public function next() { return new self($this->factor + 1); }
}

#[Compile] function partial($i, $text) { return [substr($text, ?, 2)($i % 3), third($i, ?, ...)([1], 2), max(1, intdiv(?, 2)($i))]; }
#[Compile] function namedPartial($i) { return third(c: new Loud('bound'), b: ?, a: $i)([$i]); }
#[Compile] function partialMethod(Scale $scale, $i) { return $scale->next()->later($i)(3) + Scale::negate(?)($i); }
#[Compile] function partialUnpack($bytes) { return unpack('n', ?)($bytes)[1] + ord(?)($bytes[0]); }

// The engine turns these calls of array_map() into loops, in the middle of an expression.
#[Compile] function mapped($values) { return array_map(twice(...), $values); }
#[Compile] function mappedBuiltIn(array $values) { return array_map(chr(...), array_map(abs(...), $values)); }
#[Compile] function mappedPartial(array $values) { return array_map(intdiv(?, 3), $values); }
#[Compile] function mappedBy($callback, array $values) { return array_map($callback(...), $values); }
#[Compile] function mappedInCall(array $values, $i) { return third($i + 1, array_map(unmarked(...), $values), "r$i"); }
#[Compile] function mappedInCalls(array $values, $i) { return max($i, count(third("l$i", array_map(twice(...), $values), $i))); }
#[Compile] function mappedInText(array $values, $i) { return "a$i {$values[count(array_map(twice(...), $values)) - 1]} $i"; }
#[Compile] function mappedInList(array $values, $i) { return [$i * 2, "k$i" => array_map(shared(...), $values), $i . 'x']; }
#[Compile] function mappedInSum(array $values, $i) { return ($i + 1) * ($i + array_sum(array_map(twice(...), $values))); }
#[Compile] function mappedFailing(array $values) { return joined(new Loud('first'), count(array_map(picky(...), $values))); }

#[Compile] function printed($i) { return printf('%s and %d;', "n$i", $i) + 1; }
#[Compile] function blanks($text) { return [trim($text), ltrim($text), rtrim($text)]; }
#[Compile] function copied($i) { $copy = shared($i); shared(0); return [$copy, shared($i) + shared(1), twice(shared($i))]; }
#[Compile] function ordered($bytes) { return [unpack('s>', $bytes)[1], unpack('l<a/s>b', $bytes), bin2hex(pack('s>l<', 1, -2))]; }
#[Compile] function reordered(array $values) { return bin2hex(pack('S>*', ...$values) . pack('d>q>', $values[0], $values[1])); }
#[Compile] function stateless() { return static fn () => 1; }

class Preset { public readonly int $id = 7; public function __construct(int $id) { $this->id = $id; } }
class Open { public int $id = 7; public function __construct(int $id) { $this->id = $id; } }
#[Compile] function construct($i) { try { return new Preset($i); } catch (Error $error) { return $error->getMessage(); } }

const TALLY = new Open(0);
#[Compile] function tally($i) { TALLY->id += $i; TALLY->id++; return TALLY->id; }

return [
    'partial application' => fn ($i) => [partial($i, 'abcdef'), namedPartial($i), partialMethod(new Scale($i), $i), partialUnpack("a$i")],
    'array_map' => fn ($i) => [
        mapped($i === 75 ? 'no array' : range(0, $i)),
        mapped($i < 70 ? [] : ['a' => 1.5, 9 => $i]),
        mappedBuiltIn(range(-70, -65)),
        mappedPartial(range(0, $i)),
        mappedBy($i < 70 ? 'twice' : fn ($value) => "$value", [1, 2, $i]),
        new Scale($i)->all(range(0, 9)),
    ],
    'array_map within an expression' => function ($i) {
        $values = [...range(0, $i), $i < 70 ? 1 : 0.5];
        return [
            mappedInCall($values, $i), mappedInCalls($values, $i), mappedInText($values, $i),
            mappedInList($values, $i), mappedInSum($values, $i),
        ];
    },
    'array_map that throws' => fn ($i) => mappedFailing([$i, $i + 1, $i + 2]),
    'printf' => fn ($i) => printed($i),
    'form feeds' => fn ($i) => blanks("\f \f$i\f\n"),
    'returned references' => fn ($i) => copied($i),
    'byte order modifiers' => fn ($i) => [ordered("\xfe\x01abc$i"), reordered([$i, -2])],
    'cached closures' => fn ($i) => stateless() === stateless(),
    'readonly defaults' => fn ($i) => construct($i),
    'objects in constants' => fn ($i) => tally($i),
];
