<?php

declare(strict_types=1);

namespace Packed\Bench;

/** The processor that the benchmarks run on. */
final class Machine
{
    /** @param ?string $pinnedCpu the CPU that all workers run on, or null where they cannot be pinned */
    private function __construct(public readonly string $processor, public readonly ?string $pinnedCpu)
    {
    }

    public static function detect(): self
    {
        // The last CPU allowed, as the first tends to take the interrupts.
        $cpu = self::find('/proc/self/status', '/^Cpus_allowed_list:.*?(\d+)$/m');
        $canPin = $cpu !== null && exec("taskset -c $cpu echo yes 2>/dev/null") === 'yes';
        $processor = self::find('/proc/cpuinfo', '/^model name\s*: (.+)$/m') ?? php_uname('m');
        return new self($processor, $canPin ? $cpu : null);
    }

    /**
     * @param list<string> $command
     * @return list<string>
     */
    public function pin(array $command): array
    {
        return $this->pinnedCpu === null ? $command : ['taskset', '-c', $this->pinnedCpu, ...$command];
    }

    private static function find(string $file, string $pattern): ?string
    {
        $text = is_readable($file) ? (string) file_get_contents($file) : '';
        return preg_match($pattern, $text, $match) === 1 ? $match[1] : null;
    }
}
