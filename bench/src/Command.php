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

    /** @return list<Listing> */
    private static function select(string $folder, Options $options): array
    {
        $catalog = Catalog::ofFolder($folder);
        $selected = [];
        foreach ($catalog as $name => $listing) {
            $suite = $listing->suite->only(static fn (Contender $case): bool => $options->selects("$name/$case->name"));
            if ($suite->cases !== []) {
                $selected[] = new Listing($listing->file, $name, $suite);
            }
        }
        return $selected ?: throw new InvalidArgumentException(
            'no case matches the filter; the suites are ' . implode(', ', array_keys($catalog)),
        );
    }

    /** @param list<Listing> $listings */
    private static function run(Options $options, array $listings): void
    {
        if (!extension_loaded('packed')) {
            throw new RuntimeException('the packed extension is not loaded; use bench/run');
        }
        $machine = Machine::detect();
        $runner = new Runner($machine, $options->rounds, new Progress(STDERR));
        $report = $options->json ? new JsonReport() : new TextReport();

        echo $report->begin($machine, $options->rounds);
        foreach ($listings as $listing) {
            echo $report->suite($listing->name, $listing->suite, $runner->run($listing, $options->modes));
        }
        echo $report->end();
    }
}
