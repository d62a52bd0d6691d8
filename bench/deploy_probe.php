<?php

// Stands in for the index.php of examples/ip-lookup, to run the tests' changing application in php-fpm.

declare(strict_types=1);

putenv('RELEASES=' . dirname((string) getenv('IP_TABLE')));
ob_start();
require __DIR__ . '/../tests/Compile/scenes/request.inc';
header('Content-Length: ' . ob_get_length());
