<?php

declare(strict_types=1);

namespace Packed\Cli;

/** The texts that --help prints. */
final class Help
{
    /** @param array<Command> $commands */
    public static function overview(array $commands): string
    {
        $signatures = array_map(static fn (Command $command): Signature => $command->signature(), $commands);
        return "Usage: packed COMMAND [ARGUMENT...]\n"
            . self::section('Commands', array_column($signatures, 'summary', 'name'))
            . self::section('Options', [
                '--help' => "Print this text, or after a command, that command's",
                '--version' => "Print the extension's version",
            ]);
    }

    public static function command(Signature $signature): string
    {
        $options = [];
        foreach ($signature->options as $option) {
            $options[$option->synopsis()] = $option->summary;
        }
        return implode(' ', ['Usage: packed', $signature->name, '[OPTION...]', ...$signature->operands]) . "\n\n"
            . rtrim("$signature->summary.\n$signature->details") . "\n"
            . self::section('Options', $options);
    }

    /** @param array<string, string> $rows */
    private static function section(string $title, array $rows): string
    {
        $width = max([0, ...array_map(strlen(...), array_keys($rows))]);
        $text = "\n$title:\n";
        foreach ($rows as $term => $summary) {
            $text .= '  ' . str_pad($term, $width) . "  $summary\n";
        }
        return $text;
    }
}
