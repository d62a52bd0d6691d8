--TEST--
A struct has the layout of x86-64 Linux on every host, and short input is refused
--EXTENSIONS--
packed
--FILE--
<?php
$layout = Packed\Layout::parse('struct Item { char tag; long id; unsigned low: 3, high: 5; double price; };');
echo $layout->size, ' ', $layout->offsetOf('id'), ' ', $layout->offsetOf('price'), "\n";

$bytes = pack('cx7PCx7e', -1, 1 << 40, 2 | 9 << 3, 2.5);
echo json_encode($layout->view($bytes)), "\n";
var_dump($layout->encode($layout->decode($bytes)) === $bytes);

try {
    $layout->decode(substr($bytes, 1));
} catch (Packed\BoundsException) {
    echo "refused\n";
}
?>
--EXPECT--
32 8 24
{"tag":-1,"id":1099511627776,"low":2,"high":9,"price":2.5}
bool(true)
refused
