<?php

declare(strict_types=1);

namespace Packed\Bench\LibraryPhpunit;

use Packed\Bench\Accelerated;
use Packed\Bench\Debian;
use Packed\Bench\Goal;
use Packed\Bench\Jit;
use Packed\Bench\Loop;
use Packed\Bench\PlainTests;
use Packed\Bench\Scratch;
use Packed\Bench\Suite;
use RuntimeException;

function suite(): Suite
{
    $stock = Loop::STOCK + Loop::NO_COMPILER;
    return new Suite('A PHPUnit process runs 3,000 plain tests, with packed.compile off and at all', 1, [
        process('stock', $stock),
        process(Suite::OURS, Loop::COMPILE_ALL),
        // As PHPUnit usually runs.
        process('stock, no opcache', $stock + Loop::NO_OPCACHE),
        process('packed, no opcache', Loop::COMPILE_ALL + Loop::NO_OPCACHE),
    ], [
        Goal::speedup(Accelerated::HARDLY_SLOWER, over: 'stock'),
        Goal::speedup(Accelerated::HARDLY_SLOWER, over: 'stock, no opcache', case: 'packed, no opcache'),
    ]);
}

/** @param array<string, string> $ini the settings of the process that the worker starts */
function process(string $name, array $ini): Loop
{
    return new Loop($name, run(...), static fn () => command($ini), slow: true);
}

/**
 * @param array<string, string> $ini
 * @return list<string>
 */
function command(array $ini): array
{
    $defaults = ['packed.accelerate' => '1', 'include_path' => '/usr/share/php', 'memory_limit' => '-1'];
    $command = [PHP_BINARY];
    foreach ($ini + Jit::current()->settings() + $defaults as $name => $value) {
        array_push($command, '-d', "$name=$value");
    }
    $options = ['--no-configuration', '--do-not-cache-result'];
    return [...$command, Debian::phpunit(), ...$options, Scratch::folder(PlainTests::files())];
}

/**
 * @param list<string> $command
 * @return string the counts of tests and assertions
 */
function run(array $command): string
{
    $process = proc_open($command, [1 => ['pipe', 'w']], $pipes) ?: throw new RuntimeException('cannot start PHPUnit');
    $output = (string) stream_get_contents($pipes[1]);
    return proc_close($process) === 0 && preg_match('/^OK \(.+\)$/m', $output, $match) === 1
        ? $match[0]
        : throw new RuntimeException("PHPUnit failed:\n$output");
}
