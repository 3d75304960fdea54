<?php
// Title, address, category, and articles: hours of age, title, text, and marks. A feed with no category is not followed.
const FEEDS = [
    ['Wexcombe Courier', 'https://courier.example/rss', 'Local', [
        [2, 'Council backs new footbridge at Tanner Weir', 'Councillors voted nine to four for a timber bridge. Work should take a year.', ''],
        [7, 'Library to open on Sundays', 'A trial of six months starts next week, from 11 until 3.', ''],
        [20, 'Market traders object to higher pitch fees', 'A pitch would go up from 18 to 24 pounds a day.', ''],
        [52, 'Footbridge plans go on show', 'Three designs can be seen in the Corn Hall until Friday.', ''],
        [130, 'Bulky waste collections: how to book', 'The council now takes up to three items for 37 pounds. A fridge or a freezer costs 14 pounds more.', 'read'],
        [210, 'Garden waste bins go up in price', 'A brown bin will cost 52 pounds a year.', 'read'],
        [300, 'Lido volunteers reach their target', 'The appeal has raised enough to mend the filters.', 'read published'],
    ]],
    ['Valley Transit Alerts', 'https://transit.example/alerts.xml', 'Local', [
        [4, 'Route 12 diverted during gas works', 'Buses leave out Mill Lane and stop in Chapel Yard.', ''],
        [45, 'Lift at Wexcombe station back in use', 'Both platforms can again be reached without steps.', ''],
        [170, 'New night bus on Fridays', 'The N4 leaves the Corn Hall at a quarter past midnight.', 'read'],
    ]],
    ['The Slow Crumb', 'https://slowcrumb.example/feed', 'Food', [
        [9, 'Same-day focaccia with olives', 'Use 500 g of flour and 375 g of water. Let it rise for three hours and bake at 220 C for 25 minutes.', ''],
        [75, 'Why your starter smells of nail varnish', 'It is hungry. Feed it twice a day for a week.', ''],
        [260, 'Overnight focaccia with rosemary', 'Use 500 g of flour and 410 g of water. Chill it for 16 hours and bake at 235 C for 22 minutes.', 'read starred'],
        [410, 'A rye loaf for beginners', 'Bake it in a tin at 200 C, and wait a day before you cut it.', 'read Recipes'],
    ]],
    ['Weeknight Pantry', 'https://pantry.example/rss.xml', 'Food', [
        [5, 'Sponsored: the last pan you will ever buy', 'Five layers of steel, and a lid that fits.', ''],
        [14, 'Red lentil dal in half an hour', 'Simmer 250 g of lentils with turmeric, then pour on cumin and garlic fried in butter.', ''],
        [60, 'Lentil and feta salad for lunch boxes', 'Green lentils keep their shape. Dress them while they are warm.', ''],
        [110, 'Sponsored: meal kits for busy weeks', 'Three dinners, weighed out and brought to your door.', 'read'],
        [200, 'One-tray gnocchi with peppers', 'No boiling is needed. Roast everything at 210 C.', 'read starred Recipes'],
    ]],
    ['Plain Circuits', 'https://plaincircuits.example/atom', 'Technology', [
        [3, 'How long does a heat pump last?', 'Owners of early models report fifteen to twenty years.', ''],
        [28, 'Backing up your phone without a cloud', 'A cable, a spare disk and a monthly reminder are enough.', ''],
        [96, 'Passkeys, explained at the kitchen table', 'Your device keeps a secret for each site, so there is nothing to remember.', ''],
        [330, 'Giving an old laptop five more years', 'Change the disk first and the battery second.', 'read starred Later'],
    ]],
    ['Gadget Rush', 'https://gadgetrush.example/feed', 'Technology', [
        [6, 'Folding tablet seen in leaked photos', 'The hinge looks thinner than last year.', ''],
        [33, 'We tried six sleep trackers', 'No two of them agreed on when we woke.', ''],
    ]],
    ['Gadget Rush Deals', 'https://gadgetrush.example/deals/feed', 'Technology', [
        [1, 'Earbuds at half price today', 'The offer ends at midnight.', ''],
        [11, 'Ten chargers under ten pounds', 'Most of them come without a cable.', ''],
        [40, 'Robot vacuum at its lowest price yet', 'It is the model with the small bin.', ''],
    ]],
    ['Touchline Weekly', 'https://touchline.example/rss', 'Sport', [
        [8, 'Rovers held at home by ten men', 'A late header made it one all.', ''],
        [31, 'Keeper signs for two more seasons', 'She has not missed a match since she came.', ''],
        [82, 'Cup draw sends Rovers to the coast', 'Coaches leave the ground at nine.', ''],
        [190, 'Youth side wins the county shield', 'It went to penalties.', 'read'],
    ]],
    ['Fell and Trail', 'https://fellandtrail.example/feed', 'Sport', [
        [16, 'Entries open for the Three Tarns race', 'There are 240 places, and they went in a day last year.', ''],
        [100, 'Running downhill without fear', 'Take short steps and look well ahead.', ''],
    ]],
    ['Allotment Diary', 'https://allotmentdiary.example/feed', 'Outdoors', [
        [22, 'Pruning apple trees, one cut at a time', 'Take out what is dead, then what crosses, then stop.', ''],
        [150, 'A seed order for a small plot', 'Twelve packets will do.', 'read Later'],
    ]],
    ['Night Sky Notes', 'https://nightsky.example/rss', 'Outdoors', [
        [620, 'Finding Andromeda with binoculars', 'Start from the square of Pegasus and go two stars to the left.', 'read'],
    ]],
    ['Hedgerow Birder', 'https://hedgerowbirder.example/feed', '', [
        [26, 'Waxwings in the supermarket car park', 'Forty of them stripped the rowans in two days.', ''],
        [240, 'Telling a marsh tit from a willow tit', 'Listen, since looking will not help.', 'read'],
    ]],
    ['Margin Notes', 'https://marginnotes.example/rss', '', [
        [48, 'Five short novels for a long train ride', 'None of them is over two hundred pages.', ''],
    ]],
    ['River Watch', 'https://riverwatch.example/feed.xml', null, [
        [12, 'Otter prints below the weir', 'They were found in the mud after the water fell.', ''],
        [90, 'Water samples from the autumn', 'Phosphate is down at four of our six sites.', ''],
    ]],
];
const GONE = 'https://nightsky.example/rss';

