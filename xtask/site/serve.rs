//! Serving the site on this machine alone.

use std::fs;
use std::net::Ipv4Addr;
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

/// The site must work under any path, so it is served under one.
const PREFIX: &str = "/games/";

pub fn run(site: &Path, port: u16) -> Result<()> {
    let server =
        Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|why| anyhow!("port {port}: {why}"))?;
    println!("serving http://{}{PREFIX}", server.server_addr());
    for request in server.incoming_requests() {
        let response =
            match request.url().split('?').next().and_then(|path| path.strip_prefix(PREFIX)) {
                Some(name) => {
                    file(site, Path::new(if name.is_empty() { "index.html" } else { name }))
                }
                None => Response::empty(302).with_header(header("Location", PREFIX)).boxed(),
            };
        // A browser may hang up at any time, or read slowly.
        std::thread::spawn(|| request.respond(response));
    }
    Ok(())
}

fn file(site: &Path, name: &Path) -> ResponseBox {
    let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
    let Some(Ok(bytes)) = is_inside.then(|| fs::read(site.join(name))) else {
        return Response::empty(404).boxed();
    };
    let kind = match name.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    Response::from_data(bytes).with_header(header("Content-Type", kind)).boxed()
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("it is ASCII")
}
