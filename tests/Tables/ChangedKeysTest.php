<?php

declare(strict_types=1);

namespace Packed\Tests\Tables;

use Error;
use Packed\{Buffer, HashIndex, Int32Array, Layout, Npz, StringArray, StructArray};
use Packed\Tests\Support\{AssertsFaults, Dice, Php};
use PHPUnit\Framework\TestCase;

/** An index answers rightly for the keys as they are now, or refuses. */
final class ChangedKeysTest extends TestCase
{
    use AssertsFaults;

    private static function rows(int $count): StructArray
    {
        $rows = Layout::parse('struct Row { uint16_t before; int32_t id; uint16_t stock; };')->newArray(0);
        for ($i = 0; $i < $count; $i++) {
            $rows[] = ['id' => 10 * $i, 'stock' => $count - $i];
        }
        return $rows;
    }

    private static function assertOutOfDate(HashIndex $index, string $change): void
    {
        $uses = [
            fn () => $index->find(40), fn () => $index->find('40'), fn () => (clone $index)->find(40),
            fn () => count($index), fn () => serialize($index),
            fn () => Npz::save(sys_get_temp_dir() . '/packed-never-written.npz', [$index]),
        ];
        foreach ($uses as $use) {
            self::assertThrows(Error::class, $use, "keys were $change");
        }
    }

    public static function changes(): array
    {
        return [
            ['$keys[0] = 40;'], ['$keys[1]++;'], ['$keys[2] += 10;'], ['$keys->fill(40);'], ['$keys->reverse();'],
            ['$keys->add(1);'], ['$keys->window(2)[0] = 40;'], ['$keys->buffer()[11] = 1;'],
            ['$keys->buffer()->setUint16(3, 256);'], ['$keys->copyFrom($keys->window(1));'],
            ['$keys->atomicAdd(0, 30);'], ['$keys->pop(); $keys[] = 40;'], ['$keys->resize(0); $keys->resize(3);'],
            ['$keys[] = 1; $keys[0] = 40; $keys->pop();'], ['((array) $index)["keys"]->fill(40);'],
            ['$keys[] = 1; $later = Packed\HashIndex::build($keys->window(0, 1)); $keys->pop(); $keys[0] = 40;'],
            ['$keys[] = 40;', 'appended'], ['$keys->extend([40]);', 'appended'], ['$keys->resize(4);', 'appended'],
        ];
    }

    /** @dataProvider changes */
    public function testEveryWayToChangeKeysIsNoticed(string $code, string $change = 'changed'): void
    {
        $keys = Int32Array::from([10, 20]);
        $keys[] = 30;
        $index = HashIndex::build($keys);
        self::assertSame(1, $index->find(20));
        eval($code);
        self::assertOutOfDate($index, $change);
        self::assertSame($keys->indexOf(40), HashIndex::build($keys)->find(40));
    }

    public function testStringsColumnsAndSharedMemory(): void
    {
        foreach ([[], ['a']] as $start) {
            $index = HashIndex::build($strings = StringArray::from($start));
            $strings[] = '';
            self::assertOutOfDate($index, 'appended');

            $index = HashIndex::build(($rows = self::rows(count($start)))->column('id'));
            $rows[] = ['id' => 40];
            self::assertOutOfDate($index, 'appended');
        }
        foreach ([0, 1] as $changed) {
            $parts = [Int32Array::from([0, 1, 2]), Buffer::fromBytes('41')];
            $index = HashIndex::build(StringArray::view(...$parts));
            $parts[$changed][1]--;
            self::assertOutOfDate($index, 'changed');
        }
        $index = HashIndex::build($shared = Int32Array::view(Buffer::shared(8)));
        $shared[1] = 40;
        self::assertOutOfDate($index, 'changed');
    }

    public function testAWindowThatEndsEarlyGainsNoKeys(): void
    {
        $index = HashIndex::build(($keys = Int32Array::from([10, 20, 30]))->window(0, 2));
        $keys[] = $keys[2] = 40;
        self::assertSame([1, null], [$index->find(20), $index->find(40)]);
    }

