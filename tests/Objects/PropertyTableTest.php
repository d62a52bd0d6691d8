<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\{Int32Array, Layout, Struct};
use Packed\Tests\Support\{AssertsFaults, Php};
use PHPUnit\Framework\TestCase;

final class PropertyTableTest extends TestCase
{
    use AssertsFaults;

    private static function struct(): Struct
    {
        return Layout::parse('struct S { cstring name[8]; uint8_t a[2]; struct { int x[2][1]; } inner[1]; };')
            ->new(['name' => "caf\xe9", 'a' => [1, 2], 'inner' => [['x' => [[3], [4]]]]]);
    }

    public function testAFunctionThatReadsSeesEveryValue(): void
    {
        [$struct, $ints] = [self::struct(), Int32Array::from([5, 6])];

        // PHP 8.6 deprecates passing an object.
        self::assertSame(http_build_query($struct->toArray()), @http_build_query($struct));
        self::assertSame(http_build_query(['ids' => [5, 6]]), @http_build_query(['ids' => $ints]));
        $ints[] = 7;
        self::assertSame('0=5&1=6&2=7', @http_build_query($ints));
    }

    public function testAnArrayHasNoPropertiesAndNumbersNeedNoConversion(): void
    {
        $data = ['name' => "caf\xe9", 'ids' => Int32Array::from([5, 6])];
        // PHP 8.6 deprecates passing an object.
        @mb_convert_variables('UTF-8', 'ISO-8859-1', $data);

        self::assertSame('caf' . "\u{e9}", $data['name']);
        self::assertSame([], get_object_vars($data['ids']));
        self::assertSame([], (new \ReflectionObject($data['ids']))->getProperties());
    }

    public function testAFunctionThatWouldWriteIsRefused(): void
    {
        $struct = self::struct();
        foreach ([$struct, [[$struct]], (object) ['inner' => $struct]] as $subject) {
            // PHP 8.6 deprecates passing an object.
            $convert = fn () => @mb_convert_variables('UTF-8', 'ISO-8859-1', $subject);
            self::assertThrows(\Error::class, $convert, 'mb_convert_variables() cannot change this Struct');
        }
        self::assertEquals(self::struct(), $struct);
    }

    public function testAViewThatIsMadeAgainHasNoCursorOfAnEarlierOne(): void
    {
        $points = Layout::parse('struct P { int x, y; };')->newArray(9);
        foreach ($points as $point) {
            self::assertSame('x', @key($point));
            @next($point);
            self::assertSame('y', @key($point));
        }
    }

    /** @group children */
    public function testJsonLeavesNoSnapshotBehind(): void
    {
        $result = Php::runCounted('$ints = new Packed\Int32Array(100_000);
            $before = memory_get_usage();
            json_encode($ints);
            echo memory_get_usage() - $before;');

        self::assertLessThan(1000, (int) $result->stdout);
        self::assertSame('', $result->stderr);
    }
}
