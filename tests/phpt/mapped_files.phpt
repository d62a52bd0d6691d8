--TEST--
A saved file can be mapped, and one that is cut short throws instead of ending the process
--EXTENSIONS--
packed
--SKIPIF--
<?php if (PHP_OS_FAMILY === 'Windows') die('skip a mapped file cannot be shortened on Windows'); ?>
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'packed');
Packed\Int32Array::from(range(0, 99999))->buffer()->save($path);
$numbers = Packed\Int32Array::view(Packed\Buffer::map($path));
var_dump($numbers[99999]);

file_put_contents($path, '');
try {
    var_dump($numbers[99999]);
} catch (Packed\IoException) {
    echo "cut short\n";
}
unlink($path);
?>
--EXPECT--
int(99999)
cut short
