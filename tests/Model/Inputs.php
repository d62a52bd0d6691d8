<?php

declare(strict_types=1);

namespace Packed\Tests\Model;

use Packed\Endian;
use Packed\Tests\Model\Twins\Sequence;
use Packed\Tests\Model\Twins\Storage;
use Packed\Tests\Model\Twins\View;
use Packed\Tests\Model\Types\Bits;
use Packed\Tests\Model\Types\Catalogue;
use Packed\Tests\Model\Types\Flag;
use Packed\Tests\Model\Types\FlexibleRecord;
use Packed\Tests\Model\Types\Number;
use Packed\Tests\Model\Types\Record;
use Packed\Tests\Model\Types\Row;
use Packed\Tests\Model\Types\Text;
use Packed\Tests\Model\Types\Type;
use Packed\Tests\Support\Dice;

/** Random arguments: mostly fitting, sometimes just beyond, sometimes extreme. */
final class Inputs
{
    /** Negative or above the largest size, so refused before any allocation. Some wrap to a small product. */
    private const IMPOSSIBLE = [
        -1, -8, PHP_INT_MIN, PHP_INT_MIN + 1, PHP_INT_MAX, PHP_INT_MAX - 1, PHP_INT_MAX - 7, Storage::LARGEST + 1,
        1 << 61, (1 << 61) + 1, 1 << 62, (1 << 62) + 1, 0x5555555555555556, 0x2aaaaaaaaaaaaaab,
    ];
    private const EXTREME = [...self::IMPOSSIBLE, 1 << 24, 1 << 31, 1 << 32, (1 << 32) + 1, Storage::LARGEST];
    private const ODD_VALUES = [
        null, true, false, '5', '2.5', '5 apples', '', 5.0, 5.5, -0.0, 1e39, 70000, [1], [2 => 1],
    ];

    private readonly Catalogue $catalogue;

    public function __construct(private readonly Dice $dice)
    {
        $this->catalogue = new Catalogue();
    }

    /** An offset, a count or a step that is valid from $least to $most. */
    public function upTo(int $most, int $least = 0): int
    {
        $roll = $this->dice->between(1, 100);
        return match (true) {
            $roll <= 7 => $this->dice->pick(self::EXTREME),
            $roll <= 13 => $most + 1,
            $roll <= 15 => $least - 1,
            $roll <= 25 => max($least, $most),
            default => $this->dice->between($least, max($least, $most)),
        };
    }

    public function upToOrNull(int $most, int $least = 0): ?int
    {
        return $this->dice->chance(40) ? null : $this->upTo($most, $least);
    }

    /** A count of things to allocate. */
    public function size(int $usual = 16): int
    {
        return $this->dice->chance(6)
            ? $this->dice->pick(self::IMPOSSIBLE)
            : $this->dice->between(0, $this->dice->chance(3) ? 8 * $usual : $usual);
    }

    /** Often small numbers, which make valid counts, lengths and indexes. */
    public function bytes(int $most = 96): string
    {
        $length = $this->dice->between(0, $most);
        return $this->dice->bytes($length) & str_repeat($this->dice->pick(["\xff", "\xff", "\x03", "\x83"]), $length);
    }

    public function endian(): Endian
    {
        return $this->dice->pick(Endian::cases());
    }

    public function number(): Number
    {
        return $this->dice->pick($this->catalogue->numbers);
    }

    public function record(): Record
    {
        return $this->dice->mostly($this->catalogue->records, $this->catalogue->cells, 35);
    }

    public function flexibleRecord(): FlexibleRecord
    {
        return $this->dice->pick($this->catalogue->flexibleRecords);
    }

    public function key(View $view): mixed
    {
        if ($this->dice->chance(4)) {
            return $this->dice->pick(['0', '1', '01', '-1', 'missing', 1.0, true, [], 7]);
        }
        return $view instanceof Sequence ? $this->upTo($view->count - 1) : $this->dice->pick($view->keys());
    }

    public function integer(): int
    {
        return $this->dice->between(PHP_INT_MIN, PHP_INT_MAX) >> $this->dice->pick([0, 30, 50, 57, 60, 60, 62]);
    }

    /** One that the type holds. */
    public function sample(Number $type): int|float
    {
        return $this->dice->chance(25)
            ? $this->dice->pick($type->scalar->samples())
            : $type->scalar->number($this->dice->between(0, 9));
    }

    /** @param ?\Closure $text gives what stands for each string */
    public function value(?Type $type, ?\Closure $text = null): mixed
    {
        if ($type === null || $this->dice->chance(4)) {
            return $this->dice->pick(self::ODD_VALUES);
        }
        if ($type instanceof Text) {
            $string = substr($this->dice->pick(['a', 'bc', 'def', 'ghijk', "l\0m"]), 0, $type->size + 1);
            return $text ? $text($string) : $string;
        }
        return match (true) {
            $type instanceof Record => $this->fields($type, $text),
            $type instanceof Row => $this->values($type->element, $type->count + (int) $this->dice->chance(10), $text),
            $type instanceof Flag => $this->dice->chance(50),
            $type instanceof Bits => $this->dice->between(-1, 8),
            $this->dice->chance(90) => $this->sample($type),
            $type->scalar->isFloat => $this->dice->pick([NAN, 0.1, $this->integer(), $this->integer() / 7]),
            default => $this->integer(),
        };
    }

    public function values(Type $type, int $most, ?\Closure $text = null): array
    {
        $values = [];
        for ($count = $this->dice->between(0, $most); $count > 0; $count--) {
            $values[] = $this->value($type, $text);
        }
        return $values;
    }

    public function fields(Record $record, ?\Closure $text = null): array
    {
        $fields = [];
        foreach ($record->fields as $name => [$type]) {
            if ($this->dice->chance(55)) {
                $fields[$name] = $this->value($type, $text);
            }
        }
        return $this->dice->chance(3) ? $fields + ['missing' => 1] : $fields;
    }
}
