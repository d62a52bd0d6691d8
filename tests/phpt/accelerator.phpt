--TEST--
Accelerated calls of unpack(), pack() and ord() give PHP's results and warnings
--EXTENSIONS--
packed
--INI--
packed.accelerate=1
--FILE--
<?php
function read(string $bytes, int $at): array
{
    return [
        unpack('V', $bytes, $at)[1],
        unpack('nport/ckind', substr($bytes, $at, 3)),
        ord($bytes[$at]) << 8 | ord($bytes[$at + 1]),
        bin2hex(pack('nV', $at, 258)),
    ];
}

function word(string $bytes): array|false
{
    return unpack('N', $bytes);
}

echo json_encode(read("\0\1\2\xff\4", 1)), "\n";
var_dump(word('abc'));
?>
--EXPECTF--
[83821057,{"port":258,"kind":-1},258,"000102010000"]

Warning: unpack(): Type N: not enough input, need 4%s in %s on line 14
bool(false)
