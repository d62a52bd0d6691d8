<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\{Compile, Layout, StructArray};
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** Fields whose names are no C identifiers, as NumPy files have them. */
final class FieldNameTest extends TestCase
{
    use AssertsFaults;

    private const ROW = ['user id' => 1, 'price ($)' => 2, 'π' => 3, 0 => 4, 'a.b' => 5, -7 => 6, '07' => 7];

    private static function restore(string $descriptor): Layout
    {
        return unserialize('O:13:"Packed\Layout"' . substr(serialize(['version' => 1, 'layout' => $descriptor]), 1));
    }

    private static function layout(int|string ...$names): Layout
    {
        $descriptor = '#0 struct Row size=' . count($names) . " align=1\n";
        foreach ($names as $offset => $name) {
            $descriptor .= ' "\x' . implode('\x', str_split(bin2hex("$name"), 2)) . "\" uint8 at=$offset\n";
        }
        return self::restore("{$descriptor}end");
    }

    private static function rows(): StructArray
    {
        $rows = self::layout(...array_keys(self::ROW))->newArray();
        $rows[] = self::ROW;
        return $rows;
    }

    public function testPropertiesAndKeysReachThem(): void
    {
        $row = self::rows()[0];
        foreach (self::ROW as $name => $value) {
            $row->{$name}++;
            $row[$name] += 10;
            $row["$name"] = $row["$name"] + 100;
            self::assertSame([$value + 111, true, true], [$row->{$name}, isset($row[$name]), isset($row->{$name})]);
        }
        self::assertFalse(isset($row[7]));
        self::assertThrows(\TypeError::class, fn () => $row[7], 'name of a field');
    }

    public function testTheyAreKeysAsInAnyArray(): void
    {
        $rows = self::rows();
        $keys = [];
        foreach ($rows[0] as $keys[] => $_) {
        }
        self::assertSame(array_keys(self::ROW), $keys);
        self::assertSame($keys, array_keys($rows->layout()->fields()));
        self::assertSame([self::ROW], $rows->toArray());
        self::assertSame(self::ROW, (array) $rows[0]);
        self::assertSame(self::ROW, get_object_vars($rows[0]));
        self::assertSame(json_encode(self::ROW), json_encode($rows[0]));
        self::assertSame([4], array_column([$rows[0]], '0'));
        self::assertSame("\1\2\3\4\5\6\7", $rows->layout()->encode(array_reverse(self::ROW, true)));
        self::assertSame([self::ROW], unserialize(serialize($rows))->toArray());
    }

    public function testMessagesNameThem(): void
    {
        $layout = self::rows()->layout();
        self::assertThrows(\Error::class, fn () => $layout->new()->user_id, 'Did you mean "user id"?');
        self::assertThrows(\Error::class, fn () => $layout->new([7 => 1]), 'Row has no field 7');
        self::assertThrows(\TypeError::class, fn () => $layout->new(['π' => []]), 'Row.π');
    }

    public function testTheyCanCountAndBeCounted(): void
    {
        $descriptor = "#0 struct - size=1 align=1\n \"0\" uint8 at=0\n \"1\" uint8[] at=1 count=\"0\"\nend";
        $layout = self::restore($descriptor);
        self::assertSame($descriptor, $layout->__serialize()['layout']);
        self::assertSame("\2\7\6", $layout->encode([1 => [7, 6]]));
        self::assertSame("\2\7\0", $layout->encode([2, [7]]));
    }

    public function testTheyAreColumns(): void
    {
        $rows = self::rows();
        $rows[] = [];
        foreach (self::ROW as $name => $value) {
            $rows->sortBy("$name");
            self::assertSame([0, $value], $rows->column("$name")->toArray());
        }
    }

    public function testTheLongestNameInAPathWins(): void
    {
        $layout = self::restore(<<<'TEXT'
            #0 struct - size=3 align=1
             b uint8 at=0
             c uint8 at=1
             "x[0]" uint8 at=2
            #1 struct - size=11 align=1
             a #0 at=0
             "a.b" uint8 at=3
             "p.q" #0[2] at=4
             "[" uint8 at=10
            end
            TEXT);
        $paths = ['a.b', 'a.c', 'a.x[0]', 'p.q[1].c', 'p.q[1].x[0]', '['];
        self::assertSame([3, 1, 2, 8, 9, 10], array_map($layout->offsetOf(...), $paths));
    }

    public function testDecodeAsUnpacksThemAsPhpDoes(): void
    {
        $collector = new class {
            public array $values;

            public function __construct(int ...$values)
            {
                $this->values = $values;
            }
        };
        $decode = fn (string $class, int|string ...$names) => self::layout(...$names)->decodeAs($class, "\1\2");
        self::assertSame([1, 'user id' => 2], $decode($collector::class, 5, 'user id')->values);
        self::assertThrows(\Error::class, fn () => $decode($collector::class, 'user id', 5), 'positional argument');
        self::assertEquals(new \stdClass(), $decode(\stdClass::class, 0, 1));
        self::assertThrows(\Error::class, fn () => $decode(\stdClass::class, 0, 'π'), 'Unknown named parameter $π');
    }

    public function testMarkedFunctionsReachThem(): void
    {
        $rows = self::rows();
        self::assertSame(200 * (1 + 3 + 4 + 4 + 4 + 5 + 6), self::total($rows, 200));
        self::assertSame(202, $rows[0]->{'price ($)'});
    }

    #[Compile]
    private static function total(StructArray $rows, int $rounds): int
    {
        $total = 0;
        $row = $rows[0];
        for ($round = 0; $round < $rounds; $round++) {
            $total += $rows[0]->{'user id'} + $row->π + $row->{0} + $row[0] + $rows[0]['0'] + $row['a.b'] + $row[-7];
            $rows[0]->{'price ($)'}++;
        }
        return $total;
    }
}
