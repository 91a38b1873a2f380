//! A server for trying a folder before it is uploaded.

use crate::site::files_in;
use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use std::{fs::File, path::Path};
use tiny_http::{Header, Response, Server};

/// A browser keeps saves by port, so it is always the same one.
const ADDRESS: &str = "127.0.0.1:8017";

pub fn run(site: &Path) -> Result<()> {
    let files = files_in(site)?;
    let server = Server::http(ADDRESS)
        .map_err(|why| anyhow!("cannot serve at {ADDRESS}: {why}; stop what is using it"))?;
    println!("serving at http://{ADDRESS}/ until Ctrl+C");
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default();
        let name = match percent_decode_str(path).decode_utf8_lossy() {
            root if root == "/" => "index.html".to_owned(),
            path => path.trim_start_matches('/').to_owned(),
        };
        let sent = match files.get(&name).map(File::open) {
            Some(Ok(file)) => request.respond(Response::from_file(file).with_header(kind(&name))),
            _ => {
                eprintln!("asked for {name:?}, which is not there");
                request.respond(Response::empty(404))
            }
        };
        if let Err(why) = sent {
            eprintln!("{name:?} was not sent: {why}");
        }
    }
    Ok(())
}

fn kind(name: &str) -> Header {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    Header::from_bytes("Content-Type", kind).expect("they are all ASCII")
}
