<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

use Packed\Endian;
use Random\Engine\Xoshiro256StarStar;
use Random\Randomizer;

/** Makes random C declarations. A new feature is one more arm in type(), member() or record(). */
final class Generator
{
    private const PACKED = ['__attribute__((packed))', '__attribute__((__packed__))', '__attribute((unused, packed))'];
    private const MAX_DEPTH = 3;
    private const MAX_LEAVES = 12;

    /** By width in bits; negative for a signed type. */
    private const INTEGERS = [
        -8 => ['signed char', 'int8_t', 'int_least8_t', 'int_fast8_t'],
        8 => ['unsigned char', 'uint8_t', 'uint_fast8_t'],
        -16 => ['short', 'short int', 'signed short int', 'int16_t', 'int_least16_t'],
        16 => ['unsigned short', 'unsigned short int', 'uint16_t'],
        -32 => ['int', 'signed', '__signed__ int', 'int32_t'],
        32 => ['unsigned', 'unsigned int', 'uint32_t', 'uint_least32_t'],
        -64 => ['long', 'long int', 'long long', 'signed long long int', 'int64_t', 'intptr_t', 'ptrdiff_t'],
        64 => ['unsigned long', 'unsigned long long int', 'uint64_t', 'size_t', 'uintmax_t'],
    ];

    /** Each has the value of %d only under C's rules for types and precedence. */
    private const SIZES = [
        '%d', '0x%xu', '0%oL', '(%d << 4) >> 2 * 2', '%d + (-1 < 0u)', '%d * (-1L < 0u)', '%d + -7 / 2 + 3',
        '%d + -7 %% 2 + 1', '0xffffffff + 1 + %d', '%d + (4294967295 + 1 == 0)', '1 ? %d : 1 / 0', '~-%d + 1',
        "'a' - 97 + %d", "'\\377' + 1 + %d", '%d | 1 & 2 ^ 0', '%d * (1 || 1 << 99)', '%d * !(0 && 1 / 0)',
        'sizeof(short[%d]) / _Alignof(short)', '(unsigned char) (256 + %d)', '%d + (char) 255 + (_Bool) 2',
    ];

    private readonly Randomizer $random;
    private int $serial = 0;
    /** The file-scope declarations of the current sample, and the types that they name. */
    private string $source = '';
    private array $named = [];
    /** Whether the current sample keeps to what libffi can express, and whether its records choose their order. */
    private bool $isPlain = false;
    private bool $mixesOrders = false;

    public function __construct(int $seed, private readonly Endian $endian, private readonly bool $hasFloat16)
    {
        $this->random = new Randomizer(new Xoshiro256StarStar($seed));
    }

    /** Its names differ from those of every other sample, so that all fit in one C file. */
    public function sample(): Sample
    {
        [$this->source, $this->named] = ['', []];
        $this->isPlain = $this->oneIn(10);
        $this->mixesOrders = $this->rarely(4);
        $pack = $this->rarely(5) ? '#pragma pack(' . (1 << $this->random->getInt(0, 4)) . ")\n" : '';
        $record = $this->oneIn(2) ? $this->taggedRecord(0) : $this->typedef($this->record(0));
        return new Sample("$pack$this->source\n#pragma pack()\n", $record, $this->isPlain);
    }

    private function type(int $depth): CType
    {
        return match ($this->random->getInt($depth < self::MAX_DEPTH ? 0 : 8, 18)) {
            0 => $this->record($depth + 1),
            1 => $this->taggedRecord($depth + 1),
            2, 3 => $this->typedef($this->type($depth + 1)),
            4, 5, 6 => $this->arrayOf($this->type($depth + 1)),
            7 => $this->pointerTo($this->type($depth + 1)),
            8 => $this->named === [] ? $this->integer() : $this->pick($this->named),
            9 => $this->char(),
            10 => $this->arrayOf($this->char()),
            11 => new CType($this->pick(['bool', '_Bool']), [new Leaf($this->oneIn(2))]),
            12, 13 => $this->float(),
            14 => $this->enum(),
            15 => $this->resized(),
            default => $this->integer(),
        };
    }

    private function integer(): CType
    {
        $width = $this->pick(array_keys(self::INTEGERS));
        $words = $this->random->shuffleArray(explode(' ', $this->pick(self::INTEGERS[$width])));
        return new CType(implode(' ', $words), [new Leaf($this->integerOf($width))]);
    }

