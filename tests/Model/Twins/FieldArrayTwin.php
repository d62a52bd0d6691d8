<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\FieldArray;

final class FieldArrayTwin extends Sequence
{
    public function objectClass(): string
    {
        return FieldArray::class;
    }

    public function verify(): void
    {
        $this->compare('toArray()', static fn ($view) => $view->toArray());
    }
}
