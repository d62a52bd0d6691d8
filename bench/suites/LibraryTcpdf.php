<?php

declare(strict_types=1);

namespace Packed\Bench\LibraryTcpdf;

use Packed\Bench\Accelerated;
use Packed\Bench\Debian;
use Packed\Bench\Suite;
use TCPDF_FONTS;

function suite(): Suite
{
    return Accelerated::library(
        'TCPDF subsets DejaVu Sans to printable ASCII',
        run(...),
        font(...),
        goal: 1.4,
        goalWithAll: 3,
    );
}

function font(): string
{
    Debian::load('php-tcpdf', 'tcpdf_static.php', 'tcpdf_fonts.php');
    return (string) file_get_contents(Debian::dejaVuSans());
}

function run(string $font): string
{
    return TCPDF_FONTS::_getTrueTypeFontSubset($font, array_fill_keys(range(32, 126), true));
}
