<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** Each loop runs over PHP's own arrays and objects too, and must end with the same values. */
final class HotLoopTest extends TestCase
{
    private const PROGRAM = <<<'PHP'
        function numbers($a) {
            $sum = 0;
            for ($i = 0; $i < 5000; $i++) {
                $k = $i * 7 % 16;
                $a[$k] = $i % 50;
                $a[$k]++;
                $a[$k] += 3;
                $sum += $a[$k]-- + ++$a[$k] + ($a[$k + 8] ?? 1);
                $sum += (isset($a[$k - 8]) ? 1 : 0) + (empty($a[15 - $k]) ? 1 : 0);
            }
            foreach ($a as $index => $value) {
                $sum += $index * $value;
            }
            return (int) $sum;
        }
        function records($rows) {
            $sum = 0;
            $previous = $rows[0];
            for ($i = 0; $i < 5000; $i++) {
                $row = $rows[$i % 4];
                $row->id = $i;
                $rows[($i + 1) % 4]->id++;
                $row->weight += 0.5;
                $row->at->x = $i % 100;
                $rows[$i % 3]->cells[$i % 2]++;
                $row->name = 'n' . $i % 10;
                $row->name .= '!';
                $sum += $previous->id + --$row->at->x + $row->weight + $row->cells[1] + crc32($previous->name);
                $previous = $row;
            }
            return $sum;
        }
        function plainRow() {
            return (object) ['id' => 0, 'weight' => 0.0, 'at' => (object) ['x' => 0], 'cells' => [0, 0], 'name' => ''];
        }
        // PHP 8.5.9's tracing JIT loses the counter of a `for` loop when any object handler throws.
        function overflow($bytes, $record) {
            $faults = 0;
            foreach (range(0, 999) as $i) {
                try { $bytes[0]++; } catch (ValueError) { $faults++; }
                try { $record->at->x += 100; } catch (ValueError) { $faults++; }
                try { $bytes[intdiv($i, 900)]; } catch (Packed\BoundsException) { $faults++; }
            }
            return $faults;
        }
        function loose($bytes, $record) {
            $refused = 0;
            foreach (range(0, 999) as $i) {
                $value = $i < 900 ? 1 : '1';
                try { $bytes[0] = $value; } catch (TypeError) { $refused++; }
                try { $record->id = $value; } catch (TypeError) { $refused++; }
            }
            return $refused;
        }

        $result = ['numbers' => [numbers(array_fill(0, 16, 0)), numbers(new Packed\Buffer(16))]];
        foreach (get_declared_classes() as $class) {
            if (is_subclass_of($class, Packed\TypedArray::class)) {
                $result['numbers'][] = numbers(new $class(16));
                $result['numbers'][] = numbers($class::view(new Packed\Buffer(129), 1, 16, Packed\Endian::Big));
            }
        }
        $source = 'struct Row { uint32_t id; double weight; struct { short x; } at; int cells[2]; cstring name[4]; };';
        [$little, $big] = [Packed\Layout::parse($source), Packed\Layout::parse($source, Packed\Endian::Big)];
        $result['records'] = array_map('records', [
            $little->newArray(4),
            [plainRow(), plainRow(), plainRow(), plainRow()],
            $big->newArray(8)->window(1, 4, 2),
            [$little->new(), plainRow(), $big->new(), plainRow()],
        ]);
        $result['faults'] = overflow(new Packed\Uint8Array(1), $little->new());
        $result['refused'] = loose(new Packed\Uint8Array(1), $little->new());
        echo json_encode($result);
        PHP;

    public static function callers(): iterable
    {
        foreach (Php::MODES as $mode => $ini) {
            yield "$mode, strict" => [$ini, 1];
            yield "$mode, weak" => [$ini, 0];
        }
    }

    /** @dataProvider callers */
    public function testHotLoopsAgreeWithPlainPhp(array $ini, int $strict): void
    {
        $run = Php::run("declare(strict_types=$strict);" . self::PROGRAM, $ini);
        self::assertSame(['', 0], [$run->stderr, $run->exitCode]);
        $result = json_decode($run->stdout, true);
        self::assertSame(array_fill(0, 2 + 13 * 2, $result['numbers'][0]), $result['numbers']);
        self::assertSame(array_fill(0, 4, $result['records'][1]), $result['records']);
        self::assertSame((1000 - 255) + (1000 - intdiv(32767, 100)) + 100, $result['faults']);
        self::assertSame($strict * 200, $result['refused']);
    }
}
