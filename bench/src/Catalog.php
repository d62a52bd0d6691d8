<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** The suites that the files of a folder declare. */
final class Catalog
{
    /** @return array<string, Listing> by name */
    public static function ofFolder(string $folder): array
    {
        return array_merge(...array_map(self::ofFile(...), glob("$folder/*.php") ?: []));
    }

    /**
     * Name.php declares Packed\Bench\Name\suite(), or suites(), which yields several by name.
     *
     * @return array<string, Listing> by name
     */
    public static function ofFile(string $file): array
    {
        require_once $file;
        $stem = basename($file, '.php');
        $one = __NAMESPACE__ . "\\$stem\\suite";
        $several = __NAMESPACE__ . "\\$stem\\suites";
        $suites = match (true) {
            function_exists($one) => [$stem => $one()],
            function_exists($several) => $several(),
            default => throw new RuntimeException("$file must declare $one() or $several()"),
        };

        $listings = [];
        foreach ($suites as $name => $suite) {
            $listings[$name] = $suite instanceof Suite
                ? new Listing($file, $name, $suite)
                : throw new RuntimeException("$file must give a Suite for $name");
        }
        return $listings;
    }
}
