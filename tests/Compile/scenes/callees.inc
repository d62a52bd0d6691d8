<?php

// One request in which a marked caller is the same as ever, and the `release` in the query decides what it calls.

require __DIR__ . '/load.inc';

$release = (int) $_GET['release'];
$mark = '#[\Packed\Compile]';

$scale = [
    "$mark function scale(\$a) { return \$a * 2; }",
    "$mark function scale(\$a) { return \$a * 3; }",
    'function scale($a) { return $a * 4; }',
    "$mark function scale(&\$a) { return \$a += 5; }",
    "$mark function scale(float \$a, \$by = 6) { return \$a * \$by; }",
    "$mark function scale(float \$a, \$by = 7) { return \$a * \$by; }",
    "$mark function scale(\$a) { return \$a > 0 ? scale(\$a >> 1) + FACTOR : 0; }",
][$release % 7];
$point = [
    'class Point { function __construct(public int $x, public int $y) {} }',
    'class Point { function __construct(public int $y, public int $x) {} }',
    'class Point { public $pad = 9; function __construct(public readonly float $x, public $y) {} }',
    'class Point { public $x, $y; function __construct($x, $y) { $this->x = $y; $this->y = $x + 1; } }',
    'class Point { function __construct(public int $x, public int $y) {} function __destruct() { Shape::$made++; } }',
    'class Origin { function __construct(public $x, $z, public $y = 8) {} } class Point extends Origin {}',
][$release % 6];
$square = [
    'class Square extends Shape {}',
    "$mark class Square extends Shape { function area(\$point) { return \$point->y; } }",
    "$mark class Square extends Shape { const SIDES = 4; static function sides() { return parent::sides() + 1; } }",
    'class Square { function __call($_, $__) { return 1; } static function sides() { return 2; } }',
    "$mark class Square extends Shape { protected \$side = 0.5; }",
][$release % 5];
load("callees$release", "namespace App; const FACTOR = $release; $scale $point
    $mark class Shape { const SIDES = $release; static \$made = 0; protected \$side = $release;
        function area(Point \$point) { return \$point->x * \$this->side; }
        static function sides() { return static::SIDES; } }
    $square");

load('caller', "namespace App; $mark" . ' function caller($square) {
    for ($i = $sum = 0; $i < 150; $i++) {
        $a = $i;
        $point = new Point($i, 3);
        $sum += scale($a) + $a + $point->x - $point->y + $square->area($point) + Square::sides() + Shape::$made;
        $sum += $square instanceof Shape ? 1 : 0;
    }
    return $sum;
}');

$sum = App\caller(new App\Square());
$compiled = array_column(Packed\Compile::report(), 'compiled', 'function');
echo json_encode([$sum, $compiled['App\caller'] ?? false], JSON_PRESERVE_ZERO_FRACTION);
if (isset($_GET['reset']) && function_exists('opcache_reset')) {
    opcache_reset();
}
