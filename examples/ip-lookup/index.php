<?php

// Answers GET /?ip=1.2.3.4 from the table that the environment variable IP_TABLE names.

declare(strict_types=1);

namespace Packed\Examples\IpLookup;

use Packed\{BoundsException, Buffer, DecodeException, IoException};

require __DIR__ . '/Table.php';

/** @return array{int, array<string, mixed>} the status and the body */
function answer(mixed $ip): array
{
    if (filter_var($ip, FILTER_VALIDATE_IP, FILTER_FLAG_IPV4) === false) {
        return [400, ['error' => 'Give an IPv4 address, as in /?ip=1.2.3.4']];
    }
    try {
        // The mapping outlives the request, so this costs one stat() until the file is replaced.
        $table = new Table(Buffer::map((string) getenv('IP_TABLE')));
        $range = $table->find((int) ip2long($ip));
        return $range === null ? [404, ['generation' => $table->generation]] : [200, [
            'generation' => $table->generation,
            'first' => long2ip($range->first),
            'last' => long2ip($range->last),
            'network' => $range->network,
        ]];
    } catch (IoException | BoundsException | DecodeException $error) {
        error_log($error->getMessage());
        return [503, ['error' => 'The table cannot be read']];
    }
}

[$status, $answer] = answer($_GET['ip'] ?? null);
$body = json_encode($answer) . "\n";
http_response_code($status);
header('Content-Type: application/json');
header('Content-Length: ' . strlen($body));
echo $body;
