<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Packed\Tests\Support\PhpResult;

/**
 * @group postgres
 * @group children
 */
final class PostgresTest extends ExampleTestCase
{
    private const FAST_SHUTDOWN = 2;

    private string $programs;
    private int $port;
    private $server = null;

    protected function setUp(): void
    {
        $this->programs = getenv('PACKED_POSTGRES_DIR') ?: $this->fail('PACKED_POSTGRES_DIR is not set');
        parent::setUp();
    }

    protected function tearDown(): void
    {
        $this->stopServer();
        parent::tearDown();
    }

    public function testRowsMatchPsql(): void
    {
        $this->startServer();
        $queries = [
            "SELECT 1 AS one, NULL AS nothing, '' AS empty, 'Zoë' AS name, ARRAY[1.5, 2] AS list",
            'SELECT n, md5(n::text) FROM generate_series(1, 20000) n',
            "SELECT repeat('long', 500000) AS text",
            'SELECT 1 AS none WHERE false',
            'SELECT oid, typname, typlen, typdefault FROM pg_type ORDER BY oid',
            "DO 'BEGIN RAISE NOTICE ''aside''; END'; SELECT 1 AS first; SELECT 2 AS second",
        ];
        $psql = escapeshellarg("$this->programs/psql") . " -h 127.0.0.1 -p $this->port -U tester -d postgres"
            . " -X -q -A -F '\t' -P footer=off -P 'null=\\N'";
        foreach ($queries as $sql) {
            $expected = $this->shell("PGCLIENTENCODING=UTF8 $psql -c " . escapeshellarg($sql) . ' 2>psql.log');
            $result = $this->query($sql);

            $this->assertSame(['', 0], [$result->stderr, $result->exitCode], $sql);
            $this->assertSame(addcslashes($expected, "\200..\377"), $result->stdout, $sql);
        }
    }

    public function testFaultsAreExplained(): void
    {
        $this->startServer();
        $faults = [
            'ERROR 22012: division by zero' => $this->query('SELECT 1 / 0'),
            'FATAL 3D000: database "absent" does not exist' => $this->query('SELECT 1', 'absent'),
            'the server asks for authentication method 3; %s' => $this->query('SELECT 1', 'template1'),
            'COPY %s' => $this->query('COPY (SELECT 1) TO STDOUT'),
            '%s16777216%S' => $this->query("SELECT repeat('x', 17000000)"),
        ];
        foreach ($faults as $message => $result) {
            $this->assertOutcome(1, '%A', "127.0.0.1:$this->port: $message\n", $result);
        }
        $this->assertOutcome(2, '', "Usage: postgres.php %s\n", self::example('postgres'));
    }

    private function query(string $sql, string $database = 'postgres'): PhpResult
    {
        return self::example('postgres', "127.0.0.1:$this->port", 'tester', $database, $sql);
    }

    private function startServer(): void
    {
        // PostgreSQL refuses to run as root. setpriv does not fork, so the child's id is the server's.
        $as = '';
        if (fileowner($this->folder) === 0) {
            // PHP's own chown() cannot look up a name in a ZTS debug build of 8.2.
            $this->shell('chown nobody .');
            $as = 'setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups ';
        }
        $run = $as . escapeshellarg($this->programs);
        $this->shell("$run/initdb -D data -U tester --auth=trust --encoding=UTF8 --no-locale --no-sync");
        $this->file('data/pg_hba.conf', "host template1 all 127.0.0.1/32 password\nhost all all 127.0.0.1/32 trust\n");

        $probe = stream_socket_server('tcp://127.0.0.1:0');
        $this->port = (int) explode(':', stream_socket_get_name($probe, false))[1];
        fclose($probe);
        $log = $this->file('server.log', '');
        $command = "exec $run/postgres -D data -h 127.0.0.1 -p $this->port -k '' -F >>server.log 2>&1";
        $this->server = proc_open($command, [], $pipes, $this->folder);

        for ($attempt = 0; $attempt < 1200 && proc_get_status($this->server)['running']; $attempt++) {
            usleep(50_000);
            if (str_contains(file_get_contents($log), 'ready to accept connections')) {
                return;
            }
        }
        $this->fail('The server did not start: ' . file_get_contents($log));
    }

    private function stopServer(): void
    {
        if ($this->server !== null) {
            if (proc_get_status($this->server)['running']) {
                proc_terminate($this->server, self::FAST_SHUTDOWN);
            }
            proc_close($this->server);
        }
    }
}
