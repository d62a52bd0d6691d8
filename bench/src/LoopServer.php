<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;
use RuntimeException;

/** The worker's side of the protocol, for cases written in PHP. */
final class LoopServer
{
    // PHP never frees a compiled class, so the heap of a case that compiles grows with each pass.
    private const HEAP_LIMIT = 128 << 20;

    /** @var array<string, array<string, Listing>> by file and name */
    private array $listings = [];
    /** @var array<string, mixed> by suite and case */
    private array $data = [];
    /** The part of the heap that the data takes, which a restart would not win back. */
    private int $dataBytes = 0;

    /**
     * @param resource $input
     * @param resource $output
     */
    public function serve($input, $output): void
    {
        while (($line = fgets($input)) !== false) {
            /** @var array{file: string, suite: string, case: string, jit: string, passes: int} $request */
            $request = json_decode($line, true, flags: JSON_THROW_ON_ERROR);
            $listings = $this->listings[$request['file']] ??= Catalog::ofFile($request['file']);
            $listing = $listings[$request['suite']];
            $reply = $this->reply($listing, $request['case'], Jit::from($request['jit']), $request['passes']);
            fwrite($output, json_encode($reply, JSON_THROW_ON_ERROR) . "\n");
        }
    }

    /** @return array<string, scalar> */
    private function reply(Listing $listing, string $name, Jit $jit, int $passes): array
    {
        $suite = $listing->suite;
        $loop = array_column($suite->cases, null, 'name')[$name] ?? null;
        if (!$loop instanceof Loop) {
            throw new RuntimeException("$listing->name has no loop named '$name'");
        }
        if ($loop->needs !== null && !extension_loaded($loop->needs)) {
            return ['missing' => "needs the $loop->needs extension"];
        }
        if ($loop->expectedMode($jit) !== Jit::current()) {
            return ['missing' => "PHP did not turn the JIT $jit->value"];
        }

        $data = &$this->data["$listing->name/$name"];
        $before = memory_get_usage();
        try {
            $data ??= $loop->data?->__invoke();
        } catch (MissingPeer $missing) {
            return ['missing' => $missing->getMessage()];
        }
        $this->dataBytes += memory_get_usage() - $before;
        [$total, $result] = match ($suite->metric) {
            Metric::Time => match (true) {
                $loop->timesItself => self::addUp($loop->pass, $data, $passes),
                $loop->fresh === null => self::time($loop->pass, $data, $passes),
                default => self::timeEach($loop->pass, $loop->fresh, $data, $passes),
            },
            Metric::Memory => self::weigh($loop->pass, $data, memory_get_usage(...)),
            Metric::PeakMemory => self::weigh($loop->pass, $data, memory_get_peak_usage(...)),
        };
        $checksum = $suite->checksum === null || $loop->baseline ? $result : ($suite->checksum)($result, $data);
        return [
            'total' => $total,
            'checksum' => json_encode($checksum, JSON_THROW_ON_ERROR),
            'restart' => memory_get_usage() - $this->dataBytes > self::HEAP_LIMIT,
        ];
    }

    /** @return array{int|float, mixed} */
    private static function time(Closure $pass, mixed &$data, int $passes): array
    {
        $result = null;
        $start = hrtime(true);
        for ($i = 0; $i < $passes; $i++) {
            $result = $pass($data);
        }
        return [hrtime(true) - $start, $result];
    }

    /** @return array{int|float, mixed} */
    private static function timeEach(Closure $pass, Closure $fresh, mixed $data, int $passes): array
    {
        [$total, $result] = [0, null];
        for ($i = 0; $i < $passes; $i++) {
            // Freed here, off the clock.
            $input = $result = null;
            $input = $fresh($data);
            $start = hrtime(true);
            $result = $pass($input);
            $total += hrtime(true) - $start;
        }
        return [$total, $result];
    }

    /** @return array{int, mixed} */
    private static function addUp(Closure $pass, mixed $data, int $passes): array
    {
        $timed = array_map(static fn (): Timed => $pass($data), range(1, $passes));
        return [array_sum(array_column($timed, 'nanoseconds')), $timed[$passes - 1]->result];
    }

    /**
     * @param Closure(): int $usage
     * @return array{int, mixed}
     */
    private static function weigh(Closure $pass, mixed $data, Closure $usage): array
    {
        memory_reset_peak_usage();
        $before = memory_get_usage();
        $result = $pass($data);
        return [$usage() - $before, $result];
    }
}
