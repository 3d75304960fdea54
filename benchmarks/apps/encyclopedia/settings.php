<?php
$wgSitename = 'Millbridge';
$wgServer = getenv('WIKI_SERVER');
$wgScriptPath = '';
$wgSecretKey = 'practice';
$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = getenv('WIKI_DATA');
$wgCacheDirectory = "$wgSQLiteDataDir/cache";
$wgUploadDirectory = "$wgSQLiteDataDir/images";
$wgLocalisationCacheConf['store'] = 'array';
$wgEnableEmail = $wgPingback = false;
$wgGroupPermissions['*']['edit'] = false;
$wgDefaultUserOptions['watchdefault'] = $wgDefaultUserOptions['watchcreations'] = 0;
$wgDefaultSkin = 'vector';
wfLoadSkins(['Vector', 'MonoBook', 'Timeless']);