function feed_file(string $url): string
{
    return READER_DATA . '/feeds/' . md5(substr($url, strlen('https://')));
}

function sql(string $query, ...$values): string
{
    Db::pdo()->prepare($query)->execute($values);
    return Db::pdo()->lastInsertId();
}

$schema = new PDO('mysql:dbname=reader', 'root');
$schema->exec(file_get_contents($argv[1]));
$schema = null;

chdir('www');
set_include_path(getcwd() . '/include' . PATH_SEPARATOR . getcwd());
require_once 'autoload.php';
require_once 'functions.php';

$salt = bin2hex(random_bytes(16));
sql("update ttrss_users set login = 'ada', full_name = 'Ada', email = 'ada@example.org', access_level = 0,
    salt = ?, pwd_hash = ?, created = now()", $salt, encrypt_password(getenv('PASSWORD'), $salt, true));
Pref_Prefs::initialize_user_prefs(1);
foreach (['Recipes', 'Later', 'For Sam'] as $label) {
    Labels::create($label, '', '', 1);
}

$categories = ['' => null];
foreach (FEEDS as [$name, $url, $category, $articles]) {
    $site = 'https://' . parse_url($url, PHP_URL_HOST);
    $items = '';
    foreach ($articles as [$hours, $title, $text]) {
        $link = "$site/" . trim(preg_replace('/\W+/', '-', strtolower($title)), '-');
        $date = date(DATE_RSS, time() - $hours * 3600);
        $items .= "<item><title>$title</title><link>$link</link><pubDate>$date</pubDate><description>$text</description></item>";
    }
    file_put_contents(feed_file($url), "<rss version=\"2.0\"><channel><title>$name</title><link>$site/</link>$items</channel></rss>");
    if ($category === null) {
        continue;
    }
    if (!array_key_exists($category, $categories)) {
        $categories[$category] = sql('insert into ttrss_feed_categories (owner_uid, title) values (1, ?)', $category);
    }
    $feed = sql(
        'insert into ttrss_feeds (owner_uid, title, feed_url, site_url, cat_id) values (1, ?, ?, ?, ?)',
        $name, $url, "$site/", $categories[$category],
    );
    RSSUtils::update_rss_feed($feed, true);
    if ($url === GONE) {
        unlink(feed_file($url));
        sql("update ttrss_feeds set last_error = 'HTTP/1.1 404 Not Found' where id = ?", $feed);
    }
    foreach ($articles as [, $title, , $marks]) {
        $id = Db::pdo()->query('select id from ttrss_entries where title = ' . Db::pdo()->quote($title))->fetchColumn()
            ?: throw new Exception("\"$title\" was not taken in.");
        foreach (array_filter(explode(' ', $marks)) as $mark) {
            match ($mark) {
                'read' => sql('update ttrss_user_entries set unread = false where ref_id = ?', $id),
                'starred' => sql('update ttrss_user_entries set marked = true, last_marked = now() where ref_id = ?', $id),
                'published' => sql('update ttrss_user_entries set published = true, last_published = now() where ref_id = ?', $id),
                default => Labels::add_article($id, $mark, 1),
            };
        }
    }
}
sql('update ttrss_entries set date_entered = updated');
array_map('unlink', glob(CACHE_DIR . '/feeds/*'));
