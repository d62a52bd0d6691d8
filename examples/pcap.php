<?php

/**
 * Sums up a pcap capture of Ethernet frames, with the bytes on the wire for each destination port.
 * Takes both byte orders, microsecond and nanosecond times, and gzipped files, in constant memory.
 *
 * Usage: scripts/php examples/pcap.php FILE
 */

declare(strict_types=1);

namespace Packed\Examples\Pcap;

use Generator;
use Packed\Endian;
use Packed\EndOfDataException;
use Packed\Reader;
use RuntimeException;

use function Packed\Examples\{openInput, run, usage};

require __DIR__ . '/support.php';

const ETHERNET = 1;
const MAX_PACKET = 262144;
const VLAN_TAGS = [0x8100, 0x88a8];
const TRANSPORTS = [6 => 'tcp', 17 => 'udp'];
const IPV6_FRAGMENT = 44;
const IPV6_EXTENSIONS = [0, 43, IPV6_FRAGMENT, 60];

final class Capture
{
    private readonly int $nanosecondsPerTick;

    public function __construct(private readonly Reader $reader)
    {
        [$endian, $this->nanosecondsPerTick] = match ($reader->has(24) ? $reader->uint32(Endian::Big) : null) {
            0xa1b2c3d4 => [Endian::Big, 1000],
            0xd4c3b2a1 => [Endian::Little, 1000],
            0xa1b23c4d => [Endian::Big, 1],
            0x4d3cb2a1 => [Endian::Little, 1],
            0x0a0d0d0a => throw new RuntimeException('a pcapng file; convert it with tcpdump -r FILE -w NEW'),
            default => throw new RuntimeException('not a pcap file'),
        };
        $reader->setEndian($endian);
        $reader->skip(16); // the version, two unused words and the snapshot length
        $linkType = $reader->uint32() & 0xffff;
        if ($linkType !== ETHERNET) {
            throw new RuntimeException("the link type is $linkType, and only Ethernet (1) is supported");
        }
    }

    /** @return Generator<array{int, int, Reader}> the time in nanoseconds, the size on the wire, the captured part */
    public function packets(): Generator
    {
        // A record has two words of time, the captured length, the length on the wire, and the packet.
        while ($record = $this->reader->frame(4, MAX_PACKET, adjust: 4, prefixOffset: 8)) {
            $record->seek(0);
            $time = $record->uint32() * 1_000_000_000 + $record->uint32() * $this->nanosecondsPerTick;
            $record->skip(4);
            $size = $record->uint32();
            $record->setEndian(Endian::Big);
            yield [$time, $size, $record];
        }
        if (!$this->reader->atEnd()) {
            throw new RuntimeException("the file ends within the packet at offset {$this->reader->position()}");
        }
    }
}

/** Returns a label such as "tcp/443", or "other" for a packet that shows no port. */
function destination(Reader $packet): string
{
    try {
        $packet->skip(12);
        while (in_array($type = $packet->uint16(), VLAN_TAGS, true)) {
            $packet->skip(2);
        }
        $protocol = match ($type) {
            0x0800 => skipIpv4($packet),
            0x86dd => skipIpv6($packet),
            default => null,
        };
        if ($protocol === null || !isset(TRANSPORTS[$protocol])) {
            return 'other';
        }
        $packet->skip(2);
        return TRANSPORTS[$protocol] . '/' . $packet->uint16();
    } catch (EndOfDataException) {
        return 'other'; // The capture kept too little of this packet.
    }
}

/** Returns the protocol whose header follows, or null for a later fragment or a damaged header. */
function skipIpv4(Reader $packet): ?int
{
    $start = $packet->position();
    $version = $packet->bits(4);
    $length = $packet->bits(4) * 4;
    $packet->skip(5);
    $fragmentOffset = $packet->uint16() & 0x1fff;
    $packet->skip(1);
    $protocol = $packet->uint8();
    if ($version !== 4 || $length < 20 || $fragmentOffset !== 0) {
        return null;
    }
    $packet->skip($start + $length - $packet->position());
    return $protocol;
}

/** As skipIpv4(), and goes past the extension headers. */
function skipIpv6(Reader $packet): ?int
{
    if ($packet->uint8() >> 4 !== 6) {
        return null;
    }
    $packet->skip(5);
    $protocol = $packet->uint8();
    $packet->skip(33);
    while (in_array($protocol, IPV6_EXTENSIONS, true)) {
        $isFragment = $protocol === IPV6_FRAGMENT;
        $protocol = $packet->uint8();
        $length = $packet->uint8();
        if ($packet->uint16() >> 3 !== 0 && $isFragment) {
            return null;
        }
        $packet->skip($isFragment ? 4 : 4 + 8 * $length);
    }
    return $protocol;
}

function openCapture(string $path): Capture
{
    $reader = Reader::fromStream(openInput($path));
    if ($reader->has(2) && $reader->peek(2) === "\x1f\x8b") {
        $reader = Reader::fromStream(
            @fopen("compress.zlib://$path", 'rb') ?: throw new RuntimeException('a gzipped file needs ext-zlib'),
        );
    }
    return new Capture($reader);
}

function seconds(int $nanoseconds): string
{
    return sprintf('%d.%09d', intdiv($nanoseconds, 1_000_000_000), $nanoseconds % 1_000_000_000);
}

function summarize(Capture $capture): void
{
    $packets = $bytes = [];
    [$first, $last] = [PHP_INT_MAX, 0];
    foreach ($capture->packets() as [$time, $size, $packet]) {
        $port = destination($packet);
        $packets[$port] = ($packets[$port] ?? 0) + 1;
        $bytes[$port] = ($bytes[$port] ?? 0) + $size;
        [$first, $last] = [min($first, $time), max($last, $time)];
    }
    printf('%d packets, %d bytes', array_sum($packets), array_sum($bytes));
    echo $packets === [] ? "\n" : sprintf(", from %s to %s\n", seconds($first), seconds($last));
    ksort($bytes, SORT_NATURAL);
    arsort($bytes);
    foreach ($bytes as $port => $total) {
        printf("%-9s %9d packets %12d bytes\n", $port, $packets[$port], $total);
    }
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 1 || str_starts_with($arguments[0], '-')) {
        return usage('pcap.php FILE');
    }
    return run($arguments[0], static fn () => summarize(openCapture($arguments[0])));
}

exit(main(array_slice($argv ?? [], 1)));
