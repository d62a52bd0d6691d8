<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Packed\{Endian, Int16Array, IoException, Layout, Npy};
use Packed\Tests\Support\{AssertsFaults, Layouts, ScalarType};

/** Has NumPy load the files that are written here. */
final class SaveTest extends NpyTestCase
{
    use AssertsFaults;

    private static array $loaded;

    public static function setUpBeforeClass(): void
    {
        parent::setUpBeforeClass();
        $names = ['edited numbers', 'edited records'];
        foreach (self::arrays() as $name => [$data, , , $shape]) {
            Npy::save(self::path($name), $data, $shape);
            $names[] = $name;
        }
        Npy::save(self::path('edited numbers'), Int16Array::view(pack('n*', 1, 2), endian: Endian::Big));
        Npy::open(self::path('edited numbers'), writable: true)->data[1] = -300;
        Npy::save(self::path('edited records'), Layouts::point()->viewArray(Layouts::pointBytes()));
        Npy::open(self::path('edited records'), writable: true)->data[2]->y = -300;

        $load = fn ($name) => 'load(' . self::quotedPath($name) . ')';
        self::$loaded = NumPy::evaluate(array_combine($names, array_map($load, $names)));
    }

    /** The data, NumPy's description of its type, its values, and the shape to save. */
    public static function arrays(): iterable
    {
        foreach (ScalarType::allInBothOrders() as $name => [$type, $endian]) {
            $values = array_values(array_filter($type->samples(), is_finite(...)));
            $data = $type->arrayClass::view($type->pack($values, $endian), endian: $endian);
            $descr = match ($type->width) {
                1 => "|{$name[0]}1",
                3 => "<{$name[0]}4",
                default => ($endian === Endian::Big ? '>' : '<') . $name[0] . $type->width,
            };
            yield $name => [$data, $descr, $values, null];
            yield "$name, strided" => [$data->window(1, 2, 3), $descr, [$values[1], $values[4]], null];
        }
        foreach ([[], [0], [1], [2, 3], [2, 0, 3], [2, 1, 3]] as $shape) {
            $values = array_slice(range(1, 6), 0, array_product($shape));
            yield 'shape ' . json_encode($shape) => [Int16Array::from($values), '<i2', $values, $shape];
        }
        yield from self::records();
    }

    private static function records(): iterable
    {
        $point = [['x', '<i2'], ['y', '<i2']];
        $points = Layouts::point()->viewArray(Layouts::pointBytes());
        $ends = [['x' => 1, 'y' => 2], ['x' => 5, 'y' => 6]];
        yield 'column' => [$points->column('y'), '<i2', [2, 4, 6], null];
        yield 'strided records' => [$points->window(0, 2, 2), $point, $ends, [2, 1]];
        yield 'no records' => [Layouts::point()->newArray(), $point, [], null];
        yield 'every kind of field' => [
            Layouts::shape()->viewArray(Layouts::shapeBytes()),
            [
                ['id', '<u4'], ['origin', $point], ['corners', $point, [2]], ['weights', '<u2', [3]],
                ['grid', '<i2', [2, 3]], ['name', '|S6'], ['visible', '|b1'], ['', '|V7'], ['scale', '<f8'],
            ],
            [array_replace(Layouts::SHAPE_VALUES, ['name' => "box\0\0\0"])],
            null,
        ];
        yield 'big-endian with padding at the end' => [
            Layout::parse('struct S { uint32_t a; char b[2][1]; };', Endian::Big)->viewArray("\0\0\1\2xy.."),
            [['a', '>u4'], ['b', '|S1', [2]], ['', '|V2']],
            [['a' => 258, 'b' => ['x', 'y']]],
            null,
        ];
        $names = array_map(fn ($i) => sprintf('f%060d', $i), range(1, 1000));
        yield 'header too long for version 1' => [
            Layout::parse('struct S { uint8_t ' . implode(', ', $names) . '; };')->viewArray(str_repeat("\7", 1000)),
            array_map(fn ($name) => [$name, '|u1'], $names),
            [array_fill_keys($names, 7)],
            null,
        ];
    }

