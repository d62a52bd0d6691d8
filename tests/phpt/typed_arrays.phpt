--TEST--
Typed arrays check their range and bounds, and sort and sum as PHP does
--EXTENSIONS--
packed
--FILE--
<?php
// Long enough for the vector kernels, and no multiple of their width.
$values = array_map(fn (int $i) => $i * 7919 % 2003 - 1000, range(0, 1002));
$array = Packed\Int32Array::from($values);
var_dump($array->toBytes() === pack('V*', ...$values));
var_dump($array->sum() === array_sum($values), $array->max() === max($values));
$array->sort();
sort($values);
var_dump($array->toArray() === $values);
var_dump(unserialize(serialize($array))->toArray() === $values);

foreach ([fn () => $array[0] = 1 << 31, fn () => $array[1003]] as $misuse) {
    try {
        $misuse();
    } catch (Throwable $error) {
        echo $error::class, "\n";
    }
}
?>
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)
ValueError
Packed\BoundsException
