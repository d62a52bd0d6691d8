<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\{DecodeException, Layout, Reader};
use Packed\Tests\Support\{AssertsFaults, Php};
use PHPUnit\Framework\TestCase;

/** Small inputs must not ask for much work or memory. */
final class CostTest extends TestCase
{
    use AssertsFaults;

    /** One byte that holds half a million values. */
    private static function nestedUnions(string $innermost = 'char a, b;'): Layout
    {
        $source = "union U0 { $innermost };";
        for ($i = 1; $i <= 17; $i++) {
            $source .= "union U$i { union U" . ($i - 1) . ' a, b; };';
        }
        return Layout::parse($source);
    }

    public function testWalksOverNestedUnionsAreRefused(): void
    {
        $layout = self::nestedUnions();
        [$left, $right] = [$layout->newArray(100), unserialize(serialize($layout->newArray(100)))];
        self::assertTrue($left == $right);
        $right->buffer()[99] = 1;

        $walks = [
            fn () => $left == $right, fn () => $layout->decode('a'), fn () => (array) $left, $left[0]->toArray(...),
            // PHP 8.6 deprecates passing an object.
            fn () => @http_build_query($left),
        ];
        foreach ($walks as $walk) {
            self::assertThrows(DecodeException::class, $walk, 'union U17', 'limit of 1024 values');
        }
        self::assertCount(2, $left[0]->a->b);
        self::assertSame(2, substr_count(print_r([$left, $left[0]], true), 'too many values'));
    }

    public function testSoIsMeasuringNestedOpenUnions(): void
    {
        $layout = self::nestedUnions('struct { char n; char rest[]; };');

        self::assertThrows(DecodeException::class, fn () => (new Reader('ab'))->struct($layout), 'limit of 1024');
        self::assertThrows(DecodeException::class, fn () => $layout->view('ab')->toBytes(), 'limit of 1024');
    }

    public function testAUnionOfRegistersIsWithinTheLimit(): void
    {
        $bits = implode(array_map(static fn ($bit) => "unsigned b$bit: 1;", range(0, 31)));
        $views = implode(array_map(static fn ($view) => "struct { $bits } v$view;", range(1, 100)));

        self::assertCount(200, Layout::parse("union Register { $views };")->newArray(200)->toArray());
    }

    /** @group children */
    public function testTheLayoutsOfARequestKeepToTheMemoryLimit(): void
    {
        $result = Php::run(<<<'PHP'
            function stored(int $members, int $number): string
            {
                for ($text = "#0 union U$number size=1 align=1\n", $i = 0; $i < $members; $i++) {
                    $text .= " m$i int8" . str_repeat('[1]', 60) . " at=0\n";
                }
                return 'O:13:"Packed\Layout":2:{s:7:"version";i:1;s:6:"layout";' . serialize("{$text}end") . '}';
            }
            foreach ([20_000, 500] as $members) {
                try {
                    for ($held = []; count($held) < 100;) {
                        $held[] = unserialize(stored($members, count($held)));
                    }
                } catch (Packed\DecodeException $refusal) {
                    echo count($held), ' ', $refusal->getMessage(), "\n";
                }
            }
            ini_set('memory_limit', '512M');
            echo unserialize(stored(20_000, 0))->name;
            PHP, ['memory_limit' => '32M']);

        self::assertMatchesRegularExpression('/^0 .*memory_limit\n\d\d? .*memory_limit\nU0$/', $result->stdout);
    }
}
