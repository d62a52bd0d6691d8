<?php

declare(strict_types=1);

namespace Packed\Tests\Tables;

use Packed\{BoundsException, DecodeException, IntMap, LengthError};
use Packed\Tests\Support\{AssertsFaults, Dice, Php};
use PHPUnit\Framework\TestCase;

/** @group arm64 */
final class IntMapTest extends TestCase
{
    use AssertsFaults;

    public function testItIsIndexedAsAnArrayIs(): void
    {
        $map = new IntMap();
        self::assertSame([false, -1], [isset($map[0]), $map[0] ?? -1]);
        [$map[0], $map['-3'], $map[PHP_INT_MIN]] = [0, 5, PHP_INT_MAX];
        $map[-3] *= 2;
        self::assertSame([10, 12, 1], [$map[-3]++, $map->add(-3), $map->add(9)]);
        self::assertSame([true, true, false, 4], [isset($map[0]), empty($map[0]), isset($map['x']), count($map)]);
        unset($map[0], $map[1]);
        self::assertEquals([-3 => 12, 9 => 1, PHP_INT_MIN => PHP_INT_MAX], (array) $map);
        self::assertSame(array_combine([...$map->keys()], [...$map->values()]), iterator_to_array($map));

        self::assertThrows(BoundsException::class, fn () => $map[1]++, 'no key 1');
        self::assertThrows(\TypeError::class, fn () => $map['01'] = 1, 'A key of IntMap');
        self::assertThrows(\TypeError::class, fn () => $map[1] = '1', 'A value of IntMap');
        self::assertThrows(\Error::class, fn () => $map[] = 1, 'give a key');
        self::assertThrows(\ValueError::class, fn () => $map->add(PHP_INT_MIN), 'outside the range');
        self::assertThrows(LengthError::class, fn () => new IntMap(-1));
        self::assertSame([3, PHP_INT_MAX], [count($map), $map[PHP_INT_MIN]]);
    }

    public function testEqualMapsAreStoredAlikeAndAreJsonObjects(): void
    {
        [$map, $other] = [new IntMap(), new IntMap(1000)];
        self::assertSame('{}', json_encode($map));
        $map[0] = $other[0] = 7;
        self::assertSame('{"0":7}', json_encode($map));
        array_map($map->add(...), range(1, 50));
        array_map($other->add(...), range(50, 1));
        self::assertSame([true, serialize($map)], [$map == $other, serialize($other)]);
        foreach (['short', pack('P*', 1, 0, 1, 0)] as $pairs) {
            $restore = fn () => (new IntMap())->__unserialize(['version' => 1, 'pairs' => $pairs]);
            self::assertThrows(DecodeException::class, $restore, 'rising keys');
        }
    }

    public function testALoopVisitsEachKeyThatStaysOnceWhateverChanges(): void
    {
        $dice = Dice::named('IntMap loops');
        for ($round = 0; $round < 300; $round++) {
            [$map, $model, $most] = [new IntMap(), [], $dice->pick([5, 40, 400])];
            for ($i = 0; $i < $most; $i++) {
                $map[$key = $dice->between(0, $most)] = $model[$key] = $i;
            }
            [$due, $actions, $wrong] = [$model, $dice->pick(['c', 'cv', 'cvw', 'cr', 'cvwra', 'aaa', 'wx']), 0];
            $visited = [];
            foreach ($map as $key => $value) {
                $wrong += (int) (!isset($due[$key]) || $model[$key] !== $value);
                unset($due[$visited[] = $key]);
                $action = $dice->pick(str_split("$actions-"));
                $other = match ($action) {
                    'c' => $key,
                    'v' => $dice->pick($visited),
                    'a' => $most + count($visited),
                    default => $dice->between(0, $most),
                };
                if ($action === 'a' || ($action === 'w' && isset($model[$other]))) {
                    $map[$other] = $model[$other] = -$key;
                } elseif ($action === 'x' && $dice->chance(5)) {
                    [$model, $due] = [[], (array) $map->clear()];
                } elseif (str_contains('cvr', $action)) {
                    unset($map[$other], $model[$other], $due[$other]);
                }
            }
            self::assertSame([0, []], [$wrong, $due], $actions);
            self::assertTrue($model == $map->toArray());
        }
    }

    public function testALoopStartsWhenItIsRewound(): void
    {
        $map = new IntMap();
        $loop = $map->getIterator();
        $loop->rewind();
        $map[1] = 1;
        self::assertFalse($loop->valid());
    }

    /** @group children */
    public function testEndlessEvictionTakesNoMoreMemoryAndEmptyingGivesItBack(): void
    {
        // A map that let its keys crowd, or looked for its first key from slot 0, would take minutes.
        $result = Php::runCounted('
            $before = memory_get_usage();
            for ($map = new Packed\IntMap(), $i = 0; $i < 600_000; $i++) {
                $map[$i << 20] = $i;
                foreach ($i >= 95_000 ? $map : [] as $key => $value) { unset($map[$key]); break; }
            }
            $full = [count($map), memory_get_usage() - $before];
            foreach ($map as $key => $value) { unset($map[$key]); }
            echo json_encode([...$full, memory_get_usage() - $before]);', ['max_execution_time' => 60]);
        [$count, $full, $empty] = json_decode($result->stdout);
        self::assertSame([95_000, true, true], [$count, $full < 2_200_000, $empty < 20_000], $result->stdout);
    }
}
