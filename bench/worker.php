<?php

declare(strict_types=1);

require __DIR__ . '/autoload.php';

(new Packed\Bench\LoopServer())->serve(STDIN, STDOUT);
