<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** A running examples/ip-lookup with a connection for each worker. It stops with this object. */
final class LookupService
{
    public const WORKERS = 8;
    private const EXAMPLE = __DIR__ . '/../../examples/ip-lookup';

    public readonly int $ranges;
    public readonly string $table;
    /** @var resource */
    private $process;
    /** @var list<resource> */
    private array $connections = [];

    public function __construct(float $scale, string $script = self::EXAMPLE . '/index.php')
    {
        $this->ranges = (int) round(3_000_000 * $scale);
        $socket = stream_socket_server('tcp://127.0.0.1:0') ?: throw new RuntimeException('no free port');
        $port = explode(':', (string) stream_socket_get_name($socket, false))[1];
        fclose($socket);

        $command = [self::EXAMPLE . '/serve', $port, "$this->ranges", $script];
        $this->process = proc_open($command, [1 => ['pipe', 'w']], $pipes)
            ?: throw new RuntimeException('cannot run the service');
        if (preg_match('/^Table: +(.+)\n.+\n.+\n/', fgets($pipes[1]) . fgets($pipes[1]) . fgets($pipes[1]), $m) !== 1) {
            throw new RuntimeException('the service did not start');
        }
        $this->table = $m[1];
        while (count($this->connections) < self::WORKERS) {
            $this->connections[] = stream_socket_client("tcp://127.0.0.1:$port") ?: $this->fail('cannot connect');
        }
    }

    public function __destruct()
    {
        proc_terminate($this->process);
        proc_close($this->process);
    }

    /**
     * Sends up to WORKERS requests at once.
     *
     * @param list<string> $queries
     * @return list<array{int, mixed}> the status and the decoded body of each
     */
    public function ask(array $queries): array
    {
        foreach ($queries as $i => $query) {
            fwrite($this->connections[$i], "GET /?$query HTTP/1.1\r\nHost: localhost\r\n\r\n");
        }
        $answers = [];
        foreach (array_slice($this->connections, 0, count($queries)) as $connection) {
            $head = (string) stream_get_line($connection, 8192, "\r\n\r\n");
            if (preg_match('/^HTTP\S+ (\d+).*Content-Length: (\d+)/si', $head, $match) !== 1) {
                $this->fail("a broken response: $head");
            }
            $body = (string) stream_get_contents($connection, (int) $match[2]);
            $answers[] = [(int) $match[1], json_decode($body, true)];
        }
        return $answers;
    }

    /** @return resource the process that publishes the next generation */
    public function republish()
    {
        $command = [PHP_BINARY, self::EXAMPLE . '/publish.php', $this->table, "$this->ranges"];
        return proc_open($command, [1 => ['null']], $pipes) ?: $this->fail('cannot run publish.php');
    }

    /**
     * What the rule in publish.php gives for an address, without reading the table.
     *
     * @return array{int, array<string, mixed>}
     */
    public function expected(int $address, int $generation): array
    {
        $index = intdiv($address - 1024, 1400);
        $first = 1024 + 1400 * $index;
        if ($address < $first || $address > $first + 999 || $index >= $this->ranges) {
            return [404, ['generation' => $generation]];
        }
        $network = $index % 50_000 + $generation % 10_000;
        return [200, compact('generation') + ['first' => long2ip($first), 'last' => long2ip($first + 999)]
            + compact('network')];
    }

    public function randomAddress(): int
    {
        return mt_rand(0, 1400 * ($this->ranges + 2));
    }

    // A constructor that throws is followed by no destructor, so the servers are told to stop here.
    private function fail(string $message): never
    {
        proc_terminate($this->process);
        throw new RuntimeException($message);
    }
}
