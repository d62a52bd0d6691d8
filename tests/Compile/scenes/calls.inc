<?php

// Calls from compiled code, and the objects, slices and frames that it makes. Most surprises come in late rounds,
// when the code is hot.

namespace Calls;

use Closure;
use Exception;
use Fiber;
use Loud;
use Packed\{Compile, Layout, Reader};
use Throwable;

/** A marked loop of its own around an expression, so that each scene has fresh call sites. `$late` is rarely true. */
function looping(string $expression, string $before = '', string $after = 'null', bool $isStrict = false): Closure
{
    return eval(($isStrict ? 'declare(strict_types=1);' : '') . "namespace Calls; use Loud; use Packed\\Reader;
        return #[\\Packed\\Compile] function (\$round) { \$seen = []; $before;
            for (\$i = 0; \$i < 6; \$i++) { \$late = \$round > 60 && \$round % 3 === 0 && \$i === 4;
                \$seen[] = $expression; }
            return [\$seen, $after]; };");
}

function trace() { return json_encode(array_slice(debug_backtrace(0), 1, 3), JSON_PARTIAL_OUTPUT_ON_ERROR); }
function tracer() { return new Loud('tracer', fn () => print(trace())); }
function bomb() { return new Loud('bomb', fn () => throw new Exception('from a destructor')); }
function unmarked($a) { return add($a, 1); }
function frames(int $count) { return implode(array_map(fn ($i) => pack('vVv', 6, $i, 7 * $i), range(1, $count))); }
function pair() { return Layout::parse('struct __attribute__((packed)) Pair { uint32_t a; uint16_t b; };'); }

#[Compile] final class Mortal
{
    public function __construct(private $value) {}
    public function __destruct() { echo "~$this->value"; }
    public function value() { return $this->value; }
    public function tail() { return substr($this->value, 1); }
    public function clear(&$variable) { $variable = null; return $this->value; }
}

#[Compile] function add(int $a, int $b): int { return $a + $b; }
#[Compile] function half(float $a): float { return $a / 2; }
#[Compile] function whole($a): int { return $a; }
#[Compile] function sign($a) { if ($a < 0) { return -1; } if ($a > 0) { return 1; } return 0; }
#[Compile] function summed(int $n) { for ($sum = 0; $n > 0; $n--) { $sum += $n; } return $sum; }
#[Compile] function fallsOff($late): int { if (!$late) { return 1; } }
#[Compile] function defaults($a, float $b = 2, ?string $c = null, $d = [1], $e = PHP_INT_SIZE) { return [$a, $b, $c, $d, $e]; }
#[Compile] function freshDefault($a = new Loud('default')) { return $a->name; }
#[Compile] function absentDefault($a = ABSENT) { return $a; }
#[Compile] function variadic($a, int ...$rest) { return [$a, $rest]; }
#[Compile] function arguments($a, $b = 5) { $a = "changed $a"; return [func_get_args(), func_num_args()]; }
#[Compile] function traced($a, $late) { $a .= '!'; return $late ? trace() : $a; }
#[Compile] function outer($a, $late) { return traced("<$a>", $late) . $a; }
#[Compile] function element(array $list, $key) { return $list[$key]; }
#[Compile] function quotient($a, $b) { return intdiv($a, $b); }
#[Compile] function both($a, $b) { return 1; }
#[Compile] function guarded($a) { try { return quotient(6, $a); } catch (\Error) { return -1; } finally { echo 'finally '; } }
#[Compile] function variables($a) { $b = 2; $name = 'a'; return [get_defined_vars(), $$name]; }
#[Compile] function increment(int &$a) { return ++$a; }
#[Compile] function append(&$list, $a) { $list[] = $a; }
#[Compile] function aliased(&$a, &$b) { $a++; $b *= 2; return $a; }
#[Compile] function retype(&$a, $late) { $a = $late ? 'text' : 1; }
#[Compile] function varint(string $s, int &$at): int { for ($v = $shift = 0; ($b = ord($s[$at++])) > 127; $shift += 7) { $v |= ($b & 127) << $shift; } return $v | $b << $shift; }
#[Compile] function scribble($s, $list) { $s[0] = '#'; $list[0] = 9; return [$s, $list]; }
#[Compile] function counter() { static $count = 0; return ++$count; }
#[Compile] function drop($a) { $a = null; echo 'dropped '; return 1; }
#[Compile] function keep($a) { $local = new Loud('local'); return new Loud('result'); }
#[Compile] function fibonacci(int $n): int { return $n < 2 ? $n : fibonacci($n - 1) + fibonacci($n - 2); }
#[Compile] function isEven($n) { return $n === 0 ? true : isOdd($n - 1); }
#[Compile] function isOdd($n) { return $n === 0 ? false : isEven($n - 1); }
#[Compile] function descend(int $n, $bottom) { return $n === 0 ? $bottom() : 1 + descend($n - 1, $bottom); }
#[Compile] function pausing($a, $held = null) { return $a + Fiber::suspend($a); }
#[Compile] function pausingTwice($a) { $s = substr("slice of $a", 2); return pausing($a, new Loud('held')) + pausing(strlen($s)) . $s; }
#[Compile] function inFiber($n) { for ($i = 0, $seen = []; $i < $n; $i++) { $seen[] = new Point($i, (int) pausingTwice($i)); } return $seen; }
#[Compile] function xOf(?Point $point): ?int { return $point?->x; }
#[Compile] function asPoint($a): Point { return $a; }
#[Compile] function firstByte(Reader $frame) { return $frame->uint8(); }
#[Compile] function hoard($a, $late) { static $kept = []; if ($late) { $kept[] = $a; } return $kept; }

