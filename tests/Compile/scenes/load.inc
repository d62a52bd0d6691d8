<?php

// Runs code from a file that is written once, so that opcache keeps it between requests.
function load(string $name, string $code): void
{
    $path = getenv('RELEASES') . "/$name.php";
    if (!is_file($path)) {
        file_put_contents("$path." . getmypid(), "<?php $code");
        rename("$path." . getmypid(), $path);
    }
    require $path;
}
