<?php

// Values that change by a way which the function does not show.

namespace Aliases;

use Packed\Compile;
use Packed\Layout;
use Packed\Tests\Compile\Generator\Intruder;

require __DIR__ . '/../Generator/Intruder.php';

#[Compile] function afterNegative(array $a, int $key) { $a[$key] = 1; $a[] = 2; return array_keys($a); }
#[Compile] function inRow(array $a, int $key) { $a[0][$key] = 1; $a[0][] = 2; $a[1][$key] = 3; $a[1][] = 4; return $a; }
#[Compile] function push(array &$list, array &$item) { $list[] = $item; }
#[Compile] function put(object $holder, &$item) { $holder->list['key'] = $item; }
#[Compile] function intruded(array $names, string $root, $rows) {
    $s = "$root/folder";
    $list = [$root, 1];
    $i = 4;
    foreach ($names as $name) {
        $slice = substr($s, 1, 30);
        $row = $rows[1];
        $i += 2;
        $name && spl_autoload($name);
        $seen[] = [$s, $slice, $list[0], $i, $row->id];
    }
    return $seen;
}

return [
    'a negative key' => fn () => [afterNegative([], -5), afterNegative(json_decode('[]'), -5), afterNegative(unpack('C*', ''), -5), inRow([[]], -5)],
    'a list that takes itself' => function ($i) {
        $other = [$i];
        $copy = $a = [$i];
        $i < 70 ? push($a, $other) : push($a, $a);
        $holder = new class { public $list = [1]; };
        $holder->list[] = $i;
        put($holder, $holder->list);
        return [count($a[1]), count($holder->list['key']), $copy];
    },
    'a file that is included in its scope' => fn ($i) => intruded(
        ['stdClass', $i > 70 ? Intruder::next() : 'stdClass', '', $i > 75 ? Intruder::next() : ''],
        str_repeat('r', 88),
        Layout::parse('struct Row { int id; };')->viewArray(\Packed\Buffer::fromBytes(pack('V2', 1, $i))),
    ),
];
