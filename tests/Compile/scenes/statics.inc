<?php

// Static variables and properties, `@`, first values of properties, SplFixedArray, and strings as bytes or numbers.

namespace Statics;

use Loud;
use Packed\Compile;
use SplFixedArray;

#[Compile]
class Counter
{
    public const STEP = 1;
    public static int $count = 0;
    public static $loose = null;
    public static array $log = [];
    public static string $text = 'abcd';
    public static ?Loud $guest = null;
    public static int $late;
    protected static $own = 0;

    public static function run($n, $value)
    {
        for ($i = 0; $i < $n; $i++) {
            self::$count += static::STEP;
            static::$own++;
            Counter::$loose = $i & 1 ? $value : null;
            self::$log[$i & 3] = isset(self::$loose) . empty(self::$loose) . isset(self::$late);
            self::$text[$i & 3] = chr(97 + $i);
        }
        self::$count = $value;
        return [self::$count--, --static::$own, self::$log, self::$text, abs(self::$count), func_num_args()];
    }

    public static function host($name) { self::$guest = new Loud($name); self::$guest->name .= '!'; }
}
class Heir extends Counter
{
    public const STEP = 10;
    protected static $own = 100;
}

#[Compile]
class Shape
{
    public readonly int $sides;
    protected string $name;
    private $secret = 1;
    public function __construct($sides, $name) { $this->sides = $sides + 0; $this->name = "$name"; }
    public function describe() { return $this->name . $this->sides . $this->secret++; }
}
class Square extends Shape {}
class Redeclared extends Shape { public readonly int $sides; }
class Hiding extends Shape { public $secret = 50; }
class Magic extends Shape
{
    public function __construct($sides, $name) { unset($this->name); parent::__construct($sides, $name); }
    public function __set($name, $value) { echo "set $name "; $this->$name = $value; }
}
class Text { public string $bytes = ''; public array $rows = []; }
class Doubling extends SplFixedArray
{
    public function offsetGet($index): mixed { return 2 * parent::offsetGet($index); }
}

#[Compile] function next($by) { static $n = 0, $seen = []; $seen[$n & 3] = $by; return $n += $by; }
#[Compile] function sum($n, $by) { for ($s = 0; $n--;) { $s += next($by); } return $s; }
#[Compile] function rebound($n) { $x = new Loud('old'); while ($n--) { static $x = 5; $x++; } return $x; }
#[Compile] function low($list, $i) { return @($list[$i] & 7); }
#[Compile] function quiet($list, $n) { for ($s = $i = 0; $i < $n; $i++) { $s += low($list, $i); } return $s; }
#[Compile] function level($call) { return [@$call(), error_reporting()]; }
#[Compile] function outside(Shape $shape) { $shape->sides = 3; }
#[Compile] function grid($rows, $n, $value)
{
    for ($s = $i = 0; $i < $n; $i++) {
        $rows[$i & 1][$i] = $value;
        $rows[0][$i] += 1;
        $s += $rows[1][$i] + count($rows[0]) + isset($rows[1][$i]) + ($rows[1][$i] ?? 9);
    }
    return $s;
}
#[Compile] function bump($fixed) { $fixed[0]++; return $fixed[0]; }
#[Compile] function fill(Text $to, string &$also, $n, $byte)
{
    for ($i = 0; $i < $n; $i++) {
        $before = $to->bytes;
        $keys[$to->rows[0]] = $i;
        $to->bytes[$i] = $also[$i] = $to->rows[0][$i] = $byte;
        $also[$i] = $also[$i] | $before[0] ^ $byte;
    }
    return [$before, $to->bytes, bin2hex($also), $keys];
}
#[Compile] function numbers($a, $b) { $c = 5; $c += $b; return [$a + $b, $a * 2, $a % 7, $b | 1, (int) $a, $c]; }
#[Compile] function bits($a, $b) { return bin2hex(($a | $b) . ($a & $b) . ($a ^ $b)); }

return [
    'static properties' => fn ($round) => ($round % 5 ? Counter::class : Heir::class)::run(9, $round < 70 ? 3 : 'x'),
    'a static property that is a reference' => function ($round) {
        $round === 70 && $GLOBALS['alias'] = &Counter::$count;
        $round === 75 && Counter::$late = 1;
        return [Counter::run(5, 1, 'extra'), $GLOBALS['alias'] ?? 0];
    },
    'a static property that overflows' => function ($round) {
        Counter::$count = $round < 75 ? 0 : PHP_INT_MAX - 2;
        return Counter::run(5, 1);
    },
    'a static property that holds an object' => fn ($round) => Counter::host("guest $round"),
    'static variables' => fn ($round) => [sum(5, $round === 70 ? 0.5 : 1), rebound(3)],
    'silence' => function ($round) {
        $before = error_reporting($round > 76 ? E_ERROR : E_ALL);
        $seen = [caught(fn () => quiet([1, 2, $round === 72 ? [] : 3], $round > 73 ? 4 : 3)), error_reporting()];
        error_reporting($before);
        return $seen;
    },
    'a level that is set under silence' => function ($round) {
        $before = error_reporting();
        $seen = level(fn () => $round % 3 ? error_reporting() : error_reporting(E_NOTICE));
        error_reporting($before);
        return $seen;
    },
    'first values' => function ($round) {
        $classes = [Shape::class, Square::class, ...($round > 70 ? [Redeclared::class, Hiding::class, Magic::class] : [])];
        foreach ($classes as $class) {
            echo caught(fn () => (new $class($round === 69 ? 1.5 : 4, 'x'))->describe());
        }
        $round % 9 || (new Square(1, 'y'))->__construct(2, 'z');
    },
    'a first value from outside' => fn () => outside((new \ReflectionClass(Shape::class))->newInstanceWithoutConstructor()),
    'fixed arrays' => function ($round) {
        $rows = SplFixedArray::fromArray([new SplFixedArray(6), $round === 75 ? new Doubling(6) : new SplFixedArray(6)]);
        $round & 1 && get_object_vars($rows[1]);
        $round === 77 && $rows[1][1] = new Loud('element');
        return [caught(fn () => grid($rows, $round === 72 ? 7 : 6, $round === 73 ? '2' : 2)), print_r($rows, true)];
    },
    'a step of a fixed array' => fn () => bump(SplFixedArray::fromArray([1])),
    'bytes of shared strings' => function ($round) {
        $to = new Text();
        $to->bytes = $to->rows[0] = $also = $copy = $round & 1 ? 'abcd' : str_repeat('q', 4 + $round % 3);
        return [fill($to, $also, $round === 73 ? 9 : 4, [71 => '', 72 => 'long'][$round] ?? chr(65 + $round % 9)), $copy];
    },
    'numeric strings' => fn ($round) => numbers(
        [70 => '1.5', 71 => '7 ', 72 => '7x', 73 => 'x', 74 => (string) PHP_INT_MIN, 75 => '1e2'][$round] ?? "$round",
        [null, true, 3, false][$round & 3],
    ),
    'bits of strings' => fn ($round) => bits(substr('abcdef', 0, $round % 5), substr('XYZ', 0, $round % 4)),
];
