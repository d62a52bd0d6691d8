<?php

// Short requests in one worker, each timed from within.

declare(strict_types=1);

namespace Packed\Bench\Request;

use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Orders;
use Packed\Bench\Packages;
use Packed\Bench\Suite;
use Packed\Bench\Timed;
use Packed\Bench\WebWorker;

const STOCK = Loop::STOCK + Loop::NO_COMPILER;
const FUNCTIONS = 300;
const LOOP = 'for ($i = 0; $i < strlen($text); $i++) { $n = ($n * %d + ord($text[$i])) & 0xffff; } return $n;';

/** @return iterable<string, Suite> */
function suites(): iterable
{
    yield 'RequestTinyCalls' => callsOnce('with no loop', 'return $n * %d + strlen($text) & 255;');
    yield 'RequestLoopCalls' => callsOnce('with a loop of 16 rounds', LOOP);
    // A worker that has been idle finds the CPU's caches cold.
    yield 'RequestLoopCallsAfterPause' => callsOnce('with that loop, after a pause of 3 ms', LOOP, pause: 3000);
    $decoding = static fn (string $name, array $ini) => new Loop(
        $name,
        firstRequests(...),
        static fn () => [Packages::autoloader(isMarked: false), $ini],
        slow: true,
        timesItself: true,
    );
    yield 'RequestFirst' => new Suite("A worker's first 60 requests decode CBOR, with packed.compile=all", 60, [
        $decoding('stock', STOCK),
        $decoding(Suite::OURS, Loop::COMPILE_ALL),
    ], [Goal::speedup(1, over: 'stock')]);
}

function callsOnce(string $kind, string $body, int $pause = 0): Suite
{
    $functions = $calls = '';
    for ($i = 0; $i < FUNCTIONS; $i++) {
        $functions .= "#[Packed\\Compile] function f$i(int \$n, string \$text): int {" . sprintf($body, $i + 3) . '}';
        $calls .= "\$result = f$i(\$result, \$text);\n";
    }
    $case = static fn (string $name, array $ini) => new Loop(
        $name,
        static function (WebWorker $worker) use ($pause): Timed {
            usleep($pause);
            return $worker->ask();
        },
        static fn () => new WebWorker("\$result = 1; \$text = md5('', true);\n$calls", $functions, $ini),
        timesItself: true,
    );
    return new Suite("A warm request calls 300 marked functions $kind, once each", FUNCTIONS, [
        $case('stock', STOCK),
        $case(Suite::OURS, []),
    ], [Goal::speedup(0.9, over: 'stock')], warmUp: 1);
}

/** @param array{string, array<string, string>} $setup */
function firstRequests(array $setup): Timed
{
    [$autoloader, $ini] = $setup;
    $messages = var_export(array_map(Orders::toCbor(...), Orders::random(50, seed: 2)), true);
    $worker = new WebWorker('require ' . var_export($autoloader, true) . ";
        \$decoder = CBOR\\Decoder::create();
        foreach ($messages as \$message) {
            \$result[] = \$decoder->decode(CBOR\\StringStream::create(\$message))->normalize();
        }", '', $ini);
    $answers = array_map($worker->ask(...), range(1, 60));
    return new Timed(array_sum(array_column($answers, 'nanoseconds')), md5(implode(array_column($answers, 'result'))));
}
