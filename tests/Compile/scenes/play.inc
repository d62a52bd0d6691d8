<?php

// Usage: play.inc FILE... Prints what each round of each scene echoed, returned and threw, and the compiler's report.

const ROUNDS = 80;

/** Tells when it is destroyed. */
class Loud
{
    public function __construct(public string $name, public ?Closure $last = null)
    {
    }

    public function __destruct()
    {
        echo "~$this->name ";
        $this->last && ($this->last)();
    }
}

function caught(Closure $call): string
{
    try {
        return json_encode($call(), JSON_PRESERVE_ZERO_FRACTION | JSON_PARTIAL_OUTPUT_ON_ERROR);
    } catch (Throwable $error) {
        return (string) $error;
    }
}

set_error_handler(function (int $level, string $message, string $file, int $line) {
    echo "[$level $message at $line in ", debug_backtrace()[1]['function'], ']';
});

$seen = [];
foreach (array_slice($argv, 1) as $file) {
    // PHP 8.6 deprecates some of the code, which must work all the same.
    ob_start();
    $scenes = require __DIR__ . "/$file.inc";
    $seen[$file]['loading'] = ob_get_clean();
    foreach ($scenes as $name => $scene) {
        for ($round = 0; $round < ROUNDS; $round++) {
            ob_start();
            echo caught(fn () => $scene($round));
            $seen["$file: $name"]["round $round"] = ob_get_clean();
        }
    }
}
echo serialize(['scenes' => $seen, 'report' => Packed\Compile::report()]);
// What is still alive says so when it goes.
ob_start(fn () => '');
