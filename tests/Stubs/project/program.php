<?php

// `scripts/lint stubs` runs this beside packed/stubs, and says whether the extension is "loaded" or "absent".

declare(strict_types=1);

use Packed\Compile;
use Packed\Endian;
use Packed\Int32Array;
use Packed\InvalidData;

require 'vendor/autoload.php';

$square = #[Compile] static fn (int $number): int => $number * $number;

$loaded = ($argv[1] ?? '') === 'loaded';
$facts = [
    'marked code runs' => $square(7) === 49,
    'the extension is as stated' => extension_loaded('packed') === $loaded,
    'the attribute exists only with it' => class_exists(Compile::class) === $loaded,
    'a class exists only with it' => class_exists(Int32Array::class) === $loaded,
    'an enum exists only with it' => enum_exists(Endian::class) === $loaded,
    'an interface exists only with it' => interface_exists(InvalidData::class) === $loaded,
    'no stub is included' => preg_grep('~\.stub\.php$~', get_included_files()) === [],
];
foreach ($facts as $fact => $holds) {
    if (!$holds) {
        throw new LogicException("Not true: $fact");
    }
}
