use Cwd ();
my $data = Cwd::getcwd();
$RT::MasonDataDir    = "$data/mason";
$RT::MasonSessionDir = "$data/sessions";

Set($rtname,            'Alder Lettings');
Set($Organization,      'example.org');
Set($Timezone,          'UTC');
Set($WebDomain,         $ENV{HOST});
Set($WebPort,           $ENV{PORT} || 80);
Set($DatabaseType,      'SQLite');
Set($DatabaseName,      "$data/lettings.db");
Set($CorrespondAddress, 'office@example.org');
Set($CommentAddress,    'notes@example.org');
Set($MailCommand,       sub { 1 });    # Mail is recorded on the ticket, and goes nowhere.
Set($LogToSyslog,       undef);
Set($LogToSTDERR,       'error');
Set(%GnuPG, Enable => 0);
Set(%SMIME, Enable => 0);
1;