final readonly class Point { public function __construct(public int $x, public float $y = 0) {} }
class Line { public function __construct(public readonly Point $from, public readonly ?Point $to = null) {} }
class Edge extends Line { public $weight = 1; }
class Assigned { public int $a; public $b; public function __construct($a, $b) { $this->b = $a; $this->a = $b; } }
class Watched { public function __construct(public int $a) {} public function __destruct() { echo '~', $this->a ?? 'unbuilt', ' '; } }
class Hidden { private function __construct(public $a) {} #[Compile] public static function make($a) { return new static($a); } }
class Intercepted { public function __construct($a) { $this->a = $a; } public function __set($name, $a) { echo "set $name "; } }
class Bare { public $a = 1; }
#[Compile] class Checked { public $a; public function __construct(int $a) { $a < 0 && throw new Exception('negative'); $this->a = 2 * $a; } }

#[Compile]
class Cursor
{
    public int $at = 0;
    public function __construct(public string $bytes) {}
    public function take(int $n): string { $this->at += $n; return substr($this->bytes, $this->at - $n, $n); }
    public function refill(): int { $this->bytes = str_repeat(chr(65 + $this->at), 30); return 1; }
}

#[Compile]
class Animal
{
    public static int $count = 0;
    const LEGS = 4;
    public function sound() { return 'hm'; }
    private function secret() { return 'animal'; }
    public function all(Animal $other) { return [$this->sound(), $this->secret(), $other->secret(), self::kind(), static::kind(), static::LEGS]; }
    public static function kind() { return static::class . ++static::$count; }
    public function me(): static { return $this; }
}
#[Compile] class Bird extends Animal { public static int $count = 0; const LEGS = 2; public function sound() { return parent::sound() . ' tweet'; } public static function kind() { return 'a ' . parent::kind(); } }
class Fish extends Animal { public function sound() { return null; } public function secret() { return 'fish'; } }
class Cat extends Animal {}
class Mute { private function sound() {} }
class Mimic { public function __call($name, $arguments) { return $name; } public static function __callStatic($name, $arguments) { return $arguments; } }
class Still { public static function sound() { return static::class; } }

trait Counting { #[Compile] public function next() { static $n = 0; return self::class . ++$n . $this->step; } }
class Left { use Counting; private $step = 1; }
class Right { use Counting { next as again; } public $pad = 0; private $step = 2; }

function drive(Fiber $fiber, int $round)
{
    $seen = [$fiber->start(3)];
    for ($step = 0; !$fiber->isTerminated(); $step++) {
        if ($step === 3 && $round % 4 === 1) { return 'abandoned'; }
        if ($step === 2 && $round % 4 === 2) { $seen[] = array_column((new \ReflectionFiber($fiber))->getTrace(), 'line', 'function'); }
        $seen[] = $step === 4 && $round % 4 === 3 ? $fiber->throw(new Exception('thrown in')) : $fiber->resume(add($step, 1));
    }
    return [$seen, $fiber->getReturn()];
}

function depth(int $round) { return $round === 70 ? 100000 : 20; }

$feed = '$feed = new Reader(frames(9)); $kept = []; $layout = pair()';
$positions = 'array_map(fn ($r) => [$r->position(), bin2hex($r->peek($r->remaining()))], $kept)';
$animals = '$animals = [new Animal(), new Bird(), new Fish(), new Cat(), new Mimic(), new Still()]';

return [
    'nested calls' => looping('add(add($i, sign($i - 2)), add(summed($i), unmarked($i)))'),
    'an overflow in a callee' => looping('add($late ? PHP_INT_MAX : 1, $i)'),
    'arguments that are converted' => looping('[add($late ? "7" : 7, $late ? 2.0 : 2), half($i), whole($late ? "3" : 3)]'),
    'an argument that loses precision' => looping('add($i, $late ? 2.5 : 2)'),
    'an argument that fails' => looping('add(summed($i), $late ? [] : 2)'),
    'strict arguments' => looping('[half($i), add($late ? "7" : 7, 1)]', isStrict: true),
    'too few arguments' => looping('$late ? add(1) : add(1, 2, new Loud("extra"))'),
    'a missing result' => looping('fallsOff($late)'),
    'defaults' => looping('[defaults($i), defaults($i, 3, "c"), freshDefault(), $late ? absentDefault() : absentDefault(1)]'),
    'named arguments' => looping('[defaults(c: "c", a: $i), add(b: 1, a: $i), variadic($i, more: 2), $late ? add(1, a: 2) : 0]'),
    'spread arguments' => looping('[add(...[$i, 2]), variadic(...[1, 2], ...[$late ? "x" : 3]), defaults(...["a" => 1, "d" => $i])]'),
    'func_get_args' => looping('[arguments($i), arguments($i, 2, 3)]'),
    'debug_backtrace' => looping('outer("a$i", $late)'),
    'variables by name' => looping('variables($i)'),
    'a warning in a callee' => looping('add($i, (int) element([1, 2], $late ? 5 : 1))'),
    'an exception among pending calls' => looping('both(new Loud("first"), both(new Loud("second"), quotient($i, $late ? 0 : 1)))'),
    'catch and finally in a callee' => looping('guarded($late ? 0 : 2)'),
    'an undefined argument' => looping('[$late && eval("unset(\$a);"), sign($a)]', '$a = 1'),
    'references' => looping('[increment($a), increment($list[0]), increment($cursor->at), append($list, $a), aliased($a, $a)]',
        '$a = 1; $list = $copy = [$round]; $cursor = new Cursor("")', '[$a, $list, $copy, $cursor]'),
    'a reference to a typed property' => looping('retype($cursor->at, $late)', '$cursor = new Cursor("")'),
    'a reference changes its type' => looping('[retype($a, $late), $a + 1]'),
    'a reference to a readonly property' => looping('$late ? increment($point->x) : increment($a)', '$a = 0; $point = new Point(1)'),
    'a position by reference' => looping('varint($s, $at)', '$at = 0; $s = str_repeat("\x81\x02", $round % 10 ? 6 : 4)', '$at'),
    'a callee changes its own copies' => looping('[scribble($s, $list), $s, $list]', '$s = "s$round"; $list = [$round]'),
    'static variables' => looping('counter() + counter()'),
    'destructors in a callee' => looping('[drop(new Loud("argument")), keep(new Loud("argument"))->name, both(new Loud("a"), new Loud("b"))]'),
    'an unused result' => #[Compile] function () { for ($i = 0; $i < 3; $i++) { keep(new Loud('argument')); add($i, 1); echo 'after '; } },
    'a destructor takes a trace' => looping('[drop($late ? tracer() : null), both($late ? tracer() : 1, 2)]'),
    'a destructor throws in a callee' => looping('drop($late ? bomb() : null)'),
    'a destructor throws at a return' => looping('keep($late ? bomb() : null)->name'),
    'a destructor changes the caller' => looping('[$slice = $cursor->take(2), both(new Loud("a", $cursor->refill(...)), 0), $slice, $cursor->bytes]',
        '$cursor = new Cursor("0123456789abcdef$round")'),
    'recursion' => looping('[fibonacci($i + 3), isEven($i)]'),
    'deep recursion' => fn ($round) => [descend(depth($round), fn () => 0), isEven(depth($round))],
    'a trace of deep recursion' => fn ($round) => descend(depth($round), fn () => count(debug_backtrace(2))),
    'a float from deep recursion' => fn ($round) => descend(depth($round), fn () => $round < 66 ? 0 : 0.5),
    'an exception from deep recursion' => function ($round) {
        try { descend(depth($round), fn () => throw new Exception()); } catch (Throwable $e) { return count($e->getTrace()); }
    },
    'deep recursion in a fiber' => fn ($round) => drive(new Fiber(fn () => descend(depth($round), fn () => pausing(1))), 0),
    'fibers' => fn ($round) => drive(new Fiber(inFiber(...)), $round),
    'fibers in turn' => function () {
        $fibers = [new Fiber(inFiber(...)), new Fiber(inFiber(...))];
        array_map(fn ($fiber) => $fiber->start(2), $fibers);
        for ($i = 0; $i < 8; $i++) { $fibers[$i & 1]->resume($i); }
        return array_map(fn ($fiber) => $fiber->getReturn(), $fibers);
    },
    'closures' => looping('[$plus($i), $total($i), $callable($i, 1), ($late ? "abs" : $plus)(-$i)]',
        '$sum = 0; $plus = #[\Packed\Compile] fn ($a) => $a + $round; $callable = add(...);
        $total = #[\Packed\Compile] function ($a) use (&$sum) { return $sum += $a; }', '$sum'),
    'traits' => looping('[$left->next(), $right->next(), $right->again(), ($i & 1 ? $left : $right)->next()]', '$left = new Left(); $right = new Right()'),
    'several classes at one site' => looping('$animals[$i]->sound()', $animals),
    'a second class comes late' => looping('$animals[$late ? $round % 4 : 0]->me()->all($animals[$late ? 2 : 0])', $animals),
    'scopes' => looping('[$animals[$i & 3]->all($animals[1]), Bird::kind(), Cat::kind(), $animals[$i & 3]::kind(), Mimic::other($i)]', $animals),
    'no method to call' => looping('($late ? [null, new Mute(), new Bare(), 5][$round % 4] : $animal)->sound()', '$animal = new Animal()'),
    'the object is replaced by an argument' => looping('$cursor->take(($cursor = new Cursor("new $i"))->at + 2)', '$cursor = new Cursor("old")'),
    'the object dies with its call' => looping('[(new Mortal($i))->value(), (new Mortal("a$i"))->value(), (new Mortal("a$i"))->tail() . $i]'),
    'the object is unset by its method' => looping('($mortal = new Mortal($i)) ? $mortal->clear($mortal) + 1 : 0'),
    'static properties' => looping('[Animal::$count = $late ? "5" : $i, Cat::$count++, Bird::$count += 2, $late && Cat::$count = []]'),
    'class types' => looping('[xOf($i & 1 ? new Point($i) : null), asPoint(new Point($i)), xOf($late ? new Bare() : null)]'),
    'a result of the wrong class' => looping('asPoint($late ? null : new Point($i))'),
    'instanceof' => looping('[$animals[$i] instanceof Animal, $animals[$i] instanceof Bird, $i instanceof Animal, $animals[0] instanceof Absent]', $animals),
    'promoted constructors' => looping('[new Point($i), new Point($late ? "4" : 4, $i), new Edge(new Point(1), $i & 1 ? new Point(2) : null), new Bare($i)]'),
    'a constructor refuses' => looping('new Line(new Point($i), $late ? new Loud("wrong") : null)'),
    'assigning constructors' => looping('[new Assigned("a$i", $late ? ["8", "x"][$round & 1] : $i), new Intercepted($i)]'),
    'other constructors' => looping('[Hidden::make($i), new Checked($late ? -1 : $i)]'),
    'a private constructor' => looping('$late ? new Hidden(new Loud("unmade")) : Hidden::make(1)'),
    'an unbuilt object' => looping('(new Watched($late ? [] : $i))->a'),
    'an argument of new throws' => looping('new Assigned(new Watched($i), (new Watched(quotient(1, $late ? 0 : 1)))->a)'),
    'readonly stays readonly' => looping('[$point = new Point($i), $late && ($round & 1 ? $point->x = 1 : $point->__construct(2))]'),
    'slices outlive their source' => looping('[strlen($a = substr($s, $i, 4)), $s[$i + 1] = "#", strlen($b = substr($s, -3)), $s .= $i, $a, $b]', '$s = "0123456789$round"'),
    'slices of a property' => looping('$cursor->take(2) . $cursor->refill() . $cursor->take($late ? 99 : 1)', '$cursor = new Cursor("abcdef$round")'),
    'slices compared' => looping('[substr($s, $i, 2) < "1e", substr($s, $i, 3) == "10", substr($s, $i, 2) === "e1", strcmp(substr($s, $i), "1") <=> 0,
        str_starts_with($s, substr($s, 0, $i)), str_ends_with(substr($s, 0, $i), "1"), [10 => 1][substr($s, $i, 2)] ?? 0]', '$s = "1e1010 $round"'),
    'trimming' => looping('[rtrim(substr($s, 0, $i + 3)), ltrim(substr($s, $i)), trim($s, $late ? "z..a" : " a")]', '$s = " \ta\0 \n\x0b\r$round "'),
    'frames' => looping('[$feed->frame(2, 9)->struct($layout)->b, $late ? $feed->frame(2, 3) : 0]', $feed),
    'a frame is kept' => looping('[($frame = $feed->frame(2, 9))->uint8(), $late && $kept[] = $frame]', $feed, $positions),
    'a frame outlasts the next' => looping('[$last = $frame, $frame = $feed->frame(2, 9), $last?->uint32(), $last === $frame]', "$feed; \$frame = null"),
    'a callee keeps a struct' => looping('array_map(fn ($pair) => $pair->a, hoard($feed->frame(2, 9)->struct($layout), $late))', $feed),
    'a frame is weakly held' => looping('[isset($weak[$frame = $feed->frame(2, 9)]), $late && $weak[$frame] = 1, firstByte($frame)]', "$feed; \$weak = new \\WeakMap()"),
    'a read past a frame' => looping('firstByte($feed->frame(2, 9)->window($late ? 0 : 1))', $feed),
    'feeding between frames' => looping('[($frame = $feed->frame(2, 9))->peek(1), $feed->feed(frames(40)), $frame->uint32()]', $feed),
    'frames run out' => looping('$feed->frame(2, 9)?->uint32()', '$feed = new Reader(substr(frames(6), 0, 48 - $round % 20))'),
    'a buffer changes under a frame' => looping('[($pair = $feed->frame(2, 9)->struct($layout))->a, $buffer->setUint8(8 * $i + 2, 99), $pair->a]',
        '$feed = new Reader($buffer = \Packed\Buffer::fromBytes(frames(6))); $layout = pair()'),
];
