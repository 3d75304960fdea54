<?php
// Nothing leaves the site: no mail, and no request of its own.
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_http_request', fn () => new WP_Error('offline', 'This site is offline.'));

// WordPress keeps its data in MariaDB. After each request, this copies it to where the benchmark can read it.
add_action('shutdown', function () {
    global $wpdb;
    $tables = [
        'post (id, type, status, title, content, comments)' => "select ID, post_type, post_status, post_title, post_content,
            comment_status from wp_posts where post_type in ('post', 'page') and post_status not in ('auto-draft', 'trash')",
        'term (taxonomy, name)' => 'select taxonomy, name from wp_terms join wp_term_taxonomy using (term_id)',
        'filed (post, taxonomy, name)' => 'select object_id, taxonomy, name
            from wp_term_relationships join wp_term_taxonomy using (term_taxonomy_id) join wp_terms using (term_id)',
        'comment (id, post, parent, author, status, content)' => 'select comment_ID, comment_post_ID, comment_parent,
            comment_author, comment_approved, comment_content from wp_comments',
        'user (login, email, roles)' => "select user_login, user_email, meta_value
            from wp_users join wp_usermeta on user_id = ID and meta_key = 'wp_capabilities'",
        'setting (name, value)' => 'select option_name, option_value from wp_options where length(option_value) < 200',
    ];
    $database = new PDO('sqlite:' . getenv('SITE_DATA') . '/mirror.db');
    $database->exec('pragma synchronous = off; begin');
    foreach ($tables as $table => $query) {
        $name = strtok($table, ' ');
        $database->exec("create table if not exists $table; delete from $name");
        foreach ($wpdb->get_results($query, ARRAY_N) as $row) {
            $places = implode(', ', array_fill(0, count($row), '?'));
            $plain = array_map(fn ($value) => wp_strip_all_tags(str_replace('&nbsp;', ' ', $value), true), $row);
            $database->prepare("insert into $name values ($places)")->execute($plain);
        }
    }
    $database->exec('commit');
});