    /** This would take minutes if each look-up read all the keys again. */
    public function testAppendingBehindSuchAWindowLeavesItWatched(): void
    {
        $keys = Int32Array::from(range(0, 500_000));
        $index = HashIndex::build($keys->window(0, 500_000));
        for ($i = 0; $i < 200_000; $i++) {
            $keys[] = $index->find($i);
        }
        self::assertSame(199_999, $keys[700_000]);
        $keys[1] = 40;
        self::assertOutOfDate($index, 'changed');
    }

    public function testAFieldGainsNoKeysFromAFurtherRecord(): void
    {
        $rows = Layout::parse('struct Row { int32_t ids[2]; };')->newArray(0);
        $rows[] = ['ids' => [4, 5]];
        $index = HashIndex::build($rows[0]->ids);
        $rows[] = ['ids' => [6, 7]];
        self::assertSame([1, null], [$index->find(5), $index->find(6)]);
    }

    /** This would take minutes if each index that goes looked at all the others. */
    public function testManyIndexesOfOneArrayGoInAnyOrder(): void
    {
        $keys = Int32Array::from(range(0, 100_000));
        $indexes = array_map(static fn (int $i) => HashIndex::build($keys->window($i, 1)), range(0, 99_999));
        [$kept, $changed] = [$indexes[7], $indexes[50_000]];
        unset($indexes);
        $keys[50_000] = 40;
        self::assertSame(0, $kept->find(7));
        self::assertOutOfDate($changed, 'changed');
    }

    public function testItRefusesExactlyWhileTheKeysDiffer(): void
    {
        $dice = Dice::named(__METHOD__);
        $rows = self::rows(200);
        $original = clone $rows;
        $indexes = [HashIndex::build($rows->column('id')), HashIndex::build($rows->column('id'))];
        $steps = [
            fn (int $i) => $rows[$i]->stock++, fn (int $i) => $rows[$i]->before = 65535,
            fn (int $i) => $rows[$i] = ['id' => 10 * $i], fn (int $i) => $rows->column('stock')->add(1),
        ];
        $changes = [
            fn (int $i) => $rows[$i]->id ^= 1 << 30, fn (int $i) => $rows->swap($i, 7), fn (int $i) => $rows[$i] = [],
            fn (int $i) => $rows->sortBy('stock'),
        ];
        for ($round = 0; $round < 2000; $round++) {
            for ($left = $dice->pick([1, 1, 3, 60]); $left > 0; $left--) {
                $dice->pick($dice->between(0, 30) === 0 ? $changes : $steps)($dice->between(0, 199));
            }
            $index = $dice->pick($indexes);
            if ($rows->column('id') == $original->column('id')) {
                self::assertSame([4, null], [$index->find(40), $index->find(41)]);
            } else {
                self::assertThrows(Error::class, fn () => $index->find(40), 'keys were changed');
                $rows->column('id')->copyFrom($original->column('id'));
            }
        }
    }

    /** @group children */
    public function testWritesOfMachineCodeAreNoticed(): void
    {
        $result = Php::run(<<<'PHP'
            #[Packed\Compile] function change($keys, $others, $index, $appends) {
                for ($i = 0; $i < 3000; $i++) {
                    $target = $i === 2900 ? $keys : $others;
                    if ($appends) { $target[] = 40; } else { $target[0] = 40; }
                    try { $index->find(40); } catch (Error) { return $i; }
                }
            }
            foreach ([true, false, true, false] as $appends) {
                $keys = Packed\Int32Array::from([10, 20]);
                $keys[] = 30;
                echo change($keys, clone $keys, Packed\HashIndex::build($keys), $appends), ' ';
            }
            PHP);
        self::assertSame([str_repeat('2900 ', 4), ''], [$result->stdout, $result->stderr]);
    }
}
