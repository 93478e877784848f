//! A running `keymove serve`, and its client. The benchmarks use it too.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::Value;
use ureq::{
    Agent, Body,
    http::{HeaderMap, Request, Response},
};

/// The flags of a server that starts and answers quickly.
pub const QUICK: [&str; 4] = ["--model", "fast", "--engine", "builtin"];

pub struct Server {
    pub process: Child,
    address: String,
    _library: tempfile::TempDir,
}

pub struct Reply {
    pub status: u16,
    pub body: String,
    headers: HeaderMap,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::of(
            Command::new(env!("CARGO_BIN_EXE_keymove")).args(["serve", "--port=0"]).args(flags),
        )
    }

    /// The server that `command` starts.
    pub fn of(command: &mut Command) -> Self {
        let library = tempfile::tempdir().unwrap();
        command
            .env("KEYMOVE_LIBRARY", library.path().join("library.sqlite"))
            .env_remove("KEYMOVE_TOKEN");
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
        Self {
            process,
            address: greeting.split('/').nth(2).expect("an address").into(),
            _library: library,
        }
    }

    /// A reply whose body is not yet read. The client leaves when it is dropped, or once it has
    /// run out of `patience`. `request` is a method and a path, and `headers` has one on each line.
    pub fn send(
        &self,
        request: &str,
        headers: &str,
        body: &[u8],
        patience: Option<Duration>,
    ) -> Result<Response<Body>, ureq::Error> {
        let (method, path) = request.split_once(' ').unwrap();
        let url = format!("http://{}{}", self.address, path.replace('#', "%23").replace(' ', "+"));
        let mut request = Request::builder().method(method).uri(url);
        for (name, value) in headers.lines().filter_map(|header| header.split_once(": ")) {
            request = request.header(name, value);
        }
        if !headers.contains("Host:") {
            request = request.header("Host", "localhost");
        }
        let config = Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = Agent::from(config.timeout_global(patience).build());
        if method == "GET" { agent.run(request.body(())?) } else { agent.run(request.body(body)?) }
    }

    pub fn ask(&self, request: &str, headers: &str, body: impl AsRef<[u8]>) -> Reply {
        let (head, body) = self.send(request, headers, body.as_ref(), None).unwrap().into_parts();
        let mut bytes = Vec::new();
        body.into_reader().read_to_end(&mut bytes).expect("a whole reply");
        let body = String::from_utf8_lossy(&bytes).into();
        Reply { status: head.status.as_u16(), body, headers: head.headers }
    }

    pub fn post(&self, command: &str, body: impl AsRef<[u8]>) -> Reply {
        self.ask(&format!("POST /api/v1/{command}"), "", body)
    }

    pub fn get(&self, path: &str) -> Value {
        serde_json::from_str(&self.ask(&format!("GET {path}"), "", "").body).unwrap()
    }

    /// Posts, and leaves after `patience` unless the reply is whole by then. Says whether it left.
    pub fn post_and_leave(&self, command: &str, body: &str, patience: Duration) -> bool {
        let request = format!("POST /api/v1/{command}");
        let reply = self.send(&request, "", body.as_bytes(), Some(patience));
        reply.and_then(|mut reply| reply.body_mut().read_to_vec()).is_err()
    }

    pub fn await_no_jobs(&self) {
        while self.get("/api/v1/info")["jobs"] != 0 {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn records(&self) -> Vec<Value> {
        self.body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
