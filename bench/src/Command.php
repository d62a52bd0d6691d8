<?php

declare(strict_types=1);

namespace Packed\Bench;

use InvalidArgumentException;
use RuntimeException;

/** The command line: picks suites, runs them and prints the report. */
final class Command
{
    /**
     * @param list<string> $arguments
     * @return int 0 whether or not the goals are met, 1 if a case fails, 2 for bad arguments
     */
    public static function main(array $arguments, string $suiteFolder): int
    {
        try {
            $options = Options::parse($arguments);
            if ($options->help) {
                echo Options::USAGE;
            } else {
                self::run($options, self::select($suiteFolder, $options));
            }
            return 0;
        } catch (InvalidArgumentException | RuntimeException $error) {
            fwrite(STDERR, "bench: {$error->getMessage()}\n");
            return $error instanceof InvalidArgumentException ? 2 : 1;
        }
    }

    /** @return array<string, Suite> by file */
    private static function select(string $folder, Options $options): array
    {
        $files = glob("$folder/*.php") ?: [];
        $suites = [];
        foreach ($files as $file) {
            $suite = Suite::load($file)->only(
                static fn (Contender $case): bool => $options->selects(Suite::nameOf($file) . "/$case->name"),
            );
            if ($suite->cases !== []) {
                $suites[$file] = $suite;
            }
        }
        return $suites ?: throw new InvalidArgumentException(
            'no case matches the filter; the suites are ' . implode(', ', array_map(Suite::nameOf(...), $files)),
        );
    }

    /** @param array<string, Suite> $suites */
    private static function run(Options $options, array $suites): void
    {
        if (!extension_loaded('packed')) {
            throw new RuntimeException('the packed extension is not loaded; use bench/run');
        }
        $machine = Machine::detect();
        $runner = new Runner($machine, $options->rounds, new Progress(STDERR));
        $report = $options->json ? new JsonReport() : new TextReport();

        echo $report->begin($machine, $options->rounds);
        foreach ($suites as $file => $suite) {
            echo $report->suite(Suite::nameOf($file), $suite, $runner->run($file, $suite, $options->modes));
        }
        echo $report->end();
    }
}
