<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * Columns, maps and nullable numbers need no engine, and agree with it.
 *
 * @group children
 * @group arm64
 */
final class ColumnTest extends TestCase
{
    private const START = <<<'PHP'
        use Packed\{Arrow, Buffer, Column, Compile, IntMap};

        function attempt($f, ...$arguments) {
            try { echo md5(serialize($f(...$arguments))), "\n"; }
            catch (Throwable $thrown) { echo $thrown::class, $thrown->getLine(), "\n"; }
        }
        function report() {
            $slow = array_merge(...array_column(Compile::report(), 'slow'));
            // Each function runs about 10,000 rounds or more. Meeting a new kind of column costs a few hundred.
            fwrite(STDERR, json_encode(array_values(array_filter($slow, fn ($line) => $line['count'] > 4000))));
        }
        PHP;

    /** Each type gets a copy of the function, and one more copy meets them all. */
    private const COLUMNS = <<<'PHP'
        function make($name) {
            eval("#[Packed\\Compile] function $name(\$c, \$from, \$to) {" . <<<'BODY'
                $out = []; $total = 0; STATEMENT return [$out, $total]; }
                BODY);
            return $name;
        }
        function batches($values, $type, $size) {
            $parts = array_chunk($values, $size);
            $streams = array_map(fn ($part) => Arrow::encode([Column::from($part, $type)]), $parts);
            $schema = 8 + unpack('V', $streams[0], 4)[1];
            return substr($streams[0], 0, $schema) . implode(array_map(fn ($s) => substr($s, $schema, -8), $streams));
        }
        $types = [
            'int8' => fn ($i) => $i % 99 - 9, 'uint32' => fn ($i) => $i, 'float' => fn ($i) => $i % 99 / 4,
            'double' => fn ($i) => $i % 99 / 3, 'bool' => fn ($i) => $i % 3 == 0,
            'dictionary<values=int64, indices=uint16>' => fn ($i) => $i % 700,
            TEXT
        ];
        [$all, $number, $path] = [make('all'), 0, tempnam(sys_get_temp_dir(), 'column')];
        foreach ($types as $type => $value) {
            $values = array_map($value, range(0, 4999));
            $sparse = array_map(fn ($i) => $i < 4000 && crc32("$i") % 4 == 0 ? null : $value($i), range(0, 4999));
            file_put_contents($path, batches($sparse, $type, 777));
            $f = make('f' . $number++);
            $columns = [Column::from($values, $type), Column::from($sparse, $type)];
            $columns[] = Arrow::decode($buffer = Buffer::fromBytes(batches($sparse, $type, 512)))[0];
            foreach ([...$columns, $mapped = Arrow::open($path)[0]] as $column) {
                attempt($f, $column, 0, 5000);
                attempt($all, $column, 0, 5000);
            }
            attempt($f, $mapped, -2, 5);
            attempt($f, $mapped, 4990, 5005);
            $buffer->close();
            attempt($f, $columns[2], 0, 5);
            file_put_contents($path, '');
            attempt($f, $mapped, 4000, 5000);
        }
        unlink($path);
        PHP;

    private const TEXT = <<<'PHP'
        'string_view' => fn ($i) => str_repeat("$i", $i % 9), 'decimal64(9, 2)' => fn ($i) => $i,
        'dictionary<values=string, indices=int16>' => fn ($i) => "k" . $i % 300,
        PHP;

    private const EACH = 'for ($i = $from; $i < $to; $i++)';

    public static function statements(): iterable
    {
        yield 'index' => [self::EACH . ' { $out[] = $c[$i]; $total += count($c); }', true];
        yield 'foreach' => ['foreach ($c as $i => $v) { $out[$i] = $v; }', true];
        yield 'isset' => [self::EACH . ' { $total += (int) isset($c[$i]); $out[] = $c[$i] ?? 7; }', true];
        yield 'sum' => [self::EACH . ' { $total += $c[$i]; $out[] = 2 * $c[$i]; }', false];
        yield 'filter' => [self::EACH . ' { $v = $c[$i]; if ($v !== null && $i & 2 && $v !== 9) $total++; }', true];
    }

    /** @dataProvider statements */
    public function testAColumn(string $statement, bool $takesText): void
    {
        self::assertAgrees(strtr(self::COLUMNS, ['STATEMENT' => $statement, 'TEXT' => $takesText ? self::TEXT : '']));
    }

    public function testNullableNumbersCompareAndGroupAsInPhp(): void
    {
        self::assertAgrees('
            #[Compile] function compare($ints, $floats, $names) {
                [$out, $groups, $count] = [[], [], 0];
                for ($i = 1; $i < count($ints); $i++) {
                    $a = $ints[$i]; $b = $floats[$i]; $name = $names[$i];
                    $out[] = [$a < $b, $b <= $a, $a == $b, $a > 0, $b != 0, -1 < $ints[$i - 1], $a < $ints[$i - 1]];
                    if ($a !== null && $a >= 0 && $b !== null && $b < 1 || $a === null && $b > 0) { $count++; }
                    $groups[$name] = ($groups[$name] ?? 0) + ($a ?? 5);
                }
                return [$out, $groups, $count];
            }
            $each = fn ($salt, $all) => array_map(fn ($i) => $all[crc32("$salt$i") % count($all)], range(0, 9999));
            $names = ["7", ...range("A", "z"), ...array_map(md5(...), range(1, 60))];
            attempt(
                "compare",
                Column::from($each("a", [null, -1, 0, 1, 2]), "int16"),
                Column::from($each("bb", [null, -1.0, -0.0, 0.5, 2.0, INF, 1.0]), "double"),
                Column::from($each("c", $names), "dictionary<values=string, indices=int8>"),
            );');
    }

    public function testAMap(): void
    {
        self::assertAgrees('
            class Holder { public function __construct(public readonly IntMap $map = new IntMap()) {} }
            #[Compile] function churn($holder, $rounds, $delta) {
                for ($map = $holder->map, $out = [], $i = 0; $i < $rounds; $i++) {
                    $key = $i * 7919 % 1500 - 700;
                    $out[] = $map->add($key) + $holder->map->add($key >> 1, $delta) + ($map[$key + 1] ?? -1);
                    $map[$key + 2] = $i;
                    $holder->map[$key + 2] += count($map);
                    $out[] = $map[$key + 2]++ + (int) isset($map[$i]) + (int) empty($map[$key]) + $map[$key];
                    unset($map[$key + 3], $holder->map[$key ^ 5]);
                }
                return [$out, $map];
            }
            #[Compile] function sweep($map) {
                $total = 0;
                foreach ($map as $key => $value) {
                    $total += $key * $value;
                    if ($key & 1) { unset($map[$key]); } elseif ($key % 64 === 0) { $map[$key + 100001] = 1; }
                }
                return [$total, $map];
            }
            #[Compile] function get($map, $to) { for ($i = 0; $i < $to; $i++) { $map[$i]--; } return $map; }
            attempt("churn", new Holder(), 20000, 3);
            attempt("churn", new Holder(), 20000, PHP_INT_MAX);
            array_map(($map = new IntMap())->add(...), range(0, 19999));
            attempt("get", $map, 19000);
            attempt("get", $map, 20001);
            attempt("sweep", $map);');
    }

    private static function assertAgrees(string $script): void
    {
        $script = self::START . "\n$script\nreport();";
        [$compiled, $plain] = [Php::run($script), Php::run($script, ['packed.compile' => 0])];
        self::assertSame([0, $plain->stdout], [$compiled->exitCode, $compiled->stdout], $compiled->stderr);
        self::assertMatchesRegularExpression('/^[0-9a-f]{32}\n/', $plain->stdout);
        self::assertSame('[]', $compiled->stderr, 'The frequent fallbacks');
        self::assertSame($plain->stdout, Stress::at(2, fn () => Php::run($script, Php::MODES['opcache']))->stdout);
    }
}
