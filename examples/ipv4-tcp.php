<?php

/**
 * Describes IPv4 packets and their TCP headers, with the structs in the system's own netinet headers.
 *
 * Usage: scripts/php examples/ipv4-tcp.php FILE
 * FILE holds whole packets, one after another, without link-layer headers.
 */

declare(strict_types=1);

namespace Packed\Examples\Ipv4Tcp;

use Packed\Buffer;
use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Struct;
use RuntimeException;

use function Packed\Examples\{readHeader, readInput, run, usage};

require __DIR__ . '/support.php';

const PROTOCOL_TCP = 6;
const TCP_FLAGS = ['fin', 'syn', 'rst', 'psh', 'ack', 'urg'];

/** Network order is big-endian. The headers then declare their bit-fields in that order too. */
function schemaOf(string $header): Schema
{
    // An #include is never followed, so define what <features.h> would have.
    return Schema::parse("#define __USE_MISC 1\n" . readHeader("/usr/include/netinet/$header"), Endian::Big);
}

final class Decoder
{
    private readonly Layout $ip;
    private readonly Layout $tcp;
    private readonly Schema $ipSchema;

    public function __construct()
    {
        $this->ipSchema = schemaOf('ip.h');
        $this->ip = $this->ipSchema->layout('struct iphdr');
        $this->tcp = schemaOf('tcp.h')->layout('struct tcphdr');
    }

    /** The packet that starts at an offset. */
    public function packetAt(Buffer $bytes, int $offset): Buffer
    {
        $remaining = count($bytes) - $offset;
        checkLength('the rest of the file', $remaining, $this->ip->size, PHP_INT_MAX);
        $ip = $this->ip->view($bytes, $offset);
        if ($ip->version !== 4) {
            throw new RuntimeException("the IP version is $ip->version, not 4");
        }
        checkLength('the packet', $ip->tot_len, $this->ip->size, $remaining);
        checkLength('the IP header', 4 * $ip->ihl, $this->ip->size, $ip->tot_len);
        return $bytes->window($offset, $ip->tot_len);
    }

    public function describe(Buffer $packet): string
    {
        $ip = $this->ip->view($packet);
        $payload = $packet->window(4 * $ip->ihl);
        $fragment = 8 * ($ip->frag_off & $this->ipSchema->constant('IP_OFFMASK'));
        $text = sprintf('%s > %s id %d ttl %d', long2ip($ip->saddr), long2ip($ip->daddr), $ip->id, $ip->ttl);
        // Only the first fragment holds the TCP header.
        return match (true) {
            $fragment > 0 => "$text: fragment at $fragment, length " . count($payload),
            $ip->protocol !== PROTOCOL_TCP => "$text: protocol $ip->protocol, length " . count($payload),
            default => "$text: " . $this->describeTcp($payload),
        };
    }

    private function describeTcp(Buffer $segment): string
    {
        checkLength('the TCP segment', count($segment), $this->tcp->size, PHP_INT_MAX);
        $tcp = $this->tcp->view($segment);
        checkLength('the TCP header', 4 * $tcp->doff, $this->tcp->size, count($segment));
        return sprintf(
            'tcp %d > %d [%s] seq %d ack %d window %d, length %d',
            $tcp->source,
            $tcp->dest,
            flags($tcp),
            $tcp->seq,
            $tcp->ack_seq,
            $tcp->window,
            count($segment) - 4 * $tcp->doff,
        );
    }
}

function flags(Struct $tcp): string
{
    return implode(' ', array_filter(TCP_FLAGS, static fn (string $flag): bool => $tcp->$flag === 1));
}

function checkLength(string $part, int $length, int $least, int $most): void
{
    if ($length < $least) {
        throw new RuntimeException("$part has $length bytes, and needs at least $least");
    }
    if ($length > $most) {
        throw new RuntimeException("$part claims $length bytes, and only $most are there");
    }
}

function listPackets(Buffer $bytes): void
{
    $decoder = new Decoder();
    for ($offset = 0; $offset < count($bytes); $offset += count($packet)) {
        try {
            $packet = $decoder->packetAt($bytes, $offset);
            echo $decoder->describe($packet), "\n";
        } catch (RuntimeException $error) {
            throw new RuntimeException("at offset $offset, {$error->getMessage()}", previous: $error);
        }
    }
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 1 || str_starts_with($arguments[0], '-')) {
        return usage('ipv4-tcp.php FILE');
    }
    return run($arguments[0], static fn () => listPackets(Buffer::wrap(readInput($arguments[0]))));
}

exit(main(array_slice($argv ?? [], 1)));
