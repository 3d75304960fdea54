# A letting agent's staff, tenants and tickets.
use strict;
use warnings;
use RT -init;
use MIME::Entity;

my $system = RT->SystemUser;
sub must { $_[0] or die "$_[-1]\n" }

my $staff = RT::Group->new($system);
must $staff->CreateUserDefinedGroup(Name => 'Office');
must $staff->PrincipalObj->GrantRight(Right => $_, Object => RT->System) for qw(
    SeeQueue CreateTicket ShowTicket ShowTicketComments ShowOutgoingEmail ModifyTicket CommentOnTicket ReplyToTicket
    OwnTicket TakeTicket StealTicket ReassignTicket DeleteTicket Watch WatchAsAdminCc ForwardMessage ModifySelf
    LoadSavedSearch CreateSavedSearch EditSavedSearches ShowSavedSearches SeeOwnDashboard
);

my %people;
for my $name ('Ada Byron', 'Marcus Oyelaran', 'Nina Kowal', 'Owen Tranter') {
    my $login = lc((split ' ', $name)[0]);
    my $user = $people{$login} = RT::User->new($system);
    must $user->Create(
        Name => $login, RealName => $name, EmailAddress => "$login\@example.org", Privileged => 1, Password => $ENV{PASSWORD},
    );
    must $staff->AddMember($user->id);
}
for my $name (
    'Farah Siddiqui', 'Colin Ashby', 'Grace Mbeki', 'Hugo Lindqvist', 'Imogen Platt', 'Jamal Reid', 'Keiko Arai',
    'Leon Duffy', 'Moira Quill', 'Pavel Novak', 'Rosa Whitlock', 'Tessa Garrod',
) {
    my $address = lc($name =~ s/ /./r) . '@example.net';
    my $user = $people{ lc((split ' ', $name)[0]) } = RT::User->new($system);
    must $user->Create(Name => $address, RealName => $name, EmailAddress => $address);
}

must(RT::Queue->new($system)->Create(Name => $_->[0], Description => $_->[1])) for
    [Repairs => 'Faults and maintenance'], [Accounts => 'Rent, deposits and invoices'], [Tenancies => 'Moving in, moving out and renewals'];

