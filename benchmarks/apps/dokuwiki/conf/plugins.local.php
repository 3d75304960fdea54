<?php
// These two call dokuwiki.org.
$plugins['extension'] = 0;
$plugins['popularity'] = 0;
