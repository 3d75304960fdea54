<?php
define('READER_DATA', getenv('READER_DATA'));
$settings = [
    'DB_TYPE' => 'mysql', 'DB_HOST' => '', 'DB_PORT' => '', 'DB_USER' => 'root', 'DB_NAME' => 'reader', 'DB_PASS' => '',
    'MYSQL_CHARSET' => 'UTF8', 'SELF_URL_PATH' => getenv('READER_URL'), 'PHP_EXECUTABLE' => PHP_BINARY,
    'LOCK_DIRECTORY' => READER_DATA . '/cache', 'CACHE_DIR' => READER_DATA . '/cache',
    'ICONS_DIR' => 'feed-icons', 'ICONS_URL' => 'feed-icons', 'SINGLE_USER_MODE' => false, 'SIMPLE_UPDATE_MODE' => false,
    'AUTH_AUTO_CREATE' => true, 'AUTH_AUTO_LOGIN' => true, 'FORCE_ARTICLE_PURGE' => 0, 'SESSION_COOKIE_LIFETIME' => 86400,
    'ENABLE_REGISTRATION' => false, 'REG_NOTIFY_ADDRESS' => 'ada@example.org', 'REG_MAX_USERS' => 10,
    'SMTP_FROM_NAME' => 'Tiny Tiny RSS', 'SMTP_FROM_ADDRESS' => 'reader@example.org', 'DIGEST_SUBJECT' => 'New headlines',
    'CHECK_FOR_UPDATES' => false, 'ENABLE_GZIP_OUTPUT' => false, 'PLUGINS' => 'auth_internal, note',
    'LOG_DESTINATION' => '', 'CONFIG_VERSION' => 26,
];
array_map('define', array_keys($settings), $settings);
unset($settings);

function stored_feed(string $url): string|false
{
    global $fetch_last_error, $fetch_last_content_type;
    $file = READER_DATA . '/feeds/' . md5(preg_replace('#^https?://|/$#', '', $url));
    if (!is_file($file)) {
        $fetch_last_error = 'HTTP/1.1 404 Not Found';
        return false;
    }
    $fetch_last_content_type = 'application/rss+xml';
    return file_get_contents($file);
}

// The data is kept in MariaDB. After each request, this copies it to where the benchmark can read it.
register_shutdown_function(function () {
    $tables = [
        'category (id, title, parent)' => 'select id, title, parent_cat from ttrss_feed_categories',
        'feed (id, title, url, category, refresh, purge, login)' => 'select id, title, feed_url, cat_id,
            update_interval, purge_interval, auth_login from ttrss_feeds',
        'article (id, feed, title, unread, starred, published, score, note, tags)' => 'select id, feed_id, title, unread,
            marked, published, score, note, tag_cache from ttrss_entries join ttrss_user_entries on ref_id = id',
        'label (id, name)' => 'select id, caption from ttrss_labels2',
        'labelled (label, article)' => 'select label_id, article_id from ttrss_user_labels2',
        'filter (id, enabled, inverse, any_rule)' => 'select id, enabled, inverse, match_any_rule from ttrss_filters2',
        'rule (filter, pattern, field, inverse, feeds)' => 'select filter_id, reg_exp, name, inverse, match_on
            from ttrss_filters2_rules join ttrss_filter_types t on t.id = filter_type',
        'effect (filter, name, value)' => 'select filter_id, name, action_param
            from ttrss_filters2_actions join ttrss_filter_actions a on a.id = action_id',
        'setting (name, value)' => 'select pref_name, value from ttrss_user_prefs join ttrss_prefs using (pref_name)
            where value != def_value',
        'user (login, name, email, password)' => 'select login, full_name, email, pwd_hash from ttrss_users',
    ];
    $source = new PDO('mysql:dbname=reader;charset=utf8', 'root');
    $mirror = new PDO('sqlite:' . READER_DATA . '/mirror.db');
    $mirror->exec('pragma synchronous = off; begin immediate');
    foreach ($tables as $table => $query) {
        $name = strtok($table, ' ');
        $mirror->exec("create table if not exists $table; delete from $name");
        foreach ($source->query($query, PDO::FETCH_NUM) as $row) {
            $places = implode(', ', array_fill(0, count($row), '?'));
            $mirror->prepare("insert into $name values ($places)")->execute($row);
        }
    }
    $mirror->exec('commit');
});