    /** An integer whose mode overrides the width of its type, and keeps the sign. */
    private function resized(): CType
    {
        $modes = ['QI' => 8, 'byte' => 8, 'HI' => 16, '__SI__' => 32, 'DI' => 64, '__word__' => 64, 'pointer' => 64];
        [$mode, $base] = [$this->pick(array_keys($modes)), $this->pick(array_keys(self::INTEGERS))];
        $name = $this->name('M');
        $this->source .= "typedef {$this->pick(self::INTEGERS[$base])} $name __attribute__((mode($mode)));\n";
        return new CType($name, [new Leaf($this->integerOf($base < 0 ? -$modes[$mode] : $modes[$mode]))]);
    }

    private function integerOf(int $width): int
    {
        $value = $this->random->getInt(PHP_INT_MIN, PHP_INT_MAX) >> (64 - abs($width));
        return $width > 0 && $width < 64 ? $value & ((1 << $width) - 1) : $value;
    }

    private function enum(): CType
    {
        $values = ['1', '-1', '255', '256', '-129', '65536', '1 << 31', '1u << 31', '1L << 32', '-(1L << 40)'];
        [$tag, $first, $second] = [$this->name('E'), $this->name('K'), $this->name('K')];
        $this->source .= "enum {$this->maybePacked(2)} $tag { $first = {$this->pick($values)}, $second };\n";
        return new CType("enum $tag", [new Leaf($this->random->getInt(0, 127))]);
    }

    /** An integer whose typedef raises or lowers its alignment. It cannot be an array's element. */
    private function realigned(string $type): string
    {
        $name = $this->name('A');
        $this->source .= "typedef $type $name {$this->maybeAligned(1, 4)};\n";
        return $name;
    }

    /** Returns its declaration, and its leaves if it has a name. */
    private function bitField(string $name): array
    {
        $bits = $this->pick(array_keys(self::INTEGERS));
        $type = $this->pick(self::INTEGERS[$bits]);
        $width = $this->oneIn(5) ? min(abs($bits), $this->pick([8, 16, 32, 64])) : $this->random->getInt(1, abs($bits));
        $value = $this->random->getInt(PHP_INT_MIN, PHP_INT_MAX) >> (64 - $width);
        [$type, $width, $value] = match ($this->random->getInt(0, 11)) {
            0 => ['_Bool', 1, $this->oneIn(2)],
            1 => [$this->enum()->specifiers, 7, $this->random->getInt(0, 63)],
            default => [$type, $width, $bits > 0 && $width < 64 ? $value & ~(-1 << $width) : $value],
        };
        $type = $this->oneIn(10) ? $this->realigned($type) : $type;
        $attributes = "{$this->maybePacked(10)} {$this->maybeAligned(15)}";
        return $this->oneIn(5)
            ? ["$type : {$this->pick([0, $width])} $attributes;", []]
            : ["$type $name : $width $attributes;", [new Leaf($value, [$name], isBitField: true)]];
    }

    private function maybeAligned(int $odds, int $largestPower = 6): string
    {
        $argument = $this->oneIn(8) ? '' : '(' . (1 << $this->random->getInt(0, $largestPower)) . ')';
        return $this->rarely($odds) ? "__attribute__((aligned$argument))" : '';
    }

    private function char(): CType
    {
        return new CType('char', [new Leaf($this->random->getInt(-128, 127))], isPlainChar: true);
    }

    private function float(): CType
    {
        $name = $this->pick(['float', 'double', ...($this->hasFloat16 && !$this->isPlain ? ['_Float16'] : [])]);
        return new CType($name, [new Leaf($this->random->getInt(-60_000_000, 60_000_000) / 1001.0)]);
    }

    private function arrayOf(CType $element): CType
    {
        $count = $this->random->getInt(1, 5);
        $leaves = [];
        foreach ([$count - 1, $this->random->getInt(0, $count - 1)] as $index) {
            array_push($leaves, ...array_map(fn (Leaf $leaf) => $leaf->within($index), $element->leaves));
        }
        return $element->derive(
            '%s[' . sprintf($this->pick(self::SIZES), $count) . ']',
            $element->isPlainChar ? [new Leaf($this->random->getBytes($count))] : $this->some($leaves),
            "ffi_array({$element->ffi()}, $count)",
        );
    }

    private function pointerTo(CType $target): CType
    {
        // GCC 12 reverses a big-endian pointer when it initialises one, but not when it assigns one, so it
        // is no oracle for the value. GrammarTest checks that the pointer is big-endian.
        $leaves = $this->endian === Endian::Big || $this->mixesOrders ? [] : [new Leaf($this->integerOf(64))];
        return $target->derive(
            $this->pick(['(*%s)', '(**%s)', '(*const *%s)', '(*(*%s)(void))', '(*(*%s)(int, char *[], ...))']),
            $leaves,
            '&ffi_type_pointer',
        );
    }

