<?php

declare(strict_types=1);

namespace Packed\Tests\Tables;

use Error;
use Packed\{Layout, StringArray};
use Packed\Tests\Support\{AssertsFaults, Dice};
use PHPUnit\Framework\TestCase;
use TypeError;
use ValueError;

/** PHP's own stable sort is the judge. */
final class OrderTest extends TestCase
{
    use AssertsFaults;

    private const RECORD = 'struct R {
        int8_t tiny; uint64_t huge; int64_be wide; double real; _Float16 half; int48_t odd; bool flag; int bits : 5;
        uint32_t same; char raw[9]; cstring text[12]; sstring padded[7]; struct { short x[2]; } in;
    };';

    public function testStringsComeInTheOrderOfStrcmp(): void
    {
        $dice = Dice::named(__METHOD__);
        $parts = ['', "\0", "\0\0\0\0\0\0", "\xff", 'a', 'b', '10', '9', 'shared/', str_repeat('long', 100)];
        foreach ([0, 1, 2, 3, 31, 32, 33, 257, 9000, 70000] as $count) {
            $prefix = $dice->pick($parts);
            $some = fn () => $prefix . implode(array_map(fn () => $dice->pick($parts), range(0, $dice->between(0, 5))));
            $strings = array_map($some, array_fill(0, $count, null));
            $order = StringArray::from($strings)->argsort()->toArray();
            asort($strings, SORT_STRING);
            self::assertTrue(array_keys($strings) === $order, "$count strings");
        }
    }

    public function testStringsThatPartOneByOneNeedNoDeepRecursion(): void
    {
        $strings = array_map(fn (int $length) => str_repeat('a', 8 * $length), range(2000, 1));
        $fiber = new \Fiber(fn () => StringArray::from([...$strings, ...$strings])->argsort()->window(0, 4)->toArray());
        $fiber->start();
        self::assertSame([1999, 3999, 1998, 3998], $fiber->getReturn());
    }

    private static function someRow(Dice $dice): array
    {
        $text = fn (int $most)
            => substr($dice->pick(['', 'a', 'ab ', 'same prefix']) . $dice->pick(['', '!']), 0, $most);
        $extreme = fn () => $dice->pick([0, 1, -1, PHP_INT_MIN, PHP_INT_MAX, $dice->between(-9, 9) << 40]);
        return [
            'tiny' => $dice->between(-2, 2), 'huge' => $extreme(), 'wide' => $extreme(), 'same' => 7,
            'real' => $dice->pick([0.0, -0.0, INF, -INF, NAN, 0.1, 0.1 + 2 ** -56, $dice->between(-99, 99) / 7]),
            'half' => $dice->between(-4, 4) / 2, 'odd' => $dice->between(-3, 3) << 44, 'flag' => $dice->chance(50),
            'bits' => $dice->between(-16, 15), 'raw' => $text(9), 'text' => $text(12), 'padded' => $text(7),
        ];
    }

    private static function compare(string $field, mixed $left, mixed $right): int
    {
        return match (true) {
            is_string($left) => strcmp($left, $right),
            $field === 'huge' => ($left ^ PHP_INT_MIN) <=> ($right ^ PHP_INT_MIN),
            $field === 'real' && (is_nan($left) || is_nan($right)) => is_nan($left) <=> is_nan($right),
            default => $left <=> $right,
        };
    }

    public function testRecordsComeInTheOrderOfTheirKeys(): void
    {
        $dice = Dice::named(__METHOD__);
        for ($round = 0; $round < 150; $round++) {
            $all = Layout::parse(self::RECORD)->newArray(0);
            for ($left = $dice->pick([0, 2, 4, 80, 1400]); $left > 0; $left--) {
                $all[] = self::someRow($dice);
            }
            $records = $all->window(0, null, 2);
            $keys = [];
            for ($left = $dice->between(0, 6); $left > 0; $left--) {
                $keys[$dice->pick(array_keys(self::someRow($dice)))] = $dice->pick([SORT_ASC, SORT_DESC]);
            }
            $rows = $records->toArray();
            uasort($rows, function (array $left, array $right) use ($keys): int {
                foreach ($keys as $field => $direction) {
                    if (($order = self::compare($field, $left[$field], $right[$field])) !== 0) {
                        return $direction === SORT_ASC ? $order : -$order;
                    }
                }
                return 0;
            });
            self::assertTrue(array_keys($rows) === $records->argsort($keys)->toArray(), json_encode($keys));
            foreach (['raw', 'text', 'padded'] as $field) {
                self::assertSame(array_column($records->toArray(), $field), $records->strings($field)->toArray());
            }
        }
    }

    public function testPathsAndRefusals(): void
    {
        $records = Layout::parse(self::RECORD)->newArray(2);
        $records[1]->in->x[1] = 5;
        self::assertSame([1, 0], $records->argsort(['in.x[1]' => SORT_DESC])->toArray());
        self::assertThrows(ValueError::class, fn () => $records->argsort(['tiny']), 'SORT_ASC or SORT_DESC');
        self::assertThrows(ValueError::class, fn () => $records->argsort(['text' => SORT_ASC, 'tiny' => 'desc']));
        self::assertThrows(Error::class, fn () => $records->argsort(['bits' => SORT_ASC, 'nope' => SORT_ASC]), 'nope');
        self::assertThrows(TypeError::class, fn () => $records->argsort(['in.x' => SORT_ASC]), 'numbers or text');
        self::assertThrows(TypeError::class, fn () => $records->strings('tiny'), 'text', 'int8');
    }
}
