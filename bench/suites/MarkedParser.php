<?php

declare(strict_types=1);

namespace Packed\Bench\MarkedParser;

use Packed\Bench\Accelerated;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Marked;
use Packed\Bench\Marked\Itch;
use Packed\Bench\ParserInput as Input;
use Packed\Bench\Suite;

const STOCK = Loop::STOCK + Loop::NO_COMPILER;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    foreach (['Add', 'Cancel', 'Delete', 'Executed', 'Replace'] as $message) {
        require_once __DIR__ . "/marked/itch/$message.php";
    }
    require_once __DIR__ . '/marked/itch.php';
    require_once __DIR__ . '/marked/kafka.php';
    require_once __DIR__ . '/marked/MessagePackDecoder.php';

    yield 'MarkedParserKafka' => kafka();
    yield 'MarkedParserItch' => itch();
    yield 'MarkedParserMsgpack' => messagePack();
}

function kafka(): Suite
{
    $plain = static fn (string $log) => Marked\plain_kafka($log, false);
    return new Suite("1,500 of Kafka's records into arrays, without checking the CRC", Input::KAFKA_RECORDS, [
        new Loop('stock', $plain, Input::kafka(...), ini: STOCK),
        new Loop(Suite::OURS, static fn (string $log) => Marked\packed_kafka($log, false), Input::kafka(...)),
        new Loop('plain', $plain, Input::kafka(...)),
    ], [
        Goal::speedup(2.5, over: 'stock'),
        Goal::speedup(2, over: 'stock', case: 'plain'),
    ], checksum: Accelerated::digest(...));
}

function itch(): Suite
{
    return new Suite('4,000 messages of a market feed into readonly objects', Input::ITCH_MESSAGES, [
        new Loop('stock', Itch\plain_itch(...), Input::itch(...), ini: STOCK),
        new Loop(Suite::OURS, Itch\packed_itch_reader(...), Input::itch(...)),
        new Loop('plain', Itch\plain_itch(...), Input::itch(...)),
    ], [
        Goal::speedup(4, over: 'stock'),
        Goal::speedup(3, over: 'stock', case: 'plain'),
    ], checksum: Accelerated::digest(...));
}

function messagePack(): Suite
{
    $decode = static fn (string $bytes) => (new Marked\MessagePackDecoder($bytes))->value();
    $peer = static fn (string $bytes) => msgpack_unpack($bytes);
    return new Suite("500 maps of MessagePack, by a recursive decoder on PHP's own types", Input::MSGPACK_MAPS, [
        new Loop('stock', $decode, Input::messagePack(...), ini: STOCK),
        new Loop(Suite::OURS, $decode, Input::messagePack(...)),
        new Loop('php-msgpack', $peer, Input::messagePack(...), needs: 'msgpack', ini: STOCK),
    ], [
        Goal::speedup(2, over: 'stock'),
    ], checksum: Accelerated::digest(...));
}
