<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** PHP's own web server on loopback. Like a php-fpm worker, it is one process that serves request after request. */
final class WebWorker
{
    /** @var resource */
    private $process;
    private readonly string $address;

    /**
     * @param string $code is timed in each request, and sets $result
     * @param array<string, string> $ini
     */
    public function __construct(string $code, string $declarations, array $ini)
    {
        $script = Scratch::file("<?php $declarations\n\$start = hrtime(true);\n$code\n"
            . 'echo hrtime(true) - $start, " ", md5(serialize($result));');
        $log = Scratch::file();
        $command = [PHP_BINARY, '-q', '-d', 'error_reporting=' . (E_ALL & ~E_DEPRECATED)];
        foreach ($ini + Jit::current()->settings() as $name => $value) {
            array_push($command, '-d', "$name=$value");
        }
        $output = [1 => ['file', $log, 'a'], 2 => ['file', $log, 'a']];
        $this->process = proc_open([...$command, '-S', '127.0.0.1:0', $script], $output, $pipes)
            ?: throw new RuntimeException('cannot start a web server');
        while (preg_match('~http://127\.0\.0\.1:\d+~', (string) file_get_contents($log), $match) !== 1) {
            if (!proc_get_status($this->process)['running']) {
                throw new RuntimeException((string) file_get_contents($log));
            }
            usleep(2000);
        }
        $this->address = $match[0];
    }

    public function __destruct()
    {
        proc_terminate($this->process);
        proc_close($this->process);
    }

    public function ask(): Timed
    {
        $body = (string) file_get_contents($this->address);
        return preg_match('/^(\d+) (\w+)$/', $body, $match) === 1
            ? new Timed((int) $match[1], $match[2])
            : throw new RuntimeException("a request failed: $body");
    }
}
