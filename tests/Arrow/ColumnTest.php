<?php

declare(strict_types=1);

namespace Packed\Tests\Arrow;

use Packed\{Arrow, BoundsException, Buffer, Column, Endian, HashIndex, Int32Array, IoException, Npz, StringArray};
use Packed\Tests\Support\{AssertsFaults, HasFolder};
use PHPUnit\Framework\TestCase;

/** @group arm64 */
final class ColumnTest extends TestCase
{
    use AssertsFaults;
    use HasFolder;

    public static function refusedValues(): iterable
    {
        yield ['int8', 128, \ValueError::class, '128'];
        yield ['int32', '5', \TypeError::class, 'string given'];
        yield ['bool', 1, \TypeError::class, 'int given'];
        yield ['null', 0, \TypeError::class, 'null'];
        yield ['string', "\xff", \ValueError::class, 'UTF-8'];
        yield ['fixed_size_binary[2]', 'abc', \ValueError::class, '2 bytes'];
        yield ['time32[s]', 86400, \ValueError::class, 'within a day'];
        yield ['date64', 1, \ValueError::class, 'whole number of days'];
        yield ['decimal128(4, 2)', 1.5, \TypeError::class, 'float given'];
        foreach (['0.001', '100', '', '.', '-', '1e1', '1.2.3', ' 1', '1,5'] as $text) {
            yield ['decimal128(4, 2)', $text, \ValueError::class, 'holds exactly'];
        }
        yield ['decimal32(4, -2)', 150, \ValueError::class, 'holds exactly'];
    }

    /** @dataProvider refusedValues */
    public function testAValueThatDoesNotFitIsRefused(string $type, mixed $value, string $class, string $cause): void
    {
        self::assertThrows($class, fn () => Column::from([null, $value], $type), 'Column[1]', $cause);
    }

    public function testTypesAreParsedAsPeopleWriteThem(): void
    {
        $names = [
            'float64' => 'double',
            'date32' => 'date32[day]',
            'decimal128(10,2)' => 'decimal128(10, 2)',
            'timestamp[ns,tz=+01:00]' => 'timestamp[ns, tz=+01:00]',
            'dictionary<values=string, indices=int8>' => 'dictionary<values=string, indices=int8, ordered=0>',
        ];
        foreach ($names as $given => $printed) {
            self::assertSame($printed, Column::from([], $given)->type);
        }
        foreach (['', 'int', 'int32 ', 'list<item: int8>', 'decimal128(39, 0)', 'fixed_size_binary[-1]'] as $unknown) {
            self::assertThrows(\ValueError::class, fn () => Column::from([], $unknown), 'as pyarrow prints it');
        }
    }

    public function testDecimalsAreExact(): void
    {
        $column = Column::from(['-.05', '+7', null, 12, '0.100', '-0'], 'decimal32(4, 2)');
        self::assertSame(['-0.05', '7.00', null, '12.00', '0.10', '0.00'], $column->toArray());
        self::assertSame([19.05, '-0.05', '12.00'], [$column->sum(), $column->min(), $column->max()]);
    }

    public function testReductionsSkipWhatLiesUnderANull(): void
    {
        $bytes = Arrow::encode([Column::from([7001, null, 7003], 'int32')]);
        $column = Arrow::decode(str_replace(pack('V*', 7001, 0), pack('V*', 7001, 99999), $bytes))[0];
        self::assertSame([14004, 7001, 7003], [$column->sum(), $column->min(), $column->max()]);

        $values = array_map(static fn (int $i) => $i % 3 && ($i < 2000 || $i > 5000) ? $i : null, range(0, 9999));
        $long = Column::from($values, 'int64');
        self::assertSame([array_sum($values), 1, 9998], [$long->sum(), $long->min(), $long->max()]);

        $none = Column::from([null], 'double');
        self::assertSame([0.0, null, null], [$none->sum(), $none->min(), $none->max()]);
        self::assertThrows(\TypeError::class, Column::from(['1'], 'string')->sum(...), 'string');
    }

    public function testValuesAreSharedWhereTheyCanBe(): void
    {
        $buffer = Buffer::fromBytes(Arrow::encode([Int32Array::from([1, 2])]));
        $column = Arrow::decode($buffer)[0];
        $column->values()[1] = 5;
        self::assertSame([1, 5], $column->toArray());
        self::assertThrows(\Error::class, fn () => Column::from([1], 'int8')->values()[0] = 2, 'read-only');
        self::assertThrows(\ValueError::class, Column::from([1, null], 'int8')->values(...), '1 null');
    }

