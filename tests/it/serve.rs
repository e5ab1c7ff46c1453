//! `serve`, over HTTP and in Chromium.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use crate::support::{Folder, project};

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(folder: &Folder, port: u16) -> Self {
        let mut child = folder
            .command(&["serve", "--port", &port.to_string()])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: url.trim_start_matches("http://").trim_end_matches('/').into() }
    }

    fn get(&self, path: &str, host: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn only_the_site_is_served_and_only_to_this_machine() {
    let (folder, busy) = (Folder::sample(), TcpListener::bind("127.0.0.1:0").unwrap());
    let server = Server::start(&folder, busy.local_addr().unwrap().port());
    assert!(server.address.starts_with("127.0.0.1:") && server.address != busy.local_addr().unwrap().to_string());
    for (path, status) in [
        ("/", 200),
        ("/spell/", 200),
        ("/style.css?x", 200),
        ("/pack.toml", 404),
        ("/../pack.toml", 404),
        ("/%2e%2e/%ff", 404),
    ] {
        assert!(server.get(path, &server.address).starts_with(&format!("HTTP/1.1 {status}")), "{path}");
    }
    assert!(server.get("/", "elsewhere.example").starts_with("HTTP/1.1 403"));
    assert!(server.get("/", &server.address).starts_with("HTTP/1.1 200 OK\r\nConnection: close\r\n"));
    assert!(!folder.path("dist").exists());
}

#[test]
fn the_page_follows_the_files() {
    let Some(mut node) = crate::browser::node() else { return };
    let folder = Folder::sample();
    let server = Server::start(&folder, 0);
    let output = node
        .arg(project("tests/browser/serve.js"))
        .current_dir(folder.path(""))
        .env("PREVIEW", &server.address)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}
