<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

use Packed\Tests\Support\Dice;

/** Makes formats for pack() and unpack(). */
final class Formats
{
    private const PLAIN_WIDTHS = [
        'c' => 1, 'C' => 1, 's' => 2, 'S' => 2, 'n' => 2, 'v' => 2, 'i' => 4, 'I' => 4, 'l' => 4, 'L' => 4, 'N' => 4,
        'V' => 4, 'q' => 8, 'Q' => 8, 'J' => 8, 'P' => 8, 'f' => 4, 'g' => 4, 'G' => 4, 'd' => 8, 'e' => 8, 'E' => 8,
    ];

    /** Since PHP 8.6. */
    private const MODIFIED_WIDTHS = [
        's<' => 2, 's>' => 2, 'S<' => 2, 'S>' => 2, 'l<' => 4, 'l>' => 4, 'L<' => 4, 'L>' => 4, 'q<' => 8, 'q>' => 8,
        'Q<' => 8, 'Q>' => 8, 'f<' => 4, 'f>' => 4, 'd<' => 8, 'd>' => 8,
    ];

    private const WIDTHS = self::PLAIN_WIDTHS + (PHP_VERSION_ID >= 80600 ? self::MODIFIED_WIDTHS : []);

    private const ODD_FOR_UNPACK = [
        '', '/', 'N/', '/N', 'N//n', 'y', 'N/y', 'nn', 'N/n', 'C3/n2', 'n2/C3', 'N0', 'N01', 'N1', 'N0a/Cb', 'a0', 'x',
        'x*', 'x0', 'x99', 'N*/C', 'a*/C', 'C*/a*', 'N**', 'N*1', 'N2*', 'C-1', 'C-0', 'C2-', 'C*-', 'C1 ', ' N', 'N<',
        'V>a', 'Ca1/C2a', 'C2a/Ca1', 'C12a/C2a1', 'Ca/Nb/na', 'Ca/X/Cb', 'X', '@2/C', 'C/@0/n', 'H4', 'h*', 'Z', 'Z0',
        'a4/a2', 'A*', 'Z*', 'N2147483647', 'N2147483648', 'a2147483647', 'C4294967297', 'x2147483647/C', "N\0",
        "Ca\0b", "\0", "C\xff", 'C-9223372036854775808', 'Ca/C', 'C/Ca', 'C-5/C', 'x4/N*', 'x2name/C',
        ...PHP_VERSION_ID >= 80600 ? ['s>', 'l<a', 's2>', 's><', 'i>', 'C<', 'a>', 'x<'] : [],
    ];

    private const ODD_FOR_PACK = [
        '', 'y', 'Ny', 'N/n', 'N n', 'N0', 'N01', 'N**', 'N*N', 'N*a*', 'a0', 'Z0', 'Z1', 'x*', 'x0', 'X', 'NX2', '@6',
        'N@2', 'H*', 'h3', 'H', 'N<', 'V>', "N\0", 'N2147483647', 'N3', 'xN', 'a*a*',
        ...PHP_VERSION_ID >= 80600 ? ['s>', 's1>', 's><', 'i>', 'C<'] : [],
    ];

    private const NAMES = ['i', 'id', 'len', 'a', 'b', 'a1', 'a2', 'x y', '-7', '_', 'N'];

    public function __construct(private readonly Dice $dice)
    {
    }

    /** A format for unpack(), of the given number of items unless it is an odd one. */
    public function forUnpack(int $items): Format
    {
        if ($this->dice->chance(8)) {
            return new Format($this->dice->pick(self::ODD_FOR_UNPACK));
        }
        [$parts, $size, $keys] = [[], 0, []];
        for ($i = 0; $i < $items; $i++) {
            $item = $this->item($this->dice->chance($items > 1 ? 85 : 30) ? $this->name() : '');
            $parts[] = $item->text;
            $size += $item->size;
            array_push($keys, ...$item->keys);
        }
        return new Format(implode('/', $parts), $size, $keys ?: [1]);
    }

    /** A format for unpack() that gives several numbers under the keys 1, 2 and so on. */
    public function repeated(): Format
    {
        [$code, $count] = [$this->numberCode(), $this->dice->mostly([2, 2, 3, 4], [8, 9, 17, 1024])];
        $text = $code . ($this->dice->chance(35) ? '*' : $count);
        return new Format($text, $count * self::WIDTHS[$code], range(1, min($count, 4)));
    }

    public function forPack(): Format
    {
        if ($this->dice->chance(10)) {
            return new Format($this->dice->pick(self::ODD_FOR_PACK), takesText: [false]);
        }
        [$text, $takesText] = ['', []];
        for ($items = $this->dice->pick([1, 1, 1, 2, 3, 5]); $items > 0; $items--) {
            $code = $this->dice->chance(20) ? $this->dice->pick(['a', 'A', 'Z', 'x']) : $this->numberCode();
            $count = $this->dice->mostly([''], ['1', '2', '3', $items === 1 ? '*' : '4'], 30);
            $text .= $code . $count;
            $isText = !isset(self::WIDTHS[$code]);
            $arguments = $isText ? (int) ($code !== 'x') : ($count === '*' ? 3 : max(1, (int) $count));
            array_push($takesText, ...array_fill(0, $arguments, $isText));
        }
        return new Format($text, takesText: $takesText);
    }

    public function numberCode(): string
    {
        return $this->dice->pick(array_keys(self::WIDTHS));
    }

    private function name(): string
    {
        // PHP cuts names at 200 bytes.
        return $this->dice->mostly(self::NAMES, [str_repeat('k', $this->dice->between(198, 202))], 2);
    }

    private function item(string $name): Format
    {
        if ($this->dice->chance(12)) {
            [$code, $length] = [$this->dice->pick(['a', 'A', 'Z', 'x']), $this->dice->pick(['', 1, 3, 8, '*'])];
            return new Format("$code$length$name", max(1, (int) $length), $code === 'x' ? [] : [$name ?: 1]);
        }
        [$code, $count] = [$this->numberCode(), $this->dice->mostly([''], [1, 2, 3, '*'])];
        $keys = (int) $count > 1 || $count === '*' ? ["{$name}1", "{$name}2"] : [$name ?: 1];
        $keys = array_keys(array_flip($keys));
        return new Format("$code$count$name", max(1, (int) $count) * self::WIDTHS[$code], $keys);
    }
}
