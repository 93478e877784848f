//! A running `keymove serve`, and the least of an HTTP client. The benchmark uses it too.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

pub struct Server {
    pub process: Child,
    address: String,
}

pub struct Reply {
    pub status: u16,
    pub body: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keymove"));
        command.args(["serve", "--port", "0"]).args(flags).stdout(Stdio::piped());
        let (mut process, mut greeting) = (command.spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
        Self { process, address: greeting.split('/').nth(2).expect("an address").into() }
    }

    /// In HTTP/1.0, whose replies are not chunked. Each of `headers` ends with CR LF.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        let host = if headers.contains("Host:") { "" } else { "Host: localhost\r\n" };
        let head = format!("{request} HTTP/1.0\r\n{host}{headers}Content-Length: {}", body.len());
        socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        socket
    }

    pub fn ask(&self, request: &str, headers: &str, body: &str) -> Reply {
        let mut bytes = Vec::new();
        self.send(request, headers, body).read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").expect("a whole reply");
        Reply { status: head[9..12].parse().unwrap(), body: body.into() }
    }

    pub fn post(&self, command: &str, body: &str) -> Reply {
        self.ask(&format!("POST /api/v1/{command}"), "", body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
