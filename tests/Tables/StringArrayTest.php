<?php

declare(strict_types=1);

namespace Packed\Tests\Tables;

use Error;
use Packed\{BoundsException, Buffer, DecodeException, Endian, Float32Array, Int16Array, Int32Array, Int64Array};
use Packed\{StringArray, Uint8Array};
use Packed\Tests\Support\{AssertsFaults, Php};
use PHPUnit\Framework\TestCase;
use TypeError;

final class StringArrayTest extends TestCase
{
    use AssertsFaults;

    private const STRINGS = ['pear', '', "a\0b", '0', 'pear', "\u{E9}"];

    public static function arrays(): iterable
    {
        yield 'from an array' => [fn () => StringArray::from(array_combine(range('a', 'f'), self::STRINGS))];
        yield 'from a generator' => [fn () => StringArray::from((fn () => yield from self::STRINGS)())];
        yield 'appended' => [function () {
            $strings = new StringArray();
            array_map(fn ($string) => $strings[] = $string, self::STRINGS);
            return $strings;
        }];
        yield 'a view that starts late' => [fn () => StringArray::view(
            Int16Array::view(pack('n*', 2, 6, 6, 9, 10, 14, 16), endian: Endian::Big),
            Buffer::fromBytes('..' . implode(self::STRINGS) . '...'),
        )];
        yield 'strided offsets' => [fn () => StringArray::view(
            Int64Array::from([0, -1, 4, -1, 4, -1, 7, -1, 8, -1, 12, -1, 14])->window(0, null, 2),
            implode(self::STRINGS),
        )];
    }

    /** @dataProvider arrays */
    public function testActsAsAListOfStrings(callable $make): void
    {
        $strings = $make();
        foreach ([$strings->toArray(), (array) $strings, [...$strings], json_decode(json_encode($strings))] as $list) {
            self::assertSame(self::STRINGS, $list);
        }
        self::assertSame(
            [6, "a\0b", '0', 'none'],
            [count($strings), $strings[2], $strings['3'], $strings[6] ?? 'none'],
        );
        self::assertSame([true, true, false], [isset($strings[1]), empty($strings[3]), isset($strings[-1])]);
        // PHP 8.6 deprecates passing an object.
        self::assertSame(http_build_query(self::STRINGS), @http_build_query($strings));
        self::assertSame(
            [0, 4, null],
            [$strings->indexOf('pear'), $strings->indexOf('pear', 1), $strings->indexOf('a')],
        );
        self::assertSame(['0', 'pear', '0'], $strings->take(Uint8Array::from([3, 0, 3]))->toArray());
    }

    /** @dataProvider arrays */
    public function testCopiesAreEqualAndCanAppend(callable $make): void
    {
        $strings = $make();
        self::assertTrue($strings == StringArray::view($strings->offsets(), $strings->buffer()));
        foreach ([clone $strings, unserialize(serialize($strings)), StringArray::from($strings)] as $copy) {
            self::assertTrue($copy == $strings);
            $copy[] = 'more';
            self::assertSame([false, [...self::STRINGS, 'more']], [$copy == $strings, $copy->toArray()]);
        }
    }

    public function testItsPartsAreReadOnlyAndKeepTheirLength(): void
    {
        $strings = StringArray::from(['ab']);
        [$offsets, $bytes] = [$strings->offsets(), $strings->buffer()];
        $strings[] = str_repeat('x', 100000);
        self::assertSame([[0, 2], 'ab'], [$offsets->toArray(), $bytes->toBytes()]);
        self::assertThrows(Error::class, fn () => $offsets[1] = 9, 'read-only');
        self::assertThrows(Error::class, fn () => $bytes[0] = 9, 'read-only');
        $bytes->close();
        self::assertThrows(Error::class, fn () => $strings[0], 'closed');
        self::assertThrows(Error::class, fn () => $strings[] = '', 'closed');
        self::assertStringContainsString('no bytes', print_r($strings, true));
    }

