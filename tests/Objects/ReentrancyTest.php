<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\BoundsException;
use Packed\Int32Array;
use Packed\Layout;
use Packed\StructArray;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use Packed\Tests\Support\Meddler;
use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** User code that runs in the middle of a call and changes what the call works on. */
final class ReentrancyTest extends TestCase
{
    use AssertsFaults;

    private static function tags(): StructArray
    {
        return Layout::parse('struct Tag { int id; cstring name[4]; cstring aliases[2][4]; };')->newArray(2);
    }

    /** Only a weak caller may pass an object for a string. */
    private static function weakly(string $statement, mixed &$tags, mixed $text): void
    {
        eval("$statement;");
    }

    public static function stringWrites(): iterable
    {
        $writes = [
            '$tags[1]->name = $text',
            '$tags[1]->name .= $text',
            '$tags[1]["name"] = $text',
            '$tags[1] = ["id" => 1, "name" => $text]',
            '$tags[1]->aliases[1] = $text',
            '$tags[1]->aliases[1] .= $text',
            '$tags[1]->aliases = ["a", $text]',
        ];
        return array_combine($writes, array_chunk($writes, 1));
    }

    /** @dataProvider stringWrites */
    public function testAWriteFollowsBytesThatMoveMeanwhile(string $write): void
    {
        $tags = self::tags();
        self::weakly($write, $tags, new Meddler('new', fn () => [$tags->resize(100_000), $tags[0], $tags[2]]));
        self::assertStringContainsString('new', $tags[1]->toBytes());
    }

    /** @dataProvider stringWrites */
    public function testAWriteThrowsIfItsBytesGoMeanwhile(string $write): void
    {
        $tags = self::tags();
        $text = new Meddler('new', fn () => $tags->resize(0));
        self::assertThrows(BoundsException::class, fn () => self::weakly($write, $tags, $text));
        self::assertCount(0, $tags);
    }

    /** @dataProvider stringWrites */
    public function testAWriteSurvivesTheLossOfItsTarget(string $write): void
    {
        $tags = self::tags();
        $bytes = $tags->buffer();
        self::weakly($write, $tags, new Meddler('new', function () use (&$tags) {
            $tags = null;
        }));
        self::assertStringContainsString('new', $bytes->toBytes());
    }

    /** @dataProvider stringWrites */
    public function testAFailedConversionWritesNothing(string $write): void
    {
        $tags = self::tags();
        $text = new Meddler('new', fn () => throw new \LogicException());
        self::assertThrows(\LogicException::class, fn () => self::weakly($write, $tags, $text));
        self::assertSame(str_repeat("\0", 32), $tags->toBytes());
    }

    public function testAnAppendLandsAtTheEndAsItIsAfterwards(): void
    {
        foreach ([0, 1000] as $count) {
            $tags = self::tags();
            self::weakly('$tags[] = ["name" => $text]', $tags, new Meddler('new', fn () => $tags->resize($count)));
            self::assertSame([$count + 1, 'new'], [count($tags), $tags[$count]->name]);
        }
    }

    public function testTheSourceArrayMayBeFreedMeanwhile(): void
    {
        $tags = self::tags();
        $aliases = [null, str_repeat('b', 2)];
        $aliases[0] = new Meddler('a', function () use (&$aliases) {
            $aliases = range(1, 2);
        });
        self::weakly('$tags[0] = $text', $tags, ['aliases' => &$aliases]);
        self::assertSame(['a', 'bb'], $tags[0]->aliases->toArray());
    }

    /** Only a global variable can be unset from outside while its assignment runs. */
    public function testTheAssignedVariableMayBeUnsetMeanwhile(): void
    {
        $result = Php::run(<<<'PHP'
            $struct = Packed\Layout::parse('struct S { cstring name[4]; };')->new();
            $text = new class {
                function __toString() {
                    unset($GLOBALS['text'], $GLOBALS['alias']);
                    $GLOBALS['filler'] = array_map(fn () => str_repeat('?', 7), range(0, 99));
                    return 'new';
                }
            };
            $alias = &$text;
            $assigned = $struct->name = $text;
            echo $struct->name;
            PHP);
        self::assertSame(['new', '', 0], [$result->stdout, $result->stderr, $result->exitCode]);
    }

    public function testADestructorMayListAStructThatIsBeingListed(): void
    {
        $result = Php::run(<<<'PHP'
            $struct = Packed\Layout::parse('struct S { int list[2]; };')->new(['list' => [1, 2]]);
            $map = new WeakMap();
            $map[get_object_vars($struct)['list']] = new class {
                function __destruct() {
                    echo json_encode(get_object_vars($GLOBALS['struct']));
                }
            };
            echo json_encode(get_object_vars($struct));
            PHP);
        self::assertSame(str_repeat('{"list":[1,2]}', 2), $result->stdout);
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
    }

    public function testAFieldNameMayShrinkTheTarget(): void
    {
        $tags = self::tags();
        $name = new Meddler('id', fn () => $tags->resize(0));
        self::assertThrows(BoundsException::class, fn () => $tags[1]->$name);
    }

    public function testAGeneratorMayResizeTheArrayThatItExtends(): void
    {
        foreach ([0, 100_000] as $count) {
            $array = Int32Array::from([1, 2]);
            $array->extend((function () use ($array, $count) {
                yield 3;
                $array->resize($count);
                yield 4;
            })());
            self::assertSame([3, 4], $array->window($count)->toArray());
        }
    }

    public function testAGeneratorMayReadTheArrayThatItExtends(): void
    {
        $array = Int32Array::from([1, 2]);
        $array->extend((fn () => yield from $array)());
        self::assertSame([1, 2, 1, 2], $array->toArray());
    }

    public function testAnErrorHandlerMayShrinkTheTargetOfACompoundAssignment(): void
    {
        $array = new Int32Array(100_000);
        set_error_handler(fn () => $array->resize(0));
        try {
            self::assertThrows(BoundsException::class, fn () => $array[99_999] += '5 apples');
        } finally {
            restore_error_handler();
        }
    }

    public function testReferencesInsideValuesAreFollowed(): void
    {
        $values = Layouts::SHAPE_VALUES;
        $references = [&$values['name'], &$values['origin'], &$values['grid'][1], &$values['grid'][0][2]];
        self::assertSame(Layouts::shapeBytes(), Layouts::shape()->encode($values));
        self::assertSame([1, 2, 3], Int32Array::from($values['grid'][0])->toArray());

        $shape = Layouts::shape()->new();
        foreach ($values as $name => &$value) {
            $shape->$name = $value;
        }
        self::assertSame(Layouts::shapeBytes(), $shape->toBytes());
    }

    public function testARecursiveArrayIsRefused(): void
    {
        $rows = [];
        $rows[0] = &$rows;
        self::assertThrows(\TypeError::class, fn () => Layouts::shape()->new(['grid' => $rows]));
    }
}
