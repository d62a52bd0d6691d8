<?php

declare(strict_types=1);

namespace Packed\Bench\HeaderParse;

use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\MissingPeer;
use Packed\Bench\Suite;
use Packed\Schema;

const HEADER = '/usr/include/elf.h';

function suite(): Suite
{
    return new Suite('Parsing elf.h', 1, [
        new Loop('gcc -fsyntax-only', gcc(...), source(...)),
        new Loop('packed', uncached(...), source(...)),
        new Loop('packed, cached', parse(...), source(...)),
    ], [
        Goal::speedup(3, over: 'gcc -fsyntax-only'),
    ]);
}

function source(): string
{
    return is_file(HEADER) ? (string) file_get_contents(HEADER) : throw new MissingPeer('needs ' . HEADER);
}

/** The time includes starting the compiler, as it does for anyone who runs it. */
function gcc(): bool
{
    $process = proc_open(['gcc', '-fsyntax-only', '-x', 'c', HEADER], [], $pipes);
    return ($process !== false && proc_close($process) === 0) ?: throw new MissingPeer('needs gcc');
}

function parse(string $source): bool
{
    return Schema::parse($source)->layout('Elf64_Ehdr')->size === 64;
}

/** A comment that never repeats keeps the source out of the cache. */
function uncached(string $source): bool
{
    return parse('/* ' . hrtime(true) . " */$source");
}
