<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * Corners of the translation that random functions seldom reach.
 *
 * @group children
 * @group arm64
 */
final class TranslationTest extends TestCase
{
    /** The parameters and body of f(), the code that calls it, and what that prints. */
    public static function corners(): iterable
    {
        yield 'a load stays below the test for null' => [
            '($s) { for ($t = $i = 0; $i < 5; $i++) { $t += strlen($s ?? throw new Exception()); } return $t; }',
            'for ($t = $k = 0; $k < 200; $k++) { try { $t += f($k % 2 ? "ab" : null); } catch (Exception) {} }
             echo $t;',
            '1000',
        ];
        yield 'a format that is no literal' => [
            '() { for ($o = "", $i = 0; $i < 1000; $i++) { $n = $i & 3; $o .= pack("x$n"); } return $o; }',
            'echo strlen(f());',
            '1500',
        ];
        yield 'a loop with two ways in' => [
            '($n) { for ($t = 0, $s = []; $n || $s; $t += array_pop($s)) { while ($n) { $s[] = $n--; } } return $t; }',
            'echo f(1000);',
            '500500',
        ];
        yield 'a view assigned to itself' => [
            '($rows) { for ($t = $i = 0; $i < 999; $i++) { $e = $rows[0]; $e = $e; $t += $e->id; } }',
            '$rows = Packed\Layout::parse("struct R { int id; };")->newArray(4);
             f($rows); $first = spl_object_id(new stdClass()); f($rows); echo spl_object_id(new stdClass()) - $first;',
            '0',
        ];
        yield 'an unused number in the slot of an interpolation' => [
            '(array $a, int $n, float $x, int $i) { $x / $n; return "a{$i}b{$a[$i]}c"; }',
            '$a = range(0, 998); $a[] = 1.5; foreach ($a as $i => $_) { $s = f($a, 3, 2.5, $i); } echo $s;',
            'a999b1.5c',
        ];
        yield 'the variable of a key outlives its loop' => [
            '($list, int $n) { $k = 0; foreach ($list as $k => $_) { $k = $n + 6; } return $k; }',
            'for ($t = $i = 0; $i < 200; $i++) { $t += f([1, 2], 1); } echo $t;',
            '1400',
        ];
        yield 'a dropped object whose constructor made a cycle is collected' => [
            '() { for ($i = 0; $i < 1000; $i++) { new Knot(); new Tangle(); } }',
            '#[Packed\Compile] class Knot { public $me; function __construct() { $this->me = $this; } }
             #[Packed\Compile] class Tangle { public $me; function __construct() { $this->me = $this; echo ""; } }
             f(); echo gc_collect_cycles();',
            '2000',
        ];
        yield 'a write that has met a mapping is seen by other reads' => [
            '($to, $from) { for ($i = 0; $i < 100; $i++) { $to[$i] = $from[0] + 1; } return $to[99]; }',
            '$a = new Packed\Int32Array(100); f(Packed\Int32Array::view(Packed\Buffer::shared(400)), $a);
             echo f($a, $a);',
            '2',
        ];
    }

    /** @dataProvider corners */
    public function testCorner(string $function, string $calls, string $expected): void
    {
        foreach (['no opcache', 'opcache'] as $mode) {
            $script = "#[Packed\\Compile] function f$function $calls"
                . 'echo Packed\Compile::report()[0]["reason"] ?? " compiled";';
            $result = Php::run($script, Php::MODES[$mode]);
            self::assertSame(["$expected compiled", '', 0], [$result->stdout, $result->stderr, $result->exitCode]);
        }
    }

    public static function inlineStatements(): iterable
    {
        yield 'several kinds of typed array' => ['$t += $views[$i % 3][1];'];
        yield 'grouping' => ['$groups[$i % 500][] = $i;'];
        yield 'a property with a class type' => ['$node->next = $node;'];
        yield 'pack' => ['$s = pack("nC", $i, $i) . pack("C*", ...$list);'];
        yield 'interpolation' => ['$s = "<$i>";'];
        yield 'a closure' => ['$add ??= fn ($n) => $n + $t; $t = $add($i) & 255;'];
        yield 'a method of several classes' => ['$t += ($i & 1 ? $node : $leaf)->size();'];
        yield 'a method by its name' => ['$name = $i & 1 ? "size" : "depth"; $t += $node->$name();'];
        yield 'a property of several classes' => ['$t += ($i & 1 ? $node : $leaf)->id;'];
        yield 'static variables and properties' => ['Node::$made += tally() & 1;'];
        yield 'silence' => ['$t += @$list[$i & 1];'];
        yield 'a fixed array' => ['$fixed ??= new SplFixedArray(4); $t += $fixed[$i & 3] = $i;'];
        yield 'a byte of a property' => ['$node->text[$i & 3] = chr($i & 127) | " ";'];
        yield 'a numeric string' => ['$t += "$i" * 2;'];
        yield 'a case of an enum' => ['$t += Side::from($i & 1) === Side::Left;'];
        yield 'bits' => ['$t += $reader->bits(3);'];
    }

    /** @dataProvider inlineStatements */
    public function testStatementSeldomFallsBack(string $statement): void
    {
        $result = Php::run('
            class Node {
                public static int $made = 0;
                public ?Node $next = null;
                public $id = 1, $text = "text";
                function size() { return 2; }
                function depth() { return 3; }
            }
            final class Leaf extends Node { function size() { return 1; } }
            function tally() { static $calls = 0; return ++$calls; }
            enum Side: int { case Left = 0; case Right = 1; }
            #[Packed\Compile] function f($views, $node, $leaf, $list, $reader) {
                for ($t = $i = 0, $groups = []; $i < 100000; $i++) { ' . $statement . ' }
            }
            $views = [new Packed\Int8Array(2), new Packed\Int32Array(2), new Packed\Float64Array(2)];
            f($views, new Node(), new Leaf(), [1, 2], new Packed\Reader(new Packed\Buffer(40000)));
            [$report] = Packed\Compile::report();
            echo json_encode([$report["reason"], array_sum(array_column($report["slow"], "count")) < 2000]);
        ');
        self::assertSame('[null,true]', $result->stdout, $result->stderr);
    }
}
