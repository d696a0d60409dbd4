"""A throwaway Dovecot IMAP server on loopback, with one mailbox."""

import grp
import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

from imap_tools import MailBoxUnencrypted

from tests.harness.programs import free_port, is_listening, require, wait_for

USER, PASSWORD = "play", "p@ss/word"
SETTINGS = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
listen = 127.0.0.1
protocols = imap
default_internal_user = {owner}
default_internal_group = {group}
default_login_user = {owner}
first_valid_uid = 1
auth_failure_delay = 0
mail_fsync = never
ssl = yes
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {ssl_port}
  }}
}}
"""
# Version 2.4 renamed these.
SETTINGS_2_3 = """
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
mail_location = maildir:{folder}/mail
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={owner} gid={group} home={folder}
}}
"""
SETTINGS_2_4 = """dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
ssl_server_cert_file = {folder}/cert.pem
ssl_server_key_file = {folder}/key.pem
mail_driver = maildir
mail_path = {folder}/mail
mail_home = {folder}
mail_uid = {owner}
mail_gid = {group}
passdb static {{
  password = {password}
}}
"""


class Dovecot:
    def __init__(self):
        self.program = require("dovecot", package="dovecot-imapd", also_in=["/usr/sbin"])
        self.port, self.ssl_port = free_port(), free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="kingpost-imap-"))
        self.certificate = self.folder / "cert.pem"
        # Dovecot will not read mail as root.
        self.owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self.process = None

    def _configure(self):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"]
        names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
        command = [require("openssl", package="openssl"), "req", "-x509", *key, *names, "-out", "cert.pem"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        version = subprocess.run([self.program, "--version"], capture_output=True, text=True).stdout
        text = ((SETTINGS_2_3 if version.startswith("2.3") else SETTINGS_2_4) + SETTINGS).format(
            folder=self.folder,
            owner=self.owner.pw_name,
            group=grp.getgrgid(self.owner.pw_gid).gr_name,
            port=self.port,
            ssl_port=self.ssl_port,
            password=PASSWORD,
        )
        (self.folder / "dovecot.conf").write_text(text)
        for path in (self.folder, *self.folder.iterdir()):
            shutil.chown(path, self.owner.pw_uid, self.owner.pw_gid)

    def start(self):
        self._configure()
        as_owner = {"user": self.owner.pw_uid, "group": self.owner.pw_gid} if os.geteuid() == 0 else {}
        self.process = subprocess.Popen([self.program, "-F", "-c", self.folder / "dovecot.conf"], **as_owner)
        wait_for(lambda: self.process.poll() is not None or is_listening(self.port), "Dovecot to listen")
        assert self.process.poll() is None, "Dovecot did not start."

    def remove(self):
        if self.process:
            self.process.terminate()
            self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, scheme="imap", password=PASSWORD):
        port = self.ssl_port if scheme == "imap+ssl" else self.port
        return f"{scheme}://{USER}:{quote(password, safe='')}@127.0.0.1:{port}"

    def mailbox(self):
        return MailBoxUnencrypted("127.0.0.1", self.port, timeout=30).login(USER, PASSWORD)
