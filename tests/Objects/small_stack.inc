<?php

// Runs each job in fibers of many sizes, and prints as JSON whether it always was right or refused.

declare(strict_types=1);

use Packed\{Buffer, Float64Array, Int24Array, Int64Array, Layout, Npy, Npz, Reader, StringArray};

/** A fresh text each time, since the schema cache would spare the parser. */
function parser(string $source): Closure
{
    return function () use ($source) {
        static $count = 0;
        return Layout::parse($source . str_repeat(' ', $count++))->size;
    };
}

function nest(string $before, string $core, string $after, int $depth): string
{
    return str_repeat($before, $depth) . $core . str_repeat($after, $depth);
}

$source = 'struct S { ' . nest('struct { ', 'float x;', ' } a;', 62) . ' };';
[$deep, $twin] = [Layout::parse($source), Layout::parse("$source ")];
$open = Layout::parse('struct S { ' . nest('struct { ', 'u8 n, x[] __counted_by(n);', ' } a;', 61) . ' };');
[$values, $openValues] = [$deep->decode('abcd'), $open->decode("\2ab")];
$wrong = array_reduce(range(1, 62), fn ($inner) => ['a' => $inner], ['x' => []]);
$stored = serialize($deep);
$path = $argv[1];
Npy::save("$path/deep.npy", $deep->viewArray('abcd'));
// Powers of two defeat the pivots, and share their leading bytes.
$numbers = array_map(fn ($i) => (1 << $i % 62) + $i % 3, range(0, 9999));
[$integers, $floats] = [Int64Array::from($numbers), Float64Array::from($numbers)];
$odd = Int24Array::from(range(9999, 0));
$strings = StringArray::from(array_map(decbin(...), $numbers));
$c = Packed\Library::open('libc.so.6', 'struct Q { int quot, rem; } div(int a, int b);');
$sum = 'return ' . nest('(1 + ', 'unpack("C", "a")[1]', ')', 20) . ';';

$jobs = [
    'records' => parser($source),
    'anonymous records' => parser('struct S { ' . nest('struct { ', 'int x;', ' };', 60) . ' };'),
    'expressions' => parser('struct S { char a[' . nest('sizeof(char[', '1', '])', 30) . ']; };'),
    'conditions' => parser('#if ' . nest('(', '1', ')', 120) . "\nstruct S { int a; };\n#endif"),
    'macro calls' => parser("#define F(x) x\nstruct S { char a[" . nest('F(', '1', ')', 60) . ']; };'),
    'macro constants' => fn () => Packed\Schema::parse('#define N ' . nest('(', '7', ')', 60))->constant('N'),
    'decode' => fn () => count($deep->decode('abcd')),
    'encode' => fn () => $deep->encode($values),
    'encode a wrong value' => function () use ($deep, $wrong) {
        try {
            return $deep->encode($wrong);
        } catch (TypeError $error) {
            return $error->getMessage();
        }
    },
    'encode an open record' => fn () => $open->encode($openValues),
    'read an open record' => fn () => count((new Reader("\2ab"))->struct($open)->buffer()),
    'compare views' => fn () => $deep->view('abcd') == $twin->view('abcd'),
    'compare layouts' => fn () => $deep == $twin,
    'serialize' => fn () => serialize($deep) === $stored,
    'unserialize' => fn () => unserialize($stored)->size,
    'open a dtype' => fn () => Npy::open("$path/deep.npy")->shape,
    'save a dtype' => fn () => Npy::save("$path/saved.npy", $deep->viewArray('abcd')),
    'save columns' => fn () => Packed\Arrow::save("$path/saved.arrow", [Packed\Column::from(['a'], 'string')]),
    'decode columns' => fn () => Packed\Arrow::decode(Packed\Arrow::encode([new Int64Array(9)]))[0]->sum(),
    'save an archive' => fn () => Npz::save("$path/saved.npz", ['a' => $deep->viewArray('abcd')]),
    'map' => fn () => count(Buffer::map("$path/deep.npy")),
    'sort' => fn () => (clone $integers)->sort(),
    'sort 24 bits' => fn () => (clone $odd)->sort(),
    'argsort' => fn () => $floats->argsort()[0],
    'sort strings' => fn () => $strings->argsort()[0],
    'arithmetic' => fn () => count((clone $floats)->multiply($odd) ?? []),
    'dot' => fn () => $odd->dot($odd),
    'pass a struct' => fn () => $c->div(7, 2)->rem,
    'accelerate' => fn () => eval($sum),
];

$outcomes = [];
foreach ($jobs as $name => $job) {
    $results = [];
    // From PHP 8.3 on, compiling with too little stack is a fatal error of PHP's own.
    $smallest = $name === 'accelerate' && PHP_VERSION_ID >= 80300 ? 96 : (int) $argv[2];
    foreach ([...range($smallest, 160, 4), 2048] as $size) {
        ini_set('fiber.stack_size', "{$size}K");
        $fiber = new Fiber($job);
        try {
            $fiber->start();
            $results[] = $fiber->getReturn();
        } catch (Throwable $error) {
            // From PHP 8.3 on, PHP has a limit of its own.
            preg_match('/C stack is too small|Maximum call stack size/', $error->getMessage()) or throw $error;
        }
    }
    $expected = $job();
    $outcomes[$name] = $fiber->getReturn() === $expected && $results === array_fill(0, count($results), $expected);
}
echo json_encode($outcomes);
