<?php

declare(strict_types=1);

namespace Packed\Cli;

/** One verb of the tool. To add one, list it in bin/packed. */
interface Command
{
    public function signature(): Signature;

    /**
     * Called only with the extension loaded and with arguments that fit the signature.
     *
     * @throws Failure|UsageError|ClosedPipe
     */
    public function run(Arguments $arguments, Console $console): ExitCode;
}
