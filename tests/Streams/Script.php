<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Packed\Endian;
use Packed\Tests\Support\ScalarType;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** A seeded run of values of every kind, with its bytes worked out in plain PHP. */
final class Script
{
    public string $bytes = '';
    /** Each is a method, its value, and the arguments that reading and writing share. */
    public array $steps = [];
    private Randomizer $random;

    public function __construct(int $seed, private Endian $endian)
    {
        $this->random = new Randomizer(new Mt19937($seed));
        $parts = [];
        foreach (ScalarType::all() as [$type]) {
            $parts[] = fn () => $this->addNumber($type, []);
            $parts[] = fn () => $this->addNumber($type, [Endian::cases()[$this->random->getInt(0, 1)]]);
        }
        foreach (range(1, 8) as $width) {
            $parts[] = fn () => $this->addIntegers($width);
            $parts[] = $this->addVarints(...);
            $parts[] = $this->addBits(...);
        }
        $parts[] = fn () => $this->add('until', "a\rb\r", ["\r\n"], "a\rb\r\r\n");
        foreach ($this->random->shuffleArray($parts) as $part) {
            $part();
        }
    }

    public static function varuint(int $value): string
    {
        $rest = ($value >> 7) & (PHP_INT_MAX >> 6);
        return $rest === 0 ? chr($value) : chr($value & 127 | 128) . self::varuint($rest);
    }

    public static function zigzag(int $value): string
    {
        return self::varuint($value < 0 ? ~($value << 1) : $value << 1);
    }

    public static function sleb128(int $value): string
    {
        $isLast = $value >> 7 === ($value & 64 ? -1 : 0);
        return $isLast ? chr($value & 127) : chr($value & 127 | 128) . self::sleb128($value >> 7);
    }

    private function add(string $method, mixed $value, array $arguments, string $bytes): void
    {
        $this->steps[] = [$method, $value, $arguments];
        $this->bytes .= $bytes;
    }

    private function signed(int $bitCount): int
    {
        return $this->random->getInt(PHP_INT_MIN, PHP_INT_MAX) >> (64 - $bitCount);
    }

    private function unsigned(int $bitCount): int
    {
        return $this->signed(64) & ~(-1 << $bitCount);
    }

    private function addNumber(ScalarType $type, array $override): void
    {
        $value = $this->random->shuffleArray($type->samples())[0];
        $this->add($type->name, $value, $override, $type->pack([$value], $override[0] ?? $this->endian));
    }

    private function addIntegers(int $width): void
    {
        foreach (['int' => $this->signed(8 * $width), 'uint' => $this->unsigned(8 * $width)] as $method => $value) {
            $isBig = $this->endian === Endian::Big;
            $bytes = $isBig ? substr(pack('J', $value), -$width) : substr(pack('P', $value), 0, $width);
            $this->add($method, $value, [$width], $bytes);
        }
    }

    private function addVarints(): void
    {
        foreach (['varuint', 'zigzag', 'sleb128'] as $method) {
            $value = $this->signed($this->random->getInt(1, 64));
            $this->add($method, $value, [], self::$method($value));
        }
    }

    private function addBits(): void
    {
        $inOrder = fn (string $digits) => $this->endian === Endian::Big ? $digits : strrev($digits);
        $digits = '';
        for ($i = 0; $i < 3; $i++) {
            $count = $this->random->getInt(0, 64);
            $value = $this->unsigned($count);
            $digits .= $inOrder(substr(sprintf('%064b', $value), 64 - $count));
            $this->add('bits', $value, [$count], '');
        }
        foreach (str_split($digits, 8) as $byte) {
            $this->bytes .= chr(bindec($inOrder(str_pad($byte, 8, '0'))));
        }
        $this->add('align', null, [], '');
    }
}
