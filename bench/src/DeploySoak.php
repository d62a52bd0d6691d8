<?php

declare(strict_types=1);

namespace Packed\Bench;

/** Marked code in php-fpm, while its classes, constants and callees are deployed anew. */
final class DeploySoak
{
    private const REQUESTS_IN_A_RELEASE = 250;
    private const RELEASES_IN_AN_EDIT = 10;

    /** @return array{string, string, bool} its figure, its goal and whether that is met */
    public static function run(float $scale): array
    {
        $service = new LookupService(0.01, __DIR__ . '/../deploy_probe.php');
        $releases = (int) round(400 * $scale);
        $sent = $wrong = $compiled = 0;
        $workers = [];
        for ($release = 0; $release < $releases; $release++) {
            $query = "release=$release&edit=" . intdiv($release, self::RELEASES_IN_AN_EDIT);
            while ($sent < ($release + 1) * self::REQUESTS_IN_A_RELEASE) {
                $queries = array_fill(0, LookupService::WORKERS, $query);
                $queries[0] .= $sent % 3000 === 0 ? '&reset' : '';
                foreach ($service->ask($queries) as [, $answer]) {
                    $sent++;
                    $wrong += (int) (($answer['right'] ?? false) !== true);
                    $compiled += (int) ($answer['compiled'] ?? false);
                    $workers[$answer['process'] ?? 0] = true;
                }
            }
        }
        $format = '%d requests in %d workers, %d deploys, %d with machine code: %d wrong or failed';
        return [
            sprintf($format, $sent, count($workers), $releases, $compiled, $wrong),
            'no wrong answer and no worker lost, with machine code in most requests',
            $wrong === 0 && count($workers) <= LookupService::WORKERS && 2 * $compiled > $sent,
        ];
    }
}
