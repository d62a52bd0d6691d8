<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Buffer;
use Packed\Endian;
use Packed\Float32Array;
use Packed\Int32Array;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use Packed\Uint32Array;
use Packed\Uint8Array;
use PHPUnit\Framework\TestCase;

/** Comparing, cloning, casting and dumping. */
final class ValueTest extends TestCase
{
    use AssertsFaults;

    private static function dump(mixed $value): string
    {
        ob_start();
        var_dump($value);
        return ob_get_clean();
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::values */
    public function testCastsToPlainArrays(\Closure $make, array $plain): void
    {
        self::assertSame($plain, (array) $make());
        self::assertSame(json_encode($plain), json_encode($make()));
        self::assertSame($plain, $make()->jsonSerialize());
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::values */
    public function testACloneIsEqualWritableAndIndependent(\Closure $make, array $plain): void
    {
        $original = $make();
        $copy = clone $original;
        self::assertTrue($copy == $original);
        self::assertEquals($original, $copy);

        if ($plain === []) {
            $copy[] = 1;
        } else {
            $key = array_key_first($plain);
            $copy[$key] = is_array($plain[$key]) ? [] : 99;
        }
        self::assertSame($plain, (array) $original);
        self::assertFalse($copy == $original);
        self::assertNotEquals($original, $copy);
    }

    public static function equalPairs(): iterable
    {
        $padded = Layout::parse('struct S { char a; short b; };');
        $loose = Layout::parse('struct S { cstring text[3]; bool flag; };');
        yield 'byte order' => [Int32Array::from([1]), Int32Array::view(pack('N', 1), endian: Endian::Big)];
        yield 'step' => [Int32Array::from([1, 3]), Int32Array::from([1, 2, 3])->window(0, 2, 2)];
        yield 'signed zeros' => [Float32Array::from([0.0]), Float32Array::from([-0.0])];
        yield 'storage' => [Buffer::wrap('ab'), Buffer::fromBytes('-ab')->window(1)];
        yield 'padding' => [$padded->view("a\0bb"), $padded->view('a-bb')];
        yield 'padding of elements' => [$padded->viewArray("a\0bb"), $padded->viewArray('a-bb')];
        yield 'bytes that hold no value' => [$loose->view("a\0x\1"), $loose->view("a\0y\2")];
        yield 'layout parsed twice' => [Layouts::shape()->new(), Layouts::shape()->new()];
        yield 'field arrays' => [Layouts::shape()->new()->grid, Layouts::shape()->new()->grid];
    }

    /** @dataProvider equalPairs */
    public function testEqualityIgnoresRepresentation(object $left, object $right): void
    {
        self::assertSame([true, true, false], [$left == $right, $right == $left, $left != $right]);
    }

    public static function unequalPairs(): iterable
    {
        $spot = Layout::parse('struct Spot { int16_t x; int16_t y; };');
        $real = Layout::parse('struct S { float f; };');
        $text = Layout::parse('struct S { char f[3]; };');
        $shape = Layouts::shape();
        yield 'type' => [Int32Array::from([1]), Uint32Array::from([1])];
        yield 'length' => [Int32Array::from([1]), Int32Array::from([1, 0])];
        yield 'late element' => [new Int32Array(1000), Int32Array::from([...array_fill(0, 999, 0), 1])];
        yield 'NaN' => [Float32Array::from([NAN]), Float32Array::from([NAN])];
        yield 'NaN field' => [$real->new(['f' => NAN]), $real->new(['f' => NAN])];
        yield 'numeric strings' => [$text->view('1e1'), $text->view('010')];
        yield 'buffer and array' => [new Buffer(1), new Uint8Array(1)];
        yield 'struct name' => [Layouts::point()->new(), $spot->new()];
        yield 'layouts of empty arrays' => [Layouts::point()->newArray(), $spot->newArray()];
        yield 'deep field' => [$shape->new(), $shape->new(['corners' => [[], ['y' => 1]]])];
        yield 'field arrays' => [$shape->new()->grid, $shape->new(['grid' => [[], [0, 0, 1]]])->grid];
        yield 'struct and its array' => [$spot->new(), $spot->newArray(1)];
    }

    /** @dataProvider unequalPairs */
    public function testEqualityNeedsTheSameTypeAndValues(object $left, object $right): void
    {
        self::assertSame([false, false, true], [$left == $right, $right == $left, $left != $right]);
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::classes */
    public function testDiffersFromUnrelatedValues(\Closure $make): void
    {
        foreach ([null, false, 'text', [], (array) $make(), new \stdClass(), new \ArrayObject()] as $other) {
            self::assertSame([false, false], [$make() == $other, $other == $make()]);
        }
    }

    public function testAssertEqualsSeesPastWhatADumpShows(): void
    {
        $changed = new Int32Array(200);
        $changed[199] = 1;
        self::assertNotEquals(new Int32Array(200), $changed);
    }

    public function testDumpsCurrentValues(): void
    {
        $array = Int32Array::from([1, 2]);
        self::dump($array);
        $array[1] = -5;
        self::assertStringMatchesFormat(
            "object(Packed\\Int32Array)#%d (2) {\n  [0]=>\n  int(1)\n  [1]=>\n  int(-5)\n}",
            self::dump($array),
        );
        $shape = Layouts::shape()->view(Layouts::shapeBytes());
        self::assertStringMatchesFormat('%a["origin"]%a["y"]%aint(-2)%astring(3) "box"%a', self::dump($shape));
        self::assertStringContainsString('[y] => -2', print_r($shape, true));
        self::assertStringContainsString("'y' => -2", var_export($shape, true));
    }

    public function testALongDumpIsShortened(): void
    {
        foreach ([fn ($n) => new Int32Array($n), Layouts::point()->newArray(...)] as $make) {
            self::assertStringNotContainsString('...', self::dump($make(100)));
            self::assertStringMatchesFormat('%a[99]=>%a["..."]=>%a', self::dump($make(101)));
            self::assertStringNotContainsString('[100]', self::dump($make(100_000)));
        }
        self::assertLessThan(5000, strlen(self::dump(new Buffer(100_000))));
        self::assertLessThan(5000, strlen(self::dump(Layout::parse('struct S { int a[9999]; };')->new())));
    }

    public function testAViewWhoseBytesAreGoneCanStillBeDumped(): void
    {
        $shapes = Layouts::shape()->newArray(1);
        $views = [$shapes->window(0), $shapes->buffer(), $shapes[0], $shapes[0]->weights, $shapes[0]->grid];
        $shapes->resize(0);
        foreach ($views as $view) {
            self::assertStringContainsString($view::class, self::dump($view));
        }
    }

    public function testAClonedLayoutIsEqualAndOutlivesItsOriginal(): void
    {
        $source = 'struct Pair { uint8_t left, right; };';
        $copy = clone Layout::parse($source);
        self::assertTrue($copy == Layout::parse($source));
        self::assertSame(['Pair', 2, ['left' => 1, 'right' => 2]], [$copy->name, $copy->size, $copy->decode("\1\2")]);
    }

    public function testArrayWalkThrowsRatherThanLoseItsWrites(): void
    {
        foreach ([Int32Array::from([1]), Layout::parse('struct S { int x; };')->new()] as $object) {
            // PHP 8.6 deprecates walking an object.
            $walk = fn () => @array_walk($object, fn (&$value) => $value++);
            self::assertThrows(\Error::class, $walk, 'array_walk() cannot change this');
        }
    }
}