# Queue, subject, requestor, owner, status, priority, first message, then each later message as its author, kind and text.
my @tickets = (
    ['Repairs', 'Blocked gutter at 8 Tanner Row', 'colin', 'owen', 'resolved', 0, 'Water pours over the front door whenever it rains.',
        [owen => Correspond => 'The gutter was cleared this morning.']],
    ['Accounts', 'Rent statement for last year', 'keiko', 'nina', 'resolved', 0, 'Could I have a statement of what I paid last year?',
        [nina => Correspond => 'It went in the post today.']],
    ['Repairs', 'Boiler losing pressure at 14 Fenwick Road', 'farah', 'ada', 'open', 100, 'I have to top up the boiler every other day.',
        [ada => Correspond => 'Sorry about that. An engineer will look at it and give us a price.'],
        [owen => Comment => 'The expansion vessel has failed. Brightwell Heating quoted 385 pounds including VAT.'],
        [owen => Comment => 'Second quote is in: Corran Gas want 340 pounds including VAT, but cannot come for a fortnight.']],
    ['Repairs', 'Dripping kitchen tap at 3 Orchard Court', 'grace', 'ada', 'open', 0, 'The cold tap drips all night.',
        [ada => Correspond => 'A plumber is on his way.'], [grace => Correspond => 'He has been and it is fine now, thank you.']],
    ['Tenancies', 'Renewal for 27 Canal Street', 'hugo', 'nina', 'open', 50, 'We would like to stay for another year. What would the rent be?',
        [nina => Comment => 'I have asked the landlord.']],
    ['Repairs', 'Washing machine will not drain at 5 Holly Bank', 'imogen', 'ada', 'open', 50, 'It stops full of water, showing E18.',
        [ada => Correspond => 'We will get someone out.'], [imogen => Correspond => 'Is there any news on when they can come?']],
    ['Accounts', 'Deposit return for 19 Quarry Lane', 'jamal', 'marcus', 'open', 50, 'I moved out three weeks ago and have not had my deposit.',
        [marcus => Correspond => 'We are waiting for the check-out report.']],
    ['Repairs', 'Damp patch in bedroom at 41 Larch Avenue', 'leon', 'ada', 'open', 50, 'There is a damp patch under the window, and it is spreading.'],
    ['Tenancies', 'Permission to keep a cat at 2 Mill Wharf', 'keiko', 'ada', 'open', 0, 'May I adopt an elderly indoor cat?'],
    ['Repairs', 'Fence panel down at 8 Tanner Row', 'colin', 'owen', 'stalled', 0, 'A panel blew over in the storm.',
        [owen => Comment => 'On hold until we know whose boundary it is.']],
    ['Repairs', 'Intercom not working at 2 Mill Wharf', 'keiko', 'marcus', 'open', 50, 'Visitors can hear me, but I cannot let them in.'],
    ['Accounts', 'Change of rent day for 3 Orchard Court', 'grace', 'nina', 'open', 0, 'I am now paid on the 28th. Can the rent day move?'],
    ['Repairs', 'Front door lock sticking at 60 Bridge End', 'moira', 'ada', 'open', 0, 'The key gets harder to turn every day.'],
    ['Tenancies', 'Reference for a new landlord', 'pavel', 'marcus', 'open', 0, 'My next landlord would like a reference from you.'],
    ['Accounts', 'Invoice for gardening at 27 Canal Street', 'hugo', 'nina', 'stalled', 0, 'We were sent a gardening bill. Is it ours to pay?'],
    ['Repairs', 'Bathroom fan rattling at 11 Priory Close', 'rosa', '', 'new', 0, 'The extractor fan rattles loudly enough to wake the baby.'],
    ['General', 'Charged twice for rent at 33 Weaver Street', 'tessa', '', 'new', 50, 'Two payments left my account this month.'],
    ['Tenancies', 'Notice to leave 7 Beacon Hill', 'pavel', '', 'new', 0, 'Please take this as my two months of notice.'],
    ['General', 'Parking permit for 5 Holly Bank', 'imogen', '', 'new', 0, 'The council wants proof of address for a permit. Can you help?'],
    ['Accounts', 'New bank details for standing order', 'leon', '', 'new', 0, 'I am changing banks. Which reference should I use?'],
);

my $days_ago = @tickets;
for (@tickets) {
    my ($queue, $subject, $from, $owner, $status, $priority, $text, @later) = @$_;
    my $address = $people{$from}->EmailAddress;
    my $ticket  = RT::Ticket->new($system);
    must $ticket->Create(
        Queue => $queue, Subject => $subject, Requestor => $address, Priority => $priority, $owner ? (Owner => $people{$owner}->id) : (),
        MIMEObj => MIME::Entity->build(From => $address, Subject => $subject, Type => 'text/plain', Data => $text),
    );
    my %authors = ($ticket->Transactions->First->id => $from);
    for (@later) {
        my ($author, $kind, $content) = @$_;
        my ($id, $message) = $ticket->$kind(Content => $content);
        must $id, $message;
        $authors{$id} = $author;
    }
    $ticket->Load($ticket->id);
    must $ticket->SetStatus($status) if $ticket->Status ne $status;

    # The system wrote all of it just now, so give it its authors and its age.
    my $database = RT->DatabaseHandle->dbh;
    my $age      = '-' . $days_ago-- . ' days';
    $database->do('update Transactions set Creator = ? where id = ?', undef, $people{ $authors{$_} }->id, $_) for keys %authors;
    $database->do(q{update Transactions set Created = datetime(Created, ?) where ObjectType = 'RT::Ticket' and ObjectId = ?},
        undef, $age, $ticket->id);
    $database->do('update Tickets set Creator = ?, Created = datetime(Created, ?) where id = ?', undef, $people{$from}->id, $age, $ticket->id);
}
