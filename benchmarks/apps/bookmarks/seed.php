<?php
require __DIR__ . '/here.php';
require_once 'application/Utils.php';
require_once 'application/bookmark/LinkUtils.php';
require_once 'application/http/UrlUtils.php';

$salt = bin2hex(random_bytes(20));
file_put_contents(SHAARLI . '/data/config.json.php', "<?php /*\n" . json_encode([
    'credentials' => ['login' => 'ada', 'salt' => $salt, 'hash' => sha1(getenv('PASSWORD') . 'ada' . $salt)],
    'general' => ['title' => 'Shared bookmarks', 'timezone' => 'Europe/London', 'retrieve_description' => false],
    'updates' => ['check_updates' => false],
    'thumbnails' => ['mode' => 'none'],
    'api' => ['enabled' => false, 'secret' => $salt],
]) . "\n*/ ?>");

// Oldest first: address, title, description, tags, and whether it is private.
$rows = <<<END
https://boilers.example.org/manual|Boiler manual|Ours is the Thermex 28. Top up when the pressure is under one bar.|house|
https://walks.example.org/malham|Malham Cove circular|Seven miles. Park behind the chapel.|walks|
https://kitchen.example.org/dal|Red lentil dal|Double the garlic.|recipes vegetarian|
https://council.example.org/bins|Bin collection days|Glass goes out every other Thursday.|house|
https://kitchen.example.org/sourdough|Sourdough for beginners|Bake at 230 degrees, with the lid on at first.|recipes baking|
https://trains.example.org/sale|Winter rail sale|Ends in January.|travel|
https://code.example.org/regex|Regular expressions cheat sheet||programing|
https://walks.example.org/ilkley|Ilkley Moor and the Twelve Apostles|Boggy after rain.|walks|
https://stay.example.org/casa-azul|Casa Azul guest house, Porto|Ines stayed here. Ask for the room at the back.|travel portugal|
|Gift ideas|Sam: a bread knife. Priya: a star atlas. Tom: wool socks.|family|private
https://kitchen.example.org/parkin|Yorkshire parkin|Keep it a week before cutting.|recipes baking|
https://code.example.org/git-undo|Undoing things in Git||programing|
https://bikes.example.org/puncture|Mending a puncture|The video is clearer than the text.|cycling|
https://jobs.example.org/archivist|Archivist vacancy at the city museum|Apply with two references.|work|
https://trains.example.org/douro|The Douro line by train|Sit on the right going up.|travel portugal|
https://kitchen.example.org/leek-soup|Leek and potato soup|Freezes well.|recipes vegetarian|
https://library.example.org/renew|Renew library books||books|
https://walks.example.org/whitby|Whitby to Robin Hood's Bay|Take the bus back.|walks|
https://code.example.org/sql-joins|SQL joins in pictures||programing|
https://bikes.example.org/canal|Canal towpath route|Flat all the way to Saltaire.|cycling|
https://essays.example.org/slow-reading|In praise of slow reading||books toread|
https://kitchen.example.org/fish-pie|Fish pie|Serves six.|recipes|
https://essays.example.org/hedges|A short history of hedges||toread|
https://weather.example.org/leeds|Leeds forecast|||
END;
$bookmarks = new Shaarli\Bookmark\BookmarkArray();
foreach (explode("\n", $rows) as $id => $row) {
    [$url, $title, $description, $tags, $private] = explode('|', $row);
    $bookmark = (new Shaarli\Bookmark\Bookmark())->setCreated(new DateTime('2025-01-06 10:00 +' . 9 * $id . ' days'));
    $bookmark->setId($id)->setUrl($url)->setTitle($title)->setDescription($description);
    $bookmark->setTagsString($tags)->setPrivate((bool) $private)->validate();
    $bookmarks[$id] = $bookmark;
}
$bookmarks->reorder();
file_put_contents(SHAARLI . '/data/datastore.php', '<?php /* ' . base64_encode(gzdeflate(serialize($bookmarks))) . ' */ ?>');
mirror();