    public function testItFollowsTheRulesForEveryClass(): void
    {
        $column = Column::from(['a', null, '0'], 'string');
        self::assertSame([true, false, false, true], [
            isset($column['0']), isset($column[1]), isset($column[3]), empty($column[2]),
        ]);
        self::assertSame([['a', null, '0'], '["a",null,"0"]'], [(array) $column, json_encode($column)]);
        self::assertStringContainsString('[type] => string', print_r($column, true));
        self::assertFalse($column == Column::from($column, 'binary'));
        self::assertThrows(BoundsException::class, fn () => $column[3], 'Column of 3');
        self::assertThrows(BoundsException::class, fn () => Column::from([], 'null')->take(Int32Array::from([0])));
        self::assertThrows(\Error::class, fn () => $column[0] = 'b', 'read-only');
        self::assertThrows(\Error::class, fn () => $column->type = 'int8', 'readonly');
    }

    public function testADictionaryHoldsOnlyAsManyValuesAsItsIndexesName(): void
    {
        $type = 'dictionary<values=int32, indices=int8, ordered=0>';
        self::assertSame([...range(1, 128), null, 1], Column::from([...range(1, 128), null, 1], $type)->toArray());
        self::assertThrows(\ValueError::class, fn () => Column::from(range(0, 128), $type), 'int8');
    }

    public function testTheVersionsOfADictionaryAreMergedInTheOrderOfTheLast(): void
    {
        $type = 'dictionary<values=string, indices=int8, ordered=1>';
        $merge = static function (array ...$versions) use ($type): Column {
            $streams = array_map(static fn ($values) => Arrow::encode([Column::from($values, $type)]), $versions);
            $schemaSize = 8 + unpack('V', $streams[1], 4)[1];
            return clone Arrow::decode(substr($streams[0], 0, -8) . substr($streams[1], $schemaSize))[0];
        };
        $grown = $merge(['mid', null], ['low', 'mid', 'high']);
        self::assertSame([$type, 'mid', null, 'low', 'mid', 'high'], [$grown->type, ...$grown]);
        self::assertStringContainsString('lowmidhigh', Arrow::encode([$grown]));
        self::assertStringEndsWith('int8, ordered=0>', $merge(['b', 'a'], ['a', 'b'])->type);

        $names = array_map(strval(...), range(1, 200));
        $wide = $merge(...array_chunk($names, 100));
        self::assertSame(['dictionary<values=string, indices=int32, ordered=0>', ...$names], [$wide->type, ...$wide]);
    }

    public function testATableMayHaveNoColumns(): void
    {
        Arrow::save($path = "$this->folder/t", []);
        self::assertSame([[], []], [Arrow::open($path), Arrow::decode(Arrow::encode([]))]);
    }

    public function testNullsAreNoKeysOfAnIndexWhereverItIsStored(): void
    {
        $indexes = [
            HashIndex::build(Column::from([null, 0, 7, null, 0], 'int16')),
            HashIndex::build(Column::from([null, '0', '7', null, '0'], 'dictionary<values=string, indices=int8>')),
        ];
        Npz::save($path = "$this->folder/t", $indexes);
        $opened = Npz::open($path);
        foreach ([...$indexes, ...$opened, ...unserialize(serialize($opened)), clone $opened[0]] as $index) {
            self::assertSame([2, 1, null], [count($index), $index->find(0), $index->find('')]);
            self::assertSame([[1, 4], [2], []], array_map(fn ($key) => [...$index->findAll($key)], [0, '7', '']));
        }
        self::assertFalse($indexes[0] == HashIndex::build(Column::from([0, 0, 7, 0, 0], 'int16')));
        self::assertThrows(\TypeError::class, fn () => HashIndex::build(Column::from([1], 'double')), 'double');
    }

    public function testArraysAreSavedAsTheirValues(): void
    {
        $columns = Arrow::decode(Arrow::encode([
            7 => Int32Array::view(pack('N*', 1, 2, 3, 4), 0, null, Endian::Big)->window(1, null, 2),
            'text' => StringArray::from(['a', 'é']),
            'bytes' => StringArray::from(['a', "\xe9"]),
        ]));
        self::assertSame([
            ['7', 'int32', [2, 4]],
            ['text', 'string', ['s61', 'sc3a9']],
            ['bytes', 'binary', ['s61', 'se9']],
        ], Peer::describe($columns));
    }

    public function testASaveThatFailsLeavesTheOldFile(): void
    {
        file_put_contents($path = "$this->folder/t", 'old');
        [$one, $two] = [Int32Array::from([1]), Int32Array::from([1, 2])];
        self::assertThrows(\ValueError::class, fn () => Arrow::save($path, ['a' => $one, 'b' => $two]), '"b" has 2');
        self::assertThrows(\ValueError::class, fn () => Arrow::save($path, ["\xff" => $one]), 'UTF-8');
        self::assertThrows(\TypeError::class, fn () => Arrow::save($path, ['a' => [1]]), '"a" is array');
        self::assertThrows(IoException::class, fn () => Arrow::save("$path/below", [$one]));
        self::assertSame([[$path], 'old'], [glob("$this->folder/*"), file_get_contents($path)]);
    }
}
