//! A Battlesnake server on 127.0.0.1 that answers as a test tells it to.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Request {
    /// Counted from 0, in the order in which they were opened.
    pub connection: usize,
    pub path: String,
    pub body: Value,
}

pub enum Response {
    Ok(String),
    /// These bytes, whether they are HTTP or not, and then the connection is closed.
    Raw(String),
    /// A body that never ends.
    Endless,
    Silence,
}

impl Response {
    pub fn go(way: &str) -> Response {
        Response::Ok(json!({"move": way}).to_string())
    }
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// `answer` is given the body of each `/move`.
    pub fn moving(answer: impl Fn(&Value) -> Response + Send + Sync + 'static) -> Server {
        Server::answering(move |request| match request.path.rsplit('/').next() {
            Some("move") => answer(&request.body),
            Some("start" | "end") => Response::Ok("ok".to_owned()),
            _ => Response::Ok(json!({"apiversion": "1"}).to_string()),
        })
    }

    pub fn answering(answer: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests: Arc<Mutex<Vec<Request>>> = Arc::default();
        let log = Arc::clone(&requests);
        let answer = Arc::new(move |request: Request| {
            log.lock().unwrap().push(request.clone());
            answer(&request)
        });
        thread::spawn(move || {
            for (connection, stream) in listener.incoming().flatten().enumerate() {
                let answer = Arc::clone(&answer);
                thread::spawn(move || serve(&stream, connection, &*answer));
            }
        });
        Server { url, requests }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    /// The body of each request to `path`.
    pub fn bodies(&self, path: &str) -> Vec<Value> {
        let requests = self.requests().into_iter();
        requests.filter(|request| request.path == path).map(|request| request.body).collect()
    }
}

fn serve(
    mut stream: &TcpStream,
    connection: usize,
    answer: &dyn Fn(Request) -> Response,
) -> io::Result<()> {
    let mut input = BufReader::new(stream);
    while let Some(request) = read_request(&mut input, connection) {
        match answer(request) {
            Response::Ok(body) => {
                let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.len());
                stream.write_all((head + &body).as_bytes())?;
            }
            Response::Raw(bytes) => return stream.write_all(bytes.as_bytes()),
            Response::Endless => {
                stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
                io::copy(&mut io::repeat(b' '), &mut stream)?;
            }
            Response::Silence => {}
        }
    }
    Ok(())
}

/// `None` once the client has gone.
pub fn read_request(input: &mut BufReader<&TcpStream>, connection: usize) -> Option<Request> {
    let lines = input.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split(' ').nth(1)?.to_owned();
    let length = |line: &String| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok();
    let mut body = vec![0; head.iter().find_map(length).unwrap_or(0)];
    input.read_exact(&mut body).ok()?;
    Some(Request { connection, path, body: serde_json::from_slice(&body).unwrap_or_default() })
}
