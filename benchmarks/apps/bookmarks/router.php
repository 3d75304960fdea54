<?php
$path = parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
if ($path !== '/index.php' && is_file($_SERVER['DOCUMENT_ROOT'] . $path)) {
    return false;
}
if ($path === '/admin/metadata') { // Shaarli would fetch the bookmarked page for its title.
    header('Content-Type: application/json');
    exit('{}');
}
$_SERVER['SCRIPT_NAME'] = '/index.php';
$_SERVER['SERVER_NAME'] = explode(':', $_SERVER['HTTP_HOST'])[0]; // The domain of its cookie.
require __DIR__ . '/here.php';
register_shutdown_function('mirror');
require '/usr/share/shaarli/index.php';
