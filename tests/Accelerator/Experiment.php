<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Generator;
use Packed\Tests\Accelerator\Generator\Program;
use Packed\Tests\Accelerator\Runtime\Runner;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;
use PHPUnit\Framework\Assert;

/** A generated program on disk, to be run with and without the accelerator. */
final class Experiment
{
    private const SETTINGS = [
        'zend.assertions' => 1,
        'zend.exception_ignore_args' => 0,
        'memory_limit' => '1G',
    ];

    public readonly Program $program;
    public readonly Folder $folder;

    public function __construct(int $size)
    {
        $this->program = new Program((int) (getenv('PACKED_SEED') ?: 1), $size);
        $nested = array_keys(array_filter($this->program->sites, fn ($site) => $site->nestsFramelessCall()));
        $lists = array_keys(array_filter($this->program->sites, fn ($site) => $site->callsWithinList()));
        // Only the sites are compiled: PHP 8.2's tracing JIT miscompiles the runner's by-reference calls.
        $this->folder = new Folder($this->program->files + [
            'blacklist' => __DIR__ . "/\n",
            'nested.json' => json_encode($nested),
            'lists.json' => json_encode($lists),
        ]);
    }

    public function run(bool $accelerate, array $ini, string ...$options): PhpResult
    {
        $ini['opcache.blacklist_filename'] = "{$this->folder->path}/blacklist";
        return Php::runFile(
            __DIR__ . '/Runtime/main.php',
            ['packed.accelerate' => (int) $accelerate] + $ini + self::SETTINGS,
            [$this->folder->path, (string) $this->program->seed, ...$options],
        );
    }

    public function assertExact(array $ini, string ...$options): void
    {
        $this->assertSameRun($this->run(false, $ini, ...$options), $this->run(true, $ini, ...$options));
    }

    public function assertSameRun(PhpResult $stock, PhpResult $accelerated): void
    {
        $this->assertFinished($stock, 'Without the accelerator');
        $this->assertFinished($accelerated, 'With the accelerator');
        [$expected, $actual] = [self::sections($stock), self::sections($accelerated)];
        for ([$ids, $first] = [[], null]; $expected->valid(); $expected->next(), $actual->next()) {
            if ($expected->current() !== $actual->current()) {
                $ids[$expected->key()] = true;
                $first ??= [$expected->current(), $actual->current()];
            }
        }
        if ($first) {
            $message = 'These sites differ: ' . implode(', ', array_slice(array_keys($ids), 0, 30));
            Assert::assertSame($first[0], $first[1], "$message\nThe first is {$this->describe(key($ids))}");
        }
        // Of a debug build's leak report, with its times and addresses, only the total can be compared.
        $details = '/^(.*  Script:  |.* Freeing 0x|Last leak repeated).*\n/m';
        Assert::assertSame(...preg_replace($details, '', [$stock->stderr, $accelerated->stderr]));
    }

    /** Yields the output under each heading by its site's number, so that it need not be in memory twice. */
    private static function sections(PhpResult $result): Generator
    {
        for ($start = 0; $start < strlen($result->stdout); $start = $end + strlen(Runner::HEADING)) {
            $end = strpos($result->stdout, Runner::HEADING, $start);
            $end = $end === false ? strlen($result->stdout) : $end;
            $section = substr($result->stdout, $start, $end - $start);
            yield (int) strtok($section, "\n") => $section;
        }
    }

    private function assertFinished(PhpResult $result, string $which): void
    {
        // Objects that are still alive announce their end after that word.
        if ($result->exitCode !== 0 || !str_contains($result->stdout, "\nfinished\n")) {
            $heading = substr($result->stdout, (int) strrpos($result->stdout, Runner::HEADING));
            $last = (int) strtok(substr($heading, strlen(Runner::HEADING)), "\n");
            Assert::fail("$which, PHP ended with status $result->exitCode: " . substr($result->stderr, -2000)
                . "\nThe last site to start was\n" . $this->describe($last));
        }
    }

    private function describe(int $id): string
    {
        return "site $id of PACKED_SEED={$this->program->seed}, at {$this->program->sites[$id]}";
    }
}
