<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** The tests that run examples/ip-lookup. Each returns its figure, its goal and whether that is met. */
final class ServiceSoak
{
    private const PROBE = __DIR__ . '/../probe.php';

    /** @return array{string, string, bool} */
    public static function request(float $scale): array
    {
        mt_srand(1);
        $service = new LookupService($scale, self::PROBE);
        $lookup = self::medianTime($service, 'lookup', (int) (10_000 * $scale));
        $read = self::medianTime($service, 'read', 100);
        $ratio = $read / $lookup;
        $format = 'parse, map and look up %.1f us, read the file %.0f us: %.0fx';
        return [sprintf($format, $lookup / 1e3, $read / 1e3, $ratio), '500x', $ratio >= 500];
    }

    /** @return array{string, string, bool} */
    public static function memory(float $scale): array
    {
        $service = new LookupService($scale, self::PROBE);
        $workers = [];
        for ($round = 0; $round < 1000 && count($workers) < LookupService::WORKERS; $round++) {
            foreach ($service->ask(array_fill(0, LookupService::WORKERS, 'job=scan&address=0')) as [, $body]) {
                $workers[$body['pid'] ?? throw new RuntimeException('a scan failed')] = true;
            }
        }
        $pattern = '/ ' . preg_quote((string) realpath($service->table), '/') . '\n.*?^Rss: +(\d+).*?^Pss: +(\d+)/ms';
        $rss = $pss = 0;
        foreach (array_keys($workers) as $pid) {
            preg_match_all($pattern, (string) file_get_contents("/proc/$pid/smaps"), $matches);
            $rss += array_sum($matches[1]);
            $pss += array_sum($matches[2]);
        }
        $size = filesize($service->table) / 1024;
        $format = '%d workers see %d KiB (RSS) and hold %d KiB (PSS) of a table of %d KiB: %.2f copies';
        return [
            sprintf($format, count($workers), $rss, $pss, $size, $pss / $size),
            'one copy, with all of it resident in 8 workers',
            // The last page is counted whole, and may be up to 64 KiB.
            $rss >= LookupService::WORKERS * $size && $pss <= $size + 64,
        ];
    }

    /** @return array{string, string, bool} */
    public static function reload(float $scale): array
    {
        mt_srand(1);
        $service = new LookupService($scale);
        [$requests, $reloads] = [(int) round(100_000 * $scale), (int) round(100 * $scale)];
        $sent = $errors = $wrong = 0;
        $seen = [];
        for ($old = 1; $old <= $reloads; $old++) {
            $publisher = $service->republish();
            $oldest = $old;
            // The load goes on until the new table is in place, however long that takes.
            do {
                if ($oldest === $old && !($state = proc_get_status($publisher))['running']) {
                    $oldest += $state['exitcode'] === 0 ? 1 : throw new RuntimeException('publish.php failed');
                }
                $addresses = array_map($service->randomAddress(...), range(1, LookupService::WORKERS));
                $queries = array_map(static fn (int $address): string => 'ip=' . long2ip($address), $addresses);
                foreach ($service->ask($queries) as $i => $answer) {
                    $generation = $answer[1]['generation'] ?? null;
                    $sent++;
                    if (!is_int($generation)) {
                        $errors++;
                        continue;
                    }
                    $seen[$generation] = true;
                    $current = $generation === $oldest || $generation === $old + 1;
                    $wrong += (int) (!$current || $answer !== $service->expected($addresses[$i], $generation));
                }
                if ($sent > 10 * 100_000) {
                    proc_terminate($publisher);
                    throw new RuntimeException("reload $old had not ended after $sent requests");
                }
            } while ($oldest === $old || $sent < $requests * $old / $reloads);
        }
        return [
            "$sent requests, $reloads reloads, " . count($seen) . " generations seen: $errors errors, $wrong wrong",
            'no error, and no wrong, mixed or outdated answer',
            $errors + $wrong === 0,
        ];
    }

    /** Nanoseconds inside a request, after as many requests of warm-up. */
    private static function medianTime(LookupService $service, string $job, int $samples): int
    {
        $times = [];
        for ($i = 0; $i < 2 * $samples; $i++) {
            $address = $service->randomAddress();
            [[$status, $body]] = $service->ask(["job=$job&address=$address"]);
            $network = $service->expected($address, 1)[1]['network'] ?? null;
            if ($status !== 200 || $body['result'] !== ($job === 'read' ? filesize($service->table) : $network)) {
                throw new RuntimeException("a wrong answer to $job for address $address");
            }
            $times[] = $body['nanoseconds'];
        }
        $times = array_slice($times, $samples);
        sort($times);
        return $times[intdiv($samples, 2)];
    }
}
