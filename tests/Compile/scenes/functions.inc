<?php

// Kinds of function, of parameter and of return type.

use Packed\Compile;

const STEP = 3;

#[Compile] function nothing() {}
#[Compile] function defaults($a, int $b = STEP * 2, array $c = [1], ?object $d = new stdClass()) { return [$a, $b, $c, $d, func_num_args()]; }
#[Compile] function coerced(int $a, float $b, string $c, bool $d, int|string|null $e = null) { return [$a, $b, $c, $d, $e]; }
#[Compile] function byReference(int &$a, &$b, &$c = 5) { $a++; $b[] = $a; return ++$c; }
#[Compile] function aliased(&$a, &$b) { for ($i = 0; $i < 3; $i++) { $a += $b; $b++; } return $a; }
#[Compile] function unbound(&$element, $copy) { unset($element); return $copy(); }
#[Compile] function variadic($a, int ...$rest) { $rest[] = $a; return [$rest, func_get_args()]; }
#[Compile] function variadicByReference(&...$all) { foreach ($all as &$one) { $one++; } }
#[Compile] function extra($a, $b = 2) { $a = $a * 2; unset($b); return [func_get_args(), func_get_arg(0), func_num_args()]; }
#[Compile] function changedForTrace(int $a, $b) { $a += 5; $b = "b$a"; return debug_backtrace(0, 2); }
#[Compile] function secret(#[SensitiveParameter] $password, ...$rest) { throw new Exception('no'); }
#[Compile] function counter() { static $count = 0, $all = []; $all[$count % 3] = $count; return [++$count, $all]; }
#[Compile] function staticRecursion($n) { static $depth = 0; $depth++; $n && staticRecursion($n - 1); return $depth; }
#[Compile] function withGlobals() { global $left, $right; $left++; $GLOBALS['right'] += 2; return $left + $right; }
#[Compile] function givesVoid(&$a): void { if ($a++ % 2) { return; } $a++; }
#[Compile] function givesNever($i): never { if ($i % 2) { throw new Exception("never $i"); } }
#[Compile] function givesInt($a): int { if ($a !== 'none') { return $a; } }
#[Compile] function givesFloat($a): float { return $a; }
#[Compile] function givesString($a): string { return $a; }
#[Compile] function givesClass($a): Countable { return $a; }
#[Compile] function givesBoth($a): Countable&ArrayAccess { return $a; }
#[Compile] function givesCallable($a): callable { return $a; }
#[Compile] function givesMixed($a): mixed { if ($a) { return $a; } }
#[Compile] function &markedReference(array &$a) { return $a[0]; }
#[Compile] function outermost($i) { return #[Compile] fn ($j) => #[Compile] function () use ($i, $j) { return $i * $j; }; }
#[Compile] function callsMarked($i) { $b = []; return [defaults($i), defaults(b: 1, a: 2), byReference($i, $b), variadic(1, 2, k: 3), extra(1, 2, 3)]; }
#[Compile] function callsWrongly($i) { return match ($i % 4) { 0 => coerced(1), 1 => coerced('x', 1, 1, 1), 2 => coerced('1', 1, 1, 1), 3 => absent() }; }

/** Its comment. */
#[Compile]
function reflected(int $a, string $b = 'b'): int
{
    static $kept = 7;
    return $kept += $a;
}

trait Tally
{
    #[Compile] public function tally() { static $calls = 0; return [++$calls, self::class, static::class, $this->own, self::OWN]; }
}
class First { use Tally; const OWN = 1; private $own = 'first'; }
class Second { use Tally { tally as again; } const OWN = 2.5; public $before; private $own = 2; }
class Third extends First { public $own = 3; }

#[Compile]
abstract class Shape
{
    protected static int $made = 0;
    public function __construct(public readonly int $id, protected array &$log = [], private ?string $name = null) { $log[] = $id + static::$made++; }
    abstract public function sides(): int;
    public static function make(int $id): static { return new static($id); }
    public function same(): self { return $this; }
    public function describe() { return [$this->hidden(), static::class, get_called_class(), get_object_vars($this)]; }
    private function hidden() { return $this->sides() * $this->id; }
}
#[Compile]
final class Square extends Shape
{
    public function sides(): int { return 4; }
    public function base(): parent { return parent::same(); }
    public function wrong(): static { return new stdClass(); }
}

#[Compile]
class Magic implements IteratorAggregate, ArrayAccess
{
    private array $values = [];
    public function __get($name) { return $this->values[$name] ?? $this->$name; }
    public function __set($name, $value) { $this->values[$name] = $value; }
    public function __isset($name) { return isset($this->values[$name]); }
    public function __unset($name) { unset($this->values[$name]); }
    public function __call($name, $arguments) { return [$name, $arguments, debug_backtrace(2, 2)]; }
    public static function __callStatic($name, $arguments) { return [$name, $arguments]; }
    public function __invoke(&$a) { return ++$a; }
    public function __toString() { return count($this->values); }
    public function __clone() { $this->values['cloned'] = true; }
    public function __destruct() { echo 'gone '; }
    public function getIterator(): Iterator { return new ArrayIterator($this->values); }
    public function offsetExists($key): bool { return $key > 0; }
    public function offsetGet($key): mixed { return $key * 2; }
    public function offsetSet($key, $value): void { echo "set $key "; }
    public function offsetUnset($key): void { echo "unset $key "; }
}
function useMagic($i)
{
    $m = new Magic();
    $m->a = $m[1] = $i;
    unset($m->b, $m[2]);
    return [$m->a, $m->b, isset($m->a), isset($m[1]), $m[$i], $m->f(1, x: 2), Magic::g($i), $m($i), "$m", [...clone $m]];
}
#[Compile]
function useMagicMarked($i)
{
    $m = new Magic();
    $m->a = $m[1] = $i;
    unset($m->b, $m[2]);
    return [$m->a, $m->b, isset($m->a), isset($m[1]), $m[$i], $m->f(1, x: 2), Magic::g($i), $m($i), "$m", [...clone $m], $m->h(...)(3)];
}

