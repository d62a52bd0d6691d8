<?php

declare(strict_types=1);

namespace Packed\Tests\Arrow;

use Packed\{Arrow, Column, DecodeException, Float32Array, HashIndex, Int24Array, StringArray, Uint32Array};
use Packed\Tests\Support\{AssertsFaults, HasFolder};
use PHPUnit\Framework\TestCase;

/**
 * Against pyarrow, pandas, Polars and DuckDB. PACKED_SEED and PACKED_TABLES choose the random tables.
 *
 * @group children
 * @group oracles
 * @group pyarrow
 */
final class PeerTest extends TestCase
{
    use AssertsFaults;
    use HasFolder;

    public function testRandomTablesAreReadAndWrittenAsPyarrowDoes(): void
    {
        $count = getenv('PACKED_TABLES') ?: '150';
        $this->assertRoundTrips(Peer::ask('generate', $this->folder, (string) getenv('PACKED_SEED'), $count));
    }

    public function testWhatEachToolWritesByDefaultIsRead(): void
    {
        $this->assertRoundTrips(Peer::ask('defaults', $this->folder));
    }

    public function testEachToolReadsWhatIsSaved(): void
    {
        $columns = [
            'id' => Int24Array::from([1, -2, 3]),
            'weight' => Float32Array::from([0.5, 0, -1]),
            'name' => StringArray::from(['a', '', "caf\u{E9}"]),
            'bytes' => StringArray::from(["\xff", '', 'b']),
            'stock' => Column::from([5, null, -7], 'int64'),
            'sold' => Column::from([null, true, false], 'bool'),
            'note' => Column::from(['more than twelve bytes', null, 'short'], 'string_view'),
            'kind' => Column::from(['home', null, 'home'], 'dictionary<values=string, indices=int8, ordered=0>'),
            'at' => Column::from([1700000000000000, null, 0], 'timestamp[us, tz=UTC]'),
            'day' => Column::from([19000, null, -1], 'date32'),
            'price' => Column::from(['-0.05', null, '19.90'], 'decimal128(10, 2)'),
        ];
        Arrow::save("$this->folder/t.arrow", $columns);
        self::assertSame(
            array_fill_keys(['pyarrow', 'pandas', 'polars', 'duckdb'], array_map(Peer::plain(...), $columns)),
            Peer::ask('compare', "$this->folder/t.arrow"),
        );
    }

    private function assertRoundTrips(array $descriptions): void
    {
        $written = [];
        foreach ($descriptions as $path => $description) {
            $supported = array_values(array_filter($description, static fn ($column) => $column[1] !== null));
            if ($supported !== $description) {
                self::assertThrows(DecodeException::class, fn () => Arrow::open($path), 'not supported');
            }
            $names = $supported === $description ? null : array_column($supported, 0);
            $columns = Arrow::open($path, $names);
            self::assertTrue($supported === Peer::describe($columns), $path);
            self::assertTrue($supported === Peer::describe(Arrow::decode(file_get_contents($path), $names)), $path);
            array_map(self::assertMethodsAgree(...), $columns);
            Arrow::save("$path.file", $columns);
            file_put_contents("$path.stream", Arrow::encode($columns));
            $written += ["$path.file" => $supported, "$path.stream" => $supported];
        }
        foreach (Peer::ask('describe', ...array_keys($written)) as $path => $description) {
            self::assertTrue($written[$path] === $description, $path);
        }
    }

    private static function assertMethodsAgree(Column $column): void
    {
        $values = $column->toArray();
        $present = array_filter($values, static fn ($value) => $value !== null);
        $plain = Peer::plain($values);
        $backwards = Uint32Array::from(array_reverse(array_keys($values)));
        self::assertSame(count($values) - count($present), $column->nullCount());
        self::assertTrue(array_reverse($plain) === Peer::plain($column->take($backwards)), $column->type);
        foreach ([clone $column, unserialize(serialize($column)), Column::from($column, $column->type)] as $copy) {
            self::assertTrue([$column->type, $plain] === [$copy->type, Peer::plain($copy)], $column->type);
            self::assertSame(!in_array('nan', $plain, true), $copy == $column);
        }
        if ($present === $values) {
            $numbers = array_map(static fn ($value) => is_bool($value) ? (int) $value : $value, $values);
            self::assertTrue(Peer::plain($numbers) === Peer::plain($column->values()), $column->type);
        }
        $first = reset($present);
        if ($present !== [] && (is_int($first) || is_string($first))) {
            self::assertSame(array_keys($values, $first, true), HashIndex::build($column)->findAll($first)->toArray());
        }
        if ($present !== [] && !in_array('nan', $plain, true) && !preg_match('/(^|values=)uint64/', $column->type)) {
            self::assertReductionsAgree($column, $present);
        }
    }

    private static function assertReductionsAgree(Column $column, array $present): void
    {
        $isText = preg_match('/string|binary/', $column->type) === 1;
        sort($present, $isText ? SORT_STRING : SORT_REGULAR);
        $exact = static fn ($value) => $isText || !is_string($value) ? $value : (float) $value;
        self::assertEquals(
            array_map($exact, [$present[0], end($present)]),
            array_map($exact, [$column->min(), $column->max()]),
        );
        $numbers = $isText ? [] : array_map(floatval(...), $present);
        if (!$isText && is_finite($size = array_sum(array_map(abs(...), $numbers)))) {
            self::assertEqualsWithDelta(array_sum($numbers), $column->sum(), $size * 1e-12, $column->type);
        }
    }
}
