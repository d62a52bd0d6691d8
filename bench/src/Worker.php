<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/**
 * A long-lived process that runs cases on request. The protocol is one JSON object per line:
 *
 *     request  {"file": "/path/Name.php", "suite": "Name", "case": "FFI", "jit": "on", "passes": 300}
 *     reply    {"total": 2000123, "checksum": "42"}   nanoseconds or bytes, for all passes
 *     or       {"missing": "needs the ffi extension"}
 *
 * A reply with "restart": true asks for a new process before the next request.
 * A worker exits at the end of its input. To fail, it says why on stderr and exits.
 */
final class Worker
{
    /** @var resource */
    private $process;
    /** @var array<int, resource> */
    private array $pipes;

    /** @param list<string> $command */
    public function __construct(private readonly array $command)
    {
        $this->start();
    }

    public function __destruct()
    {
        $this->stop();
    }

    /**
     * @return array{float, string} the total and the checksum
     * @throws MissingPeer
     */
    public function measure(Listing $listing, string $case, Jit $jit, int $passes): array
    {
        $request = [
            'file' => $listing->file,
            'suite' => $listing->name,
            'case' => $case,
            'jit' => $jit->value,
            'passes' => $passes,
        ];
        fwrite($this->pipes[0], json_encode($request, JSON_THROW_ON_ERROR) . "\n");
        $line = (string) fgets($this->pipes[1]);
        $reply = (array) json_decode($line, true);

        if (is_string($reply['missing'] ?? null)) {
            throw new MissingPeer($reply['missing']);
        }
        if (!is_numeric($reply['total'] ?? null) || !is_string($reply['checksum'] ?? null)) {
            $problem = $line === '' ? 'its worker exited' : 'its worker said ' . trim($line);
            throw new RuntimeException("$listing->name/$case failed: $problem");
        }
        if (($reply['restart'] ?? false) === true) {
            $this->stop();
            $this->start();
        }
        return [(float) $reply['total'], $reply['checksum']];
    }

    private function start(): void
    {
        $this->process = proc_open($this->command, [['pipe', 'r'], ['pipe', 'w']], $pipes)
            ?: throw new RuntimeException("cannot start {$this->command[0]}");
        $this->pipes = $pipes;
    }

    private function stop(): void
    {
        array_map(fclose(...), $this->pipes);
        proc_close($this->process);
    }
}
