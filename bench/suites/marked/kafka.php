<?php

// Reads Kafka's record batches, version 2.

declare(strict_types=1);

namespace Packed\Bench\Marked;

use Packed\Compile;
use Packed\Endian;
use Packed\Layout;
use Packed\Reader;
use RuntimeException;

/** @return list<array{int, int, ?string, ?string, array<?string>}> */
#[Compile]
function plain_kafka(string $s, bool $checkCrc): array
{
    $out = [];
    for ($p = 0, $n = strlen($s); $p + 61 <= $n; $p = $end) {
        $h = unpack('Jbase/Nlen/x4/Cmagic/Ncrc/nattr/x4/Jts/x22/Ncount', $s, $p);
        $end = $p + 12 + $h['len'];
        if ($end > $n) {
            break;
        }
        if ($checkCrc && hexdec(hash('crc32c', substr($s, $p + 21, $end - $p - 21))) !== $h['crc']) {
            throw new RuntimeException('CRC');
        }
        $p += 61;
        $base = $h['base'];
        $ts0 = $h['ts'];
        for ($i = $h['count']; $i > 0; $i--) {
            while (ord($s[$p++]) >= 0x80);
            $p++;
            $v = 0;
            $sh = 0;
            do {
                $b = ord($s[$p++]);
                $v |= ($b & 0x7f) << $sh;
                $sh += 7;
            } while ($b >= 0x80);
            $ts = $ts0 + (($v >> 1) ^ -($v & 1));
            $v = 0;
            $sh = 0;
            do {
                $b = ord($s[$p++]);
                $v |= ($b & 0x7f) << $sh;
                $sh += 7;
            } while ($b >= 0x80);
            $offset = $base + ($v >> 1);
            $v = 0;
            $sh = 0;
            do {
                $b = ord($s[$p++]);
                $v |= ($b & 0x7f) << $sh;
                $sh += 7;
            } while ($b >= 0x80);
            if ($v & 1) {
                $key = null;
            } else {
                $key = substr($s, $p, $v >> 1);
                $p += $v >> 1;
            }
            $v = 0;
            $sh = 0;
            do {
                $b = ord($s[$p++]);
                $v |= ($b & 0x7f) << $sh;
                $sh += 7;
            } while ($b >= 0x80);
            if ($v & 1) {
                $value = null;
            } else {
                $value = substr($s, $p, $v >> 1);
                $p += $v >> 1;
            }
            $v = 0;
            $sh = 0;
            do {
                $b = ord($s[$p++]);
                $v |= ($b & 0x7f) << $sh;
                $sh += 7;
            } while ($b >= 0x80);
            $headers = [];
            for ($k = $v >> 1; $k > 0; $k--) {
                $v = 0;
                $sh = 0;
                do {
                    $b = ord($s[$p++]);
                    $v |= ($b & 0x7f) << $sh;
                    $sh += 7;
                } while ($b >= 0x80);
                $name = substr($s, $p, $v >> 1);
                $p += $v >> 1;
                $v = 0;
                $sh = 0;
                do {
                    $b = ord($s[$p++]);
                    $v |= ($b & 0x7f) << $sh;
                    $sh += 7;
                } while ($b >= 0x80);
                if ($v & 1) {
                    $headers[$name] = null;
                } else {
                    $headers[$name] = substr($s, $p, $v >> 1);
                    $p += $v >> 1;
                }
            }
            $out[] = [$offset, $ts, $key, $value, $headers];
        }
    }
    return $out;
}

/** @return list<array{int, int, ?string, ?string, array<?string>}> */
#[Compile]
function packed_kafka(string $s, bool $checkCrc): array
{
    $layout = Layout::parse('struct __attribute__((packed)) Batch {
        int64_t base; int32_t len, epoch; int8_t magic; uint32_t crc; int16_t attr; int32_t lastDelta;
        int64_t ts, maxTs, producer; int16_t producerEpoch; int32_t sequence, count; };', Endian::Big);
    $out = [];
    $log = new Reader($s, Endian::Big);
    while ($r = $log->frame(4, 1 << 24, prefixOffset: 8)) {
        $r->seek(21);
        $crc = $checkCrc ? hexdec(hash('crc32c', $r->peek($r->remaining()))) : null;
        $r->seek(0);
        $h = $r->struct($layout);
        if ($checkCrc && $crc !== $h->crc) {
            throw new RuntimeException('CRC');
        }
        $base = $h->base;
        $ts0 = $h->ts;
        for ($i = $h->count; $i > 0; $i--) {
            $r->zigzag();
            $r->skip(1);
            $ts = $ts0 + $r->zigzag();
            $offset = $base + $r->zigzag();
            $key = ($n = $r->zigzag()) < 0 ? null : $r->bytes($n);
            $value = ($n = $r->zigzag()) < 0 ? null : $r->bytes($n);
            $headers = [];
            for ($k = $r->zigzag(); $k > 0; $k--) {
                $name = $r->bytes($r->zigzag());
                $headers[$name] = ($n = $r->zigzag()) < 0 ? null : $r->bytes($n);
            }
            $out[] = [$offset, $ts, $key, $value, $headers];
        }
    }
    return $out;
}
