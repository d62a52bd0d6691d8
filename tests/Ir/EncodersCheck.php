<?php

declare(strict_types=1);

namespace Packed\Tests\Ir;

use PHPUnit\Framework\TestCase;

/**
 * A row in encodings/ is a line for the driver's encode command, "=>", and what objdump must make of the code.
 * {a}, {b} and {c} are different integer registers, with a suffix for a part of one, and {f}, {g} and {h} are
 * float registers, or with the suffix v vectors. Each of them takes every register in turn.
 */
final class EncodersCheck extends TestCase
{
    private const TURNS = 32;

    public function testX86(): void
    {
        // RAX and RCX appear where a row names them, since some operations overwrite them.
        $integers = [
            2 => ['rdx', 'edx', 'dx', 'dl'],
            3 => ['rbx', 'ebx', 'bx', 'bl'],
            5 => ['rbp', 'ebp', 'bp', 'bpl'],
            6 => ['rsi', 'esi', 'si', 'sil'],
            7 => ['rdi', 'edi', 'di', 'dil'],
        ];
        foreach (range(8, 15) as $number) {
            $integers[$number] = ["r$number", "r{$number}d", "r{$number}w", "r{$number}b"];
        }
        $floats = array_map(fn (int $number) => ["xmm$number", "xmm$number", "ymm$number"], range(0, 13));

        foreach (['x86-64', 'x86-64-bmi2'] as $target) {
            self::check($target, ['x86_64-linux-gnu-objdump', '-mi386:x86-64', '-Mintel'], $integers, $floats);
        }
    }

    public function testAarch64(): void
    {
        $integers = array_map(fn (int $number) => ["x$number", "w$number"], range(0, 28));
        unset($integers[15], $integers[18]);
        $floats = array_map(fn (int $n) => ["d$n", "s$n", "v$n", "q$n", "h$n"], range(0, 29));

        self::check('aarch64', ['aarch64-linux-gnu-objdump', '-maarch64'], $integers, $floats);
    }

    private static function check(string $target, array $objdump, array $integers, array $floats): void
    {
        $requests = $expected = [];
        foreach (file(__DIR__ . "/encodings/$target.txt", FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES) as $row) {
            [$request, $listing] = array_map(trim(...), explode('=>', $row));
            for ($turn = 0; $turn < (str_contains($row, '{') ? self::TURNS : 1); $turn++) {
                [$numbers, $names] = self::registers($turn, $integers, $floats);
                $requests[] = strtr($request, $numbers);
                $expected[] = end($requests) . ' => ' . strtr($listing, $names);
            }
        }
        $encoded = Tool::driver(['encode', $target], implode("\n", $requests) . "\n");
        self::assertSame('', trim($encoded, "0..9a..f\n"));

        $listings = self::disassemble($objdump, array_map(hex2bin(...), explode("\n", substr($encoded, 0, -1))));
        $actual = array_map(fn (string $request, string $listing) => "$request => $listing", $requests, $listings);
        self::assertSame(array_diff_assoc($expected, $actual), array_diff_assoc($actual, $expected));
    }

    /** What the placeholders stand for in one turn: as numbers for the driver, and as objdump's names. */
    private static function registers(int $turn, array $integers, array $floats): array
    {
        $numbers = $names = [];
        foreach ([[['a', 'b', 'c'], $integers, 0], [['f', 'g', 'h'], $floats, 32]] as [$letters, $set, $first]) {
            foreach ($letters as $place => $letter) {
                $number = array_keys($set)[($turn + $place * (1 + $turn % 5)) % count($set)];
                $numbers["{{$letter}}"] = $first + $number;
                foreach ($set[$number] as $part => $name) {
                    $suffixes = $first === 0 ? ['', '32', '16', '8'] : ['', '32', 'v', 'q', '16'];
                    $names['{' . $letter . $suffixes[$part] . '}'] = $name;
                }
            }
        }

        return [$numbers, $names];
    }

    /** One line for each piece of code, with the destinations of jumps counted from its start. */
    private static function disassemble(array $objdump, array $pieces): array
    {
        $command = [...$objdump, '-Dz', '-bbinary', '--no-show-raw-insn', '/dev/stdin'];
        preg_match_all('~^ *(\w+):\t(.*?)\s*(?://.*|# 0x.*)?$~m', Tool::run($command, implode($pieces)), $lines);
        $instructions = array_combine(array_map(hexdec(...), $lines[1]), $lines[2]);
        $listings = [];
        $start = 0;
        foreach ($pieces as $piece) {
            $own = [];
            for ($offset = 0; $offset < strlen($piece); $offset++) {
                if (isset($instructions[$start + $offset])) {
                    $own[] = self::normalise($instructions[$start + $offset], $start);
                }
            }
            $listings[] = implode('; ', $own);
            $start += strlen($piece);
        }

        return $listings;
    }

    private static function normalise(string $instruction, int $start): string
    {
        // x86 has no form without an offset for RBP and R13, and an empty REX byte changes nothing.
        $text = preg_replace(['/\s+/', '/\+0x0]/', '/^rex | PTR/'], [' ', ']', ''], $instruction);
        if (preg_match('/^(j\w+|b|b\.\w+|adr x17,) 0x(\w+)$/', $text, $jump)) {
            $destination = unpack('J', hex2bin(str_pad($jump[2], 16, '0', STR_PAD_LEFT)))[1];

            return "$jump[1] " . ($destination - $start);
        }

        return $text;
    }
}
