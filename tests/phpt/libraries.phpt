--TEST--
A function of the C library takes packed memory, and another returns a struct
--EXTENSIONS--
packed
--INI--
packed.native=1
--SKIPIF--
<?php
if (!in_array(PHP_OS_FAMILY, ['Linux', 'Darwin'], true)) die('skip the name of the C library is not known');
ob_start();
(new ReflectionExtension('packed'))->info();
if (preg_match('/^C libraries => (?!available)(.*)/m', ob_get_clean(), $status)) die("skip $status[1]");
?>
--FILE--
<?php
// musl answers to the name of glibc's library too.
$c = Packed\Library::open(PHP_OS_FAMILY === 'Darwin' ? 'libSystem.B.dylib' : 'libc.so.6', '
    void swab(const void *from, void *to, long size);
    typedef struct { int quot, rem; } div_t;
    div_t div(int dividend, int divisor);
');
$swapped = new Packed\Uint8Array(4);
$c->swab(Packed\Uint8Array::from([1, 2, 3, 4]), $swapped, 4);
echo json_encode([$swapped, $c->div(17, 5)]), "\n";
?>
--EXPECT--
[[2,1,4,3],{"quot":3,"rem":2}]