    /** @dataProvider arrays */
    public function testNumPyLoadsIt(object $data, string|array $descr, array $values, ?array $shape): void
    {
        $shape ??= [count($values)];
        self::assertSame(compact('descr', 'shape', 'values'), self::$loaded[$this->dataName()]);

        $path = self::path($this->dataName());
        $file = Npy::open($path);
        self::assertSame([$shape, $values], [$file->shape, $file->data->toArray()]);
        self::assertSame(0, (filesize($path) - strlen($file->data->toBytes())) % 64, 'The data is aligned');
    }

    public function testNumPySeesWritesThroughAWritableOpen(): void
    {
        self::assertSame([1, -300], self::$loaded['edited numbers']['values']);
        self::assertSame(['x' => 5, 'y' => -300], self::$loaded['edited records']['values'][2]);
    }

    public function testCanReplaceTheFileThatItsDataComesFrom(): void
    {
        $path = self::path('replaced');
        Npy::save($path, Int16Array::from([1, 2, 3]));
        $old = Npy::open($path)->data;
        Npy::save($path, $old->window(1));

        self::assertSame([[1, 2, 3], [2, 3]], [$old->toArray(), Npy::open($path)->data->toArray()]);
    }

    public static function refusals(): array
    {
        $records = fn ($source) => Layout::parse($source)->newArray(1);
        $six = new Int16Array(6);
        $empties = Layout::parse('struct E {}; struct S { int a; struct E e[2]; };')->new()->e;
        return [
            [\ValueError::class, 'E takes no bytes', $empties],
            [\ValueError::class, 'S.a is a 24-bit integer', $records('struct S { int24_t a[2]; };')],
            [\ValueError::class, 'S.a is a bit-field', $records('struct S { int a : 3; };')],
            [\ValueError::class, 'U.b is part of a union', $records('union U { int a; float b; };')],
            [\ValueError::class, 'S.b is part of a union', $records('struct S { union { int a; float b; }; };')],
            [\ValueError::class, 'multiply to 6', $six, [2, 2]],
            [\ValueError::class, 'multiply to 6', $six, []],
            [\ValueError::class, 'multiply to 0', new Int16Array(), [1 << 32, 1 << 32]],
            [\ValueError::class, '-2 given', $six, [-2, -3]],
            [\ValueError::class, 'must be a list', $six, ['rows' => 6]],
            [\ValueError::class, 'at most 64', $six, [6, ...array_fill(0, 64, 1)]],
            [\TypeError::class, 'only ints', $six, ['6']],
            [\TypeError::class, 'array given', [1, 2]],
        ];
    }

    /** @dataProvider refusals */
    public function testARefusalKeepsTheOldFile(string $class, string $cause, mixed $data, ?array $shape = null): void
    {
        $path = self::path('kept');
        file_put_contents($path, 'old');

        self::assertThrows($class, fn () => Npy::save($path, $data, $shape), $cause);
        self::assertStringEqualsFile($path, 'old');
    }

    public function testNamesAPathThatIsMissing(): void
    {
        $path = self::path('missing') . '/file.npy';
        self::assertThrows(IoException::class, fn () => Npy::save($path, new Int16Array(1)), $path);
        self::assertThrows(IoException::class, fn () => Npy::open($path), $path);
    }

    public function testNestedFieldsAreCheckedAndCounted(): void
    {
        $save = fn (string $source) => fn () => Npy::save(self::path('nested'), Layout::parse($source)->newArray());
        self::assertThrows(\ValueError::class, $save('struct I { int a : 3; }; struct O { struct I i; };'), 'I.a');

        $names = implode(', ', array_map(fn (int $i) => "field$i", range(1, 200)));
        $source = "struct I { uint8_t $names; }; struct O { struct I $names; };";
        self::assertThrows(\ValueError::class, $save($source), 'too many fields');
    }
}
