#!/bin/bash
# Roundcube on Dovecot: webmail with frames, chips, script-drawn lists and drafts. It needs Debian 12 and root.
# IMAP is on PORT+1 and SMTP on PORT+2. What is sent lands in the maildir "outbox".
. "$(dirname "$0")/../common.sh"

install_app() {
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        php-cli php-sqlite3 php-mbstring php-xml php-intl roundcube-core roundcube-sqlite3 dovecot-imapd
    pip_install aiosmtpd
}

letter() {
    printf 'From: %s\nTo: ada@example.org\nSubject: %s\nDate: %s\nMessage-ID: <%s@example.org>\n\n%s\n' \
        "$2" "$3" "$(date -R)" "$1" "$4" >"mail/new/$1"
}

seed_app() {
    mkdir -p config temp mail/{cur,new,tmp}
    letter 1 "Sam Okafor <sam@example.org>" "Dinner on Friday?" "Shall we meet at 7 at Luigi's?"
    letter 2 "Water Board <bills@example.org>" "Your March bill" "Your bill is 38.20 pounds, due on 14 April."
    letter 3 "Seed Club <news@example.org>" "Spring offers" "Ten percent off all beans."
    letter 4 "Ines Duarte <ines@example.org>" "Allotment keys" "The spare keys are under the blue pot."
    letter 5 "Prize Desk <win@example.org>" "You have won" "Claim your cruise today."
}

serve_app() {
    chown -R nobody mail
    cat >dovecot.conf <<END
base_dir = $DATA/dovecot
state_dir = $DATA/dovecot-state
log_path = $DATA/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
mail_location = maildir:$DATA/mail
passdb {
  driver = static
  args = password=$PASSWORD
}
userdb {
  driver = static
  args = uid=nobody gid=nogroup home=$DATA/mail
}
service imap-login {
  inet_listener imap {
    port = $((PORT + 1))
  }
}
END
    cat >config/config.inc.php <<END
<?php
\$config = ['db_dsnw' => 'sqlite:///$DATA/roundcube.db?mode=0600', 'des_key' => '$(head -c 18 /dev/urandom | base64)',
  'imap_host' => '127.0.0.1:$((PORT + 1))', 'smtp_host' => '127.0.0.1:$((PORT + 2))', 'smtp_user' => '', 'smtp_pass' => '',
  'mail_domain' => 'example.org', 'skin' => 'elastic', 'plugins' => [], 'create_default_folders' => true,
  'temp_dir' => '$DATA/temp', 'log_dir' => '$DATA', 'enable_spellcheck' => false, 'draft_autosave' => 60,
  'session_lifetime' => 120];
END
    cp /etc/roundcube/{defaults.inc,mimetypes}.php config/
    trap 'kill $(jobs -p); wait' EXIT
    dovecot -F -c "$DATA/dovecot.conf" &
    python -m aiosmtpd -n -l "127.0.0.1:$((PORT + 2))" -c aiosmtpd.handlers.Mailbox "$DATA/outbox" &
    ROUNDCUBE_CONFIG_DIR=$DATA/config php -d opcache.enable_cli=1 -S "127.0.0.1:$PORT" -t /var/lib/roundcube/public_html &
    wait
}

main "$@"
