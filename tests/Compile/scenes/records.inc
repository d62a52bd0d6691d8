<?php

// Views that are held while their records are replaced, moved or dropped. Machine code does not make them at first.

namespace Records;

use Loud;
use Packed\{Compile, Layout, StructArray};

#[Compile] function insertionSort($a) { for ($i = 1; $i < count($a); $i++) { $held = $a[$i]; for ($j = $i; $j > 0 && $a[$j - 1]->id > $held->id; $j--) { $a[$j] = $a[$j - 1]; } $a[$j] = $held; } return $a; }
#[Compile] function throughVariable($a) { for ($i = 0; $i < 2; $i++) { $first = $a[$i]; $a[$i] = $a[4 - $i]; $a[4 - $i] = $first; } return $a; }
#[Compile] function throughList($a) { for ($i = 0; $i < 4; $i++) { [$a[$i], $a[$i + 1]] = [$a[$i + 1], $a[$i]]; } return $a; }
#[Compile] function nested($a) { $row = $a[1]; $at = $row->at; $pair = $a[1]->pair; $a[1] = ['id' => 9]; $at->x++; $pair[0]++; return [$row->at->x, $row->pair[0], $a[1]->at->x]; }
#[Compile] function field($a) { $row = $a[1]; $at = $row->at; $pair = $row->pair; $row->at = ['x' => 9]; $row->pair = [8]; return [$at->x, $pair[0], $row->at->x, $row->pair[0]]; }
#[Compile] function ownPlace($a) { $row = $a[1]; $a[1] = $row; $row->id = 9; return $a[1]->id; }
#[Compile] function inLoop($a) { $sum = 0; foreach ($a as $i => $row) { $a[$i] = ['id' => 100]; $sum += $row->id; } return $sum; }
#[Compile] function clear($a, $i) { $a[$i] = []; }
#[Compile] function byCallee($a) { $row = $a[2]; clear($a, 2); return $row->id; }
#[Compile] function byClosure($a, $change) { $row = $a[2]; $change(); return $row->id; }
#[Compile] function idAfter($row, $unused) { return $row->id; }
#[Compile] function asArgument($a) { return idAfter($a[2], clear($a, 2)); }
#[Compile] function rarely($row, $a, $clears) { if ($clears) { $a[2] = []; } return $row->id; }
#[Compile] function byInlinedCallee($a, $clears) { $row = $a[2]; return rarely($row, $a, $clears) + $row->id; }
#[Compile] function clearing($a, $i) { return new Loud('clearing', fn () => clear($a, $i)); }
#[Compile] function byDestructor($a) { for ($sum = $i = 0; $i < 5; $i++) { $row = clearing($a, $i); $row = $a[$i]; $sum += $row->id; } return $sum; }
#[Compile] function byDestructorInLoop($a) { $sum = 0; $row = clearing($a, 0); foreach ($a as $i => $row) { $sum += $row->id; $row = clearing($a, ($i + 1) % 5); } return $sum; }
#[Compile] function moved($a) { $row = $a[0]; $a->swap(0, 3); $row->id += 10; $a->sortBy('id'); $row->at->x = 0; return $a; }
#[Compile] function dropped($a) { $row = $a[4]; $a->resize(4); $a[] = ['id' => 9]; return $row->id; }

function rows(): StructArray
{
    $rows = Layout::parse('struct Row { int id; struct { int x; } at; int pair[2]; };')->newArray();
    foreach ([3, 1, 5, 2, 4] as $id) {
        $rows[] = ['id' => $id, 'at' => ['x' => 10 * $id], 'pair' => [-$id, $id]];
    }
    return $rows;
}

$scenes = [
    'byClosure' => fn () => byClosure($rows = rows(), fn () => $rows[2] = []),
    'byInlinedCallee' => fn ($round) => byInlinedCallee(rows(), $round > 74),
];
$takingRows = [
    'insertionSort', 'throughVariable', 'throughList', 'nested', 'field', 'ownPlace', 'inLoop', 'byCallee', 'asArgument',
    'byDestructor', 'byDestructorInLoop', 'moved', 'dropped',
];
foreach ($takingRows as $name) {
    $scenes[$name] = fn () => (__NAMESPACE__ . "\\$name")(rows());
}
return $scenes;
