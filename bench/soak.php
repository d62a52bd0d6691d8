<?php

declare(strict_types=1);

require __DIR__ . '/autoload.php';

exit(Packed\Bench\Soak::main(array_slice($argv ?? [], 1)));
