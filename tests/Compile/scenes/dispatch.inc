<?php

// Calls of closures, of methods of several classes, and of methods by a name in a variable.

namespace Dispatch;

use Exception;
use Fiber;
use Loud;
use Packed\Compile;

class Base
{
    public $base = 1;
    public function size($n) { return $this->base + $n; }
    public function other($n) { return intdiv(100, $n); }
    public function take(&$n) { return $n++; }
    private function hidden($n) { return -$n; }
    #[Compile] public function named($name, $n) { for ($s = $i = 0; $i < $n; $i++) { $s += $this->$name($i + 1); } return $s; }
    public function adder() { return fn ($n) => $this->base++ + $n; }
    public static function which($n) { return strlen(static::class) + $n; }
}
class Same extends Base {}
class Twice extends Base { public function size($n) { return 2 * $n; } }
class Talking extends Base { public function size($n) { echo $n; return func_num_args(); } }
class ByReference { public function size(&$n) { return $n += 2; } }
class Throwing extends Base { public function size($n) { return $n > 5 ? throw new Exception("at $n") : $n; } }
class Magic { public function __call($name, $arguments) { return strlen($name); } public function __invoke($n) { return 4; } }
class Dying extends Loud { public function size($n) { return $n; } }

#[Compile] function sizes($items, $n) { $s = 0; foreach ($items as $item) { $m = $n; $s += $item->size($m) + $m; } return $s; }
#[Compile] function nested($a, $b, $n) { return $a->size($n & 1 ? $b->size($a->size(1)) : $n) + $b->size($a->size($n)); }
#[Compile] function made($class, $n) { return (new $class('temporary'))->size($n); }
#[Compile] function apply($f, $n) { for ($s = $i = 0; $i < $n; $i++) { $s += $f($i); } return $s; }
#[Compile] function applyEach($all, $n) { $s = []; foreach ($all as $f) { $s[] = $f($n); } return $s; }
#[Compile] function last($make, $n) { return $make()($n); }
#[Compile] function replaced($make) { $f = $make(); return [$f($f = null), $f]; }
#[Compile] function literal($make) { $f = $make(); return [$f(), $f = null]; }
enum Level: int { case Low = 0; case High = 1; const TOP = self::High; }
enum Word: string { case Yes = 'yes'; case No = 'n'; case One = '1'; }
#[Compile] function cases($number, $text) { return [Level::from($number)->name, Word::tryFrom(substr($text, 0, 3))?->name, Word::tryFrom($number)]; }
class Fluent
{
    #[Compile] public function me($n) { while ($n--) {} return $this; }
    #[Compile] public static function chain($object) { for ($i = 0; $i < 9; $i++) { $object = $object->me(2); } return $object; }
}
function triple($n) { return 3 * $n; }

return [
    'cases of enums' => fn ($round) => cases([70 => 2, 71 => '1', 72 => 0.0, 73 => null][$round] ?? $round & 1, ['yes!', 'n', 'x'][$round % ($round < 74 ? 2 : 3)]),
    'several classes' => function ($round) {
        $items = [new Base(), new Same(), new Twice(), new ByReference(), new Throwing()];
        $more = $round > 60 ? [new Talking(), $round === 75 ? new Magic() : new Base(), $round === 77 ? null : new Same()] : [];
        return sizes([...$items, ...$more], $round === 50 ? 9 : ($round === 55 ? PHP_INT_MAX : 3));
    },
    'calls within arguments' => function ($round) {
        $all = [new Base(), new Twice(), new Throwing()];
        return array_map(fn ($i) => caught(fn () => nested($all[$i % 3], $all[$round % 3], $i)), range(0, 3));
    },
    'an object that only the call holds' => fn ($round) => made($round & 1 ? Dying::class : Twice::class, $round),
    'names of methods' => fn ($round) => [new Base(), new Twice()][$round & 1]->named(
        [70 => 'SIZE', 71 => 'absent', 72 => 'take', 73 => 5][$round] ?? ['size', 'oth' . chr(101) . 'r', 'hidden'][$round % 3],
        5,
    ),
    'one closure' => function ($round) {
        $limit = $round === 70 ? 0.5 : ($round === 72 ? [] : $round);
        $calls = 0;
        return [apply(function ($i) use ($limit, &$calls) { $calls++; return $i + $limit; }, 9), $calls];
    },
    'closures of every kind' => function ($round) {
        $object = new Twice();
        $count = 0;
        $counting = #[Compile] function ($n) use (&$count, $object) { for ($i = 0; $i < $n; $i++) { $count += $object->base; } return $count; };
        $alone = (function () { $own = 1; return function ($n) use (&$own) { return $own += $n; }; })();
        $all = [$object->adder(), $object->size(...), triple(...), Twice::which(...), $counting, $alone->bindTo(null)];
        $rare = [abs(...), new Magic(), 'abs', [$object, 'size'], Base::which(...), (new Magic())->any(...), fn () => yield, 7];
        return applyEach($round < 70 ? $all : [...$all, $rare[$round % 8]], $round === 68 ? 'x' : 3);
    },
    'a closure that only the call holds' => fn ($round) => last(function () {
        $loud = new Loud('captured');
        return fn ($n) => intdiv(strlen($loud->name), $n);
    }, $round % 25),
    'a closure that only the call holds, with a loop' => fn ($round) => last(function () {
        $loud = new Loud('captured');
        return #[Compile] function ($n) use ($loud) { while ($n-- > 0) { echo $loud->name; } return intdiv(1, $n + 2); };
    }, $round % 25 ? 1 : -1),
    'a closure whose variable is overwritten' => fn () => replaced(function () {
        $loud = new Loud('captured');
        return fn ($n) => $loud->name;
    }),
    'a closure whose code goes with it' => fn () => literal(fn () => eval('return fn () => [1, [2, 3]];')),
    'a closure with and without $this' => function ($round) {
        $f = function ($n) { return $n < 0 ? $this->base : $n; };
        return applyEach([$f->bindTo($round < 75 ? new Base() : null, Base::class)], -1);
    },
    'a method that was first called as a closure' => fn ($round) => [$round || array_map((new Fluent())->me(...), [1]), Fluent::chain(new Fluent())],
    'the called class in a closure' => function ($round) {
        // From 8.5 on, PHP's function JIT loses the called class at `self::` here.
        $f = function ($n) { return static::which($n) + (PHP_VERSION_ID < 80500 ? self::which($n) : 0) + (new static())->size($n); };
        $scopes = [[new Twice(), Base::class], [null, Base::class], [new Same(), Same::class], [null, Twice::class]];
        return apply($f->bindTo(...$scopes[$round < 60 ? 0 : $round & 3]), 3);
    },
    'a closure that is suspended' => function () {
        $loud = new Loud('suspended');
        $fiber = new Fiber(fn () => apply(#[Compile] fn ($i) => $i < 3 ? strlen($loud->name) : Fiber::suspend(), 5));
        $fiber->start();
        unset($loud, $fiber);
        gc_collect_cycles();
    },
];
