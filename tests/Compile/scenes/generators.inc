<?php

// Generators, resumed in each way that PHP has.

namespace Generators;

use Exception;
use Fiber;
use Loud;
use Packed\Compile;
use ReflectionGenerator;

#[Compile] function numbers($n) { for ($i = 0; $i < $n; $i++) { yield $i * 2; } return $n; }
#[Compile] function keyed($keys) { foreach ($keys as $key) { yield $key => "at $key"[3]; yield; } }
#[Compile] function grid($n) { for ($y = 0; $y < $n; $y++) { foreach ([1, 2, 3, 4] as $x) { if ($x & $y) { yield $x; } elseif ($x > $y) { break; } } yield -$y; } }
#[Compile] function words($text) { for ($word = '', $i = 0; $i < strlen($text); $i++) { if ($text[$i] === ' ') { yield $word; $word = ''; } else { $word .= $text[$i]; } } }
#[Compile] function summing() { for ($sum = 0;;) { try { $sum += yield $sum; } catch (Exception $error) { $sum = $error->getLine(); } } }
#[Compile] function tree($depth) { yield $depth; for ($i = 0; $i < $depth; $i++) { echo yield from tree($depth - 1); yield from [7, 8]; } return $depth; }
#[Compile] function failing($n) { for ($i = 3; $i > -3; $i--) { yield intdiv(6, $i + $n); } }
#[Compile] function storing($bytes, $n) { for ($i = 0; $i < 3; $i++) { yield $i; $bytes[0] = $n * $i; } }
#[Compile] function relay($inner) { try { yield 'before'; yield from $inner; } catch (\Error $error) { yield $error->getTraceAsString(); } yield 'after'; }
#[Compile] function tidy($n) { try { for ($i = 0; $i < 4; $i++) { try { yield $i; } finally { echo "f$i "; } } } finally { echo $n ? 'end' : yield 9; } }
#[Compile] function louds($last) { for ($i = 0; $i < 4; $i++) { yield new Loud("key $i") => new Loud("value $i", $i === 2 ? $last : null); } }
#[Compile] function values($last) { for ($i = 0; $i < 4; $i++) { yield new Loud("value $i", $i === 2 ? $last : null); } }
#[Compile] function inArguments() { for ($i = 0; $i < 3; $i++) { echo max($i, yield $i, strlen('a' . (yield))), "<{$i}" . (yield 5) . '>'; } }
#[Compile] function itself($box) { for ($i = 0; $i < 4; $i++) { yield $i < 3 ? $box->generator->key() : $box->generator->next(); } }
#[Compile] function pausing($n) { try { for ($i = 0; $i < $n; $i++) { yield Fiber::suspend($i); } } finally { echo 'closed'; } }
#[Compile] function unsettled(&$shared, $n) { for ($i = 0; $i < 4; $i++) { yield $shared; $shared++; yield $n ? $i : $absent; } }
#[Compile] function retyped($n) { for ($i = 0; $i < 6; $i++) { $dead = $i & 1 ? 0.5 : $i; yield $i; $dead = 7; yield $dead + $n; } }
#[Compile] function byName($name) { $a = 1; $b = 2.5; for ($i = 0; $i < 3; $i++) { $a++; yield isset($$name) ? $$name : null; } }
#[Compile] function total($items) { $sum = 0; foreach ($items as $key => $item) { $sum += $key * $item; if ($sum > 200) { break; } } return $sum; }
function unmarked($n) { while ($n--) { yield $n; } }
function plainRelay($inner) { yield from $inner; }
class Counter
{
    public $step = 2;
    #[Compile] public function from($n) { for ($i = 0; $i < 3; $i++) { yield $n += $this->step++; } yield static::class => func_get_args(); }
}
class Heir extends Counter {}

function pairs($generator)
{
    $pairs = [];
    foreach ($generator as $key => $value) {
        $pairs[] = [$key, $value];
    }
    return $pairs;
}

