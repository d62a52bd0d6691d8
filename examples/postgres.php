<?php

/**
 * Runs SQL on a PostgreSQL server that asks for no password, and prints the rows as they arrive:
 * tabs between the columns, their names first, and \N for NULL.
 *
 * Usage: scripts/php examples/postgres.php HOST:PORT USER DATABASE SQL
 */

declare(strict_types=1);

namespace Packed\Examples\Postgres;

use Generator;
use Packed\Endian;
use Packed\Reader;
use Packed\Writer;
use RuntimeException;

use function Packed\Examples\{printable, run, usage};

require __DIR__ . '/support.php';

const PROTOCOL_VERSION = 3 << 16;
const MAX_MESSAGE = 16 << 20;

final class Connection
{
    /** @var resource */
    private $socket;
    private readonly Reader $reader;

    public function __construct(string $address, string $user, string $database)
    {
        $this->socket = @stream_socket_client("tcp://$address", error_message: $reason)
            ?: throw new RuntimeException("cannot connect: $reason");
        $this->reader = Reader::fromStream($this->socket, Endian::Big);

        $settings = ['user', $user, 'database', $database, 'client_encoding', 'UTF8', ''];
        $this->send('', $settings, PROTOCOL_VERSION);
        foreach ($this->replies() as $type => $message) {
            if ($type === 'R' && ($method = $message->uint32()) !== 0) {
                throw new RuntimeException("the server asks for authentication method $method; only trust works here");
            }
        }
    }

    /** @return Generator<list<?string>> for each statement, the names of its columns and then its rows */
    public function query(string $sql): Generator
    {
        $this->send('Q', [$sql]);
        foreach ($this->replies() as $type => $message) {
            if ($type === 'T' || $type === 'D') {
                $row = [];
                for ($count = $message->uint16(); $count > 0; $count--) {
                    $row[] = $type === 'T' ? columnName($message) : value($message);
                }
                yield $row;
            } elseif ($type === 'G' || $type === 'H') {
                throw new RuntimeException('COPY to or from the client is not supported');
            }
        }
    }

    public function close(): void
    {
        $this->send('X', []);
        fclose($this->socket);
    }

    /** @param list<string> $strings */
    private function send(string $type, array $strings, ?int $version = null): void
    {
        $message = new Writer(Endian::Big);
        $message->bytes($type);
        $message->skip(4); // room for the length
        if ($version !== null) {
            $message->uint32($version);
        }
        foreach ($strings as $string) {
            $message->until($string, "\0");
        }
        $message->seek(strlen($type));
        $message->uint32(count($message) - strlen($type));
        if (@fwrite($this->socket, $message->toBytes()) !== count($message)) {
            throw new RuntimeException('the connection broke while sending');
        }
    }

    /** @return Generator<string, Reader> each message's body by its type, until the server is ready again */
    private function replies(): Generator
    {
        // A type byte, then a length that counts itself.
        while ($message = $this->reader->frame(4, MAX_MESSAGE, adjust: -4, prefixOffset: 1)) {
            $message->seek(0);
            $type = $message->bytes(1);
            $message->skip(4);
            if ($type === 'Z') {
                return;
            }
            yield $type => $type === 'E' ? throw new RuntimeException(describeError($message)) : $message;
        }
        throw new RuntimeException('the server closed the connection');
    }
}

function columnName(Reader $message): string
{
    $name = $message->until("\0");
    $message->skip(18); // its origin, type and format
    return $name;
}

function value(Reader $message): ?string
{
    $length = $message->int32();
    return $length === -1 ? null : $message->bytes($length);
}

function describeError(Reader $message): string
{
    $fields = ['S' => 'ERROR', 'C' => '?', 'M' => 'no message'];
    while (($code = $message->bytes(1)) !== "\0") {
        $fields[$code] = $message->until("\0");
    }
    return printable("{$fields['S']} {$fields['C']}: {$fields['M']}");
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 4 || preg_match('/^[^-].*:\d+$/D', $arguments[0]) !== 1) {
        return usage('postgres.php HOST:PORT USER DATABASE SQL');
    }
    [$address, $user, $database, $sql] = $arguments;
    return run($address, static function () use ($address, $user, $database, $sql): void {
        $connection = new Connection($address, $user, $database);
        $cell = static fn (?string $value): string => $value === null ? '\N' : printable($value);
        foreach ($connection->query($sql) as $row) {
            echo implode("\t", array_map($cell, $row)), "\n";
        }
        $connection->close();
    });
}

exit(main(array_slice($argv ?? [], 1)));
