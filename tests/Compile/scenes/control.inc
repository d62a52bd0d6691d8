<?php

// Ways into and out of a running function, and the functions that reach its variables by name.

use Packed\Compile;

#[Compile]
function lines(int $i, array $list)
{
    $sum = $list[$i % 3];
    $sum += intdiv(
        10,
        $i % 5
    );
    return $sum
        % ($i % 7)
        . $undefined;
}

#[Compile]
function finallies($i)
{
    foreach ([0, 1, 2] as $k) {
        try {
            try {
                if ($k === 0) { continue; }
                if ($i % 5 === 0) { break; }
                if ($i % 5 === 1) { return "returned $i"; }
                if ($i % 5 > 2) { throw new LogicException("thrown $i"); }
            } finally {
                echo "inner$k ";
                if ($k && $i % 10 === 3) { return 'replaced'; }
                if ($k && $i % 10 === 6) { throw new Error('instead'); }
            }
        } catch (RuntimeException | Error $e) {
            echo $e->getMessage();
        } finally {
            echo "outer$k ";
        }
    }
    return $k;
}

#[Compile] function midLoop($n) { for ($i = $sum = 0; $i < 200; $i++) { try { $sum += intdiv(100, $n - $i); } catch (Error $e) { echo "$i $sum "; } } return $sum; }
#[Compile] function jumps($i) { start: if ($i % 4) { $i++; goto start; } switch ($i % 3) { case 0: echo 'a'; case 1: echo 'b'; break; default: return 'c'; } }
#[Compile] function silenced($i) { $a = @$undefined; try { @intdiv(1, $i % 2); } catch (Error) { } return error_reporting(); }
#[Compile] function handled($i) { set_error_handler(fn ($_, $text) => throw new Exception($text)); try { return "a{$i}b{$undefined}c"; } finally { restore_error_handler(); } }
#[Compile] function compacting($a, &$b) { $c = $a + 1; extract(['a' => 'new', 'b' => $c, 'made' => 1]); return [compact('a', 'c'), get_defined_vars()]; }
#[Compile] function byName($a) { $name = 'a'; for ($i = 0; $i < 3; $i++) { $$name += $i; $a++; } unset(${'i' . substr($name, 1)}); return [$a, isset($i)]; }
#[Compile] function evaluating($a) { $b = 1; $c = eval('$b += $a; $d = 4; return $a % 9 ? $b : throw new Exception("in eval");'); return [$b, $c, $d]; }
#[Compile] function evaluatingBadly($a) { return eval($a % 2 ? 'syntax error' : ''); }
#[Compile] function declaring($i) { if (!function_exists('declared')) { #[Compile] function declared($i) { return -$i; } } return declared($i); }
#[Compile] function asserting($i) { return [caught(fn () => assert($i < 0 && #[Compile] fn () => 1))]; }

class Includer
{
    private $own = 'own';
    #[Compile] public function run($a) { $b = 1; $result = include __DIR__ . '/included.inc'; include_once __DIR__ . '/included.inc'; return [$result, $b, $made]; }
    public function items($n) { try { while ($n--) { echo yield $n => $this->own; } } finally { echo 'closed '; } }
    public function __destruct() { echo '~includer '; }
}

#[Compile] function consuming($n) { foreach ((new Includer())->items(4) as $key => $value) { if ($key === $n) { break; } echo $key, $value; } echo 'after '; }
#[Compile] function droppingGenerator() { (new Includer())->items(1); $closure = function () { yield 1; }; $made = $closure(); unset($closure); return $made->current(); }
#[Compile] function tracing($i) { return $i % 2 ? throw new Exception('in a generator') : debug_backtrace(2, 4); }
function inner($i) { yield tracing($i); }
function delegating($i) { yield from inner($i); }

#[Compile] function suspending($n, $held) { try { for ($i = $sum = 0; $i < $n; $i++) { $sum += $i * Fiber::suspend("$sum"); } return $sum; } finally { echo "left $i $sum "; } }
#[Compile] function resuming($i) { $fiber = new Fiber('suspending'); $seen = [$fiber->start(2, $i)]; while (!$fiber->isTerminated()) { $seen[] = $fiber->resume($i); } return [$seen, $fiber->getReturn()]; }
#[Compile] function holding($box, $list) { foreach ($list as $item) { $all = [$item, max($box, $item, Fiber::suspend())]; } return count($all); }
#[Compile] function fibonacci(int $n): int { return $n < 2 ? $n : fibonacci($n - 1) + fibonacci($n - 2); }
#[Compile] function sorting(array $list) { usort($list, #[Compile] fn ($a, $b) => fibonacci($b) <=> fibonacci($a)); return $list; }

declare(ticks=1) {
    #[Compile] function ticking($i) { $i++; return $i; }
    #[Compile] function tickingVoid($i): void { $i++; }
}

return [
    'lines of warnings and errors' => fn ($i) => lines($i, [1, '2x']),
    'finally' => fn ($i) => finallies($i),
    'hot in its first call' => fn ($i) => midLoop(150 - $i),
    'goto and switch' => fn ($i) => jumps($i),
    'silence' => fn ($i) => silenced($i),
    'an error handler throws' => fn ($i) => handled($i),
    'compact and extract' => fn ($i) => [compacting($i, $b), $b],
    'variable variables' => fn ($i) => byName($i),
    'eval' => fn ($i) => [caught(fn () => evaluating($i)), evaluatingBadly($i)],
    'include' => fn ($i) => (new Includer())->run($i),
    'declarations' => fn ($i) => declaring($i),
    'the text of an assertion' => fn ($i) => asserting($i),
    'generators' => fn ($i) => [consuming($i % 5), droppingGenerator()],
    'called by a generator' => fn ($i) => [...delegating($i)],
    'fibers that take turns' => function ($i) {
        $fibers = [new Fiber('suspending'), new Fiber(suspending(...))];
        $seen = array_map(fn ($fiber) => $fiber->start(3, null), $fibers);
        for ($turn = 0; $turn < 6; $turn++) {
            $seen[] = $fibers[$turn % 2]->resume($turn === $i % 20 ? 0.5 : $turn);
        }
        return [$seen, $fibers[0]->getReturn(), resuming($i)];
    },
    'thrown into a fiber' => function () { $fiber = new Fiber('suspending'); $fiber->start(3, new Loud('held')); $fiber->resume(2); $fiber->throw(new Exception('in')); },
    'an abandoned fiber' => function () { $fiber = new Fiber('suspending'); $fiber->start(3, new Loud('held')); $fiber->resume(2); $fiber = null; echo 'after '; },
    'the trace of a fiber' => function () { $fiber = new Fiber('suspending'); $fiber->start(3, 1); $view = new ReflectionFiber($fiber); return [$view->getTrace(0), $view->getExecutingLine()]; },
    'a fiber in a cycle' => function ($i) {
        $box = new ArrayObject();
        $held = new Loud('held');
        $box[0] = new Fiber('holding');
        $box[0]->start($box, [[$box], [$held]], $box);
        unset($held);
        gc_collect_cycles();
        $box[0]->resume();
        unset($box);
        echo 'before ';
        gc_collect_cycles();
        echo 'after ';
    },
    'recursion and callbacks' => fn ($i) => sorting([3, $i % 7, 5]),
    'ticks' => function ($i) {
        register_tick_function($tick = fn () => print('tick '));
        tickingVoid(ticking($i));
        unregister_tick_function($tick);
    },
];
