<?php

// How a function is entered and left, and what may stand right after its prologue.

namespace Entry;

use Countable;
use Exception;
use Fiber;
use Loud;
use Packed\Compile;
use Stringable;

class Counted extends Loud implements Countable, Stringable
{
    public function count(): int { return 0; }
    public function __toString(): string { return $this->name; }
}
class Base
{
    #[Compile] public function __construct(array $rows) { $n = 0; foreach ($rows as $_) { $n++; } return $n; }
    #[Compile] public function __destruct() { return 'from the destructor'; }
    #[Compile] public function callback(): callable { return 'self::helper'; }
    public static function helper() {}
}
class Child extends Base
{
    public function __construct(public $result = null) { $this->result = [parent::__construct([1, 2, 3]), parent::__destruct()]; }
}
class Near { private function unit() { return 1; } }
class Far extends Near { private function unit() { return 1000; } }
trait Sum
{
    #[Compile] public static function total($n) { for ($s = 0; $n--;) { $s += self::unit(); } return $s; }
}
// The two names have the same hash.
class Mb { use Sum; public static function unit() { return 1; } }
class NA { use Sum; public static function unit() { return 1000; } }
class Steps
{
    #[Compile] public function first($n) { while ($n-- > 0) { $this->left(); $this->right(); } }
    public function left() { echo 'left '; }
    public function right() { echo 'right '; }
}

#[Compile] function asIntersection($a): Countable&Stringable { return new Counted('result'); }
#[Compile] function nothing(object $a, &$b, ...$rest): void { $b++; }
#[Compile] function maybe(object $a, $i): ?int { return $i % 2 ? null : $i; }
#[Compile] function label($n) { top: if ($n--) { echo $n; goto top; } }
#[Compile] function attempt() { try { try { throw new Exception('first'); } finally { echo 'finally '; } } catch (\Error) {} catch (Exception) { return 'caught'; } }
#[Compile] function repeated($n) { do { if ($n === 2) { continue; } if ($n === 1) { break; } echo $n; } while (--$n); }
#[Compile] function cases($n) { switch ($n % 7) { case 0: case 1: return 'low'; case 2: case 3: case 4: break; default: return match ($n % 7) { 5, 7, 8, 9, 10 => 5, 6 => 6 }; } }
#[Compile] function kept() { static $count = 0; return ++$count; }

return [
    'one closure in several scopes' => function () {
        $sum = #[Compile] function ($o) { for ($i = $s = 0; $i < 99; $i++) { $s += $o->unit(); } return $s; };
        foreach ([Near::class, Far::class, Steps::class] as $scope) {
            echo $sum->bindTo(null, $scope)(new Far()), ' ';
        }
    },
    'one trait in several classes' => fn () => [Mb::total(99), NA::total(99)],
    'results of constructors and destructors' => fn () => (new Child())->result,
    'a return type is checked once' => fn () => (new Base([]))->callback(),
    'a dropped intersection' => function () { asIntersection(new Loud('argument')); echo 'after'; },
    'null results' => function ($i) { return [nothing(new Loud('a'), $i, new Loud('b'), named: new Loud('c')), maybe(new Loud('d'), $i)]; },
    'jumps to the first opcode' => fn ($i) => [label(3), attempt(), repeated(4), cases($i), kept(), (new Steps())->first(2)],
    'a closure that frees itself' => function ($i) {
        $captured = new Loud('captured');
        $closure = #[Compile] function (&$self, $throws) use ($captured) { $self = null; echo 'running '; $throws && throw new Exception(); };
        unset($captured);
        $closure($closure, $i % 2);
    },
    'a suspended closure is collected' => function () {
        $holder = new \stdClass();
        $fiber = new Fiber(#[Compile] function () use ($holder) { try { Fiber::suspend(); } finally { echo 'unwound '; } });
        $holder->last = fn () => $fiber;
        $fiber->start();
        unset($holder, $fiber);
        gc_collect_cycles();
        echo 'collected';
    },
];
