<?php

declare(strict_types=1);

namespace Packed\Bench\DecodeObject;

use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Endian;
use Packed\Layout;
use Packed\Reader;

const COUNT = 1000;
const SIZE = 35;

final class Order
{
    public function __construct(
        public readonly int $locate,
        public readonly int $track,
        public readonly int $time,
        public readonly int $reference,
        public readonly string $side,
        public readonly int $shares,
        public readonly string $stock,
        public readonly int $price,
    ) {
    }
}

function suite(): Suite
{
    return new Suite('1,000 records of 8 fields into readonly objects', COUNT, [
        new Loop('new, from decode()', spread(...), orders(...)),
        new Loop('packed', decodeAs(...), orders(...)),
        new Loop('packed, Reader', read(...), orders(...)),
    ], [
        Goal::speedup(2.5, over: 'new, from decode()'),
    ]);
}

function layout(): Layout
{
    return Layout::parse('struct __attribute__((packed)) Order {
        uint16_t locate, track; uint48_t time; uint64_t reference;
        char side[1]; uint32_t shares; sstring stock[8]; uint32_t price;
    };', Endian::Big);
}

function orders(): string
{
    for ($bytes = '', $i = 0; $i < COUNT; $i++) {
        $bytes .= pack('nnnNJaNA8N', $i, 0, 7, 977 * $i, $i, 'BS'[$i % 2], 100 + $i, substr('WXYZQ', $i % 4), 3 * $i);
    }
    return $bytes;
}

function spread(string $bytes): int
{
    $layout = layout();
    for ($sum = $offset = 0; $offset < COUNT * SIZE; $offset += SIZE) {
        $sum += (new Order(...$layout->decode($bytes, $offset)))->price;
    }
    return $sum;
}

function decodeAs(string $bytes): int
{
    $layout = layout();
    for ($sum = $offset = 0; $offset < COUNT * SIZE; $offset += SIZE) {
        $sum += $layout->decodeAs(Order::class, $bytes, $offset)->price;
    }
    return $sum;
}

function read(string $bytes): int
{
    [$layout, $reader] = [layout(), new Reader($bytes)];
    for ($sum = $i = 0; $i < COUNT; $i++) {
        $sum += $reader->object($layout, Order::class)->price;
    }
    return $sum;
}
