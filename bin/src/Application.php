<?php

declare(strict_types=1);

namespace Packed\Cli;

/** Picks the command, runs it, and turns what it throws into a message and an exit code. */
final class Application
{
    /** @var array<string, Command> by name */
    private array $commands = [];

    /** @param list<Command> $commands */
    public function __construct(private readonly Console $console, array $commands)
    {
        foreach ($commands as $command) {
            $this->commands[$command->signature()->name] = $command;
        }
    }

    /** @param list<string> $words the command line, without the program's name */
    public function run(array $words): ExitCode
    {
        $name = array_shift($words);
        $command = $this->commands[$name ?? ''] ?? null;
        try {
            return $command === null ? $this->runWithoutCommand($name) : $this->runCommand($command, $words);
        } catch (UsageError $error) {
            $help = $command === null ? 'packed --help' : "packed $name --help";
            $this->console->error("{$error->getMessage()}; try '$help'");
            return ExitCode::Usage;
        } catch (Failure $failure) {
            $this->console->report($failure);
            return ExitCode::Failure;
        } catch (ClosedPipe) {
            return ExitCode::Success;
        }
    }

    private function runWithoutCommand(?string $word): ExitCode
    {
        $this->console->write(match ($word) {
            '--help', '-h' => Help::overview($this->commands),
            '--version' => 'packed ' . Extension::loaded()->version() . ' on PHP ' . PHP_VERSION . "\n",
            null => throw new UsageError('missing COMMAND'),
            default => throw new UsageError(
                str_starts_with($word, '-') ? "unknown option '$word'" : "unknown command '$word'",
            ),
        });
        return ExitCode::Success;
    }

    /** @param list<string> $words */
    private function runCommand(Command $command, array $words): ExitCode
    {
        $arguments = Arguments::parse($command->signature(), $words);
        if ($arguments->has('help')) {
            $this->console->write(Help::command($command->signature()));
            return ExitCode::Success;
        }
        Extension::loaded();
        return $command->run($arguments, $this->console);
    }
}
