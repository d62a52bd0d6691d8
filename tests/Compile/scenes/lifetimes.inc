<?php

// When values are destroyed. In a namespace, where PHP resolves the names of functions as it runs.

namespace Lifetimes;

use Exception;
use Loud;
use Packed\Compile;

#[Compile] function locals($a, $b) { $c = new Loud('c'); $d = new Loud('d'); echo 'end '; return new Loud('result'); }
#[Compile] function early($a, object $b, array $c) { $a = null; echo '1 '; unset($b); echo '2 '; $c = 1; echo '3 '; }
#[Compile] function unused($a, $b) { echo 'body '; }
#[Compile] function rest($a, ...$rest) { $local = new Loud('local'); $rest = null; echo 'end '; }
#[Compile] function soleReference(&$a, $b, $unset) { if ($unset) { unset($a); } echo 'end '; }
#[Compile] function asClass($a): Loud { return new Loud('result'); }
#[Compile] function asNullable($a): ?Loud { return new Loud('result'); }
#[Compile] function asObject($a): object { return new Loud('result'); }
#[Compile] function asArray($a): array { return [new Loud('result')]; }
#[Compile] function asIterable($a): iterable { return [new Loud('result')]; }
#[Compile] function asUnion($a): Absent|Loud { return new Loud('result'); }
#[Compile] function asUnionWithScalar($a): Loud|false { return new Loud('result'); }
#[Compile] function asCallable($a): callable { return [new Invokable('result'), '__invoke']; }
#[Compile] function throwing($a) { $b = new Loud('b'); return [new Loud('temporary'), unused(new Loud('argument'), throw new Exception('out'))]; }
#[Compile] function leaving($make, $throws) { $a = $make(); $b = new Loud('b'); if ($throws) { throw new Exception('first'); } return new Loud('result'); }
#[Compile] function catching($i) { try { leaving(bomb(...), $i % 2); } catch (Exception $e) { return (string) $e; } }
#[Compile] function overwriting($n) { for ($i = 0; $i < $n; $i++) { $a = new Loud("a$i"); echo "$i "; } }
#[Compile] function inLoop() { foreach ([new Loud('x'), new Loud('y')] as $key => $_) { if ($key) { return new Loud('result'); } } }
#[Compile] function cycle() { $a = new Loud('cycle'); $a->last = fn () => $a; $a = null; return gc_collect_cycles() > 0; }
#[Compile] function weak($a) { $weak = \WeakReference::create($a); $a = 0; return $weak->get(); }
#[Compile] function counted($a) { debug_zval_dump($a); }
#[Compile] function building($i) { return new Owner($i % 2); }
#[Compile] function callingTemporary() { (new Owner(false))->work(new Loud('argument')); echo 'after '; }
#[Compile] function namespaced($a) { $b = strlen("x$a"); extract(['a' => 5]); return [compact('a', 'b'), func_get_args()]; }

function bomb() { return new Loud('bomb', fn () => throw new Exception('from a destructor')); }
function tracer() { return new Loud('tracer', fn () => print(json_encode(debug_backtrace(2, 5)))); }

class Invokable extends Loud
{
    public function __invoke() {}
}

#[Compile]
class Owner
{
    public function __construct($throws) { $local = new Loud('constructor'); $throws && throw new Exception('unbuilt'); }
    public function work($a) { $local = new Loud('local'); return new Loud('result'); }
    public function forget(&$holder) { $holder = null; echo 'still here '; }
    public function __destruct() { echo '~owner '; }
}

$dropped = fn (string $name) => function () use ($name) { (__NAMESPACE__ . "\\$name")(new Loud('argument')); echo 'after '; };
$types = ['asClass', 'asNullable', 'asObject', 'asArray', 'asIterable', 'asUnion', 'asUnionWithScalar', 'asCallable'];

return array_combine($types, array_map($dropped, $types)) + [
    'a kept result' => function () { $result = locals(new Loud('a'), new Loud('b'), new Loud('extra')); echo 'after '; },
    'a dropped result' => function () { locals(new Loud('a'), new Loud('b'), new Loud('extra')); echo 'after '; },
    'parameters go when they are overwritten' => fn () => early(new Loud('a'), new Loud('b'), [new Loud('c')]),
    'unused parameters' => fn () => unused(new Loud('a'), new Loud('b')),
    'variadic' => fn () => [rest(new Loud('a'), new Loud('b')), rest(new Loud('a'), named: new Loud('named'))],
    'the last holder of a reference' => fn ($i) => soleReference(...[new Loud('a'), new Loud('b'), $i % 2]),
    'unwinding' => fn () => throwing(new Loud('a')),
    'a destructor throws' => fn ($i) => leaving(bomb(...), $i % 2),
    'a destructor throws into a marked caller' => fn ($i) => catching($i),
    'a destructor throws into a built-in caller' => fn ($i) => array_map(#[Compile] function ($i) { $a = bomb(); return "r$i"; }, [$i]),
    'the trace of a destructor' => function ($i) { leaving(tracer(...), $i % 2); },
    'the trace of the destructor of an extra argument' => fn () => unused(1, 2, tracer()),
    'the trace of the destructor of a result' => function () { (#[Compile] fn () => tracer())(); },
    'overwriting' => fn () => overwriting(3),
    'leaving a loop' => function () { inLoop(); echo 'after '; },
    'cycles' => fn () => cycle(),
    'weak references' => fn () => weak(new Loud('a')),
    'reference counts' => fn ($i) => counted([$i, "s$i"]),
    'constructors' => fn ($i) => [\caught(fn () => new Owner($i % 2)), \caught(fn () => building($i))],
    'the object goes last' => function () { (new Owner(false))->work(new Loud('argument')); callingTemporary(); },
    'the object outlives its holder' => function () { $owner = new Owner(false); $owner->forget($owner); echo 'after '; },
    'the closure outlives its holder' => function () {
        $held = new Loud('held');
        $closure = #[Compile] function ($a) use (&$closure, $held) { $closure = $held = null; echo 'still here '; };
        unset($held);
        $closure(new Loud('a'));
        echo 'after ';
    },
    'functions on variables' => fn ($i) => namespaced($i),
];
