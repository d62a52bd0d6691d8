<?php

declare(strict_types=1);

namespace Packed\Cli\Profile;

use Closure;

/** Work that is done once, after a script and its shutdown functions, however the script ends. */
final class LastStep
{
    private readonly int|false $process;

    /** @param ?Closure(): void $work null once it is done */
    private function __construct(private ?Closure $work)
    {
        $this->process = getmypid();
    }

    /** A shutdown function that calls exit() cancels those after it, but not the destructors. */
    public function __destruct()
    {
        $this->take();
    }

    /** @param Closure(): void $work */
    public static function register(Closure $work): void
    {
        $step = new self($work);
        register_shutdown_function(static function () use ($step): void {
            // The script may have ended because it used up its memory.
            ini_set('memory_limit', '-1');
            // Only now does it come after those that the script has registered.
            register_shutdown_function($step->take(...));
        });
    }

    private function take(): void
    {
        [$work, $this->work] = [$this->work, null];
        // A process that the script has forked ends here too.
        if ($work !== null && getmypid() === $this->process) {
            $work();
        }
    }
}
