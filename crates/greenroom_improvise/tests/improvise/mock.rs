//! An OpenAI-compatible server on loopback, which answers as each test has scripted.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

/// Only so that a broken test fails and does not hang.
pub const PATIENCE: Duration = Duration::from_secs(120);
pub const STREAM: &str =
    "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n";

pub struct Mock {
    pub url: String,
    calls: Receiver<Call>,
}

/// A request that has not been answered. Dropping it hangs up.
pub struct Call {
    pub head: String,
    pub body: Value,
    stream: TcpStream,
}

impl Mock {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, calls) = channel();
        thread::spawn(move || {
            for stream in listener.incoming().map_while(Result::ok) {
                let sender = sender.clone();
                thread::spawn(move || receive(stream, &sender));
            }
        });
        Self { url, calls }
    }

    #[track_caller]
    pub fn call(&self) -> Call {
        self.calls.recv_timeout(PATIENCE).expect("a request")
    }
}

fn receive(stream: TcpStream, sender: &Sender<Call>) -> Option<()> {
    let (mut reader, mut head) = (BufReader::new(&stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        reader.read_line(&mut head).ok().filter(|read| *read > 0)?;
    }
    let length = head
        .lines()
        .find_map(|it| it.strip_prefix("content-length: "))?;
    let mut body = vec![0; length.parse().ok()?];
    reader.read_exact(&mut body).ok()?;
    let body = serde_json::from_slice(&body).ok()?;
    stream.set_nodelay(true).ok()?;
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    sender.send(Call { head, body, stream }).ok()
}

pub fn text_event(text: &str) -> String {
    let event =
        json!({"choices": [{"index": 0, "finish_reason": null, "delta": {"content": text}}]});
    format!("data: {event}\n\n")
}

/// As llama.cpp ends a stream: the reason, then the tokens in an event with no choices.
pub fn last_events(reason: &str) -> String {
    let reason = json!({"choices": [{"index": 0, "finish_reason": reason, "delta": {}}]});
    let usage = json!({"choices": [], "usage": {"total_tokens": 100}});
    format!("data: {reason}\n\ndata: {usage}\n\ndata: [DONE]\n\n")
}

impl Call {
    /// The client may have hung up already, as it does on a refused sentence.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.stream.write_all(bytes.as_ref()).ok();
        self
    }

    pub fn begin(&mut self) -> &mut Self {
        let first = json!({"choices": [{"delta": {"role": "assistant", "content": null}}]});
        self.write(format!("{STREAM}data: {first}\n\n"))
    }

    /// Streams this content, three characters an event.
    pub fn stream(&mut self, content: &str) -> &mut Self {
        for piece in Vec::from_iter(content.chars()).chunks(3) {
            self.write(text_event(&String::from_iter(piece)));
        }
        self
    }

    pub fn reply(mut self, content: &str) {
        self.begin().stream(content).write(last_events("stop"));
    }

    pub fn say(self, speech: &str) {
        self.reply(&json!({"gesture": "none", "mood": "none", "speech": speech}).to_string());
    }

    /// `status` may have more headers after it.
    pub fn respond(mut self, status: &str, body: &Value) {
        let head = "Content-Type: application/json\r\nConnection: close";
        self.write(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}"));
    }

    #[track_caller]
    pub fn assert_hung_up(mut self) {
        let read = self.stream.read(&mut [0]).map_err(|error| error.kind());
        let is_closed = matches!(read, Ok(0) | Err(std::io::ErrorKind::ConnectionReset));
        assert!(is_closed, "{read:?} after {}", self.head);
    }

    /// The content of one message. A negative place counts from the end.
    pub fn message(&self, place: isize) -> &str {
        let messages = self.body["messages"].as_array().unwrap();
        let index = place.rem_euclid(messages.len() as isize) as usize;
        messages[index]["content"].as_str().unwrap()
    }
}
