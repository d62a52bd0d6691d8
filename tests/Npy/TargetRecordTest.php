<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Packed\{Layout, Npy, Npz, StructArray, Target};

/** Records of other targets in arrays and files. On Linux32 they have numbers of 8 bytes at multiples of 4. */
final class TargetRecordTest extends NpyTestCase
{
    private const SOURCE = 'struct Row { char c; double d; void *p; long n; struct { long long q[2]; } in; int i; };';
    private const ROWS = [
        ['c' => 1, 'd' => 2.5, 'p' => 0xfffffff0, 'n' => -7, 'in' => ['q' => [PHP_INT_MIN, 3]], 'i' => 4],
        ['c' => 2, 'd' => -0.25, 'p' => 16, 'n' => 8, 'in' => ['q' => [5, PHP_INT_MAX]], 'i' => -6],
    ];

    /** The size of a row, and NumPy's types for its first fields. */
    public static function targets(): iterable
    {
        $wide = [['', '|V7'], ['d', '<f8'], ['p', '<u8']];
        $narrow = [['d', '<f8'], ['p', '<u4'], ['n', '<i4']];
        yield 'Linux64' => [Target::Linux64, 56, [['c', '|i1'], ...$wide, ['n', '<i8']]];
        yield 'LinuxArm64' => [Target::LinuxArm64, 56, [['c', '|u1'], ...$wide, ['n', '<i8']]];
        yield 'Linux32' => [Target::Linux32, 40, [['c', '|i1'], ['', '|V3'], ...$narrow]];
        yield 'Arm32' => [Target::Arm32, 48, [['c', '|u1'], ['', '|V7'], ...$narrow]];
        yield 'Windows64' => [Target::Windows64, 56, [['c', '|i1'], ...$wide, ['n', '<i4']]];
        yield 'Windows32' => [Target::Windows32, 48, [['c', '|i1'], ['', '|V7'], ...$narrow]];
    }

    /** @dataProvider targets */
    public function testRowsSurviveEveryStore(Target $target, int $size, array $descr): void
    {
        $rows = self::rows($target);
        Npy::save(self::path('single'), $rows);
        Npz::save(self::path('archive'), ['rows' => $rows]);
        $copies = [Npy::open(self::path('single'))->data, Npz::open(self::path('archive'))['rows']];

        foreach ([$rows, unserialize(serialize($rows)), ...$copies] as $copy) {
            self::assertSame([$size, self::ROWS], [$copy->layout()->size, $copy->toArray()]);
            self::assertSame(2.25, $copy->column('d')->sum());
            self::assertSame([1, 0], $copy->argsort(['d' => SORT_ASC])->toArray());
        }
        [$loaded] = array_values(NumPy::evaluate(['rows' => 'load(' . self::quotedPath('single') . ')']));
        self::assertSame([$descr, self::ROWS], [array_slice($loaded['descr'], 0, 5), $loaded['values']]);
    }

    private static function rows(Target $target): StructArray
    {
        $layout = Layout::parse(self::SOURCE, target: $target);
        return $layout->viewArray(implode('', array_map($layout->encode(...), self::ROWS)));
    }
}
