//! `map edit` as a command and a server. The page itself is driven in `tests/browser`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::*;

fn edit(dir: &TestDir, arguments: &str) -> Command {
    let mut command = dir.command(&format!("map edit {arguments}"));
    command.env("XDG_STATE_HOME", dir.path("state")).env_remove("BROWSER");
    command
}

/// A running `map edit`. Dropping it kills the command.
struct Served {
    command: Child,
    host: String,
    secret: String,
}

impl Served {
    fn new(dir: &TestDir, arguments: &str) -> Self {
        Self::start(edit(dir, arguments).arg("--no-open"))
    }

    fn start(command: &mut Command) -> Self {
        let mut command = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(command.stdout.as_mut().unwrap()).lines();
        let line = lines.next().unwrap().unwrap();
        lines.next();
        let (host, secret) = line.split_once("http://").unwrap().1.split_once('/').unwrap();
        Self { host: host.into(), secret: secret.trim_end_matches('/').into(), command }
    }

    fn connect(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.replace("SECRET", &self.secret).as_bytes()).unwrap();
        stream
    }

    /// Returns the status and the body of the response.
    fn send(&self, request: &str) -> (u16, String) {
        response(self.connect(request))
    }

    fn post(&self, path: &str, body: &str) -> (u16, String) {
        let length = body.len();
        self.send(&format!(
            "POST /SECRET/{path} HTTP/1.1\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }

    /// Returns what a tab that asks for this draft starts from.
    fn open(&self, draft: &str) -> Value {
        let (_, page) = self.send(&format!("GET /SECRET/?draft={draft} HTTP/1.1\r\n\r\n"));
        let (_, start) = page.split_once("id=\"start\">").expect(&page);
        serde_json::from_str(start.split_once("</script>").unwrap().0).unwrap()
    }

    fn cells(&self, draft: &str) -> Value {
        self.open(draft)["painting"]["cells"].take()
    }

    /// Returns `cells` as the page sends them, painted on the file as it is now.
    fn painting(&self, cells: &str) -> String {
        let version = &self.open("none")["painting"]["version"];
        json!({ "version": version, "shift": [0, 0], "cells": cells }).to_string()
    }

    fn store(&self, cells: &str, name: &str) {
        let (status, error) = self.post(&format!("store?draft={name}"), &self.painting(cells));
        assert_eq!(status, 200, "{error}");
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.command.kill().and_then(|()| self.command.wait());
    }
}

fn response(mut stream: TcpStream) -> (u16, String) {
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.into())
}

#[test]
fn only_the_secret_address_on_loopback_can_save() {
    let dir = TestDir::new();
    let served = Served::new(dir.write("map.txt", "S."), "map.txt");
    assert!(served.host.starts_with("127.0.0.1:") && served.secret.len() == 32);
    assert_ne!(served.secret, Served::new(&dir, "map.txt").secret);
    let body = served.painting("S..");
    for path in ["save", &format!("{}/save", &served.secret[1..]), "SECRET/../save"] {
        let request =
            format!("POST /{path} HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        assert_eq!(served.send(&request).0, 404);
    }
    assert_eq!(served.post("save", &served.painting("S.\n.?")).0, 422);
    assert_eq!(dir.read("map.txt"), "S.");
    assert_eq!(served.post("save", &body).0, 200);
    assert_eq!(dir.read("map.txt"), "S..");
    assert_eq!(served.post("store?draft=/../../../../map.txt", &body).0, 422);
    served.post("discard?draft=/../../../../map.txt", "");
    assert_eq!(dir.list(""), ["map.txt", "state"]);
}

#[test]
fn a_request_of_any_shape_is_answered() {
    let dir = TestDir::new();
    let served = Served::new(dir.write("map.txt", "S."), "map.txt");
    let many = "A: b\r\n".repeat(1000);
    let long = format!("A: {}\r\n", "b".repeat(1 << 20));
    for (headers, without_secret, with_secret) in [
        ("Content-Length: 1000000000000000\r\n", 404, 413),
        ("Content-Length: 18446744073709551615\r\nExpect: 100-continue\r\n", 404, 413),
        ("Content-Length: 99999999999999999999999\r\n", 404, 411),
        ("Content-Length: -1\r\n", 404, 411),
        ("Content-Length: 1\r\nContent-Length: 2\r\n", 404, 411),
        ("Transfer-Encoding: chunked\r\n\r\nffffffffffffff", 404, 411),
        ("\0\r\n", 400, 400),
        (&many, 400, 400),
        (&long, 400, 400),
    ] {
        let status = |path| served.send(&format!("POST /{path} HTTP/1.1\r\n{headers}\r\n")).0;
        assert_eq!(
            [status("save"), status("SECRET/save")],
            [without_secret, with_secret],
            "{headers:.60}"
        );
    }
    let body = served.painting("S..");
    for (length, status) in [(body.len() + 1, 400), (body.len() - 1, 422)] {
        let stream = served.connect(&format!(
            "POST /SECRET/save HTTP/1.1\r\nContent-Length: {length}\r\n\r\n{body}"
        ));
        stream.shutdown(Shutdown::Write).unwrap();
        assert_eq!(response(stream).0, status);
    }
    assert_eq!(dir.read("map.txt"), "S.");
}

#[test]
fn clients_that_stall_hold_up_nobody_and_are_closed() {
    let dir = TestDir::new();
    let served = Served::new(dir.write("map.txt", "S."), "map.txt");
    let starts =
        ["", "GET / HTTP/1.1\r\nA:", "POST /SECRET/save HTTP/1.1\r\nContent-Length: 9\r\n\r\n"];
    let mut stalled =
        Vec::from_iter(starts.iter().cycle().take(150).map(|start| served.connect(start)));
    // This also waits until the server has taken them all.
    eventually(|| {
        served.connect("GET /SECRET/ HTTP/1.1\r\n\r\n").read(&mut [0]).is_ok_and(|read| read > 0)
    });
    stalled[0].set_nonblocking(true).unwrap();
    assert_eq!(stalled[0].read(&mut [0]).unwrap(), 0);
    assert_eq!(served.post("save", &served.painting("S..")).0, 200);
}

#[test]
fn a_draft_outlasts_a_killed_command_and_belongs_to_its_file() {
    let dir = TestDir::new();
    dir.write("maps/a.txt", "S.").write("maps/b.txt", "S.");
    let first = Served::new(&dir, "maps/a.txt");
    first.store("S^", "tab");
    first.store("S^^", "tab");
    drop(first);
    let start = Served::new(&dir, "./maps/../maps/a.txt").open("");
    assert_eq!((&start["painting"]["cells"], &start["drafts"]), (&json!("S^^\n"), &json!(1)));
    assert_eq!(Served::new(&dir, "maps/b.txt").cells(""), "S.\n");
    assert_eq!(dir.list("maps"), ["a.txt", "b.txt"]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let folder = fs::metadata(dir.path("state/explorandum/drafts")).unwrap();
        assert_eq!(folder.permissions().mode() & 0o777, 0o700);
    }
}

#[test]
fn two_commands_on_one_file_keep_each_others_work() {
    let dir = TestDir::new();
    dir.write("a.txt", "S.");
    let [one, two] = [(); 2].map(|()| Served::new(&dir, "a.txt"));
    one.store("S^^", "ours");
    two.store("S^~", "theirs");
    let (saved, late) = (one.painting("S^^"), two.painting("S^~"));
    assert_eq!(one.post("save?draft=ours", &saved).0, 200);
    assert_eq!(two.post("save?draft=theirs", &late).0, 412);
    assert_eq!((two.cells("theirs"), dir.read("a.txt")), ("S^~\n".into(), "S^^".into()));
    assert_eq!(two.open("")["drafts"], 1);
    // The file already holds these cells, so there is nothing to choose.
    assert_eq!(two.post("save", &saved).0, 200);
}

#[test]
fn save_removes_the_drafts_that_it_holds_and_the_rest_wait_to_be_asked_for() {
    let dir = TestDir::new();
    let served = Served::new(dir.write("a.txt", "S..."), "a.txt");
    for (cells, name) in [("S^..", "held"), ("S~..", "other"), ("S^\n..", "resized")] {
        served.store(cells, name);
    }
    assert_eq!(served.post("save", &served.painting("S^^.")).0, 200);
    assert_eq!(served.open("")["drafts"], 2);
    assert_eq!([served.cells(""), served.cells("other")], ["S^^.\n", "S~..\n"]);
}

#[test]
fn a_draft_opens_when_its_file_is_broken_or_gone() {
    let dir = TestDir::new();
    Served::new(dir.write("a.txt", "S."), "a.txt").store("S^", "tab");
    let assert_kept = |cause| {
        let served = Served::new(&dir, "a.txt");
        assert_has(&served.post("revert?draft=tab", "").1, cause);
        assert_eq!(served.cells(""), "S^\n");
    };
    dir.write("a.txt", "S.\n.?");
    assert_kept("line 2, column 2");
    fs::remove_file(dir.path("a.txt")).unwrap();
    assert_kept("missing or empty");
}

#[test]
fn a_new_name_starts_a_blank_sea_and_saves_in_the_format_of_its_extension() {
    let dir = TestDir::new();
    for name in ["new.txt", "new.xml", "new.bin"] {
        let served = Served::new(&dir, name);
        assert_eq!(served.cells(""), format!("{}\n", "~".repeat(40)).repeat(30));
        assert!(!dir.path(name).exists());
        assert_eq!(served.post("save", &served.painting("~S.\n^..")).0, 200);
        dir.ok(&format!("map convert {name} converted-{name}"));
        assert_eq!(dir.bytes(name), dir.bytes(&format!("converted-{name}")));
        assert_eq!(served.cells(""), "~S.\n^..\n");
    }
}

#[test]
fn what_could_not_be_saved_is_refused_at_once() {
    let dir = TestDir::new();
    let served = Served::new(dir.write("broken.txt", "S.\n.?").write("sea.txt", "~~"), "sea.txt");
    let taken = format!("sea.txt --port {}", served.host.split_once(':').unwrap().1);
    let refusal = |command: &mut Command| Run::from(command.output().unwrap());
    for (arguments, status, cause) in [
        ("haven", 2, "map convert haven"),
        ("gen:lakes,seed=1", 2, "map convert"),
        ("broken.txt", 1, "cannot load the map"),
        ("state", 1, "not a regular file"),
        ("missing/a.txt", 1, "cannot write"),
        (&taken, 1, "give another with --port"),
    ] {
        let run = refusal(&mut edit(&dir, arguments));
        assert_eq!(run.status, Some(status), "{arguments}");
        assert_has(&run.stderr, cause);
    }
    let run = refusal(edit(&dir, "sea.txt").env("XDG_STATE_HOME", dir.path("sea.txt")));
    assert_has(&run.stderr, "cannot keep drafts");
}

#[test]
fn an_arrival_point_on_an_islet_of_any_size_is_a_finding() {
    let dir = TestDir::new();
    let served = Served::new(&dir, "new.txt");
    for islet in [0, 3, 50] {
        let map = format!("S..S~S{}~..", ".".repeat(islet));
        let check = dir.write("islet.txt", &map).run("map check islet.txt --strict");
        assert_eq!(check.status, Some(1));
        let found = served.post("findings", &map).1;
        assert_has(&found, "\"marks\":[[5,0]]");
        for said in [found, check.stdout, dir.run("play random --map islet.txt").stderr] {
            assert_has(
                &said,
                "1 arrival point stranded, with no move or no walk to the others; the first is 5,0",
            );
            assert_has(&said, "2 land cells cannot be reached");
        }
    }
}

#[test]
#[cfg(unix)]
fn the_address_goes_to_the_browser() {
    let dir = TestDir::new();
    dir.write("browser", "#!/bin/sh\necho \"$1\" > heard; mv heard opened");
    dir.shell("chmod +x browser").succeeded();
    let served = Served::start(edit(&dir, "a.txt").env("BROWSER", "./browser"));
    eventually(|| dir.path("opened").exists());
    assert_eq!(dir.read("opened"), format!("http://{}/{}/\n", served.host, served.secret));
}
