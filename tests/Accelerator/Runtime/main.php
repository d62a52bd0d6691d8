<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Runtime;

// Usage: main.php FOLDER SEED [eval]
// Runs the files of a generated program.

foreach (['../Support/Dice', 'Generator/Format', 'Generator/Formats'] as $class) {
    require __DIR__ . "/../$class.php";
}
foreach (['Inputs', 'Noisy', 'Probe', 'Runner', 'TracingJit', 'Transcript'] as $class) {
    require __DIR__ . "/$class.php";
}

// Cycles would otherwise be collected, and destructors run, at moments that depend on the number of arrays made.
gc_disable();
ob_start();
$runOnce = [
    ...TracingJit::survivesNestedFramelessCalls() ? [] : json_decode(file_get_contents("$argv[1]/nested.json")),
    ...TracingJit::survivesDestructuringFalse() ? [] : json_decode(file_get_contents("$argv[1]/lists.json")),
];
$runner = new Runner((int) $argv[2], $runOnce);
foreach (glob("$argv[1]/unit*.php") as $file) {
    $runner->run(isset($argv[3]) ? eval(substr(file_get_contents($file), strlen('<?php'))) : require $file);
}
echo "finished\n";
