<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

use Packed\Target;
use Packed\Tests\Support\Dice;

/** Makes random records out of what differs between targets. Generator covers the rest of the language. */
final class TargetGenerator
{
    /** Each with the bits that it has on every target. */
    private const INTEGERS = [
        'char' => 8, 'signed char' => 8, 'unsigned char' => 8, '_Bool' => 1, 'short' => 16, 'unsigned short' => 16,
        'int' => 32, 'unsigned' => 32, 'long' => 32, 'unsigned long' => 32, 'long long' => 64,
        'unsigned long long' => 64,
    ];
    private const COUNTS = [
        '1', '2', '3', '5', 'sizeof(long)', 'sizeof(void *)', '_Alignof(double)', '_Alignof(long long[2])',
        '1 + (-1L < 0u)', "2 + ('\\xff' < 0)", '1 + ((char) 200 > 0)', '1 + (0xffffffffL + 1 == 0)',
    ];
    private const MAX_DEPTH = 2;

    private int $serial = 0;
    /** The file-scope declarations of the current sample, and the records among them. */
    private string $source = '';
    private array $records = [];

    public function __construct(private readonly Dice $dice, private readonly Target $target)
    {
    }

    /**
     * Source, and the C names of its records. All its names differ from those of every other sample.
     *
     * @return array{string, list<string>}
     */
    public function sample(): array
    {
        [$this->source, $this->records] = ['', []];
        for ($left = $this->dice->between(1, 3); $left > 0; $left--) {
            [$keyword, $tag, $declspec] = [$this->keyword(), $this->name('R'), $this->declspec(8)];
            $body = $this->body(0, mayBeOpen: $left === 1 && $keyword === 'struct', mayAlign: $declspec === '');
            $head = $this->dice->pick(["$declspec$keyword $tag", "$keyword $declspec$tag"]);
            $limit = $this->dice->chance(35) ? 1 << $this->dice->between(0, 4) : '';
            $this->source .= "#pragma pack($limit)\n$head $body;\n#pragma pack()\n";
            $this->records[] = "$keyword $tag";
        }
        return [$this->source, $this->records];
    }

    private function keyword(): string
    {
        return $this->dice->chance(20) ? 'union' : 'struct';
    }

    private function body(int $depth, bool $mayBeOpen = false, bool $mayAlign = true): string
    {
        $members = '';
        $bitFieldPercent = $this->dice->pick([0, 30, 80]);
        for ($left = $this->dice->between(1, $depth === 0 ? 7 : 3); $left > 0; $left--) {
            $members .= $this->dice->chance($bitFieldPercent) ? $this->bitFields() : $this->member($depth);
        }
        if ($mayBeOpen && $this->dice->chance(10)) {
            $members .= "char {$this->name('m')}; {$this->scalar()} {$this->name('m')}[]; ";
        }
        return "{ $members} {$this->attributes(10, $mayAlign ? 10 : 0)}";
    }

    private function member(int $depth): string
    {
        $mayNest = $depth < self::MAX_DEPTH;
        if ($mayNest && $this->dice->chance(8)) {
            return "{$this->keyword()} {$this->body($depth + 1)}; ";
        }
        if ($this->dice->chance(6)) {
            return "{$this->realigned($this->scalar())} {$this->name('m')} {$this->attributes(5, 5)}; ";
        }
        $type = match (true) {
            $mayNest && $this->dice->chance(8) => "{$this->keyword()} {$this->body($depth + 1)}",
            $this->records !== [] && $this->dice->chance(3) => $this->realigned($this->dice->pick($this->records)),
            $this->records !== [] && $this->dice->chance(30) => $this->dice->pick($this->records),
            default => $this->scalar(),
        };
        // A realigned type may not fill its alignment, as an array's element must.
        $count = $type[0] !== 'A' && $this->dice->chance(25) ? "[{$this->dice->mostly(self::COUNTS, ['0'], 5)}]" : '';
        // Before a definition, a __declspec would be one more alignment of that record.
        $prefix = $this->dice->chance(2) ? '_Alignas(32) ' : $this->declspec(str_contains($type, '{') ? 0 : 4);
        return "$prefix$type {$this->name('m')}$count {$this->attributes(5, 5)}; ";
    }

    private function scalar(): string
    {
        return $this->dice->chance(5)
            ? $this->enum()
            : $this->dice->mostly(array_keys(self::INTEGERS), ['float', 'double', 'double', 'void *'], 35);
    }

    private function enum(): string
    {
        $values = ['1 << 30', '-(1 << 30)', ...($this->isWindows() ? [] : ['1u << 31', '1LL << 40'])];
        $name = "enum {$this->name('E')}";
        $this->source .= "$name { {$this->name('K')} = {$this->dice->pick($values)} };\n";
        return $name;
    }

    private function realigned(string $type): string
    {
        $name = $this->name('A');
        $alignment = 1 << $this->dice->between($this->isWindows() ? 2 : 0, 5);
        $this->source .= "typedef $type $name __attribute__((aligned($alignment)));\n";
        return $name;
    }

    /** A run of them, mostly of one type, so that units fill up and overflow. */
    private function bitFields(): string
    {
        $fields = '';
        $type = $this->dice->pick(array_keys(self::INTEGERS));
        for ($left = $this->dice->between(1, 3); $left > 0; $left--) {
            $type = $this->dice->mostly([$type], array_keys(self::INTEGERS), 30);
            $bits = self::INTEGERS[$type];
            $width = min($bits, $this->dice->mostly([$this->dice->between(1, $bits)], [1, 2, 8, 16, 32, 64], 50));
            $declarator = $this->dice->mostly(["{$this->name('m')} : $width"], [": $width", ': 0'], 25);
            $spelling = $bits === 32 && $this->dice->chance(10) ? $this->enum() : $type;
            $fields .= "$spelling $declarator {$this->attributes(5, 0)}; ";
        }
        return $fields;
    }

    private function attributes(int $packedPercent, int $alignedPercent): string
    {
        $alignment = $this->dice->chance(10) ? '' : '(' . (1 << $this->dice->between(0, 5)) . ')';
        return ($this->dice->chance($packedPercent) ? '__attribute__((packed))' : '')
            . ($this->dice->chance($alignedPercent) ? "__attribute__((aligned$alignment))" : '');
    }

    private function declspec(int $percent): string
    {
        $alignment = 1 << $this->dice->between(0, 5);
        return $this->isWindows() && $this->dice->chance($percent) ? "__declspec(align($alignment)) " : '';
    }

    private function isWindows(): bool
    {
        return str_starts_with($this->target->name, 'Windows');
    }

    private function name(string $prefix): string
    {
        return $prefix . $this->serial++;
    }
}
