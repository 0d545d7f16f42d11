//! The playground's server. It answers from memory, so no request can name a file outside the site.

use super::Site;
use anyhow::Result;
use axum::Router;
use axum::body::Bytes;
use axum::routing::get;
use std::net::TcpListener;

/// Serves until the process ends.
pub fn serve(site: Site, listener: TcpListener) -> Result<()> {
    let mut router = Router::new();
    for (path, bytes) in site {
        let headers = [
            ("Content-Type", mime_guess::from_path(&path).first_raw().unwrap_or("text/plain")),
            ("Cache-Control", "no-store"),
            // Browsers give a finer clock to a page that is isolated from other origins.
            ("Cross-Origin-Opener-Policy", "same-origin"),
            ("Cross-Origin-Embedder-Policy", "require-corp"),
        ];
        let answer = get((headers, Bytes::from(bytes)));
        if path == "index.html" {
            router = router.route("/", answer.clone());
        }
        router = router.route(&format!("/{path}"), answer);
    }
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    Ok(runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufRead, BufReader, Write};
    use std::net::{Ipv4Addr, TcpStream};
    use std::time::Duration;

    /// Asks a new server for each path on a connection of its own, and keeps them all open, as a browser does.
    fn heads(paths: &[&str]) -> Vec<String> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = listener.local_addr().unwrap();
        let site = Site::from(["index.html", "a/b.wasm"].map(|path| (path.to_owned(), vec![0; 9])));
        std::thread::spawn(|| serve(site, listener));
        let connections = Vec::from_iter(paths.iter().map(|_| TcpStream::connect(address).unwrap()));
        for (mut connection, path) in connections.iter().zip(paths) {
            connection.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
            write!(connection, "GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n").unwrap();
        }
        let head = |connection| {
            let lines = BufReader::new(connection).lines().map(|line| line.expect("an answer"));
            lines.take_while(|line| !line.is_empty()).collect()
        };
        connections.iter().map(head).collect()
    }

    #[test]
    fn a_cold_start_answers_every_open_connection() {
        for _ in 0..32 {
            assert!(heads(&["/"; 16]).iter().all(|head| head.starts_with("HTTP/1.1 200")));
        }
    }

    #[test]
    fn only_the_site_is_served_with_its_types_and_isolation() {
        let heads = heads(&["/?seed=1", "/a/b.wasm", "/a", "/../Cargo.toml"]);
        assert!(heads[0].contains("text/html") && heads[0].contains("require-corp"));
        assert!(heads[1].contains("application/wasm") && heads[1].contains("content-length: 9"));
        assert!(heads[2..].iter().all(|head| head.starts_with("HTTP/1.1 404")));
    }
}
