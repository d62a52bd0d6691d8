<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\DeclarationException;
use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

final class SchemaTest extends TestCase
{
    use AssertsFaults;

    private const SOURCE = "#define SIZE 4\nenum { RED = 7 };\nstruct point { int x; };\ntypedef struct point Point;";

    public function testLookUps(): void
    {
        $schema = Schema::parse(self::SOURCE);
        self::assertSame(['point', 'Point'], $schema->names());
        self::assertSame($schema->layout('Point'), $schema->layout('struct point'));
        self::assertSame([4, 7], [$schema->constant('SIZE'), $schema->constant('RED')]);
    }

    public function testAKeywordAsksForThatKindOfTag(): void
    {
        $schema = Schema::parse('union U { int i; };');
        self::assertSame(4, $schema->layout('union U')->size);
        self::assertThrows(\ValueError::class, fn () => $schema->layout('struct U'), "'struct U'");
    }

    public function testAnEnumeratorWithoutAValueGivesTheReason(): void
    {
        $schema = Schema::parse("enum { A = MISSING, B };\n#define B B");
        self::assertThrows(DeclarationException::class, fn () => $schema->constant('B'), "Unknown constant 'MISSING'");
    }

    public function testLayoutsDifferByTheirCounters(): void
    {
        $counted = fn ($counter) => Layout::parse("struct S { int n, m; char a[] $counter; };");
        self::assertTrue($counted('__counted_by(n)') == $counted('__counted_by( n )'));
        self::assertFalse($counted('__counted_by(n)') == $counted('__counted_by(m)'));
        self::assertFalse($counted('__counted_by(n)') == $counted(''));
    }

    public function testAMacroThatNamesItselfIsExpandedOnce(): void
    {
        $schema = Schema::parse("enum { A = 1 };\n#define A (A + 1)\n#define B A\n#define in in\n#define INPUT in");
        self::assertSame([2, 2], [$schema->constant('A'), $schema->constant('B')]);
        self::assertThrows(\ValueError::class, fn () => $schema->constant('INPUT'), 'not an integer');
    }

    public function testAMisspeltNameSuggestsTheNearest(): void
    {
        $schema = Schema::parse(self::SOURCE);
        self::assertThrows(\ValueError::class, fn () => $schema->layout('poitn'), 'poitn', 'point');
        self::assertThrows(\ValueError::class, fn () => $schema->constant('SIEZ'), 'SIEZ', 'SIZE');
        $record = Layout::parse('struct S { int length, flags; };')->new();
        self::assertThrows(\Error::class, fn () => $record->lenght, 'Did you mean "length"?');
    }

    public function testItIsAnImmutableValue(): void
    {
        $schema = Schema::parse(self::SOURCE);
        self::assertTrue(clone $schema == Schema::parse(self::SOURCE));
        self::assertFalse($schema == Schema::parse(self::SOURCE, Endian::Big));
        self::assertThrows(\Error::class, fn () => new Schema());
        self::assertThrows(\Exception::class, fn () => serialize($schema));
    }

    public function testTheCacheTellsApartSourcesThatDifferAnywhere(): void
    {
        $padding = str_repeat(' ', 200);
        foreach ([1, 2, 1] as $size) {
            self::assertSame($size, Layout::parse("struct S { char a[$size]; };$padding")->size);
        }
        self::assertSame(1, Layout::parse('struct S { short a; };')->view("\1\0")->a);
        self::assertSame(256, Layout::parse('struct S { short a; };', Endian::Big)->view("\1\0")->a);
    }

    public function testALayoutOutlivesItsPlaceInTheCache(): void
    {
        $record = Layout::parse('struct Old { struct { int b; } a; };')->new(['a' => ['b' => 5]]);
        for ($i = 0; $i < 1000; $i++) {
            Layout::parse("struct Newer$i { int a; };");
        }
        self::assertSame(['a' => ['b' => 5]], $record->toArray());
    }

    public function testEachOfManyFlawedRecordsNamesItsOwnPlace(): void
    {
        $lines = array_map(static fn ($n) => "/* \u{e9} */ struct R$n { Missing$n m; };", range(1000, 3999));
        foreach (["\n", "\r\n", ' '] as $separator) {
            $schema = Schema::parse(implode($separator, $lines));
            foreach ([0, 28, 29, 30, 1500, 2999] as $index) {
                try {
                    $schema->layout('R' . (1000 + $index));
                    self::fail('A record with an unknown type was laid out');
                } catch (\Packed\DeclarationException $fault) {
                    $place = $separator === ' ' ? [1, 24 + 41 * $index] : [$index + 1, 24];
                    self::assertSame($place, [$fault->sourceLine, $fault->sourceColumn]);
                    self::assertStringContainsString($lines[$index], $fault->getMessage());
                }
            }
        }
    }
}
