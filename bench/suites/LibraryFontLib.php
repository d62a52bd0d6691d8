<?php

declare(strict_types=1);

namespace Packed\Bench\LibraryFontLib;

use FontLib\Font;
use Packed\Bench\Accelerated;
use Packed\Bench\Debian;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::library(
        'php-font-lib reads the character map and metrics of DejaVu Sans',
        run(...),
        path(...),
    );
}

function path(): string
{
    Debian::load('php-font-lib', 'autoload.php');
    return Debian::dejaVuSans();
}

/** @return list<mixed> */
function run(string $path): array
{
    $font = Font::load($path);
    $font->parse();
    $tables = [$font->getUnicodeCharMap(), $font->getData('hmtx')];
    $font->close();
    return $tables;
}
