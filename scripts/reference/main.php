<?php

// Prints docs/api.md. scripts/generate runs this without the extension, so that the stubs can be loaded.

declare(strict_types=1);

use Packed\Reference\Page;

require __DIR__ . '/Docblock.php';
require __DIR__ . '/Members.php';
require __DIR__ . '/Page.php';

$before = [...get_declared_classes(), ...get_declared_interfaces()];
foreach (glob(__DIR__ . '/../../stubs/*.stub.php') ?: [] as $stub) {
    require $stub;
}
echo new Page(array_diff([...get_declared_classes(), ...get_declared_interfaces()], $before));
