<?php

declare(strict_types=1);

namespace Packed\Cli\Explain;

use Closure;
use CompileError;
use Packed\Cli\Arguments;
use Packed\Cli\Command;
use Packed\Cli\Console;
use Packed\Cli\ExitCode;
use Packed\Cli\Extension;
use Packed\Cli\Failure;
use Packed\Cli\Files;
use Packed\Cli\Signature;
use Packed\Cli\Text;

/**
 * Lists what the extension's rewriter does with each call site.
 *
 * @phpstan-type Site array{line: int, function: string, accelerated: bool, reason: string}
 */
final class ExplainCommand implements Command
{
    public function signature(): Signature
    {
        return new Signature(
            'explain',
            'List the call sites in PHP files as accelerated or not, with the reason',
            ['FILE...'],
            details: 'A folder is searched for *.php files. The code is parsed, never run.',
        );
    }

    public function run(Arguments $arguments, Console $console): ExitCode
    {
        $explain = self::rewriter();
        $totals = new ExplainTotals();
        $report = static function (Failure $failure) use ($console, $totals): void {
            $console->error($failure->getMessage());
            $totals->failures++;
        };

        foreach ($arguments->operands as $path) {
            foreach (Files::find($path, '.php', $report) as $file) {
                try {
                    $sites = self::sites($explain, $file);
                } catch (Failure $failure) {
                    $report($failure);
                    continue;
                }
                $totals->addFile(array_column($sites, 'accelerated'));
                $console->write(implode(array_map(static fn (array $site) => self::line($file, $site), $sites)));
            }
        }
        $console->write($totals->summary() . "\n");
        return $totals->failures === 0 ? ExitCode::Success : ExitCode::Failure;
    }

    /** @return Closure(string): list<Site> */
    private static function rewriter(): Closure
    {
        if (!function_exists('Packed\Internal\explain')) {
            $status = Extension::loaded()->acceleratorStatus();
            throw new Failure("explain needs the accelerator, which is $status");
        }
        return \Packed\Internal\explain(...);
    }

    /**
     * @param Closure(string): list<Site> $explain
     * @return list<Site>
     */
    private static function sites(Closure $explain, string $file): array
    {
        try {
            // PHP's warnings about the source would name neither the file nor a call site.
            return @$explain(Files::read($file));
        } catch (CompileError $error) {
            throw new Failure("$file:{$error->getLine()}: {$error->getMessage()}");
        }
    }

    /** @param Site $site */
    private static function line(string $file, array $site): string
    {
        $verdict = $site['accelerated'] ? 'accelerated' : 'not accelerated';
        $reason = $site['reason'] === '' ? '' : ": {$site['reason']}";
        return Text::safe("$file:{$site['line']}: {$site['function']}: $verdict") . Text::safe($reason) . "\n";
    }
}
