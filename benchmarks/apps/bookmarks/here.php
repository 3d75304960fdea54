<?php
define('SHAARLI', getenv('SHAARLI'));
chdir('/usr/share/shaarli');
require_once 'autoload.php';
require_once getenv('SHAARLI_CONFIG_CLASS');

// Shaarli keeps its bookmarks compressed and serialised. This copies them to where the benchmark can read them.
function mirror(): void
{
    $packed = substr(file_get_contents(SHAARLI . '/data/datastore.php'), strlen('<?php /* '), -strlen(' */ ?>'));
    $database = new PDO('sqlite:' . SHAARLI . '/mirror.db');
    $database->exec('pragma synchronous = off; begin;
        create table if not exists bookmark (url, title, description, tags, private, sticky); delete from bookmark;
        create table if not exists setting (name, value); delete from setting');
    $insert = $database->prepare('insert into bookmark values (?, ?, ?, ?, ?, ?)');
    foreach (unserialize(gzinflate(base64_decode($packed))) as $each) {
        $insert->execute([$each->isNote() ? 'note' : $each->getUrl(), $each->getTitle(), $each->getDescription(),
            json_encode(array_values($each->getTags())), (int) $each->isPrivate(), (int) $each->isSticky()]);
    }
    $settings = new Shaarli\Config\ConfigManager();
    $insert = $database->prepare('insert into setting values (?, ?)');
    foreach (['general.title', 'general.timezone', 'privacy.default_private_links', 'privacy.hide_public_links'] as $name) {
        $insert->execute([$name, $settings->get($name) ?: 'off']);
    }
    $database->exec('commit');
}
