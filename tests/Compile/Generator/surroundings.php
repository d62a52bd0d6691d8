<?php

// phpcs:disable PSR1.Files.SideEffects

declare(strict_types=1);

use Packed\Tests\Compile\Generator\World;

require __DIR__ . '/../../Support/Dice.php';
require __DIR__ . '/Description.php';
require __DIR__ . '/Holder.php';
require __DIR__ . '/Intruder.php';
require __DIR__ . '/Witness.php';
require __DIR__ . '/World.php';

const SEVEN = 7;
const HALF = 0.5;
const WORD = 'word';
define('FRAME', pack('v', 200) . str_repeat('frame ', 33) . "\0\0");

function note(mixed ...$values): void
{
    World::note(...$values);
}

function meddle(mixed $value): mixed
{
    World::meddle();
    return $value;
}

function bump(mixed &$value): void
{
    $value = is_int($value) ? $value ^ 1 : 1;
}

ini_set('zend.exception_ignore_args', '0');
set_error_handler(function (int $level, string $message, string $file, int $line): void {
    World::note($level, $message, $line, World::trace(2));
});
