<?php
$conf['savedir'] = getenv('WIKI') . '/data';
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
