//! Serving the site on this machine alone.

use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Context, Result};
use axum::Router;
use axum::response::Redirect;
use tokio::net::TcpListener;
use tower_http::services::ServeDir;

/// The site must work under any path, so it is served under one.
const PREFIX: &str = "/games/";

pub fn run(site: &Path, port: u16) -> Result<()> {
    let routes = Router::new()
        .nest_service(PREFIX, ServeDir::new(site))
        .fallback(async || Redirect::temporary(PREFIX));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .await
            .with_context(|| format!("port {port}"))?;
        println!("serving http://{}{PREFIX}", listener.local_addr()?);
        Ok(axum::serve(listener, routes).await?)
    })
}
