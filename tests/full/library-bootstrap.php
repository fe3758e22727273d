<?php
// Stands in for Composer in the source folder of a library: its own classes, then Debian's.

declare(strict_types=1);

$composer = json_decode(file_get_contents('composer.json'), true);
$folders = ($composer['autoload']['psr-4'] ?? []) + ($composer['autoload-dev']['psr-4'] ?? []);
spl_autoload_register(function (string $class) use ($folders): void {
    foreach ($folders as $prefix => $places) {
        foreach (str_starts_with($class, $prefix) ? (array) $places : [] as $place) {
            $file = "$place/" . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
            is_file($file) && require_once $file;
        }
    }
});
$libraries = [
    'Mockery', 'Psr/Container', 'Illuminate/Support', 'Ramsey/Uuid', 'League/CommonMark', 'Symfony/Component/String',
    'Symfony/Component/Finder', 'Symfony/Component/Yaml', 'Symfony/Contracts/Translation', 'Symfony/Bridge/PhpUnit',
];
foreach ($libraries as $library) {
    require_once "$library/autoload.php";
}