    public function testRefusesMisuse(): void
    {
        $strings = StringArray::from(['a']);
        self::assertThrows(BoundsException::class, fn () => $strings[1], 'Index 1', 'StringArray of 1 element');
        self::assertThrows(BoundsException::class, fn () => $strings->take(Int32Array::from([0, -1])), 'Index -1');
        self::assertThrows(BoundsException::class, fn () => $strings->indexOf('a', 2), 'Index 2');
        self::assertThrows(TypeError::class, fn () => $strings['x'], 'must be an int');
        self::assertThrows(TypeError::class, fn () => $strings[] = 5, 'StringArray[1]', 'int given');
        self::assertThrows(TypeError::class, fn () => StringArray::from(['a', 'b', null]), 'StringArray[2]');
        self::assertThrows(TypeError::class, fn () => StringArray::view(new Float32Array(1), ''), 'integers');
        self::assertThrows(Error::class, fn () => StringArray::view(new Int32Array(), '')[] = 'a', 'is a view');
        self::assertSame([], StringArray::view(new Int32Array(), 'unused')->toArray());
        self::assertThrows(Error::class, fn () => $strings[0] = 'b', 'do not change');
        self::assertThrows(Error::class, fn () => $strings[0] .= 'b', 'do not change');
        self::assertThrows(Error::class, fn () => $strings[0][0] = 'b', 'in place');
        self::assertThrows(Error::class, fn () => $strings->offsetUnset(0), 'Cannot unset');
        self::assertThrows(Error::class, fn () => $strings->__construct(), 'already');
        // PHP 8.6 deprecates walking an object.
        self::assertThrows(Error::class, fn () => @array_walk($strings, fn (&$string) => $string = 'b'), 'in place');
        self::assertThrows(
            Error::class,
            fn () => StringArray::view(new Int32Array(1), '')->offsetSet(null, ''),
            'view',
        );
        self::assertSame(['a'], $strings->toArray());
    }

    public static function unsoundOffsets(): array
    {
        return ['backwards' => [[0, 3, 2]], 'past the end' => [[0, 3, 5]], 'negative' => [[0, 3, -1]]];
    }

    /** @dataProvider unsoundOffsets */
    public function testUnsoundOffsetsThrowWhereTheyAreUsed(array $offsets): void
    {
        $strings = StringArray::view(Int32Array::from($offsets), 'abcd');
        self::assertSame('abc', $strings[0]);
        $uses = [
            fn () => $strings[1], fn () => [...$strings], $strings->toArray(...), $strings->argsort(...),
            fn () => clone $strings, fn () => serialize($strings), fn () => $strings->indexOf('x'),
            fn () => $strings->take(Int32Array::from([1])), fn () => \Packed\HashIndex::build($strings),
            fn () => $strings == StringArray::from(['abc', '']),
        ];
        foreach ($uses as $use) {
            self::assertThrows(DecodeException::class, $use, "string 1 runs from 3 to $offsets[2], in 4 bytes");
        }
    }

    public function testASnapshotFollowsAnAppend(): void
    {
        $strings = StringArray::from(['a']);
        // PHP 8.6 deprecates passing an object.
        self::assertSame('0=a', @http_build_query($strings));
        $strings[] = 'b';
        self::assertSame(['a', 'b'], get_object_vars($strings));
    }

    public function testDamagedStoredDataIsRefused(): void
    {
        foreach (['', "\0\0", pack('V*', 0, 1), pack('V*', 1, 2), pack('V*', 0, 3, 2)] as $offsets) {
            $data = serialize(['version' => 1, 'offsets' => $offsets, 'bytes' => 'ab']);
            $text = 'O:18:"Packed\StringArray"' . substr($data, 1);
            self::assertThrows(DecodeException::class, fn () => unserialize($text), 'do not match');
        }
    }

    public function testAConversionMayCloseOrDropTheArray(): void
    {
        $result = Php::run('
            final class Meddler { function __construct(public $deed) {}
                function __toString() { ($this->deed)(); return "x"; } }
            $strings = Packed\StringArray::from([1, 2.5, true]);
            $strings[] = new Meddler(fn () => $strings[] = "first");
            echo implode(" ", $strings->toArray());
            try { $strings[] = new Meddler(fn () => $strings->buffer()->close()); } catch (Error) { echo " closed"; }
            $strings = new Packed\StringArray();
            $strings[] = new Meddler(function () use (&$strings) { $strings = null; });
        ');
        self::assertSame(['1 2.5 1 first x closed', '', 0], [$result->stdout, $result->stderr, $result->exitCode]);
    }

    public function testTakesItsTextAndFourBytesAString(): void
    {
        $result = Php::runCounted('
            $before = memory_get_usage();
            $strings = Packed\StringArray::from((function () { for ($i = 0; $i < 100000; $i++) { yield "12345"; } })());
            echo round((memory_get_usage() - $before) / 100000);
        ');
        self::assertSame('9', $result->stdout);
    }
}
