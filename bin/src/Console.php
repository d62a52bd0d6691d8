<?php

declare(strict_types=1);

namespace Packed\Cli;

/** Standard output and standard error. */
final class Console
{
    private ExitCode $outcome = ExitCode::Success;

    /**
     * @param resource $output
     * @param resource $errors
     */
    public function __construct(private $output, private $errors)
    {
    }

    /**
     * Prints the text as it is. Pass whatever came from outside through Text::safe() first.
     *
     * @throws ClosedPipe|Failure
     */
    public function write(string $text): void
    {
        // A script that runs in this process can close either stream.
        if (!is_resource($this->output)) {
            throw new Failure('cannot write the output: it has been closed');
        }
        error_clear_last();
        while ($text !== '') {
            $written = @fwrite($this->output, $text);
            if ($written === false) {
                throw LastError::isBrokenPipe()
                    ? new ClosedPipe()
                    : new Failure('cannot write the output: ' . LastError::reason());
            }
            if ($written === 0) {
                $this->awaitRoom();
            }
            $text = substr($text, $written);
        }
    }

    /** Prints one line on standard error, made safe for a terminal. */
    public function error(string $message): void
    {
        $this->errorLine('packed: ' . $message);
    }

    /** Prints a failure, with its excerpt, and remembers that there was one. */
    public function report(Failure $failure): void
    {
        $this->error($failure->getMessage());
        foreach ($failure->excerpt as $line) {
            $this->errorLine($line);
        }
        $this->outcome = ExitCode::Failure;
    }

    /** Failure if one has been reported. */
    public function outcome(): ExitCode
    {
        return $this->outcome;
    }

    private function errorLine(string $line): void
    {
        if (is_resource($this->errors)) {
            @fwrite($this->errors, Text::safe($line) . "\n");
        }
    }

    /** A parent process may have left the output in non-blocking mode. */
    private function awaitRoom(): void
    {
        $none = null;
        $streams = [$this->output];
        stream_select($none, $streams, $none, null);
    }
}
