<?php

/**
 * Lists what some customers bought, from a table that export.py wrote. Without any, it reports on each region.
 *
 * Usage: scripts/php examples/sales/query.php TABLE [CUSTOMER...]
 */

declare(strict_types=1);

namespace Packed\Examples\Sales;

use Packed\Arrow;
use Packed\Column;
use Packed\Compile;
use Packed\HashIndex;
use Packed\IntMap;
use RuntimeException;

use function Packed\Examples\{run, usage};

require __DIR__ . '/../support.php';

#[Compile]
final class Sales
{
    private ?HashIndex $byCustomer = null;

    public function __construct(
        private readonly Column $customer,
        private readonly Column $region,
        private readonly Column $product,
        private readonly Column $cents,
    ) {
        if ($customer->type !== 'int64' || $cents->type !== 'int64') {
            throw new RuntimeException("customer and cents must be int64, and are $customer->type and $cents->type");
        }
    }

    public static function open(string $path): self
    {
        return new self(...Arrow::open($path, ['customer', 'region', 'product', 'cents']));
    }

    /** @return array{products: Column, cents: int|float} */
    public function purchasesOf(string $customer): array
    {
        // A worker that lives on builds this once. For php-fpm, save it with Npz::save() when the table is published.
        $rows = ($this->byCustomer ??= HashIndex::build($this->customer))->findAll($customer);
        return ['products' => $this->product->take($rows), 'cents' => $this->cents->take($rows)->sum()];
    }

    /** @return array<array{cents: int, unpriced: int, customers: int}> by region; '' stands for none */
    public function report(): array
    {
        $totals = $unpriced = $customers = [];
        foreach ($this->region as $row => $region) {
            $region = (string) $region;
            $totals[$region] = ($totals[$region] ?? 0) + (int) $this->cents[$row];
            $unpriced[$region] = ($unpriced[$region] ?? 0) + (isset($this->cents[$row]) ? 0 : 1);
            $customers[$region] ??= new IntMap();
            $customer = $this->customer[$row];
            if (is_int($customer)) {
                $customers[$region]->add($customer);
            }
        }
        $report = [];
        foreach ($customers as $region => $ids) {
            $report[$region] = ['cents' => $totals[$region], 'unpriced' => $unpriced[$region]];
            $report[$region] += ['customers' => count($ids)];
        }
        return $report;
    }
}

/** @param list<string> $customers */
function query(string $path, array $customers): void
{
    $sales = Sales::open($path);
    $answer = $customers === []
        ? $sales->report()
        : array_combine($customers, array_map($sales->purchasesOf(...), $customers));
    echo json_encode((object) $answer, JSON_PRETTY_PRINT | JSON_INVALID_UTF8_SUBSTITUTE), "\n";
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if ($arguments === []) {
        return usage('query.php TABLE [CUSTOMER...]');
    }
    return run($arguments[0], static fn () => query($arguments[0], array_slice($arguments, 1)));
}

exit(main(array_slice($argv ?? [], 1)));
