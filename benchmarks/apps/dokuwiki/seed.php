<?php
const NOSESSION = true;
const PEOPLE = ['ada' => 'Ada Lovell', 'bruno' => 'Bruno Keller', 'hana' => 'Hana Mori', 'owen' => 'Owen Pryce'];
// Page, author, text. A page that comes twice has two revisions.
const EDITS = [
    ['start', 'ada', "====== Millbrook Choir ======\n\nWelcome to the members' wiki.\n\n  * [[Rehearsals]]\n  * [[Concerts]]\n  * [[Committee]]\n  * [[Membership]]\n  * [[Repertoire]]\n  * [[Tea rota]]\n  * [[Dress code]]\n  * [[Car sharing]]\n  * [[Summer tour]]\n  * [[Cake sale]]\n  * [[Warm ups]]"],
    ['rehearsals', 'hana', "====== Rehearsals ======\n\nWe meet on Tuesdays at 19:30 in St Anne's hall.\n\nBring a pencil."],
    ['concerts', 'bruno', "====== Concerts ======\n\n^ Concert ^ Date ^ Venue ^\n| Spring | 18 April | Corn Exchange |\n| Midsummer | 20 June | Abbey Gardens |\n| Carols | 12 December | Town Hall |"],
    ['committee', 'ada', "====== Committee ======\n\n^ Role ^ Name ^\n| Chair | Ada Lovell |\n| Treasurer | Miriam Oyelaran |\n| Librarian | Bruno Keller |\n| Secretary | Hana Mori |"],
    ['membership', 'owen', "====== Membership ======\n\nThe subscription is 85 pounds a year, or 40 pounds for students.\n\nScores are lent from the [[music library]]."],
    ['music_library', 'bruno', "====== Music library ======\n\nThe scores are in the cupboard behind the stage. The padlock's combination is 4172."],
    ['repertoire', 'bruno', "====== Repertoire ======\n\n  * Locus iste\n  * The Blue Bird\n  * Cantique de Jean Racine"],
    ['tea_rota', 'hana', "====== Tea rota ======\n\n^ Month ^ Who ^\n| March | Bruno |\n| April | Owen |\n| May | Hana |"],
    ['dress_code', 'hana', "====== Dress code ======\n\nAll black, with a green scarf or tie."],
    ['car_sharing', 'owen', "====== Car sharing ======\n\nOwen has three seats from the station."],
    ['cake_sale', 'owen', "====== Cake sale ======\n\nThe sale is over. We raised 212 pounds."],
    ['summer_tour', 'ada', "====== Summer tour ======\n\nWe hope to sing in Ghent. Details will follow."],
    ['dress_code', 'owen', "====== Dress code ======\n\nWear whatever you like."],
];

$users = '';
foreach (PEOPLE as $login => $name) {
    $hash = password_hash(getenv('PASSWORD'), PASSWORD_BCRYPT);
    $groups = $login == 'ada' ? 'admin,user' : 'user';
    $users .= "$login:$hash:$name:$login@example.org:$groups\n";
}
file_put_contents('conf/users.auth.php', $users);

$_SERVER += ['HTTP_HOST' => 'localhost', 'SERVER_PORT' => 80];
require '/usr/share/dokuwiki/inc/init.php';
foreach (EDITS as [$ID, $author, $text]) {
    $INPUT->server->set('REMOTE_USER', $author);
    if (page_exists($ID)) {
        sleep(1); // A revision is known by its second.
    }
    saveWikiText($ID, "$text\n", page_exists($ID) ? '' : 'created');
    idx_addPage($ID, false, true);
}
