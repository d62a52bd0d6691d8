<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;
use Packed\Tests\Support\Server;
use PHPUnit\Framework\TestCase;

/** @group children */
final class IpLookupTest extends TestCase
{
    private const EXAMPLE = __DIR__ . '/../../examples/ip-lookup';

    private string $table;
    private Server $server;

    protected function setUp(): void
    {
        $this->table = sys_get_temp_dir() . '/' . uniqid('ip-table', true);
        $this->assertSame("Published generation 1 with 3 ranges\n", $this->publish('3')->stdout);
        $this->server = new Server(self::EXAMPLE . '/index.php', [], ["IP_TABLE=$this->table"]);
    }

    protected function tearDown(): void
    {
        unset($this->server);
        unlink($this->table);
    }

    public function testARangeIncludesBothEndsAndNoMore(): void
    {
        $found = [200, ['generation' => 1, 'first' => '0.0.9.120', 'last' => '0.0.13.95', 'network' => 2]];
        $this->assertSame($found, $this->get('ip=0.0.9.120'));
        $this->assertSame($found, $this->get('ip=0.0.13.95'));
        foreach (['0.0.0.0', '0.0.9.119', '0.0.13.96', '255.255.255.255'] as $ip) {
            $this->assertSame([404, ['generation' => 1]], $this->get("ip=$ip"), $ip);
        }
    }

    public function testTheNextRequestSeesARepublishedTable(): void
    {
        $this->assertSame(1, $this->get('ip=0.0.4.0')[1]['network']);
        $this->publish('3');
        [, $answer] = $this->get('ip=0.0.4.0');
        $this->assertSame([2, 2], [$answer['generation'], $answer['network']]);
    }

    public function testBadInputIsRefused(): void
    {
        foreach (['', 'ip=1.2.3', 'ip[]=1.2.3.4', 'ip=::1', 'ip=1.2.3.4%00'] as $query) {
            $this->assertSame(400, $this->get($query)[0], $query);
        }
        $this->assertSame(2, $this->publish('0')->exitCode);
    }

    public function testATruncatedTableIsNeitherServedNorReplaced(): void
    {
        $this->assertSame(200, $this->get('ip=0.0.4.0')[0]);
        file_put_contents($this->table, substr(file_get_contents($this->table), 0, -10));
        $this->assertSame(503, $this->get('ip=0.0.4.0')[0]);
        $this->assertSame("$this->table: The table announces 3 ranges and has 2\n", $this->publish('3')->stderr);
    }

    private function publish(string $ranges): PhpResult
    {
        return Php::runFile(self::EXAMPLE . '/publish.php', [], [$this->table, $ranges]);
    }

    private function get(string $query): array
    {
        $context = stream_context_create(['http' => ['ignore_errors' => true]]);
        $stream = fopen("{$this->server->address}/?$query", 'r', false, $context);
        $status = (int) explode(' ', stream_get_meta_data($stream)['wrapper_data'][0])[1];
        return [$status, json_decode(stream_get_contents($stream), true)];
    }
}
