<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Packed\Npy;

/** Types as NumPy reads them but does not write them. */
final class SpellingTest extends NpyTestCase
{
    private const NUMBERS = '=i4 f8 |i4 >f2 u2 ? b b1 B h <H >H i I q >Q e f d >d bool bool_ byte ubyte short ushort'
        . ' intc uintc longlong ulonglong half single double float int8 int16 int32 int64 uint8 uint16 uint32 uint64'
        . ' float16 float32 float64 m m8 >m8[25s] M8[D] datetime64[ns] >timedelta64[μs]';

    private const OTHERS = [
        "'i4,f8'",
        "'>i4, u2 , 3>f4,(2,3)h,>2H,a5,3S,float32,M8[s],?,'",
        "'\\x3ei\\62'",
        "('>i2', ())",
        "[('a', 'a5'), ('b', 'c'), ('c', 'S', 3), ('d', 'bytes', 2), ('e', 'V', 2), ('f', 'S2', 3)]",
        "[('a', '>i2', 3), ('b', 'u1', 0), ('c', ('f4', 2), 3), ('d', '2u2'), ('e', 'i1,>u2', 2)]",
        "[(('title', 'a',), 'u1', (2,),), ('b', 'u1',),]",
        "[('a', 'u1'), ('', 'i2', (2,)), ('', 'void', 3), ('b', 'u1')]",
        "[('\\101\\7\\377\\xE9\\u03C0\\U0001F600', 'u1'), ('\\a\\b\\f\\v\\r\\q\\\"', 'u1'), ('a\\\nb', 'u1')]",
    ];

    private static array $expected;

    public static function setUpBeforeClass(): void
    {
        parent::setUpBeforeClass();
        $expressions = [];
        foreach (self::descrs() as $descr => $_) {
            $text = json_encode($descr, JSON_UNESCAPED_UNICODE);
            $expressions[$descr] = 'spell(' . self::quotedPath($descr) . ", $text)";
        }
        self::$expected = NumPy::evaluate($expressions);
    }

    public static function descrs(): iterable
    {
        foreach (explode(' ', self::NUMBERS) as $type) {
            yield "'$type'" => ["'$type'"];
            yield "[('a', '$type')]" => ["[('a', '$type')]"];
        }
        foreach (self::OTHERS as $descr) {
            yield $descr => [$descr];
        }
    }

    /** @dataProvider descrs */
    public function testGivesWhatNumPyLoads(string $descr): void
    {
        self::assertSame(self::$expected[$descr]['values'], Npy::open(self::path($descr))->data->toArray());
    }
}
