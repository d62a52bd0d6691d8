--TEST--
Marked functions become machine code, and give PHP's results after an overflow too
--EXTENSIONS--
packed
--INI--
packed.compile=marked
--SKIPIF--
<?php
ob_start();
(new ReflectionExtension('packed'))->info();
if (preg_match('/^Compiler => (disabled.*)/m', ob_get_clean(), $status)) die("skip the compiler is $status[1]");
?>
--FILE--
<?php
#[Packed\Compile]
function unmask(string $bytes, string $key): string
{
    for ($out = '', $i = 0, $n = strlen($bytes); $i < $n; $i++) {
        $out .= chr(ord($bytes[$i]) ^ ord($key[$i & 3]));
    }
    return $out;
}

#[Packed\Compile]
function total(array $values): int|float
{
    $sum = 0;
    foreach ($values as $value) {
        $sum += $value;
    }
    return $sum;
}

$bytes = str_repeat('0123456789', 100);
var_dump(unmask($bytes, 'mask') === ($bytes ^ str_repeat('mask', 250)));
var_dump(total(range(1, 1000)));
var_dump(total([...range(1, 1000), PHP_INT_MAX]) === 500500 + PHP_INT_MAX);

foreach (Packed\Compile::report() as $entry) {
    echo $entry['function'], ': ', $entry['compiled'] ? 'compiled' : $entry['reason'], "\n";
}
?>
--EXPECT--
bool(true)
int(500500)
bool(true)
unmask: compiled
total: compiled