return [
    'foreach' => fn ($round) => [pairs($g = numbers($round % 5)), $g->getReturn(), caught(fn () => pairs($g))],
    'keys' => fn ($round) => pairs(keyed([5, 'a', -3, 2.5, $round, "k$round", $round === 70 ? PHP_INT_MAX - 1 : 1])),
    'nested loops' => fn ($round) => [...grid($round % 7)],
    'a growing string' => fn ($round) => iterator_to_array(words("the quick  a $round fox ")),
    'methods' => function ($round) {
        $g = numbers(3);
        $first = ['rewind', 'valid', 'current', 'key', 'next'][$round % 5];
        $seen = [caught(fn () => $g->$first(...($round > 70 ? [1] : []))), caught($g->rewind(...))];
        for (; $g->valid(); $g->next()) {
            $seen[] = [$g->key(), $g->current(), (new ReflectionGenerator($g))->getExecutingLine()];
        }
        return [$seen, $g->send(1), $g->next(), $g->current()];
    },
    'send and throw' => function ($round) {
        $g = summing();
        return [$g->send(1), $g->send($round), $g->throw(new Exception()), $g->send($round > 70 ? 'x' : 0.5), $g->next()];
    },
    'yield from' => fn ($round) => pairs(tree($round % 4)),
    'one generator with two consumers' => function ($round) {
        $shared = numbers(6);
        $shared->current();
        [$a, $b] = [relay($shared), plainRelay($shared)];
        for ($seen = [], $i = 0; $i < 6; $i++) {
            $g = ($round >> $i) & 1 ? $a : $b;
            $seen[] = $g->current();
            $g->next();
        }
        return $seen;
    },
    'exceptions' => fn ($round) => [pairs(relay(plainRelay(failing($round % 6)))), pairs(failing($round % 6))],
    'an assignment that throws' => fn ($round) => pairs(storing(\Packed\Int8Array::from([0]), $round)),
    'finally' => function ($round) {
        foreach (tidy($round % 20) as $i) {
            if ($i === $round % 6) {
                break;
            }
        }
    },
    'destructors of what was yielded' => function ($round) {
        $last = $round % 9 ? null : fn () => throw new Exception('last');
        foreach ([louds($last), values($last), relay(values($last))] as $g) {
            echo caught(function () use ($g) { for ($g->rewind(); $g->valid(); $g->next()) { echo '. '; } });
        }
    },
    'yield within arguments' => function ($round) {
        for ($g = inArguments(), $i = $round % 10; $i >= 0; $i--) {
            echo $g->send($i);
        }
    },
    'resuming itself' => function () {
        $box = new \stdClass();
        return pairs($box->generator = itself($box));
    },
    'a fiber' => function ($round) {
        $fiber = new Fiber(fn () => pairs(relay(pausing(4))));
        for ($fiber->start(), $i = $round % 6; $i > 0 && $fiber->isSuspended(); $i--) {
            gc_collect_cycles();
            $fiber->resume($i);
        }
        return $fiber->isTerminated() ? $fiber->getReturn() : null;
    },
    'references and undefined variables' => function ($round) {
        $shared = $round;
        return [pairs(unsettled($shared, $round % 30)), $shared];
    },
    'PHP goes on where machine code stopped' => function ($round) {
        $g = retyped($round);
        for ($seen = [], $i = 0; $i < $round % 11; $i++) {
            $seen[] = $g->send(0);
        }
        return [$seen, pairs(plainRelay($g))];
    },
    'variables by name' => fn ($round) => pairs(byName(['a', 'b', 'i', 'absent', 'name'][$round % ($round < 70 ? 4 : 5)])),
    'a marked consumer' => fn ($round) => [total(unmarked($round)), total(numbers(9)), total($round > 70 ? [1, 2] : numbers(1))],
    'methods and closures' => function ($round) {
        $loud = new Loud('captured');
        $closure = #[Compile] function ($n) use ($loud) { while ($n--) { yield $loud->name; } };
        $g = $closure(3);
        $closure = $loud = null;
        return [pairs($g), pairs([new Counter(), new Heir()][$round & 1]->from($round, 'extra'))];
    },
];
