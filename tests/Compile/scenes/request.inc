<?php

// One request to an application that is deployed anew all the time. Its query has a `release`, which decides the
// classes, layouts and constants, an `edit` of the marked code itself, and may ask to `reset` opcache.

require __DIR__ . '/load.inc';

$release = (int) $_GET['release'];
$edit = (int) $_GET['edit'];

$step = ['3', '5', '0.5', '"7"', 'PHP_INT_MAX'][$release % 5];
$padding = ['', 'public $pad = 100;', 'public $pad = 100, $more = 200;'][$release % 3];
$weight = ['public int $weight = 2;', 'public float $weight = 1.5;', 'function __get($_) { return 9; }', 'public $weight = 4;'][$release % 4];
$shadow = $release % 7 === 6 ? 'function abs($a) { return 1; } const PHP_INT_SIZE = 1;' : '';
$bump = $release % 2 ? 'function bump(&$a) { return ++$a; }' : 'function bump($a) { return $a + 2; }';
load("release$release", "namespace App; const STEP = $step; $shadow $bump
    class Item { const BIAS = $release; static \$scale = $release % 4; $padding $weight function get() { return $release; } }");

$body = '($rows, $item) {
    $sum = ' . $edit . ';
    foreach ($rows as $i => $row) {
        $sum += $row->id * $item->weight + STEP + Item::BIAS * Item::$scale + abs(-$i) + PHP_INT_SIZE;
        $sum += $item->get() + bump($i) + $i;
    }
    return $sum;
}';
load("edit$edit", "namespace App; #[\\Packed\\Compile] function marked$body");

$fields = ['uint8_t id;', 'uint16_t pad; int32_t id;', 'double id; char pad[3];', 'int64_t pad, id;'][intdiv($release, 2) % 4];
$endian = $release % 3 ? Packed\Endian::Little : Packed\Endian::Big;
$rows = Packed\Layout::parse("struct Row { $fields char tail[1 + $release]; };", $endian)->newArray(150);
foreach ($rows as $i => $row) {
    $row->id = $i;
}
// Through eval(), since PHP's own JIT keeps calling abs() after a release has shadowed it.
$plain = eval("namespace App; return function $body;");
$answers = [App\marked($rows, new App\Item()), $plain($rows, new App\Item())];
if (isset($_GET['reset']) && function_exists('opcache_reset')) {
    opcache_reset();
}
echo json_encode([
    'right' => $answers[0] === $answers[1],
    'compiled' => Packed\Compile::report()[0]['compiled'],
    'reason' => Packed\Compile::report()[0]['reason'],
    'heap' => memory_get_usage(),
    'process' => getmypid(),
]);
if (isset($_GET['fail'])) {
    (#[Packed\Compile] function () { for ($i = 0; ; $i++) { $i === 100 && eval('function load() {}'); } })();
}
