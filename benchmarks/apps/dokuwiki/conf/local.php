<?php
$conf['title'] = 'Millbrook Choir';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['subscribers'] = 1;
