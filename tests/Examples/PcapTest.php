<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Random\Engine\Mt19937;
use Random\Randomizer;

/** @group children */
final class PcapTest extends ExampleTestCase
{
    /**
     * @testWith ["V", false, false]
     *           ["N", false, true]
     *           ["V", true, true]
     *           ["N", true, false]
     */
    public function testItAgreesWithTcpdump(string $word, bool $nanoseconds, bool $gzipped): void
    {
        $random = new Randomizer(new Mt19937(ord($word) + $nanoseconds));
        $capture = self::header($word, $nanoseconds);
        for ($i = 0; $i < 1000; $i++) {
            $packet = self::packet($random);
            $kept = substr($packet, 0, [30, 128, 2000, 2000][$random->getInt(0, 3)]);
            $ticks = $random->getInt(0, $nanoseconds ? 999_999_999 : 999_999);
            $capture .= pack("$word*", 1_700_000_000 + $i, $ticks, strlen($kept), strlen($packet)) . $kept;
        }
        $this->file('plain', $capture);

        $result = self::example('pcap', $this->file('input', $gzipped ? gzencode($capture) : $capture));

        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        $this->assertSame($this->summaryByTcpdump(), preg_replace('/ +/', ' ', $result->stdout));
    }

    public function testAnEmptyCaptureHasNoTimes(): void
    {
        $this->assertOutcome(0, "0 packets, 0 bytes\n", '', self::example('pcap', $this->file('in', self::header())));
    }

    public function testABadFileIsExplained(): void
    {
        $this->assertRefuses('pcap', [
            'not a pcap file' => substr(self::header(), 0, 23),
            'a pcapng file; %s' => str_pad("\n\r\r\n", 28),
            'the link type is 113, %s' => substr_replace(self::header(), "\x71", 20, 1),
            'the file ends within the packet at offset 24' => self::header() . pack('V*', 0, 0, 60, 60, 0),
            '%s4294967295%s' => self::header() . pack('V*', 0, 0, -1, 60),
        ]);
    }

    private function summaryByTcpdump(): string
    {
        $lines = $this->shell('tcpdump -r - -nn -e -q -tt --time-stamp-precision=nano <plain 2>log');
        $times = $sizes = [];
        foreach (explode("\n", trim($lines)) as $line) {
            $this->assertSame(1, preg_match('/^(\S+) .*?length (\d+): (.*)/', $line, $packet), $line);
            // After an extension header, tcpdump gives the ports apart from the addresses.
            $hasPort = preg_match('/> (?:\S+\.)?(\d+): (tcp|UDP)/', $packet[3], $port);
            $times[] = $packet[1];
            $sizes[$hasPort ? strtolower($port[2]) . "/$port[1]" : 'other'][] = (int) $packet[2];
        }
        $this->assertCount(7, $sizes);
        $bytes = array_map('array_sum', $sizes);
        arsort($bytes);
        $text = sprintf("1000 packets, %d bytes, from %s to %s\n", array_sum($bytes), $times[0], $times[999]);
        foreach ($bytes as $label => $total) {
            $text .= sprintf("%s %d packets %d bytes\n", $label, count($sizes[$label]), $total);
        }
        return $text;
    }

    private static function header(string $word = 'V', bool $nanoseconds = false): string
    {
        $half = strtolower($word);
        return pack("$word{$half}2{$word}4", $nanoseconds ? 0xa1b23c4d : 0xa1b2c3d4, 2, 4, 0, 0, 65535, 1);
    }

    private static function packet(Randomizer $random): string
    {
        $pick = static fn (...$choices) => $choices[$random->getInt(0, count($choices) - 1)];
        $data = str_repeat('x', $random->getInt(1, 1200));
        $protocol = $pick(6, 17, 6, 17, 253);
        $body = pack('nn', $random->getInt(40000, 50000), $pick(22, 443, 65535)) . ($protocol === 6
            ? pack('NNnnN', 1, 1, 0x5010, 512, 0)
            : pack('nn', 8 + strlen($data), 0)) . $data;
        $fragment = $pick(0, 0, 0, 100);

        $options = $pick('', "\1\1\1\1");
        $length = 20 + strlen($options);
        $ipv4 = pack('nCxnnnCCn', 0x0800, 0x40 | $length >> 2, $length + strlen($body), 1, $fragment, 64, $protocol, 0)
            . inet_pton('192.0.2.1') . inet_pton('192.0.2.2') . $options;

        [$next, $extension] = $pick(
            [$protocol, ''],
            [60, pack('C4x12', $protocol, 1, 1, 12)],
            [44, pack('CxnN', $protocol, $fragment << 3, 1)],
        );
        $ipv6 = pack('nNnCC', 0x86dd, 6 << 28, strlen($extension . $body), $next, 64)
            . inet_pton('2001:db8::1') . inet_pton('2001:db8::2') . $extension;

        return str_repeat("\2", 12) . $pick('', '', pack('nn', 0x8100, 7)) . $pick($ipv4, $ipv6) . $body;
    }
}
