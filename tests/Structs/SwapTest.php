<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\{BoundsException, Layout};
use Packed\Tests\Support\{AssertsFaults, Php};
use PHPUnit\Framework\TestCase;

final class SwapTest extends TestCase
{
    use AssertsFaults;

    public static function modes(): array
    {
        return Php::modes();
    }

    /**
     * @dataProvider modes
     * @group children
     */
    public function testDestructuringDoesWhatItDoesToPlainArrays(array $mode): void
    {
        $statements = [
            '[$a[0], $a[1]] = [$a[1], $a[0]]',
            '[$a[$i], $a[$i + 1], $a[abs(-2)]] = [$a[$i + 1], $a[2], $a[$i]]',
            '[$a[0]{pair}, $a[1]{pair}] = [$a[1]{pair}, $a[0]{pair}]',
            '[$a[0]{at}, $a[2]{at}] = [$a[2]{at}, $a[0]{at}]',
            '[$a[0]{grid}[0], $a[0]{grid}[1]] = [$a[0]{grid}[1], $a[0]{grid}[0]]',
            '[$a[0], $a[1]{pair}] = [$a[1], $a[0]{pair}]',
            '[$a[0]{pair}, $a[1]] = [$a[1]{pair}, $a[0]]',
            '[[$a[0], $a[1]], [$a[2]]] = [[$a[2], $a[0]], [$a[1]]]',
            '["q" => $a[0], "p" => $a[1]] = ["p" => $a[0], "q" => $a[1]]',
            '$list = [$a[1], $a[0]]; [$a[0], $a[1]] = $list',
            'foreach ([[$a[1], $a[0]]] as [$a[0], $a[1]])',
            '[$a[0], $a[1]] = (fn () => [$a[1], $a[0]])()',
        ];
        $code = '$layout = Packed\Layout::parse("struct R { int pair[2]; struct {int x;} at; char grid[2][1][1]; };");
            $row = fn ($n) => ["pair" => [$n, -$n], "at" => ["x" => $n], "grid" => [["$n"], [chr(97 + $n)]]];';
        foreach ($statements as $number => $statement) {
            $plain = strtr($statement, ['{' => '["', '}' => '"]']);
            $packed = strtr($statement, ['{' => '->', '}' => '']);
            $code .= "function plain$number(\$a, \$i) { $plain; return \$a; }
                function packed$number(\$a, \$i) { $packed; return \$a->toArray(); }
                for (\$round = 0; \$round < 9; \$round++) {
                    \$rows = array_map(\$row, [1, 2, 3]);
                    \$records = clone \$layout->viewArray(implode(array_map(\$layout->encode(...), \$rows)));
                    echo plain$number(\$rows, 0) === packed$number(\$records, 0) ? '' : '$number differs ';
                }";
        }
        $result = Php::run("$code echo 'done';", $mode);

        self::assertSame(['done', ''], [$result->stdout, $result->stderr]);
    }

    public function testAColumnThatGoesToAVariableStaysLiveAndARecordKeepsItsValues(): void
    {
        $points = Layout::parse('struct P { int x; };')->newArray(3);
        $holder = new \stdClass();
        [$points[0], $first, $holder->column] = [['x' => 1], $points[0], $points->column('x')];
        self::assertSame(0, $first->x);
        $first->x = 5;
        $holder->column[2] = 6;

        self::assertSame([1, 0, 6], $points->column('x')->toArray());
    }

    public function testWindowsAreExchangedToo(): void
    {
        $rows = Layout::parse('struct Rows { int a[2], b[2]; };')->new(['a' => [1, 2], 'b' => [3, 4]]);
        [$rows->a, $rows->b] = [$rows->b->window(1), $rows->a->window(1)];

        self::assertSame(['a' => [4, 0], 'b' => [2, 0]], $rows->toArray());
    }

    public function testAStatementThatFailedLeavesNothingForItsNextRun(): void
    {
        $points = Layout::parse('struct P { int x; };')->newArray(2);
        foreach ([9, 1] as $target) {
            $points[0]->x = $target;
            try {
                [$points[0], $points[$target]] = [$points[1], $points[0]];
            } catch (BoundsException) {
                continue;
            }
        }

        self::assertSame([0, 1], $points->column('x')->toArray());
    }

    public function testSwapExchangesWholeRecords(): void
    {
        $layout = Layout::parse('struct P { char bytes[3]; };');
        $records = $layout->viewArray(\Packed\Buffer::fromBytes('abc.def.ghi'), stride: 4);
        $records->swap(0, 2);
        $records->swap(1, 1);

        self::assertSame('ghidefabc', $records->toBytes());
        self::assertThrows(BoundsException::class, fn () => $records->swap(0, 3), 'Index 3');
        self::assertThrows(BoundsException::class, fn () => $records->swap(-1, 0), 'Index -1');
        self::assertThrows(\Error::class, fn () => $layout->viewArray('abcdef')->swap(0, 1), 'read-only');
    }
}
