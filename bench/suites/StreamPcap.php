<?php

declare(strict_types=1);

namespace Packed\Bench\StreamPcap;

use Packed\Bench\Accelerated;
use Packed\Bench\Capture;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Compile;
use Packed\Endian;
use Packed\Layout;
use Packed\Reader;

use function ord;
use function strlen;
use function unpack;

const PACKETS = 100_000;

// Sizes, and offsets from the start of a record.
const FILE_HEADER = 24;
const RECORD_HEADER = 16;
const IP_START = 30;

// A record up to the ports, where they stand if IP has no options. Ethernet's shortest frame covers this.
const HEADERS = 'struct __attribute__((packed)) Headers {
    char time[8]; __le32 captured, length;
    char addresses[12]; __be16 etherType;
    uint8_t versionAndWords; char ipStart[8]; uint8_t protocol; char ipEnd[10];
    __be16 source, destination;
};';

function suite(): Suite
{
    $capture = static fn () => Capture::bytes(PACKETS);
    return new Suite('Bytes per destination port in a pcap of 100,000 packets', PACKETS, [
        new Loop('stock unpack', stockUnpack(...), $capture, ini: Loop::STOCK, slow: true),
        new Loop('stock unpack and ord', stockOrd(...), $capture, ini: Loop::STOCK, slow: true),
        new Loop('accelerated unpack and ord', stockOrd(...), $capture, slow: true),
        new Loop('packed, struct view', byStruct(...), $capture, ini: Loop::NO_COMPILER, slow: true),
        new Loop('packed', byField(...), $capture, ini: Loop::NO_COMPILER, slow: true),
        new Loop('marked, struct view', byStruct(...), $capture, slow: true),
        new Loop('marked', byField(...), $capture, slow: true),
    ], [
        Goal::speedup(2, over: 'stock unpack'),
        Goal::speedup(2, over: 'stock unpack and ord'),
        Goal::speedup(5, over: 'stock unpack and ord', case: 'marked'),
        Goal::speedup(5, over: 'stock unpack and ord', case: 'marked, struct view'),
    ], checksum: Accelerated::digest(...));
}

/**
 * One call for most packets, with names of one letter and no substr().
 *
 * @return array<int, int>
 */
function stockUnpack(string $bytes): array
{
    $totals = [];
    for ($at = FILE_HEADER, $end = strlen($bytes); $at < $end; $at += RECORD_HEADER + $fields['c']) {
        $fields = unpack('Vc/Vl/@20/ne/Cw/@31/Cp/@44/nd', $bytes, $at + 8);
        if ($fields['e'] === 0x0800 && ($fields['p'] === 6 || $fields['p'] === 17)) {
            $words = $fields['w'] & 15;
            $port = $words === 5 ? $fields['d'] : unpack('nd', $bytes, $at + IP_START + 4 * $words + 2)['d'];
            $totals[$port] = ($totals[$port] ?? 0) + $fields['l'];
        }
    }
    return $totals;
}

/**
 * Compares bytes in place, and leaves only the lengths to unpack().
 *
 * @return array<int, int>
 */
function stockOrd(string $bytes): array
{
    $totals = [];
    for ($at = FILE_HEADER, $end = strlen($bytes); $at < $end; $at += RECORD_HEADER + ($lengths & 0xffffffff)) {
        $lengths = unpack('Pl', $bytes, $at + 8)['l'];
        $ip = $at + IP_START;
        $protocol = $bytes[$ip + 9];
        if ($bytes[$ip - 2] === "\x08" && $bytes[$ip - 1] === "\0" && ($protocol === "\x06" || $protocol === "\x11")) {
            $ports = $ip + 4 * (ord($bytes[$ip]) & 15);
            $port = ord($bytes[$ports + 2]) << 8 | ord($bytes[$ports + 3]);
            $totals[$port] = ($totals[$port] ?? 0) + ($lengths >> 32);
        }
    }
    return $totals;
}

/** @return array<int, int> */
#[Compile]
function byField(string $bytes): array
{
    $totals = [];
    $reader = new Reader($bytes, Endian::Big);
    for ($at = FILE_HEADER, $end = strlen($bytes); $at < $end; $at += RECORD_HEADER + ($lengths & 0xffffffff)) {
        $reader->seek($at + 8);
        $lengths = $reader->uint64(Endian::Little);
        $reader->skip(12);
        if ($reader->uint16() !== 0x0800) {
            continue;
        }
        $words = $reader->uint8() & 15;
        $reader->skip(8);
        $protocol = $reader->uint8();
        if ($protocol === 6 || $protocol === 17) {
            $reader->skip(4 * $words - 8);
            $port = $reader->uint16();
            $totals[$port] = ($totals[$port] ?? 0) + ($lengths >> 32);
        }
    }
    return $totals;
}

/** @return array<int, int> */
#[Compile]
function byStruct(string $bytes): array
{
    $totals = [];
    $layout = Layout::parse(HEADERS);
    $reader = new Reader($bytes, Endian::Big);
    for ($at = FILE_HEADER, $end = strlen($bytes); $at < $end; $at += RECORD_HEADER + $headers->captured) {
        $reader->seek($at);
        $headers = $reader->struct($layout);
        $protocol = $headers->protocol;
        if ($headers->etherType === 0x0800 && ($protocol === 6 || $protocol === 17)) {
            $words = $headers->versionAndWords & 15;
            if ($words === 5) {
                $port = $headers->destination;
            } else {
                $reader->seek($at + IP_START + 4 * $words + 2);
                $port = $reader->uint16();
            }
            $totals[$port] = ($totals[$port] ?? 0) + $headers->length;
        }
    }
    return $totals;
}
