<?php
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = 'wordpress.localhost';
require "$argv[1]/wp-load.php";
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Larkspur Bakery', 'ada', 'ada@example.org', false, '', getenv('PASSWORD'));
wp_set_current_user(1);
foreach ([1, 2, 3] as $sample) {
    wp_delete_post($sample, true);
}
update_option('blogdescription', 'Bread and buns');
update_option('show_avatars', 0);
update_option('permalink_structure', '');
update_option('admin_email_lifespan', 4102444800); // Or a login asks whether the address is still right.

$people = ['ada' => 1];
foreach ([['Nora', 'Quill', 'editor', 'nora'], ['Felix', 'Adler', 'author', 'f.adler'], ['Jonas', 'Reed', 'contributor', 'jonas']] as [$first, $last, $role, $mail]) {
    $people[strtolower($first)] = wp_insert_user(['user_login' => strtolower($first), 'user_pass' => wp_generate_password(),
        'first_name' => $first, 'last_name' => $last, 'role' => $role, 'user_email' => "$mail@example.org"]);
}
foreach (['News', 'Recipes', 'Events'] as $name) {
    wp_create_category($name);
}

foreach ([
    [11, 'post', 'publish', 'nora', 'Recipes', 'Our rye sourdough', 'Prove it overnight, then bake at 230 degrees for 40 minutes.'],
    [12, 'post', 'publish', 'felix', 'News', 'A visit to the mill', 'Our flour comes from Thornby Mill, six miles up the valley.'],
    [13, 'post', 'publish', 'nora', 'Recipes', 'Cardamom buns', 'Grind the seeds fresh and be generous with the butter.'],
    [14, 'post', 'publish', 'ada', 'News', 'Half-price pies this weekend', 'Every pie is half price until Sunday.'],
    [15, 'post', 'draft', 'ada', 'Events', 'Bread class for beginners', 'Three hours, six places, and a loaf to take home.'],
    [16, 'post', 'draft', 'ada', 'News', 'Ideas for spring', 'Rhubarb tarts? Wild garlic focaccia?'],
    [17, 'post', 'publish', 'ada', 'News', 'Meet our new oven', 'It has three decks and weighs as much as a van.'],
    [21, 'page', 'publish', 'ada', '', 'Opening hours', 'We are open Tuesday to Saturday from 7am to 3pm.'],
    [22, 'page', 'publish', 'ada', '', 'Wholesale', 'We deliver to cafes. The smallest order is 25 loaves.'],
] as [$id, $type, $status, $author, $category, $title, $text]) {
    wp_insert_post(['import_id' => $id, 'post_type' => $type, 'post_status' => $status, 'post_author' => $people[$author],
        'post_category' => $category ? [get_cat_ID($category)] : [], 'post_title' => $title,
        'post_date' => gmdate('Y-m-d H:i:s', time() - (40 - $id) * DAY_IN_SECONDS),
        'post_content' => "<!-- wp:paragraph -->\n<p>$text</p>\n<!-- /wp:paragraph -->"]);
}

foreach ([
    [11, 'Harriet Cole', 0, 'Made this at the weekend and it was wonderful.'],
    [12, 'Best Watch Deals', 0, 'Cheap luxury watches, huge discounts, order today!'],
    [13, 'Samir Haddad', 1, 'Can these be frozen?'],
    [12, 'Greta Lind', 1, 'Do you ever bake with spelt?'],
] as [$id, $author, $approved, $text]) {
    wp_insert_comment(['comment_post_ID' => $id, 'comment_author' => $author, 'comment_approved' => $approved,
        'comment_author_email' => strtolower(strtok($author, ' ')) . '@example.net', 'comment_content' => $text]);
}
