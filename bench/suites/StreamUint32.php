<?php

declare(strict_types=1);

namespace Packed\Bench\StreamUint32;

use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Reader;
use pmmp\encoding\ByteBufferReader;
use pmmp\encoding\LE;

use function unpack;

const COUNT = 1024;

function suite(): Suite
{
    $bytes = static fn () => Integers::bytes(COUNT);
    return new Suite('Reading 1,024 uint32, one at a time', COUNT, [
        new Loop('stock unpack', stock(...), $bytes, ini: Loop::STOCK),
        new Loop('ext-encoding', encoding(...), $bytes, needs: 'encoding'),
        new Loop('packed', packed(...), $bytes),
    ], [
        Goal::speedup(5, over: 'stock unpack'),
        Goal::speedup(1.4, over: 'ext-encoding'),
    ]);
}

/** A name of one letter spares unpack() from building a key. */
function stock(string $bytes): int
{
    $sum = 0;
    for ($offset = 0; $offset < 4 * COUNT; $offset += 4) {
        $sum += unpack('Vv', $bytes, $offset)['v'];
    }
    return $sum;
}

function encoding(string $bytes): int
{
    $reader = new ByteBufferReader($bytes);
    $sum = 0;
    for ($i = 0; $i < COUNT; $i++) {
        $sum += LE::readUnsignedInt($reader);
    }
    return $sum;
}

function packed(string $bytes): int
{
    $reader = new Reader($bytes);
    $sum = 0;
    for ($i = 0; $i < COUNT; $i++) {
        $sum += $reader->uint32();
    }
    return $sum;
}
