<?php

declare(strict_types=1);

namespace Packed\Tests\Export;

use Packed\Tests\Support\Dice;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\Server;

/**
 * examples/chunking.
 *
 * @group children
 */
final class ChunkingTest extends ExportTestCase
{
    private const EXAMPLE = __DIR__ . '/../../examples/chunking';
    private const ROUTER = '<?php
        if ($_SERVER["REQUEST_METHOD"] === "POST") {
            copy("php://input", __DIR__ . "/arriving");
            rename(__DIR__ . "/arriving", __DIR__ . "/answer");
            return;
        }
        $name = basename(parse_url($_SERVER["REQUEST_URI"], PHP_URL_PATH));
        header("Content-Type: " . (str_ends_with($name, ".mjs") ? "text/javascript" : "text/html"));
        is_file(__DIR__ . "/$name") ? readfile(__DIR__ . "/$name") : http_response_code(404);';

    /** Chooses the file until the page is ready to answer. */
    private const VISITOR = '<script type="module">
        const input = document.querySelector("input"), output = document.querySelector("pre");
        const chosen = new DataTransfer();
        chosen.items.add(new File([await (await fetch("upload")).blob()], "upload"));
        input.files = chosen.files;
        while (output.textContent === "") {
            input.dispatchEvent(new Event("change"));
            await new Promise((resolve) => setTimeout(resolve, 100));
        }
        fetch("answer", { method: "POST", body: output.textContent });
        </script>';

    private function cut(string $bytes): string
    {
        $result = Php::runFile(self::EXAMPLE . '/cut.php', [], [$this->file('upload', $bytes)]);
        self::assertSame(['', 0], [$result->stderr, $result->exitCode]);
        return $result->stdout;
    }

    public function testAnEditLeavesMostChunksAsTheyWere(): void
    {
        $bytes = Dice::named('chunks')->bytes(400_000);
        [$before, $after] = array_map(
            fn (string $file) => preg_replace('/^\d+ /', '', explode("\n", trim($this->cut($file)))),
            [$bytes, substr_replace($bytes, 'an insertion', 150_000, 0)],
        );

        self::assertGreaterThan(20, count($before));
        self::assertContains(count(array_diff($after, $before)), [1, 2, 3]);
        self::assertSame('0 6 ' . hash('fnv1a64', 'foobar') . "\n", $this->cut('foobar'));
    }

    public function testTheModuleIsUnder10Kb(): void
    {
        $this->export(file_get_contents(self::EXAMPLE . '/chunker.php'));

        self::assertLessThan(10_000, filesize("$this->folder/out.wasm"));
    }

    /** @group chromium */
    public function testThePageCutsWhereTheScriptDoes(): void
    {
        $expected = $this->cut(Dice::named('chunks')->bytes(300_000) . str_repeat("\0", 150_000));
        self::packed('wasm', self::EXAMPLE . '/chunker.php', '--out', "$this->folder/chunker");
        $this->file('index.html', file_get_contents(self::EXAMPLE . '/index.html') . self::VISITOR);
        $server = new Server($this->file('router.php', self::ROUTER));

        self::assertSame($expected, $this->visit("$server->address/index.html"));
    }

    private function visit(string $url): string
    {
        $command = [
            'chromium', '--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync',
            '--disable-background-networking', '--disable-component-update', '--remote-debugging-pipe',
            '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', "--user-data-dir=$this->folder/profile",
            // Chromium does not start as root with its sandbox.
            ...(fileowner($this->folder) === 0 ? ['--no-sandbox'] : []),
            $url,
        ];
        $log = ['file', "$this->folder/log", 'a'];
        $environment = array_diff_key(getenv(), ['LD_PRELOAD' => true]);
        $browser = proc_open($command, [1 => $log, $log, ['pipe', 'r'], ['pipe', 'w']], $pipes, null, $environment);
        for ($tries = 0; $tries < 1200 && !is_file("$this->folder/answer"); $tries++) {
            usleep(100_000);
        }
        // It shuts down in good order when its debugger leaves.
        array_map(fclose(...), $pipes);
        proc_close($browser);
        return file_get_contents("$this->folder/" . (is_file("$this->folder/answer") ? 'answer' : 'log'));
    }
}