    private function typedef(CType $type): CType
    {
        $name = $this->name('T');
        // GCC ignores it here. On a record or an enum we refuse it, as its author meant otherwise.
        $packed = preg_match('/\b(struct|union|enum|[A-Z]\d+)\b/', $type->specifiers) ? '' : $this->maybePacked();
        $this->source .= "typedef {$type->declare($name)} $packed;\n";
        return $this->named[] = $type->named($name);
    }

    private function taggedRecord(int $depth): CType
    {
        $tag = $this->name('R');
        $record = $this->record($depth, $tag);
        $this->source .= "$record->specifiers;\n";
        return $this->named[] = $record->named(strtok($record->specifiers, ' ') . " $tag");
    }

    private function record(int $depth, string $tag = ''): CType
    {
        [$body, $members, $leaves, $ffi] = ['', [], [], []];
        for ($left = $this->random->getInt(1, $depth === 0 ? 8 : 3); $left > 0; $left--) {
            $name = $this->name('m');
            if ($this->rarely(3)) {
                [$text, $own] = $this->bitField($name);
                [$body, $leaves] = [$body . $text, [...$leaves, ...$own]];
                continue;
            }
            if ($depth < self::MAX_DEPTH && $this->rarely(12)) {
                $inner = $this->record($depth + 1);
                $body .= "{$this->maybePacked()} {$this->maybeAligned(6)} $inner->specifiers;";
                [$members, $leaves] = [[...$members, ...$inner->members], [...$leaves, ...$inner->leaves]];
                continue;
            }
            $members[] = $name;
            $type = $this->type($depth);
            if ($this->rarely(12)) {
                $type = $this->integer();
                $type = $type->named($this->realigned($type->specifiers));
            }
            $ffi[] = $type->ffi();
            $body .= $this->member($type, $name) . $this->pick([' ', "\n", "\r\n\t", ' /* ; */ ', " // }\n"]);
            array_push($leaves, ...array_map(fn (Leaf $leaf) => $leaf->within($name), $type->leaves));
        }
        $keyword = $this->rarely(5) ? 'union' : 'struct';
        $flexible = $depth === 0 && $keyword === 'struct' && $members !== [] && $this->rarely(6) ? 'rest' : null;
        $body .= $flexible === null ? '' : $this->member($this->flexibleElement(), "{$flexible}[]");
        $head = "$keyword {$this->maybePacked()} {$this->maybeOrder()} $tag";
        return new CType(
            "$head { $body} {$this->maybePacked()} {$this->maybeAligned(12)}",
            $this->some($leaves),
            members: $members,
            ffi: 'FFI_RECORD(' . implode(', ', $ffi) . ')',
            flexible: $flexible,
        );
    }

    /** No record, because that may be empty. */
    private function flexibleElement(): CType
    {
        $element = $this->type(self::MAX_DEPTH);
        $element = in_array($element, $this->named, true) ? $this->integer() : $element;
        return $this->oneIn(4) ? $this->arrayOf($element) : $element;
    }

    private function maybeOrder(): string
    {
        $order = $this->pick(['big', 'little']);
        return $this->mixesOrders && $this->oneIn(2) ? "__attribute__((scalar_storage_order(\"$order-endian\")))" : '';
    }

    private function member(CType $type, string $name): string
    {
        $name = $this->oneIn(10) ? "($name)" : $name;
        $qualifier = $this->oneIn(10) ? 'volatile' : '';
        $qualifier .= $this->rarely(60) ? ' _Alignas(64)' : " {$this->maybeAligned(15)}";
        return "{$this->maybePacked(20)} $qualifier {$type->declare($name)} {$this->maybePacked(20)};";
    }

    private function maybePacked(int $odds = 6): string
    {
        return $this->rarely($odds) ? $this->pick(self::PACKED) : '';
    }

    private function some(array $leaves): array
    {
        return array_slice($this->random->shuffleArray($leaves), 0, self::MAX_LEAVES);
    }

    private function name(string $prefix): string
    {
        return $prefix . $this->serial++;
    }

    private function oneIn(int $odds): bool
    {
        return $this->random->getInt(1, $odds) === 1;
    }

    /** For what libffi cannot express. */
    private function rarely(int $odds): bool
    {
        return !$this->isPlain && $this->oneIn($odds);
    }

    private function pick(array $choices): mixed
    {
        return $choices[$this->random->getInt(0, count($choices) - 1)];
    }
}
