<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

/** PHP's own web server on loopback: one process that serves many requests. It ends with this object. */
final class Server
{
    private mixed $process;
    private mixed $log;
    public readonly string $address;

    /** @param list<string> $environment as NAME=value */
    public function __construct(string $script, array $ini = [], array $environment = [])
    {
        $path = tempnam(sys_get_temp_dir(), 'packed');
        // proc_open() would drop the empty PHP_INI_SCAN_DIR from an environment of its own.
        $command = ['env', ...$environment, PHP_BINARY, ...Php::options($ini), '-S', '127.0.0.1:0', $script];
        $output = [1 => ['file', $path, 'a'], 2 => ['file', $path, 'a']];
        $this->process = proc_open($command, $output, $pipes);
        $this->log = fopen($path, 'r');
        unlink($path);
        while (preg_match('~http://127\.0\.0\.1:\d+~', $this->log(), $match) === 0) {
            proc_get_status($this->process)['running'] ?: throw new \RuntimeException($this->log());
            usleep(5000);
        }
        $this->address = $match[0];
    }

    public function __destruct()
    {
        proc_terminate($this->process);
        proc_close($this->process);
    }

    /** The body of the answer, whatever its status. */
    public function get(string $query = ''): string
    {
        $context = stream_context_create(['http' => ['ignore_errors' => true]]);
        $body = @file_get_contents("$this->address/?$query", false, $context);
        return $body !== false ? $body : throw new \RuntimeException("The server is gone:\n{$this->log()}");
    }

    private function log(): string
    {
        rewind($this->log);
        return stream_get_contents($this->log);
    }
}
