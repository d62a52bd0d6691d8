<?php

declare(strict_types=1);

namespace Packed\Bench\NativeCall;

use FFI;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Library;

const LIBRARY = 'libc.so.6';
const DECLARATION = 'int abs(int);';

function suite(): Suite
{
    return new Suite("Calling C's abs() 1,024 times", 1024, [
        new Loop('FFI', ffi(...), static fn () => FFI::cdef(DECLARATION, LIBRARY), needs: 'ffi'),
        new Loop('packed', packed(...), static fn () => Library::open(LIBRARY, DECLARATION)),
    ], [
        Goal::speedup(4, over: 'FFI'),
    ]);
}

function ffi(FFI $c): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $c->abs($i - 512);
    }
    return $s;
}

function packed(Library $c): int
{
    $s = 0;
    for ($i = 0; $i < 1024; $i++) {
        $s += $c->abs($i - 512);
    }
    return $s;
}
