<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

final class Ipv4TcpTest extends ExampleTestCase
{
    public function testItReadsWhatACProgramWrote(): void
    {
        $expected = $this->shell('gcc -o writer ' . escapeshellarg(__DIR__ . '/packets.c') . ' && ./writer packets');
        $result = self::example('ipv4-tcp', "$this->folder/packets");

        $this->assertSame(202, substr_count($expected, "\n"));
        $this->assertSame([$expected, '', 0], [$result->stdout, $result->stderr, $result->exitCode]);
    }

    public function testABadPacketIsExplained(): void
    {
        $packet = static fn (int $first = 0x45, int $length = 40, int $words = 5) =>
            pack('Cxnx5Cx22Cx7', $first, $length, 6, $words << 4);

        $this->assertRefuses('ipv4-tcp', [
            'at offset 40, the rest of the file has 1 bytes, and needs at least 20' => $packet() . 'E',
            'at offset 0, the IP version is 6, not 4' => $packet(first: 0x65),
            'at offset 0, the packet has 0 bytes, and needs at least 20' => $packet(length: 0),
            'at offset 0, the packet claims 41 bytes, and only 40 are there' => $packet(length: 41),
            'at offset 0, the IP header has 16 bytes, and needs at least 20' => $packet(first: 0x44),
            'at offset 0, the TCP segment has 16 bytes, and needs at least 20' => $packet(first: 0x46),
            'at offset 0, the TCP header claims 24 bytes, and only 20 are there' => $packet(words: 6),
        ]);
    }
}
