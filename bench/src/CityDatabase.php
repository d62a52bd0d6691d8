<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A seeded file in MaxMind's format: 4,000 networks in 500 cities, with keys and places shared behind pointers. */
final class CityDatabase
{
    public readonly string $bytes;
    /** @var list<string> one in every 40th network */
    public readonly array $addresses;

    private string $data = '';
    /** @var array<string, int> where each shared value is, by its serialized form */
    private array $shared = [];
    /** @var array<int, array<int, ?int>> each branch is a node, -1 minus an offset in the data, or empty */
    private array $nodes = [[null, null]];

    public function __construct()
    {
        mt_srand(6);
        $offsets = array_map($this->addCity(...), range(0, 499));
        $addresses = [];
        for ($i = 0; $i < 4000; $i++) {
            $network = mt_rand(1 << 16, 0xdfffff) << 8;
            $this->addNetwork($network, $offsets[mt_rand(0, 499)]);
            if ($i % 40 === 0) {
                $addresses[] = (string) long2ip($network + mt_rand(1, 254));
            }
        }
        $this->addresses = $addresses;
        $this->bytes = $this->tree() . str_repeat("\0", 16) . $this->data . $this->metadata();
    }

    private function addCity(int $id): int
    {
        $bytes = $this->encode([
            'city' => self::place('City', $id),
            'continent' => self::place('Continent', $id % 6),
            'country' => self::place('Country', $id % 50),
            'location' => [
                'accuracy_radius' => mt_rand(1, 1000),
                'latitude' => mt_rand(-9000, 9000) / 100 + .001,
                'longitude' => mt_rand(-18000, 18000) / 100 + .001,
                'time_zone' => 'Europe/Zone' . $id % 20,
            ],
        ]);
        return $this->append($bytes);
    }

    /** @return array<string, mixed> */
    private static function place(string $name, int $id): array
    {
        $names = ['de' => "$name-de$id", 'en' => "$name$id", 'fr' => "$name-fr$id", 'ja' => "$name-ja$id"];
        return ['geoname_id' => 100000 + $id, 'iso_code' => "C$id", 'names' => $names];
    }

    private function append(string $bytes): int
    {
        $this->data .= $bytes;
        return strlen($this->data) - strlen($bytes);
    }

    private function encode(mixed $value): string
    {
        if (is_string($value) || is_float($value)) {
            return is_float($value) ? pack('CE', 0x68, $value) : self::text($value);
        }
        if (is_int($value)) {
            $digits = ltrim(pack('N', $value), "\0");
            return pack('C', 0xc0 | strlen($digits)) . $digits;
        }
        $map = pack('C', 0xe0 | count($value));
        foreach ($value as $key => $item) {
            $isShared = is_string($item) || isset($item['names']);
            $map .= $this->share($key) . ($isShared ? $this->share($item) : $this->encode($item));
        }
        return $map;
    }

    private function share(mixed $value): string
    {
        $offset = $this->shared[serialize($value)] ??= $this->append($this->encode($value));
        return $offset < 2048 ? pack('n', 0x2000 | $offset) : substr(pack('N', 0x280000 | $offset - 2048), 1);
    }

    private function addNetwork(int $network, int $offset): void
    {
        for ($node = 0, $bit = 31; $bit > 8; $bit--) {
            $node = $this->nodes[$node][$network >> $bit & 1] ??= array_push($this->nodes, [null, null]) - 1;
        }
        $this->nodes[$node][$network >> 8 & 1] = -1 - $offset;
    }

    /** Two records of 28 bits for each node. */
    private function tree(): string
    {
        $count = count($this->nodes);
        $record = static fn (?int $to) => $to === null ? $count : ($to < 0 ? $count + 15 - $to : $to);
        $tree = '';
        foreach ($this->nodes as $branches) {
            [$left, $right] = array_map($record, $branches);
            $tree .= substr(pack('N', $left), 1) . pack('N', $left >> 24 << 28 | $right);
        }
        return $tree;
    }

    private function metadata(): string
    {
        $entries = [
            'binary_format_major_version' => "\xa1\x02",
            'binary_format_minor_version' => "\xa0",
            'build_epoch' => "\x04\x02" . pack('N', 1700000000),
            'database_type' => self::text('Test-City'),
            'description' => "\xe1" . self::text('en') . self::text('Test'),
            'ip_version' => "\xa1\x04",
            'languages' => "\x01\x04" . self::text('en'),
            'node_count' => "\xc4" . pack('N', count($this->nodes)),
            'record_size' => "\xa1\x1c",
        ];
        $entry = static fn (string $key, string $value) => self::text($key) . $value;
        return "\xab\xcd\xefMaxMind.com\xe9" . implode(array_map($entry, array_keys($entries), $entries));
    }

    private static function text(string $text): string
    {
        return pack('C', 0x40 | strlen($text)) . $text;
    }
}
