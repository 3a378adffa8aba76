"""A real MediaWiki on loopback, from Debian's package, with SQLite and PHP's own web server."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import httpx

INSTALLATION = Path("/usr/share/mediawiki")
ADMIN = "Admin"
PASSWORD = "a password for tests only"
BOT_PASSWORD = "0123456789abcdefghijklmnopqrstuv"

_SETTINGS = """
$wgServer = 'http://127.0.0.1:' . file_get_contents( __DIR__ . '/port' );
$wgCacheDirectory = __DIR__ . '/cache';
$wgLocalisationCacheConf['store'] = 'array';
$wgPasswordConfig['pbkdf2']['cost'] = '1';
$wgPasswordAttemptThrottle = $wgRateLimits = [];
$wgJobRunRate = 0;
$wgDisableSearchUpdate = true;
$wgPingback = $wgEnableEmail = $wgUseInstantCommons = false;
foreach ( [ 'deleterevision', 'suppressrevision', 'viewsuppressed', 'hideuser' ] as $right ) {
    $wgGroupPermissions['sysop'][$right] = true;
}
$wgGroupPermissions['*']['read'] = !file_exists( __DIR__ . '/private' );
wfLoadExtension( 'Renameuser', "$IP/extensions-core/Renameuser/extension.json" );
"""


def absence():
    """Why MediaWiki cannot run here; None if it can."""
    if not (INSTALLATION.is_dir() and shutil.which("php")):
        return "needs Debian's mediawiki and php-cli, which .ci/run installs"
    modules = subprocess.run(["php", "-m"], capture_output=True, text=True).stdout
    return None if "pdo_sqlite" in modules else "needs Debian's php-sqlite3, which .ci/run installs"


def log_in(monkeypatch, password=BOT_PASSWORD):
    """Give `sync` an account that can see whatever is hidden."""
    monkeypatch.setenv("PHRASEGRAPH_WIKI_USERNAME", f"{ADMIN}@sync")
    monkeypatch.setenv("PHRASEGRAPH_WIKI_PASSWORD", password)


class MediaWiki:
    """Whatever changes the wiki goes through its API, so that it logs what it really logs."""

    def __init__(self, folder):
        self._folder, self._sessions = folder, {}
        self._settings = folder / "LocalSettings.php"
        self._environment = os.environ | {"MW_CONFIG_FILE": str(self._settings)}
        self._script(
            "maintenance/install.php",
            *("--dbtype=sqlite", f"--dbpath={folder / 'data'}", "--dbname=fenwiki"),
            *(f"--confpath={folder}", "--scriptpath=", f"--pass={PASSWORD}"),
            *("--server=http://127.0.0.1", "--skins=", "Fenwiki", ADMIN),
        )
        self._settings.write_text(self._settings.read_text() + _SETTINGS)
        self._serve()
        self._script(
            "maintenance/createBotPassword.php",
            *("--appid=sync", "--grants=basic,viewdeleted,oversight", ADMIN, BOT_PASSWORD),
        )
        shutil.copytree(folder / "data", folder / "installed")

    def _serve(self):
        command = ["php", "-q", "-S", "127.0.0.1:0", "-t", INSTALLATION]
        self._server = subprocess.Popen(
            command, env=self._environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        port = re.search(rb"127\.0\.0\.1:(\d+)", self._server.stderr.readline())[1].decode()
        self._server.stderr.close()
        (self._folder / "port").write_text(port)
        self.url = f"http://127.0.0.1:{port}"
        self.api = f"{self.url}/api.php"

    def reset(self):
        """Back to the wiki as installed, with only its main page."""
        self.set_private(False)
        self._settle()
        while self._sessions:
            self._sessions.popitem()[1][0].close()
        shutil.rmtree(self._folder / "data")
        shutil.copytree(self._folder / "installed", self._folder / "data")

    def stop(self):
        self.reset()
        self._server.kill()
        self._server.wait()

    def set_private(self, private):
        marker = self._folder / "private"
        marker.touch() if private else marker.unlink(missing_ok=True)

    def edit(self, title, text, user=ADMIN, **options):
        """Save a revision and return its id. The user None is not logged in."""
        return self._act("edit", user, title=title, text=text, **options).get("newrevid")

    def move(self, title, target, **options):
        self._act("move", to=target, **{"from": title}, **options)

    def protect(self, title):
        self._act("protect", title=title, protections="move=sysop")

    def delete(self, title):
        self._act("delete", title=title, reason="Not wanted")

    def restore(self, title, **options):
        self._act("undelete", title=title, **options)

    def merge(self, source, destination):
        self._act("mergehistory", to=destination, **{"from": source})

    def import_dump(self, xml):
        self._act("import", interwikiprefix="old", files={"xml": ("dump.xml", xml)})

    def hide(self, revision, what="content", **options):
        self._act("revisiondelete", type="revision", ids=revision, hide=what, **options)

    def suppress(self, revision, what="content"):
        self.hide(revision, what, suppress="yes")

    def unhide(self, revision, what="content|user|comment"):
        self._act("revisiondelete", type="revision", ids=revision, show=what, suppress="no")

    def suppress_user(self, name):
        self._act("block", ADMIN, user=name, hidename=1, expiry="infinite")

    def set_bot(self, name, bot=True):
        change = {"add" if bot else "remove": "bot"}
        token = self._token(self._session(ADMIN)[0], "userrights")
        self._act("userrights", ADMIN, user=name, token=token, **change)

    def rename(self, name, new_name):
        script = "extensions-core/Renameuser/maintenance/renameUser.php"
        self._script(script, f"--oldname={name}", f"--newname={new_name}")
        if name in self._sessions:
            self._sessions.pop(name)[0].close()

    def end_sessions(self):
        with closing(sqlite3.connect(self._folder / "data/wikicache.sqlite")) as cache, cache:
            cache.execute("DELETE FROM objectcache")

    def dump(self, path):
        self._settle()
        path.write_bytes(self._script("maintenance/dumpBackup.php", "--full", "--quiet"))
        return path

    def _settle(self):
        """The server takes one request at a time, so an answer means that it has finished."""
        self._session(None)[0].get(self.api, params={"action": "query", "format": "json"})

    def _act(self, action, actor=ADMIN, /, files=None, **parameters):
        session, token = self._session(actor)
        return self._post(session, files, **{"action": action, "token": token} | parameters)[action]

    def _session(self, user):
        if user not in self._sessions:
            session = httpx.Client(trust_env=False, timeout=60)
            if user is not None:
                self._log_in(session, user)
            self._sessions[user] = session, self._token(session, "csrf")
        return self._sessions[user]

    def _log_in(self, session, user):
        account = {"username": user, "password": PASSWORD}
        if user != ADMIN:
            token = self._token(session, "createaccount")
            form = {"retype": PASSWORD, "createtoken": token, "createreturnurl": self.url}
            self._post(session, action="createaccount", **account, **form)
        form = {"logintoken": self._token(session, "login"), "loginreturnurl": self.url}
        reply = self._post(session, action="clientlogin", **account, **form)
        assert reply["clientlogin"]["status"] == "PASS", reply

    def _token(self, session, kind):
        reply = self._post(session, action="query", meta="tokens", type=kind)
        return reply["query"]["tokens"][f"{kind}token"]

    def _post(self, session, files=None, **parameters):
        form = parameters | {"format": "json", "formatversion": 2}
        reply = session.post(self.api, data=form, files=files).json()
        if "error" in reply:
            raise RefusedError(reply["error"]["info"])
        return reply

    def _script(self, script, *arguments):
        installing = not self._settings.exists()
        done = subprocess.run(
            ["php", INSTALLATION / script, *arguments],
            env=(os.environ if installing else self._environment)
            | {"MW_INSTALL_PATH": str(INSTALLATION)},
            capture_output=True,
        )
        assert done.returncode == 0, (done.stdout + done.stderr).decode()
        return done.stdout


class RefusedError(Exception):
    """The wiki would not do what a test asked."""
