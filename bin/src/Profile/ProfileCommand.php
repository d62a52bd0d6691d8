<?php

declare(strict_types=1);

namespace Packed\Cli\Profile;

use Packed\Cli\Arguments;
use Packed\Cli\ClosedPipe;
use Packed\Cli\Command;
use Packed\Cli\Console;
use Packed\Cli\ExitCode;
use Packed\Cli\Extension;
use Packed\Cli\Failure;
use Packed\Cli\Files;
use Packed\Cli\Option;
use Packed\Cli\Signature;
use Packed\Compile;

use function Packed\Internal\compiled_code;

/**
 * Shows what the compiler did while a script ran.
 *
 * run() only prepares. bin/packed includes the script, because a file that is included from a function has no
 * global variables.
 */
final class ProfileCommand implements Command
{
    /** Those that bin/packed changes for its own sake. */
    private const SETTINGS = ['display_errors', 'serialize_precision', 'memory_limit'];

    private bool $hasScript = false;

    public function signature(): Signature
    {
        return new Signature(
            'profile',
            'Run a PHP script, then show what was compiled and which lines fell back to the engine',
            ['SCRIPT', '[-- ARGUMENT...]'],
            [
                new Option('ir', "Also print the compiler's intermediate representation of each function"),
                new Option('asm', 'Also print the machine code of each function; needs objdump'),
            ],
            "It covers the functions marked #[Packed\\Compile] that ran. The exit code is the script's own.",
        );
    }

    public function run(Arguments $arguments, Console $console): ExitCode
    {
        if (!function_exists('Packed\Internal\compiled_code')) {
            throw new Failure('profile needs the compiler, which is ' . Extension::loaded()->compilerStatus());
        }
        self::imitatePhp(Files::resolve($arguments->operands[0]), $arguments->operands);
        if ($arguments->has('ir') || $arguments->has('asm')) {
            // The first call turns on the keeping of both.
            compiled_code();
        }
        $listing = new Listing((string) getcwd());
        LastStep::register(static fn () => self::show($listing, $arguments, $console));
        $this->hasScript = true;
        return ExitCode::Success;
    }

    /** Whether the file in $_SERVER['SCRIPT_FILENAME'] is now to be included. */
    public function hasScript(): bool
    {
        return $this->hasScript;
    }

    /**
     * Gives the script the arguments and settings that `php SCRIPT` would.
     *
     * @param list<string> $words the script as it was named, and its arguments
     */
    private static function imitatePhp(string $path, array $words): void
    {
        $GLOBALS['argv'] = $_SERVER['argv'] = $words;
        $GLOBALS['argc'] = $_SERVER['argc'] = count($words);
        $_SERVER['PHP_SELF'] = $_SERVER['SCRIPT_NAME'] = $words[0];
        $_SERVER['SCRIPT_FILENAME'] = $_SERVER['PATH_TRANSLATED'] = $path;
        array_map(ini_restore(...), self::SETTINGS);
    }

    /** @return list<string> for each entry of the report, what the options ask to see of its code */
    private static function details(Arguments $arguments): array
    {
        return array_map(
            static fn (array $version) => ($arguments->has('ir') ? $version['ir'] : '')
                . ($arguments->has('asm') && $version['code'] !== ''
                    ? Disassembler::text($version['code'], $version['target'])
                    : ''),
            compiled_code(),
        );
    }

    private static function show(Listing $listing, Arguments $arguments, Console $console): void
    {
        // Output that the script left in a buffer belongs before the listing.
        while (ob_get_level() > 0 && @ob_end_flush()) {
            continue;
        }
        // The script's handler would be told of a source file that is gone, and of a closed pipe.
        set_error_handler(null);
        try {
            $console->write($listing->draw(Compile::report(), self::details($arguments)));
        } catch (Failure $failure) {
            $console->report($failure);
            exit(ExitCode::Failure->value);
        } catch (ClosedPipe) {
            return;
        } finally {
            restore_error_handler();
        }
    }
}
