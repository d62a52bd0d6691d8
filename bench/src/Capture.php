<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A seeded, little-endian pcap file of Ethernet frames: mostly TCP and UDP, with some ICMP, ARP and IP options. */
final class Capture
{
    private const SNAP_LENGTH = 96;
    private const PORTS = [22, 53, 80, 123, 443, 443, 443, 3306, 5432, 6379, 8080];
    /** TCP, UDP and ICMP. */
    private const PROTOCOLS = [6, 6, 6, 6, 6, 6, 6, 6, 6, 17, 17, 17, 1];

    public static function bytes(int $packets): string
    {
        $parts = [pack('VvvVVVV', 0xa1b2c3d4, 2, 4, 0, 0, self::SNAP_LENGTH, 1)];
        foreach (Integers::values($packets) as $time => $random) {
            $length = 60 + ($random % 3 === 0 ? $random % 1451 : $random % 37);
            $captured = min($length, self::SNAP_LENGTH);
            $parts[] = pack("VVVVa$captured", $time, 0, $captured, $length, self::headers($random, $length));
        }
        return implode($parts);
    }

    /** Up to the ports; what no case reads is zero. */
    private static function headers(int $random, int $length): string
    {
        if ($random % 47 === 0) {
            return pack('x12n', 0x0806);
        }
        $words = $random % 31 === 0 ? 6 : 5;
        $protocol = self::PROTOCOLS[$random % count(self::PROTOCOLS)];
        $ip = pack('Cxnx4CC', 0x40 | $words, $length - 14, 64, $protocol);
        $ports = pack('nn', 32768 + $random % 28000, self::PORTS[$random % count(self::PORTS)]);
        return pack('x12n', 0x0800) . str_pad($ip, 4 * $words, "\0") . $ports;
    }
}