enum Suit: int
{
    case Low = 0;
    case High = 1;
    #[Compile] public function other(): self { return self::from(1 - $this->value); }
}

$peek = #[Compile] function () { return [$this->own, static::class]; };
$odd = [1, '2', 2.0, 2.5, 'x', null, 'none', true];
$GLOBALS['left'] = $GLOBALS['right'] = 0;

return [
    'empty' => fn () => nothing(),
    'defaults' => fn ($i) => [defaults($i), defaults(1, 2, [3], null), defaults($i, d: null), defaults(c: [], a: 1)],
    'coercion' => fn ($i) => [coerced("$i", $i, $i, $i, 1.0), caught(fn () => coerced($odd[$i % 8], 1, '', true)), caught(fn () => coerced())],
    'references' => function ($i) { $c = 1.5; return [byReference($i, $b), byReference($i, $b, $c), $i, $b, $c]; },
    'one variable twice' => function ($i) { $j = 1; return [aliased($i, $j), aliased($i, $i), $i, $j]; },
    'a reference that is let go' => function ($i) {
        $list = [$i];
        return unbound($list[0], function () use (&$list) { $copy = $list; $copy[0] = 'copy'; return $list; });
    },
    'variadic' => fn ($i) => [variadic($i), variadic(1, '2', 3), variadic(1, 2, x: 3), variadic(...['a' => 1, 'b' => 2])],
    'variadic references' => function ($i) { $j = 1; variadicByReference($i, $j, k: $i); return [$i, $j]; },
    'extra arguments' => fn ($i) => [extra($i), extra($i, 1), extra($i, 1, "s$i", [$i]), extra(...range(0, 40))],
    'arguments in a trace' => fn ($i) => [changedForTrace($i, 1, "extra$i"), array_map('changedForTrace', [1], [2])],
    'sensitive and named arguments in a trace' => fn ($i) => secret('password', $i, name: 'value'),
    'static variables' => fn ($i) => [counter(), staticRecursion(2)],
    'globals' => fn () => withGlobals(),
    'void' => fn ($i) => [givesVoid($i), $i],
    'never' => fn ($i) => givesNever($i),
    'never, in an arrow function' => #[Compile] fn ($i): never => throw new Exception("arrow $i"),
    'scalar results' => fn ($i) => array_map(fn ($f) => caught(fn () => $f($odd[$i % 8])), ['givesInt', 'givesFloat', 'givesString', 'givesMixed']),
    'other results' => fn ($i) => array_map(
        fn ($f) => caught(fn () => $f([new ArrayObject(), 'strlen', new stdClass()][$i % 3])),
        ['givesClass', 'givesBoth', 'givesCallable'],
    ),
    'dropped results are checked' => function ($i) use ($odd) { givesClass(new ArrayObject()); givesInt($odd[$i % 8]); givesClass($i); },
    'left to PHP' => function ($i) { $a = [$i]; $b = &markedReference($a); $b++; return $a; },
    'nested closures' => fn ($i) => outermost($i)(2)(),
    'from marked to marked' => fn ($i) => [callsMarked($i), caught(fn () => callsWrongly($i))],
    'captured variables' => function ($i) {
        $text = "t$i";
        $sum = 0;
        $add = #[Compile] function ($n) use ($i, $text, &$sum, $undefined) { static $own = 0; $text .= $i++; $sum += $n; return [$text, ++$own]; };
        $arrow = #[Compile] fn (&$n, ...$rest) => [$n++ + $i++, $absent, $rest];
        return [$add(1), $add(2), (clone $add)(3), $arrow($sum, 1), $sum, (new ReflectionFunction($add))->getClosureUsedVariables()];
    },
    'bound closures' => fn () => [$peek->call(new First()), $peek->call(new Second()), $peek->bindTo(new Third(), First::class)(), $peek->call(new Third())],
    'callables' => fn ($i) => [defaults(...)($i), call_user_func_array('extra', [1, 2, 3]), Square::make(...)(1)->describe(...)()],
    'traits' => fn () => [(new First())->tally(), (new Second())->tally(), (new Second())->again(), (new Third())->tally()],
    'a marked class' => function ($i) {
        $log = [];
        $square = new Square($i, $log, name: 'n');
        $square->same();
        $square->base();
        Square::make(1);
        return [$log, $square->base()->describe(), caught($square->wrong(...)), caught(fn () => $square->__construct(1))];
    },
    'magic methods' => fn ($i) => [useMagic($i), useMagicMarked($i)],
    'an anonymous class' => fn ($i) => (new #[Compile] class ($i) { public function __construct(private $i) {} public function get() { return $this->i; } })->get(),
    'an enum' => function ($i) { Suit::Low->other(); return Suit::from($i % 2)->other(); },
    'reflection' => function ($i) {
        $function = new ReflectionFunction('reflected');
        return [$function->invoke($i), $function->invokeArgs(['b' => '', 'a' => 1]), "$function", $function->getStaticVariables(), $function->getAttributes()[0]->getName()];
    },
];
