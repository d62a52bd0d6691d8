--TEST--
A module reads its memory, and a read past the end traps
--EXTENSIONS--
packed
--SKIPIF--
<?php
ob_start();
(new ReflectionExtension('packed'))->info();
if (preg_match('/^WebAssembly => (?!available)(.*)/m', ob_get_clean(), $status)) die("skip $status[1]");
?>
--FILE--
<?php
// (module (memory 1) (func (export "peek") (param i32) (result i32) (i32.load (local.get 0))))
$bytes = hex2bin('0061736d0100000001060160017f017f030201000503010001070801047065656b00000a0901070020002802000b');
$wasm = Packed\Wasm\Module::parse($bytes)->instantiate()->exports;
$wasm->memory->setInt32(8, -5);
echo $wasm->peek(8), "\n";
try {
    $wasm->peek(65533);
} catch (Packed\Wasm\Trap $trap) {
    echo $trap->kind, "\n";
}
?>
--EXPECT--
-5
out of bounds
